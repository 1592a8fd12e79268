"""Scorecard games. Each turn fills a box, so by induction the equations have one solution."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import tee
from math import comb
from typing import NamedTuple

from dicerules.check.keeps import Turns, best_means, multisets
from dicerules.check.reading import Certificate
from dicerules.check.verdict import Finding, Rejected
from dicerules.errors import InputError
from dicerules.progress import track
from dicerules.rules import Box, ScorecardRules, parse_card

MAX_KEEPS = 20_000
POOL_FROM_STATES = 20_000
BATCH_LINES = 128


class Line(NamedTuple):
    """The states that differ only in their upper subtotal."""

    open: int
    scored: int

    def at(self, upper: int) -> str:
        return f"open={self.open} scored={self.scored} upper={upper}"


Table = dict[Line, dict[int, int]]


def check_scorecard(rules: ScorecardRules, certificate: Certificate) -> Finding:
    if comb(rules.dice + rules.sides, rules.dice) > MAX_KEEPS:
        raise InputError(f"The checker takes dice with at most {MAX_KEEPS:,} different keeps.")
    typed = " ".join(certificate.text("start").split())
    try:
        card = parse_card(rules, typed)
    except InputError as error:
        raise certificate.malformed(f"start is not a card. {error}".rstrip(".")) from None
    table = _read(rules, certificate)
    start = Line(sum(_bit(rules, box) for box in card.open_boxes), int(card.yahtzee_scored))
    start_upper = min(card.upper_total, _cap(rules))
    to_come = _value(table, start, start_upper)

    work = []
    for line, values in table.items():
        uppers = [u for u in values if certificate.chosen() or (line, u) == (start, start_upper)]
        if uppers:
            work.append((line, uppers))
    checked = sum(len(uppers) for _, uppers in work)
    if checked < POOL_FROM_STATES:
        _confirm(rules, table, work, map)
    else:
        with ProcessPoolExecutor(2) as pool:
            _confirm(rules, table, work, pool.map)
    unit = _denominator(rules, start.open.bit_count())
    return Finding(card.total * unit + to_come, unit, checked)


def _cap(rules: ScorecardRules) -> int:
    return rules.upper_threshold if rules.upper_bonus else 0


def _bit(rules: ScorecardRules, box: Box) -> int:
    return 1 << rules.box_names[box.name]


def _denominator(rules: ScorecardRules, open_boxes: int) -> int:
    return int(rules.sides ** (rules.dice * rules.rolls * open_boxes))


def _value(table: Table, line: Line, upper: int) -> int:
    try:
        return table[line][upper] if line.open else 0
    except KeyError:
        raise Rejected(f"Missing state: {line.at(upper)} can be reached.") from None


def _read(rules: ScorecardRules, certificate: Certificate) -> Table:
    subtotals = {str(upper): upper for upper in range(_cap(rules) + 1)}
    yahtzee = sum(_bit(rules, box) for box in rules.boxes if box.name == rules.yahtzee_box)
    table: Table = {}
    fewest = 0
    for bits, scored, pairs in certificate.rows(3):
        bits = certificate.number(bits, "open", 1, 2 ** len(rules.boxes) - 1)
        line = Line(bits, certificate.number(scored, "scored", 0, 1 if yahtzee & ~bits else 0))
        if line in table:
            raise Rejected(f"Duplicate state: {line} comes again on line {certificate.line}.")
        if bits.bit_count() < fewest:
            raise certificate.malformed("lines must come in order of open boxes, fewest first")
        if type(pairs) is not tuple or not pairs or any(key not in subtotals for key, _ in pairs):
            raise certificate.malformed(f"values must be keyed by subtotals, 0 to {_cap(rules)}")
        fewest, table[line] = bits.bit_count(), {}
        for key, numerator in pairs:
            certificate.add(table[line], subtotals[key], certificate.long(numerator, "a value"))
    return table


def _turns(
    rules: ScorecardRules, table: Table, line: Line, uppers: list[int]
) -> tuple[Turns, list[int]]:
    """The different turns at these subtotals, and for each subtotal which of them it is."""
    boxes = tuple(box for box in rules.boxes if line.open & _bit(rules, box))
    outcomes: dict[tuple[str, int, int], int] = {}
    menus = []
    for roll in multisets(rules.dice, rules.sides):
        offer = rules.offer(boxes, bool(line.scored), roll)
        extra = rules.extra_yahtzee_bonus(bool(line.scored), roll)
        fills = [(b.name, rules.points(b, roll, offer.full_value), extra) for b in offer.boxes]
        menus.append([outcomes.setdefault(fill, len(outcomes)) for fill in fills])

    unit, cap = _denominator(rules, len(boxes) - 1), _cap(rules)
    columns = []
    for name, points, extra in outcomes:
        box = rules.box(name)
        scored = int(points > 0) if name == rules.yahtzee_box else line.scored
        after = Line(line.open - _bit(rules, box), scored)
        rise = 0 if box.face is None else points
        columns.append(
            [
                (points + extra + rules.bonus_for(upper + rise) - rules.bonus_for(upper)) * unit
                + _value(table, after, min(upper + rise, cap))
                for upper in uppers
            ]
        )
    # Subtotals too low to reach the threshold have the same payoffs, so they share one turn.
    payoffs: dict[tuple[int, ...], int] = {}
    which = [payoffs.setdefault(row, len(payoffs)) for row in zip(*columns, strict=True)]
    return Turns(rules.dice, rules.sides, rules.rolls, menus, list(payoffs)), which


def _confirm(
    rules: ScorecardRules,
    table: Table,
    work: list[tuple[Line, list[int]]],
    mapper: Callable[[Callable[[Turns], list[int]], Iterable[Turns]], Iterator[list[int]]],
) -> None:
    for first in track(range(0, len(work), BATCH_LINES), "Checking the equations"):
        batch = work[first : first + BATCH_LINES]
        # Lazily, so that workers start on one line while the next is prepared.
        prepared, to_send = tee(_turns(rules, table, line, uppers) for line, uppers in batch)
        results = mapper(best_means, (turns for turns, _ in to_send))
        for (line, uppers), (_, which), means in zip(batch, prepared, results, strict=True):
            for upper, turn in zip(uppers, which, strict=True):
                if table[line][upper] != means[turn]:
                    raise Rejected(f"Wrong equation at {line.at(upper)}: best play disagrees.")
