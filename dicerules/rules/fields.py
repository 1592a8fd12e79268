"""Check what a house rule supplies: the fields of a rule set, and its functions' answers."""

from collections.abc import Set
from dataclasses import fields
from inspect import get_annotations

from dicerules.errors import InputError, brief, slug, whole

MAX_POINTS = 10_000


def settle(frozen: object, field: str, value: object) -> None:
    """Hold a field of a frozen dataclass in its normal form."""
    object.__setattr__(frozen, field, value)


def check_number(frozen: object, field: str, least: int, most: int) -> None:
    """A whole number, held as an int however it was written."""
    settle(frozen, field, whole(getattr(frozen, field), slug(field), least, most))


def read_flag(value: object, name: str) -> bool:
    """True or False. Python would take the text "no" for True."""
    if not _is_boolean(value) and not (isinstance(value, int) and value in (0, 1)):
        raise InputError(f"{name} must be True or False, not {brief(value)}.")
    return bool(value)


def check_flag(frozen: object, field: str) -> None:
    settle(frozen, field, read_flag(getattr(frozen, field), field))


def check_function(frozen: object, field: str, optional: bool = False) -> None:
    value = getattr(frozen, field)
    if not callable(value) and not (optional and value is None):
        raise InputError(f"{field} must be a function, not {brief(value)}.")


def check_name(name: object) -> None:
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"name must be some text, not {brief(name)}.")


def check_no_overrides(instance: object, ours: type) -> None:
    """Solvers and checkers rely on our methods, so a subclass may change only the fields."""
    field_names = {field.name for field in fields(ours)}
    fixed = {name for name in dir(ours) if not name.startswith("__")} - field_names
    fixed |= {"__post_init__", "__getattribute__"}
    for name in sorted(fixed):
        if getattr(type(instance), name, None) != getattr(ours, name, None):
            raise InputError(
                f"{type(instance).__name__} overrides {name}, but a house rule may change only "
                f"the fields of {ours.__name__}: {', '.join(sorted(field_names))}."
            )
    for subclass in type(instance).__mro__:
        if subclass not in ours.__mro__:
            _refuse_hidden_fields(subclass, field_names)


def _refuse_hidden_fields(subclass: type, field_names: set[str]) -> None:
    """A dataclass sets each field on the instance, which hides what a subclass's body says."""
    is_a_dataclass_itself = "__dataclass_fields__" in vars(subclass)
    declared = get_annotations(subclass) if is_a_dataclass_itself else {}
    for name in sorted(field_names & vars(subclass).keys() - declared.keys()):
        raise InputError(
            f"{subclass.__name__} sets {name} in its body, which would have no effect. Pass it as "
            f"a field instead, as in replace(rules, {name}=...)."
        )


def _is_boolean(value: object) -> bool:
    """Python's, NumPy's or SymPy's true or false."""
    return type(value).__name__ in ("bool", "bool_", "BooleanTrue", "BooleanFalse")


def read_truth(answer: object, *_: object) -> bool:
    """Yes or no. A count, a set of matching faces and a bare `return` all say it plainly."""
    if answer is True or answer is False:
        return answer
    is_count = hasattr(answer, "__index__") and not hasattr(answer, "__len__")
    if _is_boolean(answer) or is_count or answer is None or isinstance(answer, Set):
        return bool(answer)
    raise InputError(f"The answer must be True or False, not {brief(answer)}.")


def read_points(answer: object, *_: object) -> int:
    return whole(answer, "The points", 0, MAX_POINTS)
