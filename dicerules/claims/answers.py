"""Check what a claim returned, and put it in the form that the ledger keeps."""

import inspect

from dicerules.claims import supplied
from dicerules.claims.entries import ClaimAnswer
from dicerules.claims.proof import as_latex
from dicerules.claims.supplied import ClaimFailed
from dicerules.errors import brief
from dicerules.exact import Enclosure, as_json, show

CHANCE = "chance"
"""The unit of a claim that names no other. Its value must lie from 0 to 1."""


def refuse_suspended(returned: object) -> None:
    """Refuse a generator or a coroutine: the call that made it ran none of the claim's checks."""
    is_generator = inspect.isgenerator(returned) or inspect.isasyncgen(returned)
    if inspect.iscoroutine(returned):
        returned.close()  # Otherwise Python warns that it was never awaited.
    if is_generator or inspect.iscoroutine(returned):
        raise ClaimFailed(
            "The claim gave a generator or a coroutine, which never ran. "
            "Write a plain function, without yield or async, that returns its value."
        )


def _not_a_chance(shown: str) -> ClaimFailed:
    return ClaimFailed(
        f"A chance lies from 0 to 1, unlike {shown}. If the value is no chance, say what it "
        'counts, as in @claim(..., unit="points").'
    )


def _number_answer(returned: object, unit: str) -> ClaimAnswer:
    bounds = supplied.as_tight_bounds(returned)
    # An exact number is both of its own bounds.
    value = bounds if isinstance(returned, Enclosure) else bounds.lower
    is_chance = unit == CHANCE
    if is_chance and (bounds.lower < 0 or bounds.upper > 1):
        raise _not_a_chance(show(value))
    return ClaimAnswer(value=as_json(value), unit=unit, shown=show(value, chance=is_chance))


def _formula_answer(returned: object, unit: str) -> ClaimAnswer:
    from sympy import Expr

    if isinstance(returned, Expr) and returned.is_number and unit == CHANCE:
        in_range = returned.is_nonnegative and (1 - returned).is_nonnegative
        # SymPy says None where it cannot tell, and that is no reason to refuse.
        if in_range is False:
            raise _not_a_chance(str(returned))
    return ClaimAnswer(formula=str(returned), latex=as_latex(returned))


def _refuse_untrue_conditions(returned: object) -> None:
    """A condition that is returned, even inside a list, would otherwise pass as a formula."""
    for leaf in supplied.leaves(returned):
        if supplied.truth_of(leaf) is False or supplied.is_undecided(leaf):
            raise ClaimFailed(
                f"The claim returned {brief(leaf)}, which is not true. "
                "Pass conditions to require(), and return a value or None."
            )


def answer_of(returned: object, unit: str) -> ClaimAnswer:
    """A number or a formula. None and True say only that the claim's checks hold."""
    if returned is None or supplied.truth_of(returned) is True:
        return ClaimAnswer()
    holds_something = supplied.check_result(returned)
    if not holds_something:
        raise ClaimFailed(f"The claim returned {brief(returned)}. Return a value, or None.")
    _refuse_untrue_conditions(returned)
    if isinstance(returned, Enclosure) or supplied.is_fraction(returned):
        return _number_answer(returned, unit)
    return _formula_answer(returned, unit)
