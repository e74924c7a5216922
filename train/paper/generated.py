"""Small git repositories of made-up Java, for the `smoke` preset."""

import random
from pathlib import Path

from git import Git

from train.corpus import Repository

_NOUNS = "apple bridge candle door engine flag garden hammer island jacket kettle ladder".split()
_VERBS = ("open", "close", "paint", "count")
_FILES = {"train": 25, "valid": 5, "test": 5}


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
    verb, (owner, part, other) = rng.choice(_VERBS), rng.sample(_NOUNS, 3)
    name = f"{verb}{owner.title()}{part.title()}"
    return f"""
    /** {verb.title()} the {part} of the {owner}. */
    void {name}() {{
        // Try each {other} in the {owner}.
        for (var {other} : {owner}) if ({other}.ready) each.{verb}();
    }}
"""
