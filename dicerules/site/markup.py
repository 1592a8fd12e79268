"""Small pieces of Markdown."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from textwrap import indent

from latex2mathml.converter import convert


def text(words: object) -> str:
    """Words that Markdown will leave as they are."""
    return re.sub(r"([*_|\[\]`\\])", r"\\\1", escape(str(words), quote=False))


def table(columns: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def folded(title: str, body: str, kind: str = "note") -> str:
    return f'??? {kind} "{title}"\n\n{indent(body, "    ")}'


def mathml(latex: str) -> str:
    converted = convert(latex, display="block")
    if "\\" in converted:
        raise ValueError(f"This mathematics does not render: {latex}")
    return converted
