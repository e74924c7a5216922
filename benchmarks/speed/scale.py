"""Commits and whole runs in repositories of up to 50,000 files."""

import re

from benchmarks.inputs import (
    NEW_METHOD,
    Files,
    commit_tree,
    git,
    public_classes,
    stage,
    stage_member,
    with_member,
)
from benchmarks.measure import CODEATTN, seconds_and_megabytes
from benchmarks.rows import Bench, Rows, Table, duration, memory
from benchmarks.speed.commits import time_staged

_ORIGINALS, _LINKS = 50, 100
_LEDGER_PATH = "books/Ledger.java"
_LEDGER = b"""package books;

/** Holds the accounts. */
public class Ledger {
    /** Returns the balance of an account. */
    public long balanceOf(String account) {
        return account.length();
    }
}
"""
_LINK = b"""
    /** The last result of {@link books.Ledger#balanceOf(String)}. */
    private long balance;
"""


def measure(bench: Bench) -> Rows:
    originals = public_classes(_ORIGINALS, seed=5, sizes=range(2000, 5000))
    for count in (5_000, 50_000):
        files = _copies(originals, count // _ORIGINALS)
        for name in list(files)[:: count // _LINKS + 1]:
            files[name] = with_member(files[name], _LINK)
        home = commit_tree(bench.folder / str(count), files | {_LEDGER_PATH: _LEDGER})
        among, three = f"among {count:,} files", {name: files[name] for name in list(files)[:3]}

        stage_member(home, three, NEW_METHOD)
        yield f"Commit of three new methods {among}", *time_staged(bench, home, three, 3).cells
        git(home, "reset", "-q", "--hard")

        stage(home, {_LEDGER_PATH: _LEDGER.replace(b"balanceOf", b"balanceFor")})
        work = f"Commit that renames a method with {_LINKS} links to it, {among}"
        yield work, *time_staged(bench, home, three, 3).cells
        git(home, "reset", "-q", "--hard")

        taken, peak = seconds_and_megabytes(home, [CODEATTN])
        yield f"Suggestions for all {count:,} files", duration(taken), "", memory(peak)


def _copies(originals: Files, count: int) -> Files:
    """Returns the files so many times over, each time in packages of their own."""
    return {
        f"copy{number}/{name}": re.sub(rb"(?m)^package ", b"package copy%d." % number, source)
        for number in range(count)
        for name, source in originals.items()
    }


TABLE = Table(("Work", "Time", "Share of Checkstyle's for three files", "Peak memory"), measure)
