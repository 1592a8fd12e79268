"""Script dice that are rolled with NumPy.

NumPy's generators are compiled and cannot be changed, so a stand-in takes their place wherever the
running code can see one: in a module's globals, on an object that it is given, or on its class.
"""

import sys
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from contextlib import ExitStack, contextmanager
from math import prod
from types import FrameType, ModuleType

from dicerules.verify.patching import replaced

Size = int | Sequence[int] | None
_DRAWS = ("randint", "integers", "choice", "random", "random_sample", "rand", "uniform")
_LIBRARIES = ("numpy", "dicerules", "random", "contextlib", "threading")


def _array(draw: Callable[[], object], size: Size) -> object:
    import numpy

    if size is None:
        return draw()
    shape = tuple(size) if isinstance(size, Sequence) else (size,)
    return numpy.array([draw() for _ in range(prod(shape))]).reshape(shape)


class StandIn:
    """Answers as a `Generator` or a `RandomState` does, with scripted dice."""

    def __init__(self, below: Callable[[int], int], uniform: Callable[[], float]) -> None:
        self._below = below
        self._uniform = uniform

    def integers(
        self,
        low: int,
        high: int | None = None,
        size: Size = None,
        dtype: object = None,
        endpoint: bool = False,
    ) -> object:
        first, end = (0, low) if high is None else (low, high)
        return _array(lambda: first + self._below(end + endpoint - first), size)

    randint = integers

    def choice(
        self, a: int | Sequence[object], size: Size = None, *_: object, **__: object
    ) -> object:
        items = range(a) if isinstance(a, int) else a
        return _array(lambda: items[self._below(len(items))], size)

    def random(self, size: Size = None) -> object:
        return _array(self._uniform, size)

    random_sample = random

    def rand(self, *shape: int) -> object:
        return self.random(shape or None)

    def uniform(self, low: float = 0, high: float = 1, size: Size = None) -> object:
        return _array(lambda: low + (high - low) * self._uniform(), size)


class NumpyDice:
    def __init__(self, below: Callable[[int], int], uniform: Callable[[], float]) -> None:
        self.stand_in = StandIn(below, uniform)
        self._undo: ExitStack | None = None
        self._generators: tuple[type, ...] = ()
        self._searched: set[int] = set()

    @contextmanager
    def in_place(self) -> Iterator[None]:
        if "numpy" not in sys.modules:
            yield
            return
        from numpy import random

        self._generators = (random.Generator, random.RandomState)
        self._searched.clear()
        with ExitStack() as self._undo:
            for name in filter(vars(random).__contains__, _DRAWS):
                self._undo.enter_context(replaced(random, name, getattr(self.stand_in, name)))
            self._undo.enter_context(replaced(random, "default_rng", lambda *_: self.stand_in))
            try:
                yield
            finally:
                self._undo = None

    def _stand_in_for(self, value: object) -> object:
        if isinstance(value, self._generators):
            return self.stand_in
        # Asking just any object for an attribute could run the user's code.
        if type(value).__name__ not in ("method", "builtin_function_or_method"):
            return None
        is_bound = isinstance(getattr(value, "__self__", None), self._generators)
        return getattr(self.stand_in, getattr(value, "__name__", ""), None) if is_bound else None

    def _search(self, names: MutableMapping[str, object], undo: ExitStack) -> None:
        if id(names) not in self._searched:
            self._searched.add(id(names))
            for name, value in list(names.items()):
                if stand_in := self._stand_in_for(value):
                    names[name] = stand_in
                    undo.callback(names.__setitem__, name, value)

    def _search_class(self, kind: type, undo: ExitStack) -> None:
        if id(kind) not in self._searched:
            self._searched.add(id(kind))
            for name, value in list(vars(kind).items()):
                if stand_in := self._stand_in_for(value):
                    undo.enter_context(replaced(kind, name, stand_in))

    def reach_into(self, frame: FrameType) -> None:
        undo = self._undo
        if undo is None or frame.f_globals.get("__name__", "").partition(".")[0] in _LIBRARIES:
            return
        self._search(frame.f_globals, undo)
        for value in list(frame.f_locals.values()):
            own = getattr(value, "__dict__", None) if type(value).__dictoffset__ else None
            if isinstance(own, dict) and not isinstance(value, ModuleType):
                self._search(own, undo)
                self._search_class(type(value), undo)
