"""`python -m benchmarks [NAME]...`: prints the table of docs/performance.md."""

import tempfile
from pathlib import Path

import click

from benchmarks.rows import ROWS


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(ROWS)))
def command(names: tuple[str, ...]) -> None:
    """Runs the named benchmarks, or all. Needs `checkstyle` on PATH and the JDK's sources."""
    print("| Work | Result | Beside its peer |\n|---|---|---|")
    for name in names or ROWS:
        with tempfile.TemporaryDirectory() as scratch:
            (folder := Path(scratch, name)).mkdir()
            for row in ROWS[name](folder):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    command()
