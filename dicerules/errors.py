"""The error for bad input, and the checks of names and sizes that raise it."""

import re
from collections.abc import Collection


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the allowed values."""


class NotApplicable(InputError):
    """An argument that would be ignored. The command line names it as the option that was typed."""

    def __init__(self, argument: str, subject: str) -> None:
        super().__init__(argument, subject)
        self.argument = argument
        self.subject = subject

    def __str__(self) -> str:
        return f"{self.argument} does not apply to {self.subject}."


def brief(value: object, width: int = 60) -> str:
    """Quote a user's value in a message, cut to a readable length."""
    text = "a huge number" if isinstance(value, int) and abs(value) > 10**width else repr(value)
    return text if len(text) <= width else f"{text[:width]}..."


def failure_text(error: BaseException) -> str:
    """`KeyError: 'x'`: what a user's code raised."""
    return f"{type(error).__name__}: {error}"


def slug(name: str) -> str:
    """Turn `Large Straight` or `LARGE_STRAIGHT` into `large-straight`."""
    return re.sub(r"[\s_-]+", "-", name.strip().lower())


def pick(name: str, allowed: Collection[str], what: str) -> str:
    """The allowed name that `name` spells, whatever its letter case and separators."""
    if name in allowed:
        return name
    typed = slug(str(name))
    for candidate in allowed:
        if slug(candidate).replace("-", "") == typed.replace("-", ""):
            return candidate
    from difflib import get_close_matches

    near = get_close_matches(typed[:100], allowed, n=1, cutoff=0.5)
    hint = f" Did you mean {near[0]}?" if near else ""
    listing = f" Allowed: {', '.join(allowed)}." if 0 < len(allowed) <= 30 else ""
    raise InputError(f"Unknown {what} {brief(name)}.{hint}{listing}")


def whole(value: object, what: str, least: int, most: int) -> int:
    """A whole number within limits, given as an integer or as text."""
    if type(value) is int and least <= value <= most:
        return value
    number: int | None = None
    if isinstance(value, str):
        number = int(value) if re.fullmatch(r"\s*[+-]?[0-9]{1,30}\s*", value) else None
    elif hasattr(value, "__index__"):
        number = value.__index__()
    if number is None or not least <= number <= most:
        allowed = f"a whole number from {least:,} to {most:,}" if least < most else least
        raise InputError(f"{what} must be {allowed}, not {brief(value)}.")
    return number
