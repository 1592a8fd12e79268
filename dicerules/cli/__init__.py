"""The command line. Each command imports what it needs when it runs, so that help is instant."""

import gc
import signal
import sys
from collections.abc import Callable

import typer

from dicerules.cli import advise, check, claims, odds, play, review, rules, solve, verify
from dicerules.cli.output import showing_progress
from dicerules.errors import InputError

BAD_INPUT, INTERRUPTED = 2, 130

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


def main() -> None:
    # Collecting often only slows the import of SymPy and the solvers' many small integers.
    gc.set_threshold(200_000, 20, 50)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        with showing_progress():
            app(prog_name="dicerules")
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except MemoryError:
        print("Error: There is not enough memory for this. Try a smaller game.", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()
