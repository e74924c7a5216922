"""Draws documented methods from held-out repositories, as the hook would meet them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import TOKEN, decode
from codeattn_hook.java.origin import has_generated_header
from codeattn_hook.java.reader import read_java
from codeattn_hook.model.sketch import Context
from codeattn_hook.writing.request import Request, requests
from train.clean import noise
from train.corpus import Repository, clone, java_files, locate

_PER_FILE = 4


@dataclass
class Case:
    place: str
    code: str
    """The method without any comment."""
    warm: Request
    """With the file's other comments. Its `method.texts` are the author's own."""

    @property
    def cold(self) -> Request:
        return replace(
            self.warm,
            method=replace(self.warm.method, field_doc=""),
            context=Context(),
            owner_doc="",
        )


def draw(repositories: Sequence[Repository], clones: Path, count: int, seed: int) -> list[Case]:
    """Returns up to `count` cases in random order, an equal number from each repository."""
    rng, cases = random.Random(seed), list[Case]()
    quota = -(-count // max(1, len(repositories)))
    for repository in repositories:
        fresh: dict[str, Case] = {}
        for case in _cases(repository, clones, rng):
            fresh.setdefault(case.warm.method.texts[SUMMARY], case)
            if len(fresh) == quota:
                break
        cases += fresh.values()
    rng.shuffle(cases)
    return cases[:count]


def _cases(repository: Repository, clones: Path, rng: random.Random) -> Iterator[Case]:
    files = list(java_files(repository, locate(repository, clones) or clone(repository, clones)))
    rng.shuffle(files)
    for path, source in files:
        try:
            file = read_java(source)
        except UserError:
            continue
        documented = [
            m for m in file.methods if m.documented and "Override" not in m.modifiers.annotations
        ]
        picked = [method for method in documented if rng.random() < 1 / 3][:_PER_FILE]
        if not picked or has_generated_header(file):
            continue
        for method, request in zip(picked, requests(file, picked, explain=False), strict=True):
            if not noise(SUMMARY, request.method.texts.get(SUMMARY, ""), request.method):
                code = TOKEN.sub(lambda match: match[1] or b"", source[method.start : method.end])
                yield Case(f"{repository.name}/{path}:{method.line}", decode(code), request)
