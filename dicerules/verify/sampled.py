"""Games drawn by Hypothesis, the same on every run, as requests."""

from collections.abc import Iterator, Sequence

from dicerules.exact import Dice
from dicerules.rules import Fill, Hold, Keep, Landed, RuleSet, ScorecardRules, Sit, Step
from dicerules.verify.protocol import Case, Request, request


def as_requests(rules: RuleSet, steps: Sequence[Step]) -> Iterator[Request]:
    kept: Dice = ()
    for step in steps:
        match step:
            case Keep(dice) if isinstance(rules, ScorecardRules) and len(dice) == rules.dice:
                yield request("roll", dice, ())
            case Keep(dice):
                kept = dice
            case Landed(dice):
                yield request("roll", *([kept] if isinstance(rules, ScorecardRules) else []), dice)
                kept = ()
            case Fill(box):
                yield request("take", box=box)
            case Hold():
                yield request("hold")
            case Sit(players):
                yield request("sit", tuple(player + 1 for player in players))


def hypothesis_games(rules: RuleSet, players: int, count: int) -> list[Case]:
    from hypothesis import HealthCheck, Phase, given, seed, settings

    from dicerules.verify.strategies import games

    drawn: list[Case] = []

    @seed(0)
    @settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(games(rules, players))
    def collect(steps: list[Step]) -> None:
        drawn.append((request("start", (players,)), *as_requests(rules, steps)))

    collect()
    return drawn
