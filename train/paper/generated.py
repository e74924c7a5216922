"""Small git repositories of made-up Java, for the `smoke` preset."""

import random
from pathlib import Path

from git import Git

from train.corpus import Repository

_NOUNS = "apple bridge candle door engine flag garden hammer island jacket kettle ladder".split()
_VERBS = ("open", "close", "paint", "count")
_FILES = {"train": 45, "valid": 5, "test": 5}


def generated_corpus(folder: Path) -> list[Repository]:
    repositories = []
    for split, files in _FILES.items():
        path, rng = folder.resolve() / split, random.Random(split)
        path.mkdir(parents=True, exist_ok=True)
        for i in range(files):
            members = "".join(_method(rng) for _ in range(12))
            (path / f"A{i}.java").write_text(f"package a;\nclass A{i} {{\n{members}}}\n")
        git = Git(path)
        git.init()
        git.add(".")
        repositories.append(Repository(str(path), git.write_tree(), split))
    return repositories


def _method(rng: random.Random) -> str:
    """Every word of the comment is in the code, in order, so that alignment is not left to luck."""
    verb, (owner, part, other) = rng.choice(_VERBS), rng.sample(_NOUNS, 3)
    return f"""
    /** {verb.title()} {owner} {part} {other}. */
    void {verb}{owner.title()}{part.title()}() {{ if ({other}) return; }}
"""
