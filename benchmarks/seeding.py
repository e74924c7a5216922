"""Breaks the links of a project's copy, by renaming things in its code but not in its comments."""

import random
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path

from codeattn_hook.java.lexer import TOKEN, encode
from codeattn_hook.java.records import JavaFile, Method
from codeattn_hook.java.references import references

_GIT = ("git", "-c", "user.name=Seed", "-c", "user.email=seed@example.com")
_ENDING = b"Anew"


def seed(files: Mapping[str, JavaFile], copy: Path, count: int) -> None:
    """Commits the files to a new repository, and stages the renaming of `count` linked names."""
    for name, file in files.items():
        _write(copy / name, file.source)
    for command in (("init", "-q"), ("add", "-Af"), ("commit", "-qm", "Before", "--no-verify")):
        subprocess.run([*_GIT, *command], cwd=copy, check=True)
    candidates = sorted(_linked_names(files))
    chosen = set(map(encode, random.Random(1).sample(candidates, min(count, len(candidates)))))

    def renamed(token: re.Match[bytes]) -> bytes:
        return token[0] + _ENDING if token[1] in chosen else token[0]

    for name, file in files.items():
        path = copy / name
        if encode(path.stem) in chosen:
            path.unlink()
            path = path.with_stem(path.stem + _ENDING.decode())
        _write(path, TOKEN.sub(renamed, file.source))
    subprocess.run([*_GIT, "add", "-Af"], cwd=copy, check=True)


def _write(path: Path, source: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source)


def _linked_names(files: Mapping[str, JavaFile]) -> set[str]:
    """Returns the project's own names that links use, and that no package or import shares."""
    declarations = [one for file in files.values() for one in file.describable]
    linked = {
        name.text
        for one in declarations
        if one.doc
        for reference in references(one.doc)
        for name in (reference.type_name, reference.member)
        if name
    }
    packages = {file.package for file in files.values()}
    overrides = (x for x in declarations if isinstance(x, Method))
    not_own = {one.name for one in overrides if "Override" in one.modifiers.annotations}
    not_own.update(word for package in packages for word in package.split("."))
    for file in files.values():
        foreign = (one.name for one in file.imports if not one.name.startswith(tuple(packages)))
        not_own.update(word for name in foreign for word in name.split("."))
    return (linked & {one.name for one in declarations}) - not_own
