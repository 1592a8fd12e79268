"""The kinds of entry, each built from a game class with some of its attributes replaced."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace


class Illegal(Exception):
    pass


def require(condition, reason):
    if not condition:
        raise Illegal(reason)


@dataclass(frozen=True)
class Entry:
    name: str
    rules: str
    options: dict
    adapter: Callable[[], object]


@dataclass(frozen=True)
class Faulty(Entry):
    """With one cause, any ID in `rule` is a fair verdict. With more, there is one ID for each."""

    rule: tuple[str, ...]
    causes: int = 1


@dataclass(frozen=True)
class Variant(Entry):
    closest: str


class Game:
    """What every game class has. Subclasses list their adapter functions by level."""

    sides = 6
    own_dice = False

    def face(self, rng):
        return rng.randint(1, self.sides)

    def draw(self, count):
        return [random.randint(1, self.sides) for _ in range(count)]

    def next_player(self):
        return (self.player + 1) % len(self.totals())

    def leaders(self, totals):
        return [player for player, total in enumerate(totals) if total == max(totals)]

    def winners(self):
        return self.leaders(self.totals()) if self.over() else []


def adapter_for(base, levels=None, without=(), **overrides):
    """`levels` names the levels to offer, and `without` the optional functions to leave out."""
    unknown = [name for name in overrides if not hasattr(base, name)]
    assert not unknown, f"{base.__name__} has no {unknown}"

    def adapter():
        # A fresh class and a fixed seed, so that no run depends on an earlier one.
        cls = type(base.__name__, (base,), overrides)
        roller, rng = cls(1), random.Random(2718)
        offered = cls.functions() | {"dice": {"die": lambda: roller.face(rng)}}
        functions = {
            name: function
            for level in (levels.split() if levels else offered)
            for name, function in offered[level].items()
            if name not in without
        }
        return SimpleNamespace(REFUSALS=(Illegal,), **functions)

    adapter.recipe = base, overrides
    return adapter


def correct(name, base, options=None, **changes):
    return Entry(name, base.rules, options or {}, adapter_for(base, **changes))


def faulty(name, base, rule, options=None, causes=1, **changes):
    adapter = adapter_for(base, **changes)
    return Faulty(name, base.rules, options or {}, adapter, tuple(rule.split()), causes)


def variant(name, rules, base, closest, **changes):
    return Variant(name, rules, {}, adapter_for(base, **changes), closest)
