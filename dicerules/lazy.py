"""Export names from a package without importing their modules until they are used."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_getattr(package: str, modules: Mapping[str, str]) -> Callable[[str], object]:
    """A module's `__getattr__`, from the module of each name within dicerules."""

    def find(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"{package} has no {name}. It has {', '.join(modules)}.")
        found = getattr(import_module(f"dicerules.{modules[name]}"), name)
        setattr(sys.modules[package], name, found)
        return found

    return find
