"""The hook's time for a commit, beside Checkstyle's for the same files."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.inputs import (
    NEW_METHOD,
    commit_tree,
    git,
    java_base,
    public_classes,
    stage,
    stage_member,
)
from benchmarks.measure import CODEATTN, megabytes, seconds
from benchmarks.rows import Bench, Rows, Table, duration, memory, share
from codeattn_hook.java.reader import read_java
from codeattn_hook.java.records import Visibility

_STAGED = [CODEATTN, "--staged"]
_COMMITS = 7


class Timing(NamedTuple):
    seconds: float
    checkstyle_seconds: float
    megabytes: float

    @property
    def cells(self) -> tuple[str, ...]:
        beside = share(self.seconds, self.checkstyle_seconds)
        return duration(self.seconds), beside, memory(self.megabytes)


def time_staged(bench: Bench, home: Path, paths: Iterable[str], runs: int) -> Timing:
    """Times what is staged in `home`, and Checkstyle on the paths."""
    peak = megabytes(home, _STAGED)
    ours, theirs = seconds(home, _STAGED, [*bench.checkstyle, *paths], runs=runs)
    return Timing(ours, theirs, peak)


def measure(bench: Bench) -> Rows:
    files = public_classes(3, seed=1)
    home = commit_tree(bench.folder / "three", files)
    for work, member in (
        ("nothing to report", b"    private int spare;\n"),
        ("three new methods", NEW_METHOD),
    ):
        stage_member(home, files, member)
        yield f"Three files, {work}", *time_staged(bench, home, files, runs=11).cells
    yield from _summary("`java.base`, three methods", list(_commits_in_jdk(bench)))
    for project in bench.projects:
        yield from _summary(f"{project.name}'s own", list(_last_commits(bench, project)))


def _commits_in_jdk(bench: Bench) -> Iterator[Timing]:
    """Each commit takes the comment from one public method in each of three large classes."""
    home = commit_tree(bench.folder / "java.base", java_base(None, seed=0))
    rng, stripped = random.Random(7), []
    for name, source in public_classes(100, seed=7, sizes=range(16_000, 200_000)).items():
        public = (x for x in read_java(source).methods if x.visibility == Visibility.PUBLIC)
        docs = [x.doc for x in public if x.doc and x.body and not x.modifiers.annotations]
        if docs:
            doc = rng.choice(docs)
            stripped.append((name, source[: doc.start] + source[doc.end :]))
    for first in range(0, 3 * _COMMITS, 3):
        files = dict(stripped[first : first + 3])
        stage(home, files)
        yield time_staged(bench, home, files, runs=1)
        git(home, "reset", "-q", "--hard")


def _last_commits(bench: Bench, project: Path) -> Iterator[Timing]:
    """Stages again each of the last commits that changed Java outside the tests."""
    home = bench.folder / project.name
    git(bench.folder, "clone", "-q", "--shared", "--no-checkout", str(project), str(home))
    only_main = ("--diff-filter=AM", "--", "*.java", ":!*test*")
    log = ("log", "--format=%H", "--min-parents=1", "--max-parents=1", f"-{_COMMITS}")
    for commit in git(home, *log, *only_main).split():
        git(home, "reset", "-q", "--hard", commit)
        git(home, "reset", "-q", "--soft", "HEAD~")
        listing = git(home, "diff", "--cached", "--name-only", "-z", "--diff-filter=d", "*.java")
        yield time_staged(bench, home, listing.split("\0")[:-1], runs=1)


def _summary(work: str, timings: Sequence[Timing]) -> Rows:
    if not timings:
        yield work, "Not measured: no such commits", "", ""
        return
    middle = Timing(*map(median, zip(*timings, strict=True)))
    yield f"{work}, median of {len(timings)} commits", *middle.cells
    yield "The slowest of those", *max(timings).cells


TABLE = Table(("Commit", "Time", "Share of Checkstyle's", "Peak memory"), measure)
