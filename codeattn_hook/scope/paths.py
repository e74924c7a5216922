"""Whole working files under some paths."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from codeattn_hook.config import Configuration
from codeattn_hook.project.version import Version
from codeattn_hook.scope.git import Repository
from codeattn_hook.scope.target import Target, relative, within

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def repository_root(folder: str) -> str | None:
    homes = (Path(folder), *Path(folder).parents)
    return next((str(home) for home in homes if (home / ".git").exists()), None)


def whole_files(paths: Sequence[str], configuration: Configuration) -> list[Target]:
    here = os.path.realpath(os.getcwd())
    tree = repository_root(here) or here
    targets: dict[str, Target] = {}
    for given in paths or ["."]:
        real, is_folder = os.path.realpath(given), os.path.isdir(given)
        absolute = os.path.normpath(os.path.join(here, given))
        found: list[tuple[str, str | None]]
        if not os.path.lexists(given):
            found = [(absolute, "does not exist; check the path")]
        elif within(absolute, tree) and not within(real, tree):
            found = [(absolute, "is a link that leaves the project; name its target")]
        elif is_folder:
            found = sorted(_below(real))
        else:
            found = [
                (real, None if real.endswith(".java") else "is not a .java file; check the path")
            ]
        root = here if within(real, here) else real if is_folder else os.path.dirname(real)
        version = Version(repository_root(real) or root)
        for path, error in found:
            settings = configuration.settings(os.path.dirname(path), root)
            targets[path] = Target(path, settings, version, error=error)
    return list(targets.values())


def _below(folder: str) -> Iterator[tuple[str, str | None]]:
    """Yields each Java file under a folder that is not ignored, or a path and its error."""
    root = repository_root(folder)
    if root is None:
        yield from _walk(folder, [], in_repository=False)
        return
    repository = Repository(folder)
    names = repository.java_files()
    if not names and folder != root and repository.ignores_folder():
        # git lists nothing in an ignored folder, but this one was asked for by name.
        yield from _walk(folder, [], in_repository=True)
    real_folders: dict[str, bool] = {}
    for name in set(names):
        path = os.path.normpath(os.path.join(folder, name))
        parent = os.path.dirname(path)
        if parent not in real_folders:
            real_folders[parent] = os.path.realpath(parent) == parent
        if real_folders[parent] and os.path.exists(path) and not os.path.islink(path):
            yield path, None


def _walk(
    folder: str, ignores: "list[tuple[str, GitIgnoreSpec]]", *, in_repository: bool
) -> Iterator[tuple[str, str | None]]:
    """Follows no link, enters no submodule, and honours each `.gitignore` on the way down."""
    if os.path.exists(os.path.join(folder, ".git")):
        if in_repository:
            return
        in_repository = True
    try:
        entries = list(os.scandir(folder))
        if os.path.isfile(own := os.path.join(folder, ".gitignore")):
            from pathspec import GitIgnoreSpec

            lines = Path(own).read_text("utf-8-sig", "replace").splitlines()
            ignores = [(folder, GitIgnoreSpec.from_lines(lines)), *ignores]
    except (OSError, ValueError) as error:
        yield folder, f"cannot be listed: {error}; check its permissions and its .gitignore"
        return
    for entry in entries:
        is_folder = entry.is_dir(follow_symlinks=False)
        if (
            entry.name == ".git"
            or entry.is_symlink()
            or not (is_folder or entry.name.endswith(".java"))
        ):
            continue
        ending = "/" if is_folder else ""
        answers = (
            spec.check_file(relative(entry.path, home) + ending).include for home, spec in ignores
        )
        is_ignored = next((answer for answer in answers if answer is not None), False)
        if is_ignored:
            continue
        if is_folder:
            yield from _walk(entry.path, ignores, in_repository=in_repository)
        else:
            yield entry.path, None
