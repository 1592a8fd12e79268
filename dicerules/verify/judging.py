"""Compare an adapter's answers in one case with the rules'."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dicerules.rules import RuleSet, ScorecardRules
from dicerules.verify import card_blame, throw_blame
from dicerules.verify.blame import ORDER, Blame, Moment
from dicerules.verify.protocol import DREW, LOOKS, OK, REFUSED, Answer, Request, parse_answer
from dicerules.verify.reference import Known, Reference

NONSENSE = Blame("")
AFTER = "after "


class Mismatch(NamedTuple):
    """A wrong answer, to the request at `place`. One that makes no sense blames no rule."""

    blame: Blame
    place: int
    expected: Answer
    got: Answer


def answer_to(asked: Request, line: str) -> Answer:
    """An adapter's answer, ready to compare: dice and winners may come in any order."""
    got = parse_answer(line)
    if asked.verb in ("roll", "winners") and isinstance(got, tuple):
        return tuple(sorted(got, key=lambda number: (isinstance(number, str), number)))
    return got


def _sensible(asked: Request, expected: Answer, got: Answer) -> bool:
    wants_ok = asked.verb in ("take", "hold", "sit") or (asked.verb, len(asked.groups)) == (
        "roll",
        1,
    )
    if asked.verb in ("new", "start"):
        return False
    if isinstance(got, str):
        is_move = asked.verb not in ("score", *LOOKS)
        return (
            (is_move and got == REFUSED) or (got == OK and wants_ok) or got.startswith(f"{DREW} ")
        )
    if asked.verb in ("winners", "roll") or wants_ok:
        return not wants_ok
    return len(got) == (1 if expected == REFUSED else len(expected))


def _moment(last: Moment, asked: Request, before: Any, after: Any) -> Moment:
    if asked.verb in ("new", "start") or before is None:
        return Moment(asked, after, after, asked.numbers, len(asked.groups) - 1)
    fresh = not (getattr(before, "turn_total", 0) or getattr(before, "dice", ()))
    first_turn = last.first_turn and not (fresh and last.throws > 0)
    dice, throws = last.dice, last.throws
    if asked.verb == "fill" or (asked.verb == "roll" and before is not after):
        dice, throws = sum(asked.groups, ()), 1 if fresh else throws + 1
    kept = last.move.groups[0] if len(last.move.groups) == 2 else ()
    return Moment(asked, before, after, dice, throws, kept, first_turn)


def _blame(
    rules: RuleSet, at: Moment, asked: Request, expected: Any, got: Any, refusal: str
) -> Blame:
    if isinstance(got, str) and got.startswith(DREW):
        return Blame("dice.count")
    if isinstance(rules, ScorecardRules):
        match asked.verb:
            case "score":
                return Blame(rules.box(asked.box).rule)
            case "player":
                return Blame("game.turn-order", (card_blame.LENGTH,))
            case "winners":
                tie = expected and (got or len(expected) > 1)
                return (
                    Blame("game.winner", () if got else (card_blame.LENGTH,))
                    if tie
                    else Blame(card_blame.LENGTH)
                )
        return card_blame.wrong_move(rules, at, got, refusal)
    if asked.verb == "score":
        return Blame(rules.rule_of_throw(asked.numbers), (ORDER,))
    if asked.verb == "turn":
        return throw_blame.wrong_total(rules, at, asked.groups[0][0], got[0])
    if asked.verb in LOOKS:
        return throw_blame.wrong_look(rules, at, asked.verb, expected, got)
    return throw_blame.wrong_move(rules, at, refusal)


def judge(
    rules: RuleSet, requests: Sequence[Request], lines: Sequence[str], known: Known | None = None
) -> Iterator[Mismatch]:
    """Each wrong answer. A wrong total on a card lets the game go on; any other ends it."""
    reference, at = Reference(rules, known), Moment(requests[0])
    totals, refused_earlier = None, ""
    for place, (asked, line) in enumerate(zip(requests, lines, strict=False)):
        before, got = reference.game, answer_to(asked, line)
        expected = reference.answer(asked)
        refusal = reference.refusal if expected == REFUSED else ""
        if asked.verb not in LOOKS:
            at = _moment(at, asked, before, reference.game)
        if asked.verb in ("new", "start") and isinstance(rules, ScorecardRules):
            totals = card_blame.Totals(rules, len(reference.game.cards))
        if got != expected and not _sensible(asked, expected, got):
            yield Mismatch(NONSENSE, place, expected, got)
            return
        found, goes_on = None, got == expected
        if totals and asked.verb in ("fill", "totals") and not refusal and isinstance(got, tuple):
            found, goes_on = totals.compare(at, got), True
            if found and got == expected:
                # The total has caught up, at a moment when it may not.
                found = found._replace(detail=found.detail or card_blame.UNTIMELY)
                expected = tuple(totals.following)
        elif not goes_on and not (totals and totals.wrong and asked.verb == "winners"):
            found = _blame(rules, at, asked, expected, got, refusal)
        if found:
            # What goes wrong only after a refused move shows that the refusal changed the game.
            found = found._replace(detail=AFTER + refused_earlier) if refused_earlier else found
            yield Mismatch(found, place, expected, got)
        if not goes_on:
            return
        refused_earlier = refusal or refused_earlier
