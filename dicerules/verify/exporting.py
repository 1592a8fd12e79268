"""Test cases as JSON, for people who will not run Python."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from typing import Any

from dicerules.rules import RaceRules, RuleSet, ScorecardRules, SkunkRules, load
from dicerules.rules.loading import Named
from dicerules.verify.card_cases import CardCases
from dicerules.verify.protocol import LOOKS, REFUSED, Case, Request, request
from dicerules.verify.reference import Reference
from dicerules.verify.scorecard_cases import GameCases, on_a_card
from dicerules.verify.throw_cases import RaceCases, ThrowCases, skunk_games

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
        "expect": {"oneOf": [{"enum": ["ok", "refused"]}, {"type": "integer"}, _NUMBERS]},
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


def _cases(rules: RuleSet) -> Iterator[tuple[str, Case]]:
    if isinstance(rules, ScorecardRules):
        cards = CardCases(rules)
        scores = (
            request("score", dice, box=box) for box in rules.box_names for dice in cards.rolls
        )
        yield from (("boxes", (score,)) for score in scores)
        yield from (("card", on_a_card(play)) for play in islice(cards.default(), 0, None, 5))
        games = GameCases(cards, [1, 2]).default()
    else:
        throws = ThrowCases(rules)
        yield from (("throw", case) for case in throws.scores() if len(case[0].numbers) < 5)
        yield from (("turn", case) for case in islice(throws.turns(), 0, None, 7))
        racing = isinstance(rules, RaceRules) and RaceCases(throws, rules, [2, 3])
        games = racing.default() if racing else skunk_games(throws, [2, 3])
    yield from (("game", case) for case in islice(games, 0, None, 7))


def _step(reference: Reference, asked: Request) -> dict[str, Any]:
    answer, game = reference.answer(asked), reference.game
    single = isinstance(answer, tuple) and asked.verb not in ("totals", "winners", "roll")

    def shaped(value: Any) -> Any:
        return value[0] if single else value if isinstance(value, str) else list(value)

    step = {"request": str(asked), "expect": shaped(answer)}
    if asked.verb in ("score", "fill"):
        step |= {"dice": list(asked.numbers)} | ({"box": asked.box} if asked.box else {})
    if answer == REFUSED:
        step["rule"] = reference.refusal
    elif isinstance(rules := reference.rules, ScorecardRules):
        if asked.verb == "score":
            step["rule"] = rules.box(asked.box).rule
        elif asked.verb in ("fill", "totals") and not game.over:
            later = tuple(card.total - rules.bonus_for(card.upper_total) for card in game.cards)
            step |= {"or": shaped(later)} if later != answer else {}
    return step


def _steps(rules: RuleSet, case: Case) -> Iterator[dict[str, Any]]:
    reference = Reference(rules)
    for asked in case:
        yield _step(reference, asked)
    for look in LOOKS if case[0].verb == "start" else ():
        if look != "player" or not (reference.game.over or isinstance(rules, SkunkRules)):
            yield _step(reference, request(look))


def vectors(rules: Named) -> dict[str, Any]:
    """Requests with their right answers, in the form that `SCHEMA` describes."""
    loaded, cases = load(rules), {}
    for level, case in _cases(loaded):
        text = "; ".join(map(str, case))
        short = "-".join(text.split()[1:]) if case[0].verb == "score" else None
        name = f"{level}/{short or sha256(text.encode()).hexdigest()[:12]}"
        cases[name] = {"id": name, "level": level, "steps": list(_steps(loaded, case))}
    header = {"format": "dicerules-vectors", "version": VERSION, "rules": loaded.name}
    return {**header, "cases": list(cases.values())}
