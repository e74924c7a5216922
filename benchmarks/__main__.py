"""`python -m benchmarks [NAME]...`: prints the tables of docs/performance.md."""

import tempfile
import time
from pathlib import Path

import click

from benchmarks.inputs import missing_javadoc_command, public_classes, write_tree
from benchmarks.measure import CODEATTN, seconds
from benchmarks.rows import Bench
from benchmarks.speed import bulk, commits, growth, interfaces, scale, trees

TABLES = {
    "commit": commits.TABLE,
    "tree": trees.TABLE,
    "bulk": bulk.TABLE,
    "scale": scale.TABLE,
    "limits": growth.TABLE,
    "interfaces": interfaces.TABLE,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TABLES)))
@click.option(
    "--project",
    "projects",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Also time this git repository's last commits and its tree; may be repeated.",
)
def command(names: tuple[str, ...], projects: tuple[Path, ...]) -> None:
    """Runs the named benchmarks, or all. Needs checkstyle, javadoc and the JDK's sources."""
    _warm_up()
    for name in names or TABLES:
        start, (headings, measure) = time.perf_counter(), TABLES[name]
        print(f"| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
        with tempfile.TemporaryDirectory() as scratch:
            (folder := Path(scratch, name)).mkdir()
            for row in measure(Bench(folder, missing_javadoc_command(Path(scratch)), projects)):
                print(f"| {' | '.join(row)} |", flush=True)
        print(flush=True)
        click.echo(f"({name} took {time.perf_counter() - start:.0f} s)\n", err=True)


def _warm_up() -> None:
    """Has Python write its bytecode, so that no timed run compiles any."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = write_tree(Path(scratch), public_classes(30, seed=0))
        seconds(folder, [CODEATTN, "--preset=doclint", "--diff"], runs=1)


if __name__ == "__main__":
    command()
