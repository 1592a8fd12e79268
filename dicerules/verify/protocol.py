"""The lines that pass between the verifier and an adapter."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from dicerules.errors import InputError, brief, pick
from dicerules.exact import Dice

OK, REFUSED, UNSUPPORTED = "ok", "refused", "unsupported"
ERROR, DREW = "error", "drew"
SYNC = "sync"
LOOKS = ("totals", "winners", "player")
VERBS = ("score", "turn", "new", "fill", "start", "roll", "take", "hold", "sit", "dice", *LOOKS)
ALONE = ("score", "turn", "dice")
_NUMBER = re.compile(r"[+-]?[0-9]{1,30}(\.[0-9]{0,30})?")


class Request(NamedTuple):
    """A verb, perhaps a box, and groups of numbers, which a line separates with `/`."""

    verb: str
    box: str = ""
    groups: tuple[Dice, ...] = ((),)

    @property
    def numbers(self) -> Dice:
        return self.groups[-1]

    def __str__(self) -> str:
        return " ".join(filter(None, (self.verb, self.box, _written(self.groups))))


@lru_cache(maxsize=20_000)
def _written(groups: tuple[Dice, ...]) -> str:
    return " / ".join([" ".join(map(str, group)) for group in groups]).strip()


@lru_cache(maxsize=20_000)
def _read(text: str) -> tuple[Dice, ...]:
    return tuple([tuple(map(int, group.split())) for group in text.split("/")])


Case = tuple[Request, ...]
Answer = str | tuple[int | str, ...]
"""A word, or a list of numbers. A number that is not whole stays as its text."""


def request(verb: str, *groups: Dice, box: str = "") -> Request:
    return Request(verb, box, groups or ((),))


def parse_request(line: str) -> Request:
    verb, _, rest = line.strip().partition(" ")
    head, _, tail = rest.partition(" ")
    box, rest = (
        (head, tail) if verb in ("score", "fill", "take") and not head.isdecimal() else ("", rest)
    )
    return Request(verb, box, _read(rest))


def parse_case(text: str) -> Case:
    """Read the requests of `--replay`, which are separated by semicolons."""
    try:
        case = tuple(parse_request(line) for line in text.split(";") if line.strip())
    except ValueError:
        case = ()
    if not case:
        raise InputError(f'Cannot replay {brief(text)}. Write "new; fill chance 1 2 3 4 6".')
    case = tuple(step._replace(verb=pick(step.verb, VERBS, "request")) for step in case)
    if case[0].verb not in ("new", "start") and (case[1:] or case[0].verb not in ALONE):
        raise InputError(f"A replay begins with new or start, or is one {' or '.join(ALONE)}.")
    return case


@lru_cache(maxsize=4096)
def _number(text: str) -> int | str | None:
    if not _NUMBER.fullmatch(text):
        return None
    whole, _, fraction = text.partition(".")
    return text if fraction.strip("0") else int(whole)


@lru_cache(maxsize=4096)
def parse_answer(line: str) -> Answer:
    """Numbers if the line holds only numbers, and otherwise its words in lower case."""
    words = re.sub(r"[][(),]", " ", line).lower().split()
    if words == ["none"]:
        return ()
    numbers: tuple[Any, ...] = tuple(map(_number, words))
    return numbers if (words or "[" in line) and None not in numbers else " ".join(words)


def answer_text(answer: Answer) -> str:
    return answer if isinstance(answer, str) else " ".join(map(str, answer)) or "none"
