"""Whole games of Hog or Pig."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product

from dicerules.diagnose.requests import Case, request
from dicerules.exact import Dice
from dicerules.rules import RaceRules
from dicerules.verify.throw_cases import HOLD, MAX_GOAL, RANDOM_GAMES, Script, ThrowCases

LAST_STRETCH = 20
SMALL_TURN = 5
LONG_GAME = 390
"""Some implementations call a draw in a game that is much longer, which harms nobody."""


def second_fewest(player_counts: Sequence[int]) -> int:
    """Usually two players, so that turns pass. An adapter may offer only one number."""
    return player_counts[1] if len(player_counts) > 1 else player_counts[0]


def _split(total: int, parts: Sequence[int], count: int) -> list[int] | None:
    """`count` of these parts that add up to `total`."""
    sums_of = [{0}]
    for _ in range(count):
        sums_of.append({so_far + part for so_far in sums_of[-1] for part in parts if part <= total})
    if total not in sums_of.pop():
        return None
    chosen = []
    for sums in reversed(sums_of):
        chosen.append(next(part for part in parts if total - part in sums))
        total -= chosen[-1]
    return chosen


class RaceCases:
    def __init__(self, cases: ThrowCases, rules: RaceRules, player_counts: Sequence[int]) -> None:
        self.cases = cases
        self.rules = rules
        self.counts = player_counts
        self.random = cases.random
        self.gains = self._gains()
        """The throws of a turn that scores so much."""
        self.passing = {rules.bust_points: cases.busts[:1]} if cases.busts else {}
        self.turns = self.passing | self.gains

    def _gains(self) -> dict[int, list[Dice]]:
        scoring = self.cases.scoring
        gains = {points: [dice] for points, dice in scoring.items() if points}
        if not self.rules.roll_or_hold:
            return gains
        for total in range(self.rules.goal + 40):
            if total not in gains:
                continue
            for points in sorted(scoring, reverse=True):
                gains.setdefault(total + points, [*gains[total], scoring[points]])
        return gains

    def _reaching(
        self, total: int, players: int, busts: bool, most: int = MAX_GOAL
    ) -> Script | None:
        """Whole rounds that lead everyone to this total, unless the rules adjust it on the way."""
        turns = self.turns if busts else self.gains
        parts = sorted((gain for gain in turns if gain <= min(total, most)), reverse=True)
        fewest = total // max([*parts, 1])
        for rounds in range(fewest, fewest + 4):
            if (gains := _split(total, parts, rounds)) is not None:
                script = Script(self.cases, players)
                for gain, _ in product(gains, range(players)):
                    script.roll(*turns[gain]).finish_turn()
                return script
        return None

    def _copy(self, script: Script) -> Script:
        return Script(self.cases, len(script.table.totals())).add(*script.steps[1:])

    def _gain(self, script: Script, gain: int) -> None:
        """Play a turn that scores as nearly this as a turn can."""
        nearest = min(self.turns, key=lambda each: abs(each - gain))
        script.roll(*self.turns[nearest]).finish_turn()

    def each_throw(self) -> Iterator[Case]:
        goal, small = self.rules.goal, min(self.gains, default=0)
        lead_ups = [[], self.gains.get(small, [])[:1]] if self.rules.roll_or_hold else [[]]
        for players, total in product(self.counts[:3], (0, goal // 3, goal - 1)):
            if not (start := self._reaching(total, players, busts=False)):
                continue
            for (number, dice), lead_up in product(enumerate(self.cases.typical), lead_ups):
                script = self._copy(start)
                seat = number % players if total or players > 2 else 0
                for _ in range(seat):
                    self._gain(script, 0 if total == goal - 1 else small)
                yield script.roll(*lead_up, dice).finish_turn().probe()

    def _ending(self, start: Script, totals: Sequence[int]) -> Case:
        script = self._copy(start)
        for seat, total in enumerate(totals):
            if not script.table.over():
                self._gain(script, total - script.table.totals()[seat])
        return script.probe()

    def endings(self) -> Iterator[Case]:
        goal = self.rules.goal
        base = max(goal - LAST_STRETCH, 0)
        for players, busts in product(self.counts, (False, True)):
            if start := self._reaching(base, players, busts):
                finals = [goal - 1, goal, goal + 1, goal + 12, base if busts else base + 8]
                every = list(product(finals, repeat=players))
                for totals in every if players < 4 else self.random.sample(every, 40):
                    yield self._ending(start, totals)

    def illegal_moves(self) -> Iterator[Case]:
        too_few, too_many = (), (2,) * (self.rules.max_dice + 1)
        for players, turns in product(self.counts[:3], range(4)):
            for odd, dice in enumerate((too_few, too_many)):
                script = Script(self.cases, players)
                for turn in range(turns):
                    self._gain(script, 5 * ((turn + odd) % 2))
                yield script.add(HOLD if self.rules.roll_or_hold else request("roll", dice)).probe()

    def long_games(self) -> Iterator[Case]:
        script = Script(self.cases, second_fewest(self.counts))
        while len(script.steps) < LONG_GAME and self.passing and not script.table.over():
            self._gain(script, 0)
        yield script.probe()
        if not self.gains:
            return
        for points in (min(self.gains), max(self.cases.scoring)):
            script = Script(self.cases, self.counts[0])
            while len(script.steps) < 70 and not script.table.over():
                script.roll(*self.gains[points])
            yield script.finish_turn().probe()

    def random_games(self) -> Iterator[Case]:
        cases = self.cases
        scoring = [dice for dice in cases.throws if cases.effects[dice].kind == "score"]
        good = scoring or cases.throws
        games = RANDOM_GAMES
        if self.rules.for_two:
            # Each pair of totals may have a rule of its own, and small throws pass through more.
            good = [dice for dice in cases.typical if len(dice) < 3 and 1 not in dice] or good
            games *= 4
        for number in range(games):
            script = Script(cases, self.counts[number % len(self.counts)])
            while len(script.steps) < 150 and not script.table.over():
                script.roll(self.random.choice(good if self.random.randrange(3) else cases.typical))
                if self.random.randrange(3) == 0:
                    script.finish_turn()
            yield script.probe()

    def default(self) -> Iterator[Case]:
        parts = self.each_throw, self.illegal_moves, self.endings, self.long_games
        return chain(*(part() for part in parts), self.random_games())

    def _climb(self) -> Case:
        """The first player scores on and on, far past the goal."""
        endless = ThrowCases(replace(self.rules, goal=MAX_GOAL))
        script = Script(endless, self.counts[0])
        while not script.table.over() and len(script.steps) < MAX_GOAL:
            self._gain(script, 0 if script.table.player else 12)
        return tuple(script.steps)

    def _quiet_endings(self) -> Iterator[Case]:
        """Endings reached by small turns, so that a fault in large ones cannot hide them."""
        goal = self.rules.goal
        for players in self.counts[:3]:
            if start := self._reaching(max(goal - SMALL_TURN, 0), players, False, SMALL_TURN):
                for totals in product((goal - 1, goal, goal + 1), repeat=players):
                    yield self._ending(start, totals)

    def limits(self) -> Iterator[Case]:
        """Games from which another goal, or another limit on the dice, can be read."""
        goal, players = self.rules.goal, self.counts[0]
        if start := self._reaching(max(goal - LAST_STRETCH, 0), players, busts=False):
            for total in range(max(goal - 12, 2), goal + 12):
                yield self._ending(start, [total] + [0] * (players - 1))
        yield from self._quiet_endings()
        if self.turns:
            yield self._climb()
        most = self.rules.max_dice
        for count in () if self.rules.roll_or_hold else (*range(most + 2, most + 11), 3 * most + 1):
            yield request("start", (players,)), request("roll", (2,) * count)
