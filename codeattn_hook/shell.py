"""What differs between the shells of Windows and of other systems."""

import glob
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path


def on_windows() -> bool:
    return os.name == "nt"


def enter_folder(folder: str = os.curdir) -> None:
    """Makes a folder the working one, under the name that git and `realpath` give it.

    Windows keeps the alias of a junction, a `subst` drive or a mapped drive in the working folder's
    name, and no resolved path would then seem to lie under it.
    """
    os.chdir(os.path.realpath(os.path.abspath(folder)))


def in_real_folder(file: Path | None) -> Path | None:
    """Resolves the folder of a settings file, which the sources' real paths are compared with."""
    return file and Path(os.path.realpath(file.parent), file.name)


def expanded(paths: Sequence[str]) -> list[str]:
    """Expands `~` and wildcards in path arguments on Windows, whose shells leave that undone."""
    if not on_windows():
        return list(paths)
    found = []
    for path in map(os.path.expanduser, paths):
        matches = [] if os.path.lexists(path) else sorted(glob.glob(path, recursive=True))
        found += matches or [path]
    return found


def own_command(*arguments: str) -> str:
    """Returns what the user can type to start this very installation with these arguments."""
    return " ".join([_own_program(), *map(_quoted, arguments)])


def _own_program() -> str:
    if os.path.basename(sys.argv[0]) == "__main__.py":
        return f"{_quoted(sys.executable)} -m codeattn_hook"
    return _quoted(sys.argv[0])


def _quoted(program: str) -> str:
    if not on_windows():
        return shlex.quote(program)
    # cmd, PowerShell and Git Bash all take forward slashes, and cmd knows only double quotes.
    program = program.replace("\\", "/")
    is_plain = all(character.isalnum() or character in "/:._-~=" for character in program)
    return program if is_plain else f'"{program}"'
