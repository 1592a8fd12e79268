"""Test cases as JSON, for people who will not run Python."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from typing import NotRequired, TypedDict

from dicerules.diagnose.families import diagnostician
from dicerules.diagnose.requests import REFUSED, Answer, Case, Request, moves_of, request
from dicerules.diagnose.scorecard.table import CardTable
from dicerules.diagnose.table import Table
from dicerules.rules import RaceRules, RuleSet, ScorecardRules, SkunkRules, load
from dicerules.rules.loading import Named
from dicerules.verify.card_cases import CardCases
from dicerules.verify.race_cases import RaceCases
from dicerules.verify.scorecard_cases import GameCases, on_a_card
from dicerules.verify.skunk_cases import skunk_games
from dicerules.verify.throw_cases import ThrowCases

Value = int | str | list[int | str]
Step = TypedDict(
    "Step",
    {
        "request": str,
        "expect": Value,
        "box": NotRequired[str],
        "dice": NotRequired[list[int]],
        "or": NotRequired[Value],
        "rule": NotRequired[str],
    },
)


class Vector(TypedDict):
    id: str
    level: str
    steps: list[Step]


class Vectors(TypedDict):
    format: str
    version: int
    rules: str
    compare: list[str]
    cases: list[Vector]


HOW_TO_COMPARE = [
    "Dice and winners are listed in ascending order. Sort yours before you compare.",
    "An empty list means none: before the end there are no winners.",
    "Players are numbered from 1.",
    "Where a step has `or`, that answer is right too.",
    "Where the rules leave a choice, `expect` follows the specification's examples.",
]
ONE_CARD_GAME_IN, ONE_GAME_IN = 5, 7
VERSION = 1
_NUMBERS = {"type": "array", "items": {"type": "integer"}}
_STEP = {
    "type": "object",
    "required": ["request", "expect"],
    "additionalProperties": False,
    "properties": {
        "request": {"type": "string", "description": "The line that an adapter would be sent."},
        "box": {"type": "string"},
        "dice": _NUMBERS,
        "expect": {
            "oneOf": [{"enum": ["ok", "refused"]}, {"type": "integer"}, _NUMBERS],
            "description": " ".join(HOW_TO_COMPARE[:3]),
        },
        "or": {
            "oneOf": [{"type": "integer"}, _NUMBERS],
            "description": "Also right, for an implementation that shows the upper bonus later.",
        },
        "rule": {"type": "string", "description": "The rule that scores or refuses this step."},
    },
}
SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "dicerules test vectors",
    "type": "object",
    "required": ["format", "version", "rules", "cases"],
    "properties": {
        "format": {"const": "dicerules-vectors"},
        "version": {"const": VERSION},
        "rules": {"type": "string"},
        "compare": {"type": "array", "items": {"type": "string"}},
        "cases": {
            "type": "array",
            "items": {
                "type": "object",
                "required": ["id", "level", "steps"],
                "properties": {
                    "id": {"type": "string", "description": "Made from the requests, so stable."},
                    "level": {"enum": ["boxes", "card", "throw", "turn", "game"]},
                    "steps": {"type": "array", "minItems": 1, "items": _STEP},
                },
            },
        },
    },
}


def _card_cases(rules: ScorecardRules) -> Iterator[tuple[str, Case]]:
    cards = CardCases(rules)
    for box in rules.box_names:
        for dice in cards.rolls:
            yield "boxes", (request("score", dice, box=box),)
    for play in islice(cards.default(), 0, None, ONE_CARD_GAME_IN):
        yield "card", on_a_card(play)
    for game in islice(GameCases(cards, [1, 2]).default(), 0, None, ONE_GAME_IN):
        yield "game", (*game, *map(request, ("totals", "winners", "player")))


def _throw_cases(rules: RaceRules | SkunkRules) -> Iterator[tuple[str, Case]]:
    throws = ThrowCases(rules)
    for case in throws.scores():
        if len(case[0].numbers) < 5:
            yield "throw", case
    for case in islice(throws.turns(), 0, None, ONE_GAME_IN):
        yield "turn", case
    looks = ["totals", "winners"]
    if isinstance(rules, RaceRules):
        games = RaceCases(throws, rules, [2] if rules.for_two else [2, 3]).default()
        looks.append("player")
    else:
        games = skunk_games(throws, [2, 3])
    for game in islice(games, 0, None, ONE_GAME_IN):
        yield "game", (*game, *map(request, looks))


def _value(asked: Request, answer: Answer) -> Value:
    if isinstance(answer, str):
        return answer
    return list(answer) if asked.verb in ("totals", "winners", "roll") else answer[0]


def _add_card_details(step: Step, asked: Request, table: CardTable) -> None:
    if asked.verb == "score":
        step["rule"] = table.rules.box(asked.box).rule
    elif asked.verb in ("fill", "totals") and not table.over():
        totals = table.totals()
        without_bonus = tuple(total - table.upper_bonus(seat) for seat, total in enumerate(totals))
        if without_bonus != totals:
            step["or"] = _value(asked, without_bonus)


def _steps(table: Table[RuleSet], case: Case) -> Iterator[Step]:
    for asked in case:
        if asked.verb == "player" and table.over():
            continue
        answer = table.answer(asked)
        step: Step = {"request": str(asked), "expect": _value(asked, answer)}
        if asked.verb in ("score", "fill"):
            step["dice"] = list(asked.numbers)
            if asked.box:
                step["box"] = asked.box
        if answer == REFUSED:
            step["rule"] = table.refusal
        elif isinstance(table, CardTable):
            _add_card_details(step, asked, table)
        yield step


def _name(level: str, case: Case) -> str:
    """A score is named by its box and dice, and a game by a hash of its moves."""
    text = "; ".join(map(str, moves_of(case)))
    if case[0].verb == "score":
        return f"{level}/{'-'.join(text.split()[1:])}"
    return f"{level}/{sha256(text.encode()).hexdigest()[:12]}"


def vectors(rules: Named) -> Vectors:
    """Requests with their right answers, in the form that `SCHEMA` describes."""
    loaded = load(rules)
    by_the_rules = diagnostician(loaded).by_the_rules
    cases = _card_cases(loaded) if isinstance(loaded, ScorecardRules) else _throw_cases(loaded)
    by_name: dict[str, Vector] = {}
    for level, case in cases:
        name = _name(level, case)
        steps = list(_steps(by_the_rules.table(), case))
        by_name[name] = {"id": name, "level": level, "steps": steps}
    return {
        "format": "dicerules-vectors",
        "version": VERSION,
        "rules": loaded.name,
        "compare": HOW_TO_COMPARE,
        "cases": list(by_name.values()),
    }
