"""`check`: accept or reject a certificate."""

from pathlib import Path
from typing import Annotated

from typer import Exit

from dicerules.cli.output import say, say_json
from dicerules.cli.parameters import Json, Rules, Set, argument

MEANINGS = {
    "scorecard": "The expected final total",
    "race": "The first player's chance to win, any tie counting half,",
    "solitaire": "The expected number of turns",
    "skunk": "One player's expected final total",
}


def check(
    rules: Rules,
    certificate: Annotated[Path, argument("Written by `solve --certificate`.", "FILE")],
    options: Set = None,
    as_json: Json = False,
) -> None:
    """Check a certificate at every state, from the rules alone."""
    from dicerules.check import Rejected, check
    from dicerules.exact import show
    from dicerules.rules import load

    try:
        checked = check(load(rules, options or ()), certificate)
    except Rejected as rejection:
        reason = str(rejection)
        say_json({"accepted": False, "reason": reason}) if as_json else say(f"Rejected: {reason}")
        raise Exit(1) from None
    if as_json:
        return say_json({"accepted": True, **vars(checked)})
    say(f"Accepted, at all {checked.states:,} states: {checked.evidence}.")
    say(f"{MEANINGS[checked.game]} is {show(checked.value)}.")
    if checked.start:
        say(f"That is from the card {checked.start}.")
    for seat in checked.stated:
        say(f"Player {seat + 1} follows the listed moves, which need not be best.")
    return None
