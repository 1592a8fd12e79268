"""Claims from the ledger, as Markdown."""

import re
from fnmatch import fnmatch

from dicerules.claims import Entry, ledger
from dicerules.claims.entries import Number
from dicerules.exact import Enclosure, decimal, fraction, one_in
from dicerules.exact.printing import from_json
from dicerules.site.markup import folded, mathml, table, text

LONG = 50
SHOWN_ROWS = 15


def _matching(patterns: tuple[str, ...]) -> list[Entry]:
    found: dict[str, Entry] = {}
    for pattern in patterns:
        hits = {name: each for name, each in ledger.entries().items() if fnmatch(name, pattern)}
        if not hits:
            raise KeyError(f"No claim matches {pattern}.")
        found |= hits
    return list(found.values())


def _link(claim_id: str, label: str | None = None) -> str:
    return f"[{label or claim_id}](/claim/{claim_id}.md)"


def _short(number: Number) -> str:
    exact = number.get("exact", "")
    if exact and "/" not in exact and len(exact) < LONG:
        return exact
    return f"{exact} = {number['decimal']}" if 0 < len(exact) < LONG // 2 else number["decimal"]


def rounded(claim_id: str, places: str) -> str:
    return _link(claim_id, decimal(from_json(ledger.entries()[claim_id]["value"]), int(places)))


def _derivation(entry: Entry) -> str:
    parts = []
    for step in entry["derivation"]:
        parts.append(text(step["text"]))
        if "math" in step:
            parts.append(mathml(step["math"]))
        if "rows" in step:
            rows = [[text(c) if isinstance(c, str) else _short(c) for c in r] for r in step["rows"]]
            drawn = table(list(map(text, step["columns"])), rows)
            parts.append(
                drawn if len(rows) <= SHOWN_ROWS else folded(f"All {len(rows)} rows", drawn)
            )
    return "\n\n".join(parts)


def _result(entry: Entry) -> str:
    if "value" in entry:
        return _short(entry["value"]) + ("" if entry["unit"] == "chance" else f" {entry['unit']}")
    return "a formula" if "latex" in entry else str(entry.get("verdict", "holds"))


def whole(claim_id: str) -> str:
    """A claim's own page. Every claim has the same fields."""
    entry, nothing = ledger.entries()[claim_id], "not applicable"
    number = entry.get("value", {})
    value = from_json(number) if number else None
    chance = value is not None and entry["unit"] == "chance"
    exact = "proved bounds" if isinstance(value, Enclosure) else value and fraction(value)
    fields = {
        "Rule set": f"`{entry['rules']}`" if entry["rules"] else "any",
        "Fraction": f"{exact} ([download](/data/claims/{claim_id}.json))" if number else nothing,
        "Decimal": f"{number['decimal']}{'' if chance else ' ' + entry['unit']}"
        if number
        else nothing,
        "1 in N": one_in(value) if chance else nothing,
        "Verdict": entry.get("verdict", nothing),
        "Evidence": f"[{entry['evidence']}](/manual/trust.md)",
        "Assumptions": text(entry["assumptions"]),
        "Source": text(entry["source"]),
        "To reproduce": f"`dicerules prove {claim_id} --all`",
    }
    rolls = {
        dice.replace(" ", "") for dice in re.findall(r"\b[1-6](?: [1-6]){2,}\b", entry["statement"])
    }
    fields |= {"Dice": ", ".join(sorted(rolls))} if rolls else {}
    for name, digest in entry.get("certificates", {}).items():
        fields["Certificate"] = f"{name}, with the SHA-256 `{digest}`"
    parts = [f"# {claim_id}", f"{text(entry['statement'])}\n{{ .statement }}"]
    parts += [mathml(entry["latex"])] if "latex" in entry else []
    parts += (
        [f"**Worst case.** {text(entry['counterexample'])}"] if "counterexample" in entry else []
    )
    parts.append("\n\n".join(f"{name}\n:   {shown}" for name, shown in fields.items()))
    if len(digits := number.get("exact") or number.get("lower", "")) > LONG:
        every = digits if "exact" in number else f"From {digits} to {number['upper']}"
        parts.append(folded("Every digit", f"{every}\n{{ .digits data-search-exclude }}"))
    return "\n\n".join([*parts, "## Derivation { data-search-exclude }", _derivation(entry)])


def listing(*patterns: str) -> str:
    rows = [
        (f"{_link(e['id'])}<br>{text(e['statement'])}", _result(e)) for e in _matching(patterns)
    ]
    return table(("Claim", "Result"), rows)


def worked(*patterns: str) -> str:
    """Each claim's answer and steps, folded away."""
    parts = []
    for entry in _matching(patterns):
        answer = f"**{text(entry['statement'])}**\n\n{_derivation(entry)}"
        label = entry["id"].partition(".")[2].replace("-", " ").replace(".", ", ")
        body = f"{answer}\n\n**Answer: {_result(entry)}.** See {_link(entry['id'])}."
        parts.append(folded(f"Solution{': ' * bool(label)}{label}", body, "success"))
    return "\n\n".join(parts)


def tips(*patterns: str) -> str:
    kinds, parts = {"true": "success", "false": "failure"}, []
    for entry in _matching(patterns):
        lines = [text(entry["statement"])]
        lines += (
            [f"**Worst case.** {text(entry['counterexample'])}"]
            if "counterexample" in entry
            else []
        )
        lines.append(f"**Value:** {_result(entry)}. See {_link(entry['id'])}.")
        box = folded(
            entry["verdict"].capitalize(),
            "\n\n".join(lines),
            kinds.get(entry["verdict"], "warning"),
        )
        parts.append(box.replace("???", "!!!", 1))
    return "\n\n".join(parts)
