"""Check what a claim returned, and write it for the ledger."""

import inspect

from dicerules.claims import supplied
from dicerules.claims.entries import ClaimAnswer
from dicerules.claims.proof import as_latex
from dicerules.claims.supplied import ClaimFailed
from dicerules.errors import brief
from dicerules.exact import Enclosure, as_json, show

CHANCE = "chance"


def refuse_suspended(returned: object) -> None:
    """Calling a generator or an async function runs none of its checks."""
    if inspect.iscoroutine(returned):
        returned.close()  # Otherwise Python warns that it was never awaited.
    elif not inspect.isgenerator(returned) and not inspect.isasyncgen(returned):
        return
    raise ClaimFailed(
        "The claim gave a generator or a coroutine, which never ran. "
        "Write a plain function, without yield or async, that returns its value."
    )


def _not_a_chance(shown: str) -> ClaimFailed:
    return ClaimFailed(
        f"A chance lies from 0 to 1, unlike {shown}. If the value is no chance, say what it "
        'counts, as in @claim(..., unit="points").'
    )


def _number(returned: object, unit: str) -> ClaimAnswer:
    bounds = supplied.as_tight_bounds(returned)
    value = bounds if isinstance(returned, Enclosure) else bounds.lower
    if unit == CHANCE and (bounds.lower < 0 or bounds.upper > 1):
        raise _not_a_chance(show(value))
    return ClaimAnswer(value=as_json(value), unit=unit, shown=show(value, chance=unit == CHANCE))


def _formula(returned: object, unit: str) -> ClaimAnswer:
    from sympy import Expr

    if isinstance(returned, Expr) and returned.is_number and unit == CHANCE:
        in_range = returned.is_nonnegative and (1 - returned).is_nonnegative
        if in_range is False:
            raise _not_a_chance(str(returned))
    return ClaimAnswer(formula=str(returned), latex=as_latex(returned))


def answer_of(returned: object, unit: str) -> ClaimAnswer:
    """A number or a formula. None and True say only that the claim's checks hold."""
    if returned is None or supplied.truth_of(returned):
        return ClaimAnswer()
    if not supplied.check_result(returned):
        raise ClaimFailed(f"The claim returned {brief(returned)}. Return a value, or None.")
    for leaf in supplied.leaves(returned):
        if supplied.truth_of(leaf) is False or supplied.is_undecided(leaf):
            raise ClaimFailed(
                f"The claim returned {brief(leaf)}, which is not true. "
                "Pass conditions to require(), and return a value or None."
            )
    if isinstance(returned, Enclosure) or supplied.is_fraction(returned):
        return _number(returned, unit)
    return _formula(returned, unit)
