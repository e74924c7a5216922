"""Mines each repository once into a cache: one JSON line for each Java file."""

import gzip
import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from codeattn_hook.errors import UserError
from codeattn_hook.java.origin import has_generated_annotation, has_generated_header
from codeattn_hook.java.reader import read_java
from codeattn_hook.model.sketch import Sketch, sketch
from train.corpus import Repository, clone, java_files, locate
from train.progress import bar

Extractor = Callable[[bytes], object]
"""Turns a source file into what JSON can hold, or into nothing."""


def cache_path(repository: Repository, cache: Path) -> Path:
    return cache / f"{repository.slug}@{repository.commit[:12]}.jsonl.gz"


def mine_all(
    repositories: Sequence[Repository], clones: Path, cache: Path, extract: Extractor
) -> None:
    with ProcessPoolExecutor() as pool, bar("Mining", len(repositories)) as update:
        jobs = pool.map(partial(_mine, clones=clones, cache=cache, extract=extract), repositories)
        for done, (repository, _) in enumerate(zip(repositories, jobs, strict=True), 1):
            update(done, repository.name)


def _mine(repository: Repository, clones: Path, cache: Path, extract: Extractor) -> None:
    """Writes the repository's cache file, unless it is there. A file appears only when whole."""
    target = cache_path(repository, cache)
    if target.exists():
        return
    folder = locate(repository, clones) or clone(repository, clones)
    cache.mkdir(parents=True, exist_ok=True)
    unfinished = target.with_suffix(".partial")
    with gzip.open(unfinished, "wt", compresslevel=1) as out:
        for path, source in java_files(repository, folder):
            if found := extract(source):
                out.write(json.dumps([path, found]) + "\n")
    unfinished.replace(target)


def cached(repository: Repository, cache: Path) -> Iterator[tuple[str, Any]]:
    """Yields each file's path, and what was extracted from it."""
    with gzip.open(cache_path(repository, cache), "rt") as lines:
        yield from map(json.loads, lines)


def documented_sketches(source: bytes) -> list[dict[str, object]]:
    if source.count(b"/**") + source.count(b"///") < 2:
        return []  # A lone doc comment is the licence's or the class's.
    try:
        file = read_java(source)
    except UserError:
        return []
    if has_generated_header(file):
        return []
    found = (sketch(m) for m in file.methods if m.documented and not has_generated_annotation(m))
    return [{key: getattr(one, key) for key in Sketch.__slots__} for one in found if one.texts]


def mined_files(repository: Repository, cache: Path) -> Iterator[list[Sketch]]:
    return ([Sketch(**row) for row in rows] for _, rows in cached(repository, cache))
