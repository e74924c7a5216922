"""What the commands `train` and `train.paper` share."""

import sys
from pathlib import Path

import click

from codeattn_hook.errors import UserError
from train.corpus import CORPUS

_CACHE = Path.home() / ".cache" / "codeattn"
PATH = click.Path(path_type=Path)
COUNT = click.IntRange(1)
AMOUNT = click.FloatRange(0, min_open=True)

corpus = click.option(
    "--corpus",
    type=PATH,
    default=CORPUS,
    show_default="train/corpus.tsv",
    help="The list of repositories.",
)
clones = click.option(
    "--clones", type=PATH, default=_CACHE / "clones", help="Where clones are, or go."
)
work = click.option("--work", type=PATH, default=_CACHE / "work", help="For data and checkpoints.")
device = click.option("--device", type=click.Choice(["auto", "cpu", "cuda"]), default="auto")
declarations = click.option(
    "--declarations", type=click.Choice(["methods", "fields", "types"]), default="methods"
)
files = click.argument("files", nargs=-1, required=True, type=PATH)


def run(command: click.Command, name: str) -> None:
    try:
        command.main(prog_name=name)
    except (UserError, OSError) as error:
        click.echo(f"error: {error}", err=True)
        sys.exit(2)
