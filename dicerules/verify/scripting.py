"""Script the dice of code that rolls its own."""

import random
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import count
from types import BuiltinMethodType, FrameType

from dicerules.verify.numpy_dice import NumpyDice
from dicerules.verify.patching import replaced

_ONE_AT_A_TIME = threading.RLock()
_TRUE_RANDOM = random.Random.random
# A range as wide as this is taken modulo the sides, with too little bias to matter.
WIDE_RANGE = 1000

odd_ranges: set[int] = set()
"""The sizes of the ranges, other than the sides, from which scripted dice were asked for."""


class DiceMiscount(Exception):
    """The code drew more or fewer dice than were scripted."""

    def __init__(self, drawn: int, scripted: int) -> None:
        super().__init__(f"{drawn} dice were drawn, but {scripted} were scripted.")
        self.drawn = drawn


@cache
def _seed_for(index: int, sides: int) -> int:
    """A seed after which a real generator's next float picks this face."""
    low, high = (index + 0.4) / sides, (index + 0.6) / sides
    return next(seed for seed in count() if low < _TRUE_RANDOM(random.Random(seed)) < high)


class Loaded:
    """Makes each die that is drawn, in any usual way, land on the face that `next_face` gives."""

    def __init__(self, next_face: Callable[[], int], sides: int) -> None:
        self.next_face = next_face
        self.sides = sides
        self.numpy = NumpyDice(self.below, self.uniform)
        self._states: dict[random.Random, tuple[object, ...]] = {}

    def below(self, limit: int) -> int:
        index = self.next_face() - 1
        if limit != self.sides and limit < WIDE_RANGE:
            odd_ranges.add(limit)
        return index % limit

    def uniform(self) -> float:
        # Only its place in the unit interval matters: this float picks a face and answers nothing.
        return (self.next_face() - 0.5) / self.sides

    def watch(self, frame: FrameType, event: str, called: object) -> None:
        """A profile function. It sees the generators that code took hold of before the script."""
        if event == "call":
            self.numpy.reach_into(frame)
        elif event == "c_call" and isinstance(called, BuiltinMethodType):
            generator = called.__self__
            if called.__name__ == "random" and isinstance(generator, random.Random):
                self._states.setdefault(generator, generator.getstate())
                generator.seed(_seed_for(self.next_face() - 1, self.sides))

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Replace the generators. The thread that rolls must also have `watch` as its profiler."""
        with _ONE_AT_A_TIME, ExitStack() as stack:
            stack.enter_context(replaced(random, "random", self.uniform))
            for kind in (random.Random, random.SystemRandom):
                stack.enter_context(replaced(kind, "_randbelow", staticmethod(self.below)))
                stack.enter_context(replaced(kind, "random", staticmethod(self.uniform)))
            stack.enter_context(self.numpy.in_place())
            try:
                yield
            finally:
                while self._states:
                    generator, state = self._states.popitem()
                    generator.setstate(state)


@contextmanager
def scripted(dice: Iterable[int], sides: int = 6) -> Iterator[None]:
    """Within the block, dice rolled with `random` or `numpy.random` land as listed."""
    faces = list(dice)
    drawn = 0

    def next_face() -> int:
        nonlocal drawn
        drawn += 1
        if drawn > len(faces) + 1000:
            raise DiceMiscount(drawn, len(faces))
        return faces[drawn - 1] if drawn <= len(faces) else drawn % sides + 1

    loaded = Loaded(next_face, sides)
    profiler = sys.getprofile()
    with loaded.in_place():
        # Two frames up, past contextlib's, is the code in the block.
        loaded.numpy.reach_into(sys._getframe(2))
        sys.setprofile(loaded.watch)
        try:
            yield
        finally:
            sys.setprofile(profiler if callable(profiler) else None)
    if drawn != len(faces):
        raise DiceMiscount(drawn, len(faces))
