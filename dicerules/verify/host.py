"""Make a Python adapter answer lines. Run as a program, it serves the adapter in a file."""

import os
import runpy
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from dicerules.verify.protocol import DREW, ERROR, OK, REFUSED, UNSUPPORTED, Request, parse_request
from dicerules.verify.scripting import DiceMiscount

_FUNCTIONS = {"new": "new_game", "dice": "die"}


def _text(value: Any) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(map(str, value)) or "none"
    return "nothing" if value is None else str(value)


class Host:
    """Calls an adapter's functions, and holds the game in progress."""

    def __init__(self, adapter: object) -> None:
        self.adapter, self.game = adapter, None
        refusals = getattr(adapter, "REFUSALS", ())
        self.refusals = tuple(refusals) if isinstance(refusals, list | tuple | set) else (refusals,)
        self.last_error = ""

    def answer(self, line: str) -> str:
        asked = parse_request(line)
        function = getattr(self.adapter, _FUNCTIONS.get(asked.verb, asked.verb), None)
        if not callable(function) or asked.verb == "sync":
            return UNSUPPORTED
        try:
            return " ".join(self._call(function, asked).split())
        except DiceMiscount as miscount:
            return f"{DREW} {miscount.drawn}"
        except self.refusals:
            return REFUSED
        except Exception as error:
            self.last_error = "".join(traceback.format_exception(error)[-4:])
            return " ".join(f"{ERROR} {type(error).__name__}: {error}"[:500].split())

    def _call(self, function: Any, asked: Request) -> str:
        box = [asked.box] if asked.box else []
        match asked.verb:
            case "score":
                return _text(function(list(asked.numbers), *box))
            case "fill":
                return _text(function(self.game, list(asked.numbers), *box))
            case "turn":
                return _text(function(*asked.groups[0], list(map(list, asked.groups[1:]))))
            case "dice":
                return _text([function() for _ in range(*asked.numbers)])
            case "totals":
                return _text(function(self.game))
            case "player":
                return _text(function(self.game) + 1)
            case "winners":
                return _text([winner + 1 for winner in function(self.game) or ()])
            case "new" | "start":
                self.game = function(*asked.numbers)
            case "roll":
                showing = function(self.game, *map(list, asked.groups))
                return _text(showing) if len(asked.groups) == 2 else OK
            case "sit":
                function(self.game, [player - 1 for player in asked.numbers])
            case _:
                function(self.game, *box)
        return OK


def serve(path: str) -> None:
    # The adapter's own printing and reading must not touch the lines of the protocol.
    with (
        open(os.dup(0), encoding="utf-8") as requests,
        open(os.dup(1), "wb", buffering=0) as answers,
    ):
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.path[:0] = [str(Path(path).resolve().parent), os.getcwd()]
        host, shown = Host(SimpleNamespace(**runpy.run_path(path))), ""
        for line in requests:
            answer = host.answer(line)
            if host.last_error != shown:
                print(shown := host.last_error, file=sys.stderr, flush=True)
            answers.write(f"{answer}\n".encode(errors="replace"))
