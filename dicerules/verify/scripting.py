"""Script the dice of code that rolls its own."""

import random
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_ONE_AT_A_TIME = threading.RLock()


class DiceMiscount(Exception):
    """The code drew more or fewer dice than were scripted."""

    def __init__(self, drawn: int, scripted: int) -> None:
        super().__init__(f"{drawn} dice were drawn, but {scripted} were scripted.")
        self.drawn = drawn


@contextmanager
def _replaced(owner: Any, name: str, value: Any) -> Iterator[None]:
    before = vars(owner).get(name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if before is None:
            delattr(owner, name)
        else:
            setattr(owner, name, before)


@contextmanager
def scripted(dice: Iterable[int], sides: int = 6) -> Iterator[None]:
    """Within the block, dice rolled with the `random` module land as listed."""
    faces, drawn = list(dice), 0

    def index() -> int:
        nonlocal drawn
        drawn += 1
        if drawn > len(faces) + 1000:
            raise DiceMiscount(drawn, len(faces))
        return faces[drawn - 1] - 1 if drawn <= len(faces) else drawn % sides

    def below(_: object, limit: int) -> int:
        return index() % limit

    # Only its place in the unit interval matters: this float picks a face and answers nothing.
    def uniform(*_: object) -> float:
        return (index() + 0.5) / sides

    patches: list[tuple[Any, str, Callable[..., Any]]] = [(random, "random", uniform)]
    for kind in (random.Random, random.SystemRandom):
        patches += [(kind, "_randbelow", below), (kind, "random", uniform)]
    with _ONE_AT_A_TIME, ExitStack() as stack:
        for patch in patches:
            stack.enter_context(_replaced(*patch))
        yield
    if drawn != len(faces):
        raise DiceMiscount(drawn, len(faces))
