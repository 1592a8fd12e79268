"""Write a starter adapter, with a small game for it to drive until you plug in your own."""

from pathlib import Path

from dicerules.bundle import SPEC
from dicerules.errors import InputError, pick

_FILES = {
    "python": ("adapter.py", "game.py"),
    "javascript": ("adapter.js", "game.js"),
    "java": ("Adapter.java", "Game.java"),
    "c": ("adapter.c", "game.c", "game.h"),
    "go": ("adapter.go", "game.go"),
}
_PIG_FILES = {"python": ("pig_adapter.py", "pig.py"), "javascript": ("pig_adapter.js", "pig.js")}
_SHORT = {"py": "python", "js": "javascript", "node": "javascript", "golang": "go"}


def write_starter(language: str, folder: str | Path = ".", game: str = "yahtzee") -> list[Path]:
    """Copy the files for a language, the adapter first. No existing file is touched."""
    files = _FILES if pick(game, ("yahtzee", "pig"), "starter game") == "yahtzee" else _PIG_FILES
    names = files[pick(_SHORT.get(language.lower(), language), files, f"language for {game}:")]
    adapter, *others = (Path(folder, name) for name in names)
    if adapter.exists():
        raise InputError(f"{adapter} already exists. Move it, or name another folder.")
    # A game file of that name is the user's own, which is what the adapter is for.
    written = [adapter, *([] if any(path.exists() for path in others) else others)]
    Path(folder).mkdir(parents=True, exist_ok=True)
    for path in written:
        with path.open("xb") as file:
            file.write((SPEC / "adapters" / path.name).read_bytes())
    return written
