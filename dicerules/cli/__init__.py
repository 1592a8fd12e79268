"""The command line. Each command imports what it needs when it runs, so that help is instant."""

import gc
import re
import signal
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Annotated

import typer

from dicerules.cli import advise, check, claims, odds, play, review, rules, solve, verify
from dicerules.cli.output import say, showing_progress
from dicerules.errors import InputError

BAD_INPUT, INTERRUPTED = 2, 130
SEVERAL_WORDS = dict.fromkeys(("--dice", "--keep", "--scores"), r"[\d,\]]+") | {
    "--card": r"\w.*=.*"
}

app = typer.Typer(
    help="Exact odds, best play and a verifier for Yahtzee, Hog, Pig and their variants.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS: list[Callable[..., None]] = [
    rules.rules,
    rules.score,
    odds.odds,
    advise.advise,
    solve.solve,
    verify.verify,
    verify.starter,
    verify.vectors,
    review.review,
    play.play,
    claims.prove,
    claims.claims,
    check.check,
]
for _command in COMMANDS:
    app.command()(_command)


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"dicerules {version('dicerules')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_version)
    ] = False,
) -> None:
    pass


def _joined(words: list[str]) -> list[str]:
    """Read an unquoted `--dice 5 4 4 3 1` or `--card ones=3 twos=6` as one value."""
    joined: list[str] = []
    for place, word in enumerate(words):
        if word == "--":
            return joined + words[place:]
        pattern = SEVERAL_WORDS.get(joined[-2]) if len(joined) > 1 else None
        if pattern and re.fullmatch(pattern, word):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def _point_to_set(words: list[str]) -> None:
    """After a usage error: `--goal 50` was probably meant as `--set goal=50`."""
    from dicerules.rules import RULE_SETS
    from dicerules.rules.options import options_of

    names = {f"--{name}" for each in RULE_SETS.values() for name in options_of(each)}
    for name in names & {word.partition("=")[0] for word in words}:
        print(f"To change a rule set's option, write --set {name[2:]}=VALUE.", file=sys.stderr)


def main() -> None:
    # Collecting often only slows the import of SymPy and the solvers' many small integers.
    gc.set_threshold(200_000, 20, 50)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        # What a user's house rule prints must not mix with JSON.
        others = sys.stderr if "--json" in sys.argv and "--help" not in sys.argv else sys.stdout
        with showing_progress(), redirect_stdout(others):
            app(_joined(sys.argv[1:]), prog_name="dicerules")
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except SystemExit as leaving:
        if leaving.code == BAD_INPUT:
            _point_to_set(sys.argv[1:])
        raise
    except MemoryError:
        print("Error: There is not enough memory for this. Try a smaller game.", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()
