"""The solvers' cache: checksummed files named by a digest of everything that they depend on."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from dicerules.bundle import PACKAGE

DIGEST_BYTES = 32
LENGTH_BYTES = 8


def folder() -> Path:
    """Where the cache is: `DICERULES_CACHE`, or the user's usual cache folder."""
    if chosen := os.environ.get("DICERULES_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("dicerules")


@cache
def _code_digest() -> str:
    sources = sorted(p for part in ("rules", "solve") for p in (PACKAGE / part).rglob("*.py"))
    return sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()


def key(*content: object) -> str:
    """The name for a result that depends on this content, and on our own code."""
    return sha256(json.dumps([_code_digest(), content]).encode()).hexdigest()


def read(name: str) -> list[memoryview] | None:
    """The sections stored under a name, or None if the file is missing or damaged."""
    try:
        data = memoryview((folder() / name).read_bytes())
    except OSError:
        return None
    checksum = sha256(name.encode())
    checksum.update(rest := data[:-DIGEST_BYTES])
    if checksum.digest() != data[-DIGEST_BYTES:]:
        return None
    sections = []
    while rest:
        end = LENGTH_BYTES + int.from_bytes(rest[:LENGTH_BYTES], "little")
        sections.append(rest[LENGTH_BYTES:end])
        rest = rest[end:]
    return sections


def write(name: str, sections: Sequence[Any]) -> None:
    """Store buffers atomically. A cache that cannot be written only costs time, so say nothing."""
    from tempfile import TemporaryDirectory

    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder()) as scratch:
            checksum = sha256(name.encode())
            with Path(scratch, name).open("wb") as file:
                for section in sections:
                    length = memoryview(section).nbytes.to_bytes(LENGTH_BYTES, "little")
                    for piece in (length, section):
                        checksum.update(piece)
                        file.write(piece)
                file.write(checksum.digest())
            Path(scratch, name).replace(folder() / name)
