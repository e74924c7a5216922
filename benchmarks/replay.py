"""Replays real commits with the default rules, and lists those stopped for a wrong comment.

    python -m benchmarks.replay --commits 25 REPOSITORY...

It takes the newest commits of each repository that change Java files, leaving out merges. A
repository may be bare, and is not changed. Whether a stop is a false alarm is for a reader to say.
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks import linters
from benchmarks.linters import Message


def _git(folder: Path, *arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True)
    return done.stdout.decode(errors="replace")


def replay(repository: Path, count: int, skip: int) -> Iterator[tuple[str, list[Message]]]:
    """Yields each commit with its findings, which are those of the hook at that commit."""
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder)
        _git(clone, "clone", "-q", "--shared", "--no-checkout", str(repository), ".")
        which = ("--no-merges", "--min-parents=1", f"--max-count={count}", f"--skip={skip}")
        for commit in _git(clone, "rev-list", *which, "HEAD", "--", "*.java").split():
            _git(clone, "update-ref", "--no-deref", "HEAD", commit)
            findings = linters.codeattn(clone, "--since", f"{commit}^")
            yield commit, [_with_source(one, clone) for one in findings]


def _with_source(message: Message, clone: Path) -> Message:
    lines = _git(clone, "show", f"HEAD:{message.path}").split("\n")
    return message._replace(source_line="".join(lines[message.line - 1 : message.line]).strip())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repositories", nargs="+", type=Path, metavar="REPOSITORY")
    parser.add_argument("--commits", type=int, default=25, metavar="N", help="of each repository")
    parser.add_argument("--skip", type=int, default=0, metavar="N", help="leave out the newest N")
    options = parser.parse_args()
    replayed, stopped, by_rule = 0, 0, Counter[str]()
    for repository in options.repositories:
        for commit, findings in replay(repository.resolve(), options.commits, options.skip):
            replayed += 1
            stopped += bool(findings)
            by_rule.update({one.rule for one in findings})
            if findings:
                print(f"{repository} {commit[:12]}")
            for one in findings:
                print(
                    f"\t{one.path}:{one.line}\t{one.rule}\t{one.text}\t{one.source_line}",
                    flush=True,
                )
    print(
        f"# {stopped} of {replayed} commits stopped. Commits stopped by each rule: {dict(by_rule)}"
    )


if __name__ == "__main__":
    main()
