"""`prove` and `claims`."""

import re
from textwrap import fill
from typing import Annotated, Any

from typer import Exit

from dicerules.cli.output import say, say_json, table
from dicerules.cli.parameters import Json, argument, option

Entry = dict[str, Any]
_FIELDS = ("counterexample", "rules", "assumptions", "source", "evidence", "sampled")


def _wrapped(text: str) -> str:
    return fill(text, 96, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)


def _summary(entry: Entry) -> str:
    lines = [entry["id"], _wrapped(entry["statement"])]
    if "verdict" in entry:
        lines.append(f"  Verdict: {entry['verdict']}")
    if "shown" in entry:
        lines.append(
            f"  {entry['shown']}{'' if entry['unit'] == 'chance' else ' ' + entry['unit']}"
        )
    if "formula" in entry:
        lines.append(f"  {entry['formula']}")
    if "sampled" in entry:
        lines.append(_wrapped(f"Sampled: {entry['sampled']}"))
    if entry["status"] != "proved":
        lines.append(_wrapped(f"{entry['status'].upper()} {entry.get('error', '')}"))
    return "\n".join(lines)


def _cell(cell: Any) -> str:
    from dicerules.exact.printing import from_json, show

    return cell if isinstance(cell, str) else show(from_json(cell))


def _plain(latex: str) -> str:
    """The little LaTeX that derivations use, as a line of text."""
    text, before = re.sub(r"\\(left|right|displaystyle)\b", "", latex), ""
    while text != before:
        before = text
        text = re.sub(r"\\[dt]?frac\{([\w.]+)\}\{([\w.]+)\}", r"\1/\2", text)
        text = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)", text)
        text = re.sub(
            r"\{\\binom\{([^{}]*)\}\{([^{}]*)\}\}|\\binom\{([^{}]*)\}\{([^{}]*)\}",
            r"C(\1\3, \2\4)",
            text,
        )
        text = re.sub(r"([_^])\{(\w+)\}|\\(?:text|operatorname)\{([^{}]*)\}", r"\1\2\3", text)
        text = re.sub(r"([_^])\{([^{}]*)\}", r"\1(\2)", text)
    return re.sub(r"[{}]|\\", "", re.sub(r"\\(cdot|times)\b", "*", text))


def _in_full(entry: Entry) -> str:
    lines = [_summary(entry), ""]
    lines += [_wrapped(f"{key.title()}: {entry[key]}") for key in _FIELDS if entry.get(key)]
    for step in entry.get("derivation", ()):
        lines += [
            "",
            _wrapped(step["text"]),
            *([f"    {_plain(step['math'])}"] if "math" in step else []),
        ]
        if "rows" in step:
            lines.append(
                table([step["columns"], *(list(map(_cell, row)) for row in step["rows"])], "    ")
            )
    return "\n".join([*lines, "", f"  To reproduce: dicerules prove {entry['id']}"])


def claims(
    words: Annotated[
        list[str] | None, argument("Words, dice, a value or an ID.", "[WORDS | ID]")
    ] = None,
    as_json: Json = False,
) -> None:
    """Look claims up in the ledger. A single match is shown with its derivation."""
    from dicerules.claims import search

    found = search(" ".join(words or ()))
    if as_json:
        say_json({"claims": found})
    elif len(found) == 1:
        say(_in_full(found[0]))
    else:
        say(*map(_summary, found), f"{len(found) or 'No'} claims match.")


def prove(
    target: Annotated[str | None, argument("Only these claims.", "[ID-PREFIX | FILE]")] = None,
    thorough: Annotated[
        bool, option("Sample nothing, and write the ledger.", None, "--all")
    ] = False,
    as_json: Json = False,
) -> None:
    """Compute and check the claims."""
    from dicerules.claims import ledger, prove

    results = []
    for entry in prove(target, thorough):
        results.append(entry)
        if not as_json:
            say(_summary(entry))
    failed = [entry["id"] for entry in results if entry["status"] == "failed"]
    if thorough and target is None and not failed:
        ledger.write(results)
    ours = not (target or "").lower().endswith(".py")
    stale = ledger.stale(results, complete=target is None) if ours and not failed else []
    if as_json:
        say_json({"claims": results, "failed": failed, "stale": stale})
    else:
        proved = sum(entry["status"] == "proved" for entry in results)
        sampled, left = (
            sum("sampled" in entry for entry in results),
            len(results) - proved - len(failed),
        )
        later = f" {sampled} were sampled and {left} left out: --all does those in full."
        say(f"\nClaims proved: {proved}. Failed: {len(failed)}.{later if sampled or left else ''}")
        say(*(f"Failed: {name}" for name in failed)) if failed else None
        if stale:
            say(f"The ledger is stale at {', '.join(stale[:10])}. Run: dicerules prove --all")
    if failed or stale:
        raise Exit(1)
