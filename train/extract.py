"""Extracts the documented declarations of a repository, each with the evidence for its comment."""

import posixpath
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from git import Git

from codeattn_hook.english.fitness import unfitness
from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.english.words import split_name
from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.origin import has_generated_annotation, has_generated_header
from codeattn_hook.java.reader import read_java_once
from codeattn_hook.java.records import JavaFile
from codeattn_hook.model.sketch import Sketch
from codeattn_hook.project.project import Project
from codeattn_hook.project.version import Version
from codeattn_hook.writing.evidence import EvidenceGatherer
from train.corpus import Repository, java_files
from train.mine import cached, code_version

VERSION = code_version(
    "codeattn_hook/java/*.py",
    "codeattn_hook/project/*.py",
    "codeattn_hook/english/*.py",
    "codeattn_hook/facts/flows.py",
    "codeattn_hook/model/ordering.py",
    "codeattn_hook/model/sketch.py",
    "codeattn_hook/writing/evidence.py",
    "codeattn_hook/writing/neighbours.py",
    "codeattn_hook/writing/quotes.py",
    "train/corpus.py",
    "train/extract.py",
)
MOST_PER_REPOSITORY = {"methods": 2400, "fields": 500, "types": 500}
_SIMILAR_KEPT = 6


@dataclass
class Mined:
    """A declaration to learn from. Its evidence is kept as text, apart from any syntax tree."""

    sketch: Sketch
    similar: list[Sketch]
    field_doc: str
    hints: dict[str, str]


def noise(part: str, text: str, sketch: Sketch) -> str | None:
    """Names the reason not to learn a phrase, if there is one."""
    if part == SUMMARY and text.strip("`") == sketch.name:
        return "placeholder"
    return unfitness(text, fewest_words=3 if part == SUMMARY and not sketch.is_field else 2)


def by_package(paths: list[str]) -> list[str]:
    """Shuffles whole packages, whose files mostly look names up in one another."""
    return sorted(paths, key=lambda path: zlib.crc32(encode(posixpath.dirname(path))))


def documented_files(
    repository: Repository, folder: Path, order: Callable[[list[str]], list[str]] = by_package
) -> Iterator[tuple[JavaFile, Project]]:
    """Yields the files that people wrote and documented, as `order` picks and arranges them."""
    root = str(folder.resolve())
    project = Project(Version(root, Git(folder).rev_parse(repository.commit)))
    for path, source in java_files(repository, folder, order):
        if b"/**" not in source and b"///" not in source:
            continue
        try:
            file = read_java_once(source, f"{root}/{path}", True, False)
        except UserError:
            continue
        if not has_generated_header(file):
            yield file, project


def extract(repository: Repository, folder: Path) -> Iterator[tuple[str, object]]:
    """Yields each file's sketches, the evidence for those that are kept, and why others are not."""
    kept, seen = Counter[str](), set[tuple[str, ...]]()
    for file, project in documented_files(repository, folder):
        gatherer = EvidenceGatherer(file, project)
        numbers = {declaration: i for i, declaration in enumerate(gatherer.documented)}
        examples, dropped = [], Counter[str]()
        for declaration, sketch in gatherer.documented.items():
            is_full = kept[sketch.category] >= MOST_PER_REPOSITORY[sketch.category]
            if is_full or has_generated_annotation(declaration):
                continue
            if fault := _summary_fault(sketch, seen):
                dropped[fault] += 1
                continue
            kept[sketch.category] += 1
            evidence = gatherer.gather(declaration)
            context = evidence.context()
            similar = [numbers[other] for other in evidence.similar][:_SIMILAR_KEPT]
            examples.append((numbers[declaration], similar, context.field_doc, context.hints))
        sketches = [asdict(sketch) for sketch in gatherer.documented.values()] if examples else []
        yield file.path, {"sketches": sketches, "examples": examples, "dropped": dropped}
        if kept["methods"] >= MOST_PER_REPOSITORY["methods"]:
            return


def _summary_fault(sketch: Sketch, seen: set[tuple[str, ...]]) -> str | None:
    summary = sketch.texts.get(SUMMARY)
    if not summary:
        return "no summary"
    if split_name(summary) in seen:
        return "summary repeated in its repository"
    seen.add(split_name(summary))
    return noise(SUMMARY, summary, sketch)


def mined_files(repository: Repository, cache: Path) -> Iterator[tuple[list[Mined], Counter[str]]]:
    """Yields each file's examples, and how many declarations were dropped for each reason."""
    for _, found in cached(repository, cache):
        sketches = [Sketch(**row) for row in found["sketches"]]
        examples = [
            Mined(sketches[own], [sketches[i] for i in similar], field_doc, hints)
            for own, similar, field_doc, hints in found["examples"]
        ]
        yield examples, Counter(found["dropped"])
