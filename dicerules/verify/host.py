"""Make a Python adapter answer lines. Run as a program, it serves the adapter in a file."""

import importlib.util
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import cast

from dicerules.diagnose.requests import DREW, ERROR, OK, REFUSED, UNSUPPORTED, Request
from dicerules.verify import scripting
from dicerules.verify.protocol import SYNC, parse_request

Function = Callable[..., object]
_FUNCTIONS = {"new": "new_game", "dice": "die"}
TRACEBACK = "Traceback (most recent call last):\n"
_MODULE = "dicerules_adapter"


def _text(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(map(str, value)) or "none"
    return "nothing" if value is None else str(value)


def _done(result: object) -> str:
    """A move's function returns anything it likes, or says that it cannot make this move."""
    return result if isinstance(result, str) and result == UNSUPPORTED else OK


class Host:
    """Calls an adapter's functions, and holds the game in progress."""

    def __init__(self, adapter: object) -> None:
        self.adapter = adapter
        self.game: object = None
        refusals = getattr(adapter, "REFUSALS", ())
        self.refusals = tuple(refusals) if isinstance(refusals, list | tuple | set) else (refusals,)
        self.last_error = ""
        self.on_a_card = self._function("take") is not None
        scripting.odd_ranges.clear()

    def _function(self, verb: str) -> Function | None:
        function = getattr(self.adapter, _FUNCTIONS.get(verb, verb), None)
        return function if callable(function) and verb != SYNC else None

    def answer(self, line: str) -> str:
        if line.startswith("has "):
            return OK if self._function(line.split()[1]) else UNSUPPORTED
        asked = parse_request(line)
        if asked.verb == "ranges":
            return _text(sorted(scripting.odd_ranges))
        function = self._function(asked.verb)
        if function is None:
            return UNSUPPORTED
        try:
            return " ".join(self._call(function, asked).split())
        except scripting.DiceMiscount as miscount:
            return f"{DREW} {miscount.drawn}"
        except NotImplementedError:
            return UNSUPPORTED
        except self.refusals:
            return REFUSED
        except (Exception, SystemExit) as error:
            last_calls = traceback.format_exception(error)[1:][-4:]
            self.last_error = "".join([TRACEBACK, *last_calls])
            return " ".join(f"{ERROR} {type(error).__name__}: {error}"[:500].split())

    def _call(self, function: Function, asked: Request) -> str:
        box = [asked.box] if asked.box else []
        match asked.verb:
            case "score":
                return _text(function(list(asked.numbers), *box))
            case "fill":
                return _text(function(self.game, list(asked.numbers), *box))
            case "turn":
                totals, *throws = asked.groups
                return _text(function(*totals, list(map(list, throws))))
            case "dice":
                return _text([function() for _ in range(*asked.numbers)])
            case "totals" | "sides":
                return _text(function(self.game))
            case "player":
                return _text(cast("int", function(self.game)) + 1)
            case "winners":
                winners = cast("Iterable[int] | None", function(self.game))
                return _text([winner + 1 for winner in (() if winners is None else winners)])
            case "new" | "start":
                self.game = function(*asked.numbers)
                return _done(self.game)
            case "roll":
                showing = function(self.game, *map(list, asked.groups))
                return _text(showing) if len(asked.groups) == 2 else _done(showing)
            case "throw":
                wish = list(asked.numbers) if self.on_a_card else asked.numbers[0]
                return _text(function(self.game, wish))
            case "sit":
                return _done(function(self.game, [player - 1 for player in asked.numbers]))
        return _done(function(self.game, *box))


def _imported(path: str) -> object:
    """The adapter as a real module, so that it can pickle its own classes."""
    loader = SourceFileLoader(_MODULE, str(Path(path).resolve()))
    spec = importlib.util.spec_from_loader(_MODULE, loader)
    assert spec is not None
    module = sys.modules[_MODULE] = importlib.util.module_from_spec(spec)
    # Compiled here, so that no __pycache__ is left beside it.
    exec(loader.source_to_code(loader.get_data(loader.path), loader.path), vars(module))
    return module


def serve(path: str) -> None:
    # The adapter's own printing and reading must not touch the lines of the protocol.
    with (
        open(os.dup(0), encoding="utf-8") as requests,
        open(os.dup(1), "wb", buffering=0) as answers,
    ):
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        # Windows' own encoding has no emoji, and printing one must not fail the adapter.
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
        sys.path[:0] = [str(Path(path).resolve().parent), os.getcwd()]
        host = Host(_imported(path))
        for line in requests:
            answer = host.answer(line)
            if answer.startswith(ERROR):
                print(host.last_error, file=sys.stderr, flush=True)
            answers.write(f"{answer}\n".encode(errors="replace"))
