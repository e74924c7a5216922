"""Mines each repository once into a cache: one JSON line for each Java file."""

import gzip
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from train.corpus import Repository, clone, locate
from train.progress import bar

Extractor = Callable[[Repository, Path], Iterable[tuple[str, object]]]
"""Takes a repository and its clone, and yields paths with what JSON can hold of each file."""

_CHECKOUT = Path(__file__).parent.parent


def code_version(*patterns: str) -> str:
    """Returns a digest of the source files that match, to name a cache of what they produce."""
    paths = sorted(path for pattern in patterns for path in _CHECKOUT.glob(pattern))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()[:12]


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
        for path, found in extract(repository, folder):
            if found:
                out.write(json.dumps([path, found]) + "\n")
    unfinished.replace(target)


def cached(repository: Repository, cache: Path) -> Iterator[tuple[str, Any]]:
    """Yields each file's path, and what was extracted from it."""
    with gzip.open(cache_path(repository, cache), "rt") as lines:
        yield from map(json.loads, lines)
