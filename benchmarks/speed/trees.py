"""Checks of whole trees without the model, beside Checkstyle and javadoc on the same files."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.inputs import Files, commit_tree, git, java_base
from benchmarks.measure import CODEATTN, seconds
from benchmarks.rows import Bench, Rows, Table, duration, share
from codeattn_hook.java.origin import in_test_folder

_CHECK = [CODEATTN, "--no-suggest"]


def measure(bench: Bench) -> Rows:
    files = java_base(600, seed=2)
    home = commit_tree(bench.folder / "java.base", files)
    javadoc = _javadoc(home, files, "--patch-module", "java.base=.")
    doclint = [*_CHECK, "--preset=doclint"]
    default, preset, *peers = seconds(
        home, _CHECK, doclint, [*bench.checkstyle, "."], javadoc, runs=3
    )
    yield _row("600 files of `java.base`", default, peers)
    yield _row("The same, `--preset doclint`", preset, peers)
    for project in bench.projects:
        files = _main_sources(project)
        home = commit_tree(bench.folder / project.name, files)
        # The project's libraries are not there, and without this javadoc stops at the imports.
        javadoc = _javadoc(home, files, "--ignore-source-errors")
        ours, *peers = seconds(home, _CHECK, [*bench.checkstyle, "."], javadoc, runs=1)
        yield _row(f"{len(files):,} files of {project.name}", ours, peers)


def _row(work: str, ours: float, peers: Sequence[float]) -> tuple[str, ...]:
    return work, duration(ours), *(share(ours, theirs) for theirs in peers)


def _main_sources(project: Path) -> Files:
    """Leaves out the tests, which the peers would check and the hook would not."""
    names = git(project, "ls-files", "-z", "*.java").split("\0")[:-1]
    wanted = (x for x in names if not in_test_folder(x) and not x.endswith("module-info.java"))
    return {name: (project / name).read_bytes() for name in wanted}


def _javadoc(home: Path, files: Files, *options: str) -> list[str]:
    """Returns the command that checks the files with doclint, and writes their pages."""
    listing, pages = home.with_name(f"{home.name}.txt"), home.with_name(f"{home.name}.pages")
    listing.write_text("".join(f'"{name}"\n' for name in files))
    return ["javadoc", "-Xdoclint:all", "-quiet", "-d", str(pages), *options, f"@{listing}"]


TABLE = Table(("`--no-suggest` on", "Time", "Share of Checkstyle's", "Of javadoc's"), measure)
