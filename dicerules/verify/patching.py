"""Replace an attribute for the length of a block."""

from collections.abc import Iterator
from contextlib import contextmanager

_INHERITED = object()


@contextmanager
def replaced(owner: object, name: str, value: object) -> Iterator[None]:
    before = vars(owner).get(name, _INHERITED)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if before is _INHERITED:
            delattr(owner, name)
        else:
            setattr(owner, name, before)
