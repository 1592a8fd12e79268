"""Users' own files: Python to run, and text to read."""

import importlib
import os
import runpy
import sys
from pathlib import Path

from dicerules.errors import InputError, failure_text

MAX_TEXT_BYTES = 1_000_000_000
# What Excel, Notepad and PowerShell save. Almost any bytes fit the last, so the first to fit wins.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]

_folders: list[str] = []
"""The folders that we have put on the import path, so that files can import their neighbours."""


def _forget_neighbours(folder: str) -> None:
    """Unload what was imported from a folder: the next file may have a namesake beside it."""
    for name, module in list(sys.modules.items()):
        top_name = name.partition(".")[0]
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        own_paths = os.path.join(folder, f"{top_name}.py"), os.path.join(folder, top_name, "")
        if top_name != __package__ and file.startswith(own_paths):
            del sys.modules[name]


def run_file(path: Path, what: str) -> dict[str, object]:
    """Run a user's Python file and return its globals. It may import the modules beside it."""
    if not os.path.isfile(path):
        raise InputError(f"There is no {what} file {path}.")
    for earlier in _folders:
        _forget_neighbours(earlier)
    importlib.invalidate_caches()
    folder = str(path.resolve().parent)
    if folder not in map(os.path.abspath, sys.path):
        # Last on the path, it serves imports inside functions and hides no library.
        sys.path.append(folder)
        _folders.append(folder)
    sys.path.insert(0, folder)
    try:
        return runpy.run_path(str(path))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise InputError(f"The {what} in {path} raised {failure_text(error)}") from error
    finally:
        sys.path.remove(folder)


def read_text(path: Path, what: str) -> str:
    """The text of a user's file."""
    from charset_normalizer import from_bytes

    if not path.exists() or path.is_dir():
        raise InputError(f"There is no {what} file {path}.")
    with path.open("rb") as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"{path} is over {MAX_TEXT_BYTES:,} bytes long, which is the limit.")
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=100)
    decoded = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if decoded is None or "\0" in str(decoded):
        raise InputError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. If it is a workbook "
            "(.xlsx, .xls, .ods), save the sheet as CSV."
        )
    return str(decoded)
