"""The arguments and options that several commands share."""

from typing import Annotated, Any

from typer import Argument, Option

from dicerules.errors import InputError


def option(text: str, metavar: str | None = None, *names: str) -> Any:
    return Option(*names, help=text, metavar=metavar, show_default=False)


def argument(text: str, metavar: str) -> Any:
    return Argument(help=text, metavar=metavar, show_default=False)


Rules = Annotated[str, argument("A rule set, or a house rule's Python file.", "RULES")]
Set = Annotated[list[str] | None, option("Change an option, as in goal=50.", "NAME=VALUE", "--set")]
Json = Annotated[bool, option("Print one JSON object.", None, "--json")]
Card = Annotated[
    str | None, option('The filled boxes, as in "ones=3 yahtzee=50".', "CARD", "--card")
]
Dice = Annotated[str | None, option("The dice that show, as in 54431.", "DICE", "--dice")]
Rerolls = Annotated[int | None, option("How many rerolls are left.", "N")]
Solitaire = Annotated[bool, option("Race alone, for the fewest turns.", None, "--solitaire")]
Against = Annotated[
    str | None,
    option("The opponent: best, hold-at-N, always-N, keep-pace, sit-at-N or a file.", "STRATEGY"),
]
NoCache = Annotated[bool, option("Neither read nor write the cache.", None, "--no-cache")]


def refuse(subject: str, **options: object) -> None:
    """An option that would be ignored is an error, so that no answer is to another question."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise InputError(f"--{name.strip('_').replace('_', '-')} does not apply to {subject}.")
