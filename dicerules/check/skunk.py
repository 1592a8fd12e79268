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
from dicerules.check.throws import Throw, roll_or_hold, scores, throws_of
from dicerules.check.verdict import Finding, Rejected
from dicerules.errors import InputError
from dicerules.progress import track
from dicerules.rules import Effect, SkunkRules

MAX_CUT_OFF = 5000


def cut_off(throw: Throw, later_rounds: int, above: int, below: int) -> int:
    """T, the least whole number at or above gain / lose + V / a, where V = above / below."""
    gain = sum(points * n for points, n in scores(throw).items())
    lose = throw.total - sum(scores(throw).values())
    if not lose:
        raise Rejected("No finite value: no throw busts or wipes.")
    no_wipe = sum(n for effect, n in throw.weights.items() if effect.kind != "wipe")
    above, below = above * throw.total**later_rounds, below * no_wipe**later_rounds
    return int(-(-(gain * below + above * lose) // (lose * below)))


def check_skunk(rules: SkunkRules, certificate: Certificate) -> Finding:
    one = certificate.long(certificate.header.get("denominator"), "denominator", least=1)
    throw = throws_of(rules)[rules.dice]
    table: dict[tuple[int, int], int] = {}
    for played, total, numerator in certificate.rows(3):
        certificate.number(played, "played", 0, rules.rounds - 1)
        certificate.number(total, "total", 0, MAX_TOTAL)
        certificate.add(table, (played, total), certificate.long(numerator, "a value"))

    def value(played: int, total: int) -> int:
        if played == rules.rounds:
            return total * one
        if (played, total) not in table:
            raise Rejected(f"Missing state: played={played} total={total} can be reached.")
        return table[played, total]

    def worth(played: int, total: int, turn_total: int, effect: Effect) -> int:
        kept = {"score": total + turn_total, "bust": total, "wipe": 0}
        return value(played + 1, kept[effect.kind])

    start = value(0, 0)
    # Last round first, so that V is confirmed before a cut-off rests on it.
    work = [s for s in sorted(table, reverse=True) if certificate.chosen() or s == (0, 0)]
    for played, total in track(work, "Checking the equations"):
        limit = cut_off(throw, rules.rounds - played - 1, value(played + 1, 0), one)
        if limit > MAX_CUT_OFF:
            raise InputError(f"The checker takes turn totals of at most {MAX_CUT_OFF:,}.")
        # The format lists no moves, so any will do: only the best are compared.
        turn = roll_or_hold(throw, partial(worth, played, total), "h" * limit)
        if table[played, total] * turn.scale != turn.best:
            raise Rejected(f"Wrong equation at played={played} total={total}: best play disagrees.")
    return Finding(start, one, len(work))
