"""The lines that pass between the verifier and an adapter."""

import re
from functools import lru_cache

from dicerules.diagnose.requests import LOOKS, Answer, Case, Request
from dicerules.errors import InputError, brief, pick
from dicerules.exact import Dice

SYNC = "sync"
ALONE = ("score", "turn", "dice")
VERBS = (*ALONE, "new", "fill", "start", "roll", "take", "hold", "sit", "ranges", *LOOKS)
_NUMBER = re.compile(r"[+-]?[0-9]{1,30}(\.[0-9]{0,30})?")

line_of = lru_cache(maxsize=20_000)(Request.__str__)


def _groups(text: str) -> tuple[Dice, ...]:
    return tuple([tuple(map(int, group.split())) for group in text.split("/")])


@lru_cache(maxsize=20_000)
def parse_request(line: str) -> Request:
    verb, _, rest = line.strip().partition(" ")
    word, _, after_word = rest.partition(" ")
    if verb in ("score", "fill", "take") and not word.isdecimal():
        return Request(verb, word, _groups(after_word))
    return Request(verb, "", _groups(rest))


def parse_case(text: str) -> Case:
    """Read the requests of `--replay`, which are separated by semicolons."""
    try:
        case = tuple(parse_request(line) for line in text.split(";") if line.strip())
    except ValueError:
        case = ()
    if not case:
        raise InputError(f'Cannot replay {brief(text)}. Write "new; fill chance 1 2 3 4 6".')
    case = tuple(step._replace(verb=pick(step.verb, VERBS, "request")) for step in case)
    is_alone = case[0].verb in ALONE and all(step.verb == "ranges" for step in case[1:])
    if case[0].verb not in ("new", "start") and not is_alone:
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
    numbers = tuple([number for number in map(_number, words) if number is not None])
    only_numbers = len(numbers) == len(words) and (bool(words) or "[" in line)
    return numbers if only_numbers else " ".join(words)


@lru_cache(maxsize=20_000)
def answer_to(verb: str, line: str) -> Answer:
    """An adapter's answer, ready to compare: dice and winners may come in any order."""
    if line.startswith("error "):
        return line
    answer = parse_answer(line)
    if verb in ("roll", "winners") and isinstance(answer, tuple):
        return tuple(sorted(answer, key=lambda number: (isinstance(number, str), number)))
    return answer
