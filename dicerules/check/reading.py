"""Read a certificate once, trusting none of its bytes."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from random import Random
from typing import Any, BinaryIO

from dicerules.check.verdict import Rejected
from dicerules.errors import InputError
from dicerules.progress import report

MAX_FILE_BYTES = 1_000_000_000
MAX_LINE_BYTES = 8_000_000
MAX_HEX_DIGITS = 250_000
MAX_STATES = 3_000_000
MAX_TOTAL = 1_000_000_000
HEX = re.compile("[0-9a-f]+")


class Certificate:
    """The header, then the lines. A JSON object is read as a tuple of pairs, so repeats show."""

    def __init__(self, file: BinaryIO, sample: int | None) -> None:
        self.file, self.size = file, os.fstat(file.fileno()).st_size
        self.sample, self.random = sample, Random(0)
        self.digest = hashlib.sha256()
        self.line = self.bytes = self.states = 0
        pairs = self._next()
        self.header: dict[str, Any] = dict(pairs) if type(pairs) is tuple else {}
        if self.header.get("format") != "dicerules-certificate" or len(self.header) < len(pairs):
            raise self.malformed("this is not the header of a dicerules certificate")
        self.number(self.header.get("version"), "version", 1, 1)

    def _next(self) -> Any:
        raw = self.file.readline(MAX_LINE_BYTES + 1)
        self.digest.update(raw)
        self.line += 1
        self.bytes += len(raw)
        report("Reading the certificate", self.bytes, self.size)
        if max(self.size, self.bytes) > MAX_FILE_BYTES:
            raise self.malformed(f"a file can have at most {MAX_FILE_BYTES:,} bytes")
        if len(raw) > MAX_LINE_BYTES:
            raise self.malformed(f"a line can have at most {MAX_LINE_BYTES:,} bytes")
        try:
            return json.loads(raw.decode("utf-8"), object_pairs_hook=tuple)
        except UnicodeDecodeError:
            raise self.malformed("this is not UTF-8 text") from None
        except (ValueError, RecursionError):
            if self.line > 1 and not raw.endswith(b"\n"):
                raise Rejected(f"Truncated file: it stops at line {self.line}.") from None
            raise self.malformed("this cannot be read as JSON") from None

    def rows(self, length: int) -> Iterator[list[Any]]:
        """Each line between the header and the end."""
        while type(value := self._next()) is not tuple:
            yield self.row(value, length, "a line of states")
        if [key for key, _ in value] != ["end"]:
            raise self.malformed('the last line must be {"end": N}')
        count, between = self.number(value[0][1], "end", 0, MAX_TOTAL), self.line - 2
        if self.file.read(1):
            raise self.malformed("nothing may follow the end")
        if count != between:
            raise Rejected(f"Wrong count: the end says {count:,} lines, but {between:,} came.")

    def add(self, table: dict[Any, Any], key: Any, entry: Any) -> None:
        """Put the state on this line into a table."""
        if key in table:
            raise Rejected(f"Duplicate state: {key} comes again on line {self.line}.")
        self.states += 1
        if self.states > MAX_STATES:
            raise self.malformed(f"a file can have at most {MAX_STATES:,} states")
        table[key] = entry

    def chosen(self) -> bool:
        """Whether to check one more state. The seed is fixed, so a sample can be repeated."""
        return self.sample is None or self.random.randrange(self.states) < self.sample

    def malformed(self, reason: str) -> InputError:
        return InputError(f"Not a certificate, at line {self.line}: {reason}.")

    def row(self, value: Any, length: int, what: str) -> list[Any]:
        if type(value) is not list or len(value) != length:
            raise self.malformed(f"{what} must be a list of {length} items")
        return value

    def text(self, key: str) -> str:
        if type(value := self.header.get(key)) is not str:
            raise self.malformed(f"{key} must be a string")
        return value

    def number(self, value: Any, what: str, least: int, most: int) -> int:
        if type(value) is not int or not least <= value <= most:
            raise self.malformed(f"{what} must be an integer from {least:,} to {most:,}")
        return value

    def long(self, value: Any, what: str, least: int = 0) -> int:
        """An integer, written in hexadecimal as a string, or in decimal as a JSON number."""
        if type(value) is str and len(value) <= MAX_HEX_DIGITS and HEX.fullmatch(value):
            value = int(value, 16)
        if type(value) is not int or value < least:
            digits = f"{MAX_HEX_DIGITS:,} lower-case hexadecimal digits"
            raise self.malformed(f"{what} must be {least} or more, in at most {digits}")
        return value
