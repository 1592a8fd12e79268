"""`verify`, `starter` and `vectors`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Exit

from dicerules.cli.output import say, say_json
from dicerules.cli.parameters import Json, Rules, Set, argument, option, refuse
from dicerules.errors import InputError


def verify(
    rules: Rules,
    adapter: Annotated[list[str], argument("A Python file, or -- and a command.", "ADAPTER")],
    exhaustive: Annotated[
        bool, option("Every joker and upper section.", None, "--exhaustive")
    ] = False,
    known: Annotated[Path | None, option("Finding IDs to expect, one to a line.", "FILE")] = None,
    insist: Annotated[
        list[str] | None, option("Do not accept this harmless choice, or all.", "CHOICE")
    ] = None,
    junit: Annotated[Path | None, option("Also write JUnit XML.", "FILE.xml")] = None,
    markdown: Annotated[Path | None, option("Also write Markdown.", "FILE.md")] = None,
    timeout: Annotated[float, option("Wait this long for an answer. Default: 10.", "SECONDS")] = 10,
    replay: Annotated[str | None, option("Play only these requests.", "GAME")] = None,
    options: Set = None,
    as_json: Json = False,
) -> None:
    """Check an implementation, and name each rule that it breaks.

    \b
    dicerules verify yahtzee adapter.py
    dicerules verify yahtzee -- node adapter.js
    """
    from dicerules.verify import formats, verify

    if replay is not None:
        refuse("--replay, which plays only one game", exhaustive=exhaustive)
    is_command = "--" in sys.argv
    if not is_command and (len(adapter) > 1 or not adapter[0].lower().endswith(".py")):
        raise InputError(
            "An adapter is a .py file. Put any other program after --, as in: -- node adapter.js"
        )
    reports = [(junit, ".xml", formats.as_junit), (markdown, ".md", formats.as_markdown)]
    for path, suffix, _ in reports:
        # A report replaces the last one, so it must never be aimed at a source file by mistake.
        if path and (path.suffix.lower() != suffix or not path.parent.is_dir()):
            raise InputError(
                f"This report needs a {suffix} file in a folder that exists, not {path}."
            )
    report = verify(
        rules,
        adapter if is_command else adapter[0],
        options=options or (),
        exhaustive=exhaustive,
        known=known or (),
        insist=insist or (),
        timeout=timeout,
        replay=replay,
    )
    say_json(formats.as_json(report)) if as_json else say(formats.as_text(report))
    for path, _, write in reports:
        if path:
            path.write_text(write(report), encoding="utf-8")
    raise Exit(report.status)


def starter(
    language: Annotated[
        str,
        argument("python, javascript, java, c, go, web, console, unscripted or cs61a.", "LANGUAGE"),
    ],
    folder: Annotated[Path, argument("Where to write. Default: here.", "[FOLDER]")] = Path(),
    game: Annotated[str | None, option("yahtzee (the default) or pig.", "GAME")] = None,
    as_json: Json = False,
) -> None:
    """Write a starter adapter, with a small game to replace by your own."""
    from dicerules.verify import write_starter

    written = write_starter(language, folder, game)
    first_line = written[0].read_text(encoding="utf-8").partition("\n")[0]
    command = first_line.strip("#/* ")
    if as_json:
        return say_json({"files": written, "command": command})
    return say(f"Wrote {', '.join(map(str, written))}. In that folder, run:", f"  {command}")


def vectors(
    rules: Rules,
    schema: Annotated[bool, option("Print the JSON Schema instead.", None, "--schema")] = False,
    options: Set = None,
    as_json: Json = False,
) -> None:
    """Print test cases with their right answers, as JSON."""
    from dicerules.rules import load
    from dicerules.verify.exporting import SCHEMA, vectors

    loaded = load(rules, options or ())
    say_json(SCHEMA if schema else vectors(loaded))
