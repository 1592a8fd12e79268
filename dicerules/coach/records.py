"""Read game records: CSV files as spreadsheets and people save them."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from dicerules.errors import InputError, brief
from dicerules.rules import RuleSet, ScorecardRules

MAX_TITLE_ROWS = 100
MAX_LINE = 100_000
MAX_TURNS = 20_000
SEPARATORS = ",;\t|"
OPTIONAL = ("game", "player", "runningtotal")


class Row(NamedTuple):
    """One turn: its row number in the file, and its cells by column name."""

    number: int
    cells: dict[str, str]

    def __getattr__(self, column: str) -> str:
        return self.cells.get(column, "")


def columns(rules: RuleSet) -> list[str]:
    """The columns that a record of this game must have."""
    if not isinstance(rules, ScorecardRules):
        return ["rolls", "points"]
    rerolls = [name for n in range(1, rules.rolls) for name in (f"keep{n}", f"roll{n + 1}")]
    return ["roll1", *rerolls, "box", "points"]


def _name(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def _lines(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8-sig", errors="backslashreplace") as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise InputError(f"Row {number} is over {MAX_LINE:,} characters long, the limit.")
            yield line


def _header(lines: Iterator[str], needed: list[str]) -> tuple[int, str, list[str]]:
    nearest: tuple[int, list[str]] = 0, needed
    for number, line in enumerate(islice(lines, MAX_TITLE_ROWS + 1), 1):
        for separator in SEPARATORS:
            names = list(map(_name, next(csv.reader([line], delimiter=separator), [])))
            missing = [name for name in needed if name not in names]
            if not missing:
                return number, separator, names
            nearest = min(nearest, (number, missing), key=lambda found: len(found[1]))
    where = (
        f"Row {nearest[0]} lacks {', '.join(nearest[1])}" if nearest[0] else "There is no header"
    )
    raise InputError(
        f"{where}. A record is CSV in UTF-8, with a header, after at most {MAX_TITLE_ROWS} rows, "
        f"that names the columns {','.join(needed)}."
    )


def _rows(path: Path, rules: RuleSet) -> Iterator[Row]:
    lines, needed = _lines(path), columns(rules)
    number, separator, names = _header(lines, needed)
    ours = {n for n in names if n in (*needed, *OPTIONAL) or re.fullmatch(r"(roll|keep)\d\d?", n)}
    for name in sorted(ours):
        if names.count(name) > 1:
            raise InputError(f"Row {number}: the column {name} is there twice.")
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            if any(cell.strip() for cell in cells[len(names) :]):
                raise InputError(
                    f"Row {number} has more cells than the header. Put quotes around a cell that "
                    f"holds {brief(separator)}."
                )
            found = {
                name: cell.strip() for name, cell in zip(names, cells, strict=False) if name in ours
            }
            # A spreadsheet may save a whole number as 40.0.
            found = {name: re.sub(r"^([0-9]+)\.0+$", r"\1", cell) for name, cell in found.items()}
            repeats_header = _name(found.get("points", "")) == "points"
            if any(found.get(name) for name in needed) and not repeats_header:
                yield Row(number, found)
    except csv.Error as error:
        raise InputError(f"Row {number + 1} is not CSV: {error}.") from None


def read_games(path: str | Path, rules: RuleSet) -> Iterator[list[Row]]:
    """The rows of one game after another. An empty `game` cell continues the game above."""
    if not Path(path).exists() or Path(path).is_dir():
        raise InputError(f"There is no record file {path}.")
    game: list[Row] = []
    seen, current = set(), ""
    for row in _rows(Path(path), rules):
        if (name := row.game.casefold()) and name != current:
            if name in seen:
                raise InputError(
                    f"Row {row.number}: game {brief(row.game)} was left earlier. Sort the rows "
                    "by game."
                )
            if game:
                yield game
            game, current = [], name
            seen.add(name)
        game.append(row)
        if len(game) > MAX_TURNS:
            raise InputError(f"Row {row.number}: a game can have at most {MAX_TURNS:,} turns.")
    if game:
        yield game
