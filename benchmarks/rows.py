"""The benchmarks. Each takes a scratch folder and yields rows of work, result and peer."""

import json
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.inputs import (
    Files,
    commit_tree,
    git,
    java_base,
    missing_javadoc_command,
    without_javadoc,
    write_tree,
)
from benchmarks.measure import CODEATTN, seconds, seconds_and_megabytes
from codeattn_hook.cli import FORMATS
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.reader import read_java
from codeattn_hook.workers import has_gpu

Rows = Iterator[tuple[str, str, str]]

_NEW_METHOD = b"""
    public int countMatches(String text, char wanted) {
        if (text == null) {
            throw new IllegalArgumentException("text");
        }
        return (int) text.chars().filter(c -> c == wanted).count();
    }
"""
_LLM_METHODS = 96


def _ordinary(count: int, seed: int) -> Files:
    """Public classes of 4 to 16 kB, which is what most commits touch."""
    files = java_base(None, seed).items()
    usual = [(n, s) for n, s in files if 4000 < len(s) < 16000 and b"\npublic class" in s]
    return dict(usual[:count])


def _stage(folder: Path, files: Files, member: bytes) -> None:
    write_tree(
        folder,
        {
            name: b"}".join([source.rpartition(b"}")[0] + member, b"\n"])
            for name, source in files.items()
        },
    )
    git(folder, "add", "--", *files)


def _against_checkstyle(
    work: str, folder: Path, ours: list[str], paths: list[str], runs: int
) -> Rows:
    peer = [*missing_javadoc_command(folder.parent), *paths]
    mine, theirs = seconds(folder, [CODEATTN, *ours], peer, runs=runs)
    yield work, f"{mine:.2f} s", f"{mine / theirs:.2f} of Checkstyle's {theirs:.2f} s"


def commit(folder: Path) -> Rows:
    files = _ordinary(3, seed=1)
    commit_tree(folder, files)
    for work, member in (
        ("nothing to suggest", b"    private int spare;\n"),
        ("three new methods", _NEW_METHOD),
    ):
        _stage(folder, files, member)
        yield from _against_checkstyle(
            f"Commit of three files, {work}", folder, ["--staged"], [*files], 11
        )
    yield (
        "Peak memory of that commit",
        f"{seconds_and_megabytes(folder, [CODEATTN, '--staged'])[1]:.0f} MB",
        "",
    )


def tree(folder: Path) -> Rows:
    write_tree(folder, java_base(600, seed=2))
    yield from _against_checkstyle(
        "`--no-suggest` on 600 files", folder, ["--no-suggest"], ["."], 3
    )


def _undocumented(methods: int, share: float) -> tuple[Files, list[str]]:
    """Returns files that lack about that many comments, once `share` of them is stripped."""
    rng, files, code = random.Random(3), Files(), list[str]()
    for name, original in java_base(None, seed=3).items():
        source = files[name] = without_javadoc(original, lambda: rng.random() < share)
        found = read_java(source, local=True).methods
        code += (decode(source[one.start : one.end]) for one in found if not one.documented)
        if len(code) >= methods:
            break
    return files, code


def bulk(folder: Path) -> Rows:
    rates = {}
    for work, share in (("in files with no comments", 1.0), ("beside documented ones", 0.3)):
        files, code = _undocumented(2000, share)
        command = [CODEATTN, "--all-methods", "--device=cpu", "--rules=missing-javadoc"]
        (taken,) = seconds(write_tree(folder / str(share), files), command, runs=3)
        rates[f"Full Javadoc for {len(code):,} methods {work}"] = len(code) / taken
    (folder / "methods.json").write_text(json.dumps(random.Random(0).sample(code, _LLM_METHODS)))
    peer = float(
        subprocess.check_output([sys.executable, "-m", "benchmarks.llm", folder / "methods.json"])
    )
    for work, rate in rates.items():
        yield work, f"{rate:.0f} a second", f"{rate / peer:.0f} times SmolLM2's {peer:.1f}"


def cuda(folder: Path) -> Rows:
    if not has_gpu():
        yield "20,000 methods on CUDA", "not measured: no GPU", ""
        return
    write_tree(folder, _undocumented(20_000, 1.0)[0])
    command = [CODEATTN, "--all-methods", "--device"]
    gpu, cpu = seconds(
        folder, [*command, "cuda"], ["taskset", "-c", "0,1", *command, "cpu"], runs=1
    )
    yield "20,000 methods on CUDA", f"{gpu:.1f} s", f"{cpu / gpu:.1f} times two cores"


def scale(folder: Path) -> Rows:
    files = _ordinary(50, seed=5)
    three = dict(list(files.items())[:3])
    for copies in (1, 100, 1000):
        home = commit_tree(
            folder / str(copies),
            files | {f"{i}/{n}": s for i in range(1, copies) for n, s in files.items()},
        )
        size = f"{copies * len(files):,} files"
        if copies > 1:
            taken, peak = seconds_and_megabytes(home, [CODEATTN])
            yield f"Suggestions for a tree of {size}", f"{taken:.1f} s, {peak:.0f} MB", ""
        _stage(home, three, _NEW_METHOD)
        (taken,) = seconds(home, [CODEATTN, "--staged"], runs=7)
        yield f"Commit of three methods among {size}", f"{taken:.2f} s", ""


def limits(folder: Path) -> Rows:
    def members(count: int) -> str:
        method = (
            "    public int countItem%d(int extra) {\n        return items.size() + extra;\n    }\n"
        )
        return "".join(
            "    /** Counts the items. */\n" * (i % 4 > 0) + method % i for i in range(count)
        )

    for work, body in (
        ("a class of 2,000 methods, a quarter bare", members(2000)),
        ("a class of 20,000 methods, a quarter bare", members(20_000)),
        (
            "an expression of 3,000 terms",
            f"public int sum(int x) {{ return {' + '.join('x' * 3000)}; }}",
        ),
    ):
        write_tree(folder, {"A.java": f"public class A {{\n{body}}}\n".encode()})
        taken, peak = seconds_and_megabytes(folder, [CODEATTN, "--fix", "--min-confidence=0"])
        yield f"`--fix` on {work}", f"{taken:.1f} s, {peak:.0f} MB", ""


def interfaces(folder: Path) -> Rows:
    hook = {
        "id": "codeattn",
        "name": "codeattn",
        "entry": CODEATTN,
        "language": "system",
        "types": ["java"],
        "require_serial": True,
    }
    config = json.dumps({"repos": [{"repo": "local", "hooks": [hook]}]}).encode()
    commands = {f"`--format {name}`": [CODEATTN, "--staged", "--format", name] for name in FORMATS}
    commands |= {f"`{flag}`": [CODEATTN, "--staged", flag] for flag in ("--diff", "--fix")}
    commands["`pre-commit run`"] = [sys.executable, "-m", "pre_commit", "run"]
    results: dict[str, list[float]] = {}
    for count in (3, 200):
        files = _ordinary(count, seed=6)
        home = commit_tree(folder / str(count), files | {".pre-commit-config.yaml": config})
        _stage(home, files, _NEW_METHOD)
        restore = partial(git, home, "restore", ".")
        taken = seconds(home, *commands.values(), runs=3, reset=restore)
        git(home, "commit", "-qm", "methods")
        taken += seconds(home, [CODEATTN, "--since", "HEAD~"], runs=3)
        for work, one in zip([*commands, "`--since`"], taken, strict=True):
            results.setdefault(work, []).append(one)
    for work, (small, large) in results.items():
        yield (
            f"{work}, one new method in each of 3 and 200 files",
            f"{small:.2f} s and {large:.1f} s",
            "",
        )


ROWS: dict[str, Callable[[Path], Rows]] = {
    row.__name__: row for row in (commit, tree, bulk, cuda, scale, limits, interfaces)
}
