"""SKUNK for one player. Rounds only go forward, so by induction the solution is unique.

A round has no last throw, but sitting is best from a turn total T on. Let F(x) be the value of a
total x after this round, V = F(0), and a the chance that no later round opens with a wipe. Any
plan for the later rounds earns s * x + c, where s <= a is its chance of no wipe, 0 <= c <= V,
and s = a for the plan that always sits at once. F is the best of these lines, so it never falls,
F(x + p) - F(x) <= a * p, and a * x <= F(x) <= a * x + V.

With b banked and t at risk, compare one more throw with sitting. Scoring adds at most a * gain on
average, and a bust or a wipe, with chance `lose`, costs at least F(b + t) - F(b) >= a * t - V. So
the throw does not pay once lose * (a * t - V) >= a * gain. That stays true as t grows, and with
lose > 0 the round ends after finitely many throws on average, so no run of throws pays either.
"""

from functools import partial

from dicerules.check.reading import MAX_TOTAL, Certificate
from dicerules.check.roll_or_hold import RepeatedThrow, RollingTurn, turn_totals
from dicerules.check.throws import EffectCounts, divide_rounding_up, scores, throws_of
from dicerules.check.verdict import Rejected, StartValue
from dicerules.errors import InputError
from dicerules.progress import track
from dicerules.rules import Effect, SkunkRules

MAX_CUT_OFF = 5000
FIRST_ROUND = (0, 0)


def cut_off(throw: EffectCounts, later_rounds: int, numerator: int, denominator: int) -> int:
    """T, the least whole number at or above gain / lose + V / a. V is the given fraction."""
    gain = sum(points * ways for points, ways in scores(throw).items())
    lose = throw.total - sum(scores(throw).values())
    if not lose:
        raise Rejected("No finite value: no throw busts or wipes.")
    no_wipe = sum(ways for effect, ways in throw.weights.items() if effect.kind != "wipe")
    # V / a is above / below.
    above = numerator * throw.total**later_rounds
    below = denominator * no_wipe**later_rounds
    return divide_rounding_up(gain * below + above * lose, lose * below)


def _read_lines(rules: SkunkRules, certificate: Certificate) -> dict[tuple[int, int], int]:
    listed: dict[tuple[int, int], int] = {}
    for played, total, numerator in certificate.rows(3):
        state = (
            certificate.number(played, "played", 0, rules.rounds - 1),
            certificate.number(total, "total", 0, MAX_TOTAL),
        )
        certificate.add(listed, state, certificate.long(numerator, "a value"))
    return listed


def check_skunk(rules: SkunkRules, certificate: Certificate) -> StartValue:
    one = certificate.long(certificate.header.get("denominator"), "denominator", least=1)
    throw = throws_of(rules, rules.sides)[rules.dice]
    repeated_throw = RepeatedThrow(throw, obliging={})
    listed = _read_lines(rules, certificate)

    def value(played: int, total: int) -> int:
        if played == rules.rounds:
            return total * one
        if (played, total) not in listed:
            raise Rejected(f"Missing state: played={played} total={total} can be reached.")
        return listed[played, total]

    def worth(played: int, total: int, turn_total: int, effect: Effect) -> int:
        kept = {"score": total + turn_total, "bust": total, "wipe": 0}
        return value(played + 1, kept[effect.kind])

    first_value = value(*FIRST_ROUND)
    # Last round first, so that V is confirmed before a cut-off rests on it.
    backwards = sorted(listed, reverse=True)
    chosen = [state for state in backwards if certificate.chosen() or state == FIRST_ROUND]
    for played, total in track(chosen, "Checking the equations"):
        later_rounds = rules.rounds - played - 1
        limit = cut_off(throw, later_rounds, value(played + 1, 0), one)
        if limit > MAX_CUT_OFF:
            raise InputError(f"The checker takes turn totals of at most {MAX_CUT_OFF:,}.")
        totals = turn_totals(repeated_throw, limit)
        appraisal = RollingTurn(repeated_throw, totals, partial(worth, played, total)).appraise()
        if listed[played, total] * appraisal.scale != appraisal.best:
            raise Rejected(f"Wrong equation at played={played} total={total}: best play disagrees.")
    return StartValue(first_value, one, len(chosen))
