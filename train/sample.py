"""Draws documented declarations from held-out repositories, as the hook would meet them."""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.records import Declaration, JavaFile, Method, Visibility
from codeattn_hook.model.sketch import sketch
from codeattn_hook.project.project import Project
from codeattn_hook.writing.evidence import Evidence, EvidenceGatherer
from codeattn_hook.writing.weighing import Weighing
from codeattn_hook.writing.writer import Writer
from train.corpus import Repository, clone, locate
from train.extract import documented_files, noise

_PER_FILE = 4


@dataclass
class Case:
    repository: Repository
    declaration: Declaration
    project: Project

    @property
    def path(self) -> str:
        """The file's path within its repository."""
        assert self.project.version is not None
        return self.declaration.file.path.removeprefix(f"{self.project.version.root}/")

    def weighing(self, writer: Writer, *, warm: bool) -> Weighing:
        """Warm, every comment of the project but the declaration's own is evidence. Cold, none."""
        declaration = self.declaration
        if warm:
            evidence = EvidenceGatherer(declaration.file, self.project).gather(declaration)
        else:
            evidence = Evidence(declaration, sketch(declaration))
        return writer.prepare(evidence, self.project)


def draw(
    repositories: Sequence[Repository],
    clones: Path,
    count: int,
    seed: int,
    category: str = "methods",
) -> list[Case]:
    """Returns up to `count` cases in random order, an equal number from each repository."""
    rng, cases = random.Random(seed), list[Case]()
    quota = -(-count // max(1, len(repositories)))
    for repository in repositories:
        by_summary: dict[str, Case] = {}
        for file, project in _files(repository, clones, seed):
            chosen = [one for one in file.declarations if one.documented and rng.random() < 1 / 3]
            usable = [(text, one) for one in chosen if (text := _usable_summary(one, category))]
            for summary, declaration in usable[:_PER_FILE]:
                by_summary.setdefault(summary, Case(repository, declaration, project))
            if len(by_summary) >= quota:
                break
        cases += list(by_summary.values())[:quota]
    rng.shuffle(cases)
    return cases[:count]


def cases_at(
    repository: Repository, clones: Path, places: Collection[tuple[str, int]]
) -> dict[tuple[str, int], Case]:
    """Returns the declarations whose names are at these paths and lines."""
    cases = (
        Case(repository, declaration, project)
        for file, project in _files(repository, clones, 0, {path for path, _ in places})
        for declaration in reversed(file.declarations)
    )
    by_place = {(case.path, case.declaration.line): case for case in cases}
    return {place: by_place[place] for place in places if place in by_place}


def _files(
    repository: Repository, clones: Path, seed: int, only: Collection[str] | None = None
) -> Iterator[tuple[JavaFile, Project]]:
    folder = locate(repository, clones) or clone(repository, clones)

    def order(paths: list[str]) -> list[str]:
        wanted = [path for path in paths if only is None or path in only]
        return random.Random(seed).sample(wanted, len(wanted))

    return documented_files(repository, folder, order)


def _usable_summary(declaration: Declaration, category: str) -> str | None:
    """Returns the author's summary, if the hook would ask for this declaration's comment."""
    if declaration.access == Visibility.PRIVATE or "Override" in declaration.modifiers.annotations:
        return None
    if isinstance(declaration, Method) and accessed_field(declaration):
        return None
    own = sketch(declaration)
    summary = own.texts.get(SUMMARY, "")
    return summary if own.category == category and not noise(SUMMARY, summary, own) else None
