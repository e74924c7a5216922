"""Mines each repository once into a cache: one JSON line of sketches for each Java file."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from codeattn_hook.errors import UserError
from codeattn_hook.java.origin import has_generated_annotation, has_generated_header
from codeattn_hook.java.reader import read_java
from codeattn_hook.model.sketch import Sketch, sketch
from train.corpus import Repository, clone, java_files, locate


def cache_path(repository: Repository, cache: Path) -> Path:
    return cache / f"{repository.slug}@{repository.commit[:12]}.jsonl.gz"


def mine(repository: Repository, clones: Path, cache: Path) -> None:
    """Writes the repository's cache file, unless it is there. A file appears only when whole."""
    target = cache_path(repository, cache)
    if target.exists():
        return
    folder = locate(repository, clones) or clone(repository, clones)
    cache.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(".partial")
    with gzip.open(partial, "wt", compresslevel=1) as out:
        for path, source in java_files(repository, folder):
            if found := documented_sketches(source):
                rows = [{key: getattr(one, key) for key in Sketch.__slots__} for one in found]
                out.write(json.dumps([path, rows]) + "\n")
    partial.replace(target)


def documented_sketches(source: bytes) -> list[Sketch]:
    if source.count(b"/**") + source.count(b"///") < 2:
        return []  # A lone doc comment is the licence's or the class's.
    try:
        file = read_java(source)
    except UserError:
        return []
    if has_generated_header(file):
        return []
    found = (sketch(m) for m in file.methods if m.documented and not has_generated_annotation(m))
    return [one for one in found if one.texts]


def mined_files(repository: Repository, cache: Path) -> Iterator[list[Sketch]]:
    with gzip.open(cache_path(repository, cache), "rt") as lines:
        for line in lines:
            yield [Sketch(**row) for row in json.loads(line)[1]]
