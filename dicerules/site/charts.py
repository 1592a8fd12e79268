"""Draw a figure's rows. Every chart can be read without its colours."""

from typing import Any

import numpy as np

from dicerules.exact.values import bounds

INK = "#3949ab"
STYLES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))


def _column(figure: Any, column: int) -> list[float]:
    return [float(bounds(row[column])[0]) for row in figure.rows]


def bars(axes: Any, figure: Any, shown: range | None = None) -> None:
    points = [(x, y) for x, y in zip(_column(figure, 0), _column(figure, 1), strict=True)]
    xs, ys = zip(*(point for point in points if not shown or int(point[0]) in shown), strict=True)
    if shown:
        axes.fill_between(xs, ys, step="mid", color=INK, linewidth=0)
    else:
        axes.bar(xs, ys, color=INK)
    axes.set(xlabel=figure.columns[0], ylabel=figure.columns[1], ylim=0)


def named_bars(axes: Any, figure: Any, column: int) -> None:
    drawn = axes.barh([row[0] for row in figure.rows], _column(figure, column), color=INK)
    axes.bar_label(drawn, fmt="%.3g", padding=3)
    axes.invert_yaxis()
    axes.set(xlabel=figure.columns[column], xmargin=0.1)


def two_lines(axes: Any, figure: Any) -> None:
    counts, other = _column(figure, 0), axes.twinx()
    lines = axes.plot(counts, _column(figure, 1), "o-", color=INK)
    lines += other.plot(counts, _column(figure, 2), "s--", color="#bf360c")
    axes.set(xlabel=figure.columns[0], ylabel=figure.columns[1], xticks=counts, ylim=0)
    other.set(ylabel=figure.columns[2], ylim=(0, 1))
    axes.legend(lines, figure.columns[1:], loc="lower right")


def _map(axes: Any, cells: dict[tuple[int, int], int], step: int) -> None:
    """Own score across and opposing score up, shaded, with the number written on a grid."""
    owns, others = (max(axis) + 1 for axis in zip(*cells, strict=True))
    grid = np.full((others, owns), np.nan)
    for (own, other), number in cells.items():
        grid[other, own] = number
    top = np.nanpercentile(grid, 97)
    axes.imshow(
        grid, origin="lower", cmap="Blues", vmin=0, vmax=top, aspect="auto", interpolation="none"
    )
    for own in range(step // 2, owns, step):
        for other in range(step // 2, others, step):
            if (own, other) in cells:
                colour = "white" if cells[own, other] > 0.62 * top else "black"
                axes.text(own, other, cells[own, other], ha="center", va="center", color=colour)
    axes.set(xlabel="your score", ylabel="your opponent's score")
    axes.figure.set_figheight(5.4)


def dice_map(axes: Any, figure: Any) -> None:
    _map(axes, {(own, other): dice for _, own, other, dice in figure.rows}, 10)


def hold_map(axes: Any, figure: Any, goal: int) -> None:
    cells = {(own, other): goal - own for _, own, other, *_ in figure.rows}
    cells |= {(row[1], row[2]): row[3] for row in reversed(figure.rows) if row[5] == "hold"}
    _map(axes, cells, 10)


def sit_lines(axes: Any, figure: Any) -> None:
    first = {(row[0], row[1]): row[2] for row in reversed(figure.rows) if row[4] == "sit"}
    for number, style in zip(sorted({key[0] for key in first}), STYLES, strict=False):
        points = sorted(
            (total, sit) for (r, total), sit in first.items() if r == number and total <= 200
        )
        marker = "o" if len(points) == 1 else None
        axes.plot(
            *zip(*points, strict=True), linestyle=style, marker=marker, label=f"round {number}"
        )
    axes.set(xlabel="your total", ylabel="sit from this turn total", ylim=0)
    axes.legend()
