"""Each way of running the tool, on one new method in each of a few files and of many."""

import json
import sys
from functools import partial

from benchmarks.inputs import NEW_METHOD, commit_tree, git, public_classes, stage_member
from benchmarks.measure import CODEATTN, seconds
from benchmarks.rows import Bench, Rows, Table, duration
from codeattn_hook.cli import FORMATS

_HOOK = {
    "id": "codeattn",
    "name": "codeattn",
    "entry": CODEATTN,
    "language": "system",
    "types": ["java"],
    "require_serial": True,
}


def measure(bench: Bench) -> Rows:
    few, many = _times(bench, 3, runs=3), _times(bench, 100, runs=1)
    for work in few:
        yield work, duration(few[work]), duration(many[work])


def _times(bench: Bench, count: int, runs: int) -> dict[str, float]:
    files = public_classes(count, seed=6)
    config = json.dumps({"repos": [{"repo": "local", "hooks": [_HOOK]}]}).encode()
    home = commit_tree(bench.folder / str(count), files | {".pre-commit-config.yaml": config})
    stage_member(home, files, NEW_METHOD)
    # The new method's name is on the second line after the class's old closing brace.
    lines = {name: source.rpartition(b"}")[0].count(b"\n") + 2 for name, source in files.items()}
    flags = [*(f"--format {name}" for name in FORMATS), "--diff", "--fix", "--preset doclint"]
    commands = {f"`--staged {flag}`": [CODEATTN, "--staged", *flag.split()] for flag in flags}
    commands["`PATH:LINE` for each method"] = [CODEATTN, *(f"{x}:{lines[x]}" for x in files)]
    commands["`pre-commit run`"] = [sys.executable, "-m", "pre_commit", "run"]
    taken = seconds(home, *commands.values(), runs=runs, reset=partial(git, home, "restore", "."))
    git(home, "commit", "-qm", "methods")
    taken += seconds(home, [CODEATTN, "--since", "HEAD~"], runs=runs)
    return dict(zip([*commands, "`--since`"], taken, strict=True))


TABLE = Table(("Run", "3 files", "100 files"), measure)
