"""The levels of Hog, Pig and SKUNK: throw, turn and game."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from dicerules.diagnose.explanation import Explanation
from dicerules.diagnose.requests import Case, Request, request
from dicerules.rules import RaceRules, SkunkRules
from dicerules.verify.leftovers import leaves_state
from dicerules.verify.levels import LEAVES_STATE, Levels
from dicerules.verify.live import LivePlayer
from dicerules.verify.live_throws import RacePlayer, SkunkPlayer
from dicerules.verify.race_cases import RaceCases, second_fewest
from dicerules.verify.run import Run
from dicerules.verify.skunk_cases import skunk_games
from dicerules.verify.throw_cases import Script, ThrowCases


class ThrowLevels(Levels):
    seats: Sequence[int] = (1, 2, 3, 4)
    looks: Sequence[str] = ("totals", "winners")

    def __init__(self, run: Run, rules: RaceRules | SkunkRules) -> None:
        super().__init__(run, ("throw", "turn", "game"))
        self.cases = ThrowCases(rules)
        self.played: list[str] = []
        self.player: LivePlayer | None = None

    @abstractmethod
    def games(self, cases: ThrowCases) -> Iterator[Case]: ...

    @abstractmethod
    def lasting(self, players: int) -> list[Case]:
        """Games that would show in the next, if anything carried over."""

    @abstractmethod
    def second_moves(self) -> list[Request]:
        """What may follow a first throw that scores."""

    @abstractmethod
    def live_player(self) -> LivePlayer: ...

    def first_finished(self, cases: Iterable[Case]) -> list[Case]:
        """The first of these games that is played to its end, if any is."""
        for case in cases:
            table = self.run.by_the_rules.table()
            for step in case:
                table.answer(step)
            if table.over():
                return [case]
        return []

    def check(self) -> None:
        run, cases = self.run, self.cases
        if run.offers(*next(cases.scores())):
            self.insist_on(*next(cases.scores()))
            how = "exhaustive" if cases.complete else "sampled"
            run.coverage["throw"] = f"{how}: {run.play('throw', cases.scores()):,} throws"
        if run.offers(*next(cases.turns())):
            self.insist_on(*next(cases.turns()))
            run.coverage["turn"] = f"sampled: {run.play('turn', cases.turns()):,} turns"
            self.played.append("turn")
        if self.take_seats(self.seats):
            self._check_game()

    def _check_game(self) -> None:
        run = self.run
        start = request("start", (self.counts[0],))
        dice = next(iter(self.cases.scoring.values()), self.cases.throws[0])
        scripted = run.offers(start, request("roll", dice))
        if not scripted and run.offers(start, request("throw", (len(dice),))):
            self.player = self.live_player()
            run.coverage["game"] = self.player.play(run.by_the_rules)
            return
        self.insist_on(start, request("roll", dice), *self.second_moves())
        if leaves_state(run, self.lasting(second_fewest(self.counts))):
            run.coverage["game"] = LEAVES_STATE
            return
        games = run.play("game", self.games(self.cases))
        run.coverage["game"] = f"sampled: {self.games_text(games)}"
        self.played.append("game")

    def check_under(self, variant: Explanation) -> None:
        cases = ThrowCases(cast("RaceRules | SkunkRules", variant.rules))
        if not self.run.coverage["throw"].startswith("not"):
            self.run.play("throw", cases.scores(), None, variant)
        if "turn" in self.played:
            self.run.play("turn", cases.turns(), None, variant)
        if "game" in self.played:
            self.run.play("game", self.games(cases), None, variant)
        if self.player:
            self.player.play(variant)

    def replay(self, case: Case) -> None:
        self.run.play("replayed", [case])


class RaceLevels(ThrowLevels):
    def __init__(self, run: Run, rules: RaceRules) -> None:
        super().__init__(run, rules)
        self.rules = rules
        self.looks = ("totals", "winners", "player", *(["sides"] if rules.sides_at else []))
        if rules.for_two:
            self.seats = (2,)

    def games(self, cases: ThrowCases) -> Iterator[Case]:
        race = RaceCases(cases, cast("RaceRules", cases.rules), self.counts)
        yield from race.default()
        yield from race.limits()

    def lasting(self, players: int) -> list[Case]:
        endings = RaceCases(self.cases, self.rules, self.counts).endings()
        return [Script(self.cases, players).probe(), *self.first_finished(endings)]

    def second_moves(self) -> list[Request]:
        return [request("hold")] if self.rules.roll_or_hold else []

    def live_player(self) -> LivePlayer:
        return RacePlayer(self.run, self.counts)


class SkunkLevels(ThrowLevels):
    def games(self, cases: ThrowCases) -> Iterator[Case]:
        return skunk_games(cases, self.counts)

    def lasting(self, players: int) -> list[Case]:
        return self.first_finished(skunk_games(self.cases, [players]))

    def second_moves(self) -> list[Request]:
        return [request("sit", (1,))]

    def live_player(self) -> LivePlayer:
        return SkunkPlayer(self.run, self.counts)
