"""Compare an adapter's answers in one case with the rules'."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dicerules.exact import Dice
from dicerules.rules import RuleSet, ScorecardRules
from dicerules.verify import blame
from dicerules.verify.blame import Blame, Moment
from dicerules.verify.protocol import DREW, LOOKS, OK, REFUSED, Answer, Request, parse_answer
from dicerules.verify.reference import Known, Reference

NONSENSE = Blame("")


class Mismatch(NamedTuple):
    """A wrong answer, to the request at `place`. One that makes no sense blames no rule."""

    blame: Blame
    place: int
    expected: Answer
    got: Answer


def _sensible(asked: Request, expected: Answer, got: Answer) -> bool:
    if isinstance(got, str):
        if asked.verb in ("new", "start", "score", *LOOKS):
            return False
        accepts = asked.verb in ("take", "hold", "sit") or (asked.verb, len(asked.groups)) == (
            "roll",
            1,
        )
        return got == REFUSED or (got == OK and accepts) or got.startswith(f"{DREW} ")
    if asked.verb in ("winners", "roll"):
        return expected != OK
    return expected != OK and len(got) == (1 if expected == REFUSED else len(expected))


class _Bonuses:
    """Follows each card's total, which may show the upper bonus at any of the allowed times."""

    def __init__(self, rules: ScorecardRules, players: int) -> None:
        self.rules = rules
        self.offsets = [0] * players  # what the adapter shows, beyond boxes and Yahtzee bonuses
        self.shown = [rules.bonus_for(0) > 0] * players

    def compare(self, at: Moment, totals: Sequence[Any]) -> Blame | None:
        found = None
        for player, (card, total) in enumerate(zip(at.after.cards, totals, strict=True)):
            bonus = self.rules.bonus_for(card.upper_total)
            if isinstance(total, str):
                return Blame(blame.TOTAL)
            surplus = total - (card.total - bonus) - self.offsets[player]
            self.offsets[player] += surplus
            if surplus or (bonus and not self.shown[player]):
                found = self._explain(at, player, surplus, bonus) or found
        return found

    def _explain(self, at: Moment, player: int, surplus: int, bonus: int) -> Blame | None:
        card, moved = at.after.cards[player], at.move.box and player == at.before.player
        due = bonus > 0 and not self.shown[player]
        if due and not at.after.over:
            filled_upper = moved and self.rules.box(at.move.box).face is not None
            reached = moved and not self.rules.bonus_for(at.before.card.upper_total)
            section_full = filled_upper and all(box.face is None for box in card.open_boxes)
            due = bool(reached or section_full or (moved and not card.open_boxes))
        if self.rules.bonus_for(0) and surplus == bonus:
            return None
        if due and surplus == bonus:
            self.shown[player] = True
            return None
        if not surplus:
            self.shown[player] = due and at.after.over
            return Blame(blame.UPPER_BONUS, (blame.TOTAL,)) if self.shown[player] else None
        if moved and at.before is not at.after:
            found = blame.gain_on_a_card(self.rules, at, surplus, due)
        elif abs(surplus) == self.rules.upper_bonus or due:
            found = Blame(blame.UPPER_BONUS, (blame.TOTAL,))
        elif self.rules.yahtzee_bonus and surplus % self.rules.yahtzee_bonus == 0:
            found = Blame(blame.EXTRA_BONUS, (blame.TOTAL,))
        else:
            found = Blame(blame.TOTAL, ("game.turn-order",))
        # Once the total has gone wrong near the bonus, nothing more can be said about it.
        self.shown[player] |= due or (found.rule == blame.UPPER_BONUS and surplus > 0)
        return found


def _single(rules: RuleSet, asked: Request, got: Any) -> Blame:
    if isinstance(rules, ScorecardRules):
        return Blame(rules.box(asked.box).rule)
    if asked.verb == "score":
        return Blame(blame.throw_rule(rules, asked.numbers), ("dice.order",))
    return blame.total_by_throws(
        rules, asked.numbers, len(asked.groups) - 1, asked.groups[0][0], got[0]
    )


def _wrong(
    rules: RuleSet, at: Moment, asked: Request, expected: Answer, got: Answer, refusal: str
) -> Blame:
    if isinstance(got, str) and got.startswith(DREW):
        return Blame("dice.count")
    if asked.verb in ("score", "turn"):
        return _single(rules, asked, got)
    refusal = refusal if expected == REFUSED else ""
    if not isinstance(rules, ScorecardRules):
        if asked.verb in LOOKS:
            return blame.look_by_throws(rules, at, asked.verb, expected, got)
        return blame.move_by_throws(rules, at, refusal)
    if asked.verb == "player":
        return Blame("game.turn-order", (blame.LENGTH,))
    if asked.verb == "winners":
        return Blame("game.winner" if expected and got else blame.LENGTH)
    return blame.move_on_a_card(rules, at, got, refusal)


def judge(
    rules: RuleSet, requests: Sequence[Request], lines: Sequence[str], known: Known | None = None
) -> Iterator[Mismatch]:
    """Each wrong answer. A wrong total on a card does not stop the game; any other mismatch does."""
    reference = Reference(rules, known)
    at, bonuses, refused_last = Moment(requests[0], None, None, (), 0), None, ""
    throws, totals_wrong = 0, False
    dice: Dice = ()
    for place, (asked, line) in enumerate(zip(requests, lines, strict=False)):
        before, got = reference.game, parse_answer(line)
        expected = reference.answer(asked)
        if asked.verb not in LOOKS:
            if asked.verb in ("roll", "fill") and (expected != REFUSED or asked.verb == "fill"):
                fresh = not (getattr(before, "turn_total", 0) or getattr(before, "dice", ()))
                dice, throws = sum(asked.groups, ()), 1 if fresh else throws + 1
            at = Moment(asked, before or reference.game, reference.game, dice, throws)
        if asked.verb in ("new", "start") and isinstance(rules, ScorecardRules):
            bonuses = _Bonuses(rules, len(reference.game.cards))
        if asked.verb in ("roll", "winners") and isinstance(got, tuple):
            got = tuple(sorted(got, key=lambda number: (isinstance(number, str), number)))
        if got != expected and not _sensible(asked, expected, got):
            yield Mismatch(NONSENSE, place, expected, got)
            return
        if (
            bonuses
            and asked.verb in ("fill", "totals")
            and REFUSED not in (expected, got)
            and isinstance(got, tuple)
        ):
            if found := bonuses.compare(at, got):
                if not totals_wrong or found.rule in (
                    blame.UPPER_BONUS,
                    blame.EXTRA_BONUS,
                    blame.FULL_VALUE,
                ):
                    yield Mismatch(_after_refusal(found, refused_last), place, expected, got)
                totals_wrong = True
        elif got != expected:
            if not (totals_wrong and asked.verb == "winners" and expected and got):
                found = _wrong(rules, at, asked, expected, got, reference.refusal)
                yield Mismatch(_after_refusal(found, refused_last), place, expected, got)
            return
        if expected == REFUSED:
            refused_last = reference.refusal


def _after_refusal(found: Blame, refusal: str) -> Blame:
    """What goes wrong only after a refused move shows that the refusal changed the game."""
    return found._replace(detail=f"after {refusal}") if refusal else found
