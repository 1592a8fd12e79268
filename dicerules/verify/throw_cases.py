"""The requests for each level of Hog, Pig, their variants and SKUNK."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import comb
from random import Random

from dicerules.errors import whole
from dicerules.exact import Dice
from dicerules.rules import RaceRules, SkunkRules
from dicerules.verify.protocol import REFUSED, Case, Request, request
from dicerules.verify.reference import Reference, throw_points

MAX_ORDERINGS = 8000
MAX_ROLLS = 3500
MAX_GOAL = 1000
MAX_DICE = 100
RANDOM_GAMES = 120
HOLD = request("hold")


class ThrowCases:
    """Throws and single turns, and what whole games are built from."""

    def __init__(self, rules: RaceRules | SkunkRules) -> None:
        self.rules, self.random = rules, Random(0)
        self.goal = whole(getattr(rules, "goal", 200), "To verify, the goal", 1, MAX_GOAL)
        whole(rules.dice_counts[-1], "To verify, max-dice", 1, MAX_DICE)
        self.one_throw = isinstance(rules, RaceRules) and not rules.roll_or_hold
        self.complete = True
        self.throws = [dice for count in rules.dice_counts for dice in self._throws_of(count)]
        self.effects = {dice: rules.effect(tuple(sorted(dice))) for dice in self.throws}
        self.scoring = {e.points: d for d, e in reversed(self.effects.items()) if e.kind == "score"}
        self.busts = [dice for dice, effect in self.effects.items() if effect.kind == "bust"]
        kinds = {(len(d), d.count(1), d[0] == 1, len(set(d)) == 1): d for d in self.throws}
        self.typical = [dice for dice in self.throws[:60] if len(dice) < 3] + list(kinds.values())[
            :250
        ]

    def _throws_of(self, count: int) -> list[Dice]:
        faces = range(1, self.rules.sides + 1)
        if self.rules.sides**count <= MAX_ORDERINGS:
            return list(product(faces, repeat=count))
        if comb(count + len(faces) - 1, count) <= MAX_ROLLS:
            rolls = list(combinations_with_replacement(faces, count))
        else:
            self.complete = False
            draws = (self.random.choices(faces[1:], k=count) for _ in range(300))
            rolls = [(*[1] * (n % 6), *dice)[:count] for n, dice in enumerate(draws)]
        one_one = [(*[faces[-1]] * at, 1, *[2] * (count - at - 1)) for at in range(count)]
        return one_one + [tuple(self.random.sample(dice, count)) for dice in rolls]

    def scores(self) -> Iterator[Case]:
        return ((request("score", dice),) for dice in self.throws)

    def _lead_ups(self) -> list[list[Dice]]:
        scoring = list(self.scoring.values())
        if self.one_throw or not scoring:
            return [[]]
        runs = [self.random.choices(scoring, k=length) for length in (2, 3, 4, 5, 7, 10, 14, 20)]
        return [[], *([dice] for dice in scoring[:12]), *runs]

    def turns(self) -> Iterator[Case]:
        yield from ((request("turn", (0,), dice),) for dice in self.throws)
        totals = sorted(
            {0, min(8, self.goal - 1), self.goal // 2, self.goal - 2, self.goal - 1} - {-1}
        )
        for total, lead_up, dice in product(totals, self._lead_ups(), self.typical):
            if total + sum(self.effects[each].points for each in lead_up) < self.goal:
                yield (request("turn", (total,), *lead_up, dice),)


class Script:
    """A game being written, with the rules playing along."""

    def __init__(self, cases: ThrowCases, players: int) -> None:
        self.cases, self.reference = cases, Reference(cases.rules)
        self.steps: list[Request] = []
        self.add(request("start", (players,)))

    def add(self, *steps: Request) -> "Script":
        for step in steps:
            self.steps.append(step)
            if self.reference.answer(step) == REFUSED:
                break
        return self

    def roll(self, *throws: Dice) -> "Script":
        return self.add(*(request("roll", dice) for dice in throws))

    def finish_turn(self) -> "Script":
        return self.add(HOLD) if self.reference.game.turn_total else self

    def probe(self) -> Case:
        """End with a turn for everyone, which shows what was left behind, or is refused."""
        for _ in self.reference.game.totals:
            over = self.reference.game.over
            self.roll(*list(self.cases.scoring.values())[-1:]).finish_turn()
            if over:
                return (*self.steps, *([] if self.cases.one_throw else [HOLD]))
        return tuple(self.steps)


def _split(total: int, parts: Sequence[int], count: int) -> list[int] | None:
    """`count` of these parts that add up to `total`."""
    reached = [1]
    for _ in range(count):
        reached.append(0)
        for part in parts:
            reached[-1] |= reached[-2] << part
    if total < 0 or not reached.pop() >> total & 1:
        return None
    chosen = []
    for sums in reversed(reached):
        chosen.append(next(part for part in parts if part <= total and sums >> total - part & 1))
        total -= chosen[-1]
    return chosen


class RaceCases:
    """Whole games of Hog or Pig."""

    def __init__(self, cases: ThrowCases, rules: RaceRules, player_counts: Sequence[int]) -> None:
        self.cases, self.rules, self.counts, self.random = cases, rules, player_counts, cases.random
        self.gains = {points: [dice] for points, dice in cases.scoring.items() if points}
        for total in range(rules.goal + 40) if rules.roll_or_hold else ():
            for points in sorted(cases.scoring, reverse=True) if total in self.gains else ():
                self.gains.setdefault(total + points, [*self.gains[total], cases.scoring[points]])
        self.passing = {throw_points(rules, cases.effects[d]): [d] for d in cases.busts[:1]}

    def _reaching(self, totals: Sequence[int], busts: bool) -> Script | None:
        """Whole rounds that lead to these totals."""
        turns = self.passing | self.gains if busts else self.gains
        parts = sorted((gain for gain in turns if gain <= max(totals)), reverse=True)
        least = max(totals) // max([*parts, 1])
        for rounds in range(least, least + 4):
            splits = [_split(total, parts, rounds) for total in totals]
            if all(split is not None for split in splits):
                script = Script(self.cases, len(totals))
                for gains in zip(*filter(None, splits), strict=True):
                    for gain in gains:
                        script.roll(*turns[gain]).finish_turn()
                return script
        return None

    def _gain(self, script: Script, gain: int) -> None:
        turns = self.passing | self.gains
        script.roll(*turns[min(turns, key=lambda each: abs(each - gain))]).finish_turn()

    def each_throw(self) -> Iterator[Case]:
        goal, small = self.rules.goal, min(self.gains, default=0)
        for players, total in product(self.counts[:3], (0, goal // 3, goal - 1)):
            if not (start := self._reaching([total] * players, busts=False)):
                continue
            for number, dice in enumerate(self.cases.typical):
                for lead_up in range(1 if self.cases.one_throw else 2):
                    script = Script(self.cases, players).add(*start.steps[1:])
                    for _ in range(number % players if total or players > 2 else 0):
                        self._gain(script, 0 if total == goal - 1 else small)
                    yield (
                        script.roll(*self.gains.get(small, [])[:lead_up], dice)
                        .finish_turn()
                        .probe()
                    )

    def endings(self) -> Iterator[Case]:
        goal = self.rules.goal
        for players, busts in product(self.counts, (False, True)):
            base = max(goal - 20, 0)
            if not (start := self._reaching([base] * players, busts)):
                continue
            finals = [goal - 1, goal, goal + 1, goal + 12, base if busts else base + 8]
            every = list(product(finals, repeat=players))
            for totals in every if players < 4 else self.random.sample(every, 40):
                script = Script(self.cases, players).add(*start.steps[1:])
                for total in totals:
                    if not script.reference.game.over:
                        self._gain(script, total - base)
                yield script.probe()

    def illegal_moves(self) -> Iterator[Case]:
        for players, turns in product(self.counts[:3], range(4)):
            for wrong in (0, 1):
                script = Script(self.cases, players)
                for turn in range(turns):
                    self._gain(script, 5 * ((turn + wrong) % 2))
                too_many = (2,) * (self.rules.max_dice + 1) * wrong
                yield script.add(
                    request("roll", too_many) if self.cases.one_throw else HOLD
                ).probe()

    def long_games(self) -> Iterator[Case]:
        script = Script(self.cases, self.counts[len(self.counts) > 1])
        while len(script.steps) < 1200 and self.passing and not script.reference.game.over:
            self._gain(script, 0)
        yield script.probe()
        for points in (min(self.gains), max(self.cases.scoring)) if self.gains else ():
            script = Script(self.cases, self.counts[0])
            while len(script.steps) < 70 and not script.reference.game.over:
                script.roll(*self.gains[points])
            yield script.finish_turn().probe()

    def random_games(self) -> Iterator[Case]:
        cases = self.cases
        good = [
            dice for dice in cases.throws if cases.effects[dice].kind == "score"
        ] or cases.throws
        for number in range(RANDOM_GAMES):
            script = Script(cases, self.counts[number % len(self.counts)])
            while len(script.steps) < 150 and not script.reference.game.over:
                script.roll(self.random.choice(good if self.random.randrange(3) else cases.typical))
                if self.random.randrange(3) == 0:
                    script.finish_turn()
            yield script.probe()

    def default(self) -> Iterator[Case]:
        for part in (self.each_throw, self.illegal_moves, self.endings, self.long_games):
            yield from part()
        yield from self.random_games()


def skunk_games(cases: ThrowCases, player_counts: Sequence[int]) -> Iterator[Case]:
    """Each throw in each round, then games with every kind of seating, ties and high totals."""
    random, good = cases.random, list(cases.scoring.values()) or cases.throws

    def play(script: Script, rounds: int, sitting: int, rolls: Sequence[Dice], slip: bool) -> None:
        while (game := script.reference.game).rounds_played < rounds and not game.over:
            seated = sorted(set(range(len(game.totals))) - set(game.standing))
            if slip and bool(seated) != bool(game.in_the_air) and random.randrange(4) == 0:
                script.add(request("sit", ((seated or [0])[0] + 1,)))
            if game.in_the_air:
                script.roll(random.choice(rolls))
            else:
                sits = [p + 1 for p in game.standing if random.randrange(sitting) == 0]
                script.add(request("sit", tuple(sits)))

    rounds = getattr(cases.rules, "rounds", 0)
    for players, played, dice in product(player_counts[:2], range(min(rounds, 6)), cases.typical):
        script = Script(cases, players)
        play(script, played, 1, good, False)
        script.roll(dice)
        play(script, played + 1, 1, good, False)
        yield tuple(script.steps)
    for number in range(4 * RANDOM_GAMES):
        script = Script(cases, player_counts[number % len(player_counts)])
        rolls = [
            good[:1],
            good,
            good * 4 + cases.typical,
            cases.typical,
            good * 3 + cases.throws[:1] * 4,
        ]
        play(script, rounds, (1, 2, 2, 3, 3, 4, 12)[number % 7], rolls[number % 5], number % 3 == 0)
        yield (*script.steps, request("roll", good[0]))
