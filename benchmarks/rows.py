"""What a benchmark is given, and how the cells of its table are worded."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

Rows = Iterator[tuple[str, ...]]


class Bench(NamedTuple):
    folder: Path
    """An empty folder to work in."""
    checkstyle: Sequence[str]
    """Checkstyle's command, ready for paths to be added."""
    projects: Sequence[Path]
    """The git repositories that were named. They are cloned, and never changed."""


class Table(NamedTuple):
    headings: tuple[str, ...]
    measure: Callable[[Bench], Rows]


def duration(seconds: float) -> str:
    return f"{seconds:.{2 if seconds < 3 else 1 if seconds < 100 else 0}f} s"


def share(seconds: float, peer_seconds: float) -> str:
    """Words a time as a share of a peer's, as in "0.14 of 0.83 s"."""
    return f"{seconds / peer_seconds:.2f} of {duration(peer_seconds)}"


def memory(megabytes: float) -> str:
    return f"{megabytes:.0f} MB"
