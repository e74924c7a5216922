"""`python -m train.paper`: run a preset, have its comments rated, and publish its tables."""

import json
import math
from dataclasses import replace
from pathlib import Path

import click

from codeattn_hook.errors import UserError
from train import options
from train.corpus import claim, read_corpus
from train.mine import mine_all
from train.paper import c2cgit, report, sheets, tables
from train.paper.experiment import SYSTEMS, Experiment
from train.paper.generated import generated_corpus
from train.paper.presets import PRESETS
from train.paper.results import Results, gather
from train.paper.splits import TESTS, build_splits


@click.group(invoke_without_command=True, context_settings={"show_default": True})
@click.option("--preset", type=click.Choice(list(PRESETS)), default="small")
@options.corpus
@options.clones
@options.work
@options.device
@click.option(
    "--system",
    "systems",
    type=click.Choice(list(SYSTEMS)),
    multiple=True,
    help="Run only this one. May be repeated.",
)
@click.option("--pause-at", type=options.COUNT, help="Stop each network at this step, resumably.")
@click.pass_context
def command(
    context: click.Context,
    preset: str,
    corpus: Path,
    clones: Path,
    work: Path,
    device: str,
    systems: tuple[str, ...],
    pause_at: int | None,
) -> None:
    """Builds C2CGit, runs every system and writes the tables. Run it again to resume."""
    context.obj = experiment = Experiment(PRESETS[preset], work / "paper" / preset)
    if context.invoked_subcommand is not None:
        return
    folder, cache = experiment.folder, work / "paper" / "c2cgit" / c2cgit.VERSION
    if preset == "smoke":
        repositories, cache = generated_corpus(folder / "corpus"), folder / "c2cgit"
    else:
        repositories = read_corpus(corpus)
    mine_all(repositories, clones, cache, c2cgit.extract_repository)
    claim(folder, repositories)
    data = c2cgit.statistics(repositories, cache, folder / "statistics.json")
    splits = build_splits(repositories, cache, experiment.preset, experiment.pairs)
    replace(experiment, device=device, pause_at=pause_at or math.inf).run(systems or list(SYSTEMS))
    earlier = _saved(experiment) if (folder / "results.json").exists() else {}
    results = earlier | gather(experiment) | {"data": data, "splits": splits}
    report.save(results, folder)
    click.echo(f"{tables.budget(results)}\n\n{tables.bleu(results)}\n\nAll tables: {folder}")


def _saved(experiment: Experiment) -> Results:
    path = experiment.folder / "results.json"
    if not path.exists():
        raise UserError(f"{path} is missing; run the {experiment.preset.name} preset first")
    return dict(json.loads(path.read_bytes()))


@command.command()
@click.option("--split", type=click.Choice(TESTS), default="random")
@click.argument("path", type=options.PATH)
@click.pass_obj
def sheet(experiment: Experiment, split: str, path: Path) -> None:
    """Draws 220 test pairs into a blind rating sheet."""
    sheets.write_sheet(experiment, split, path)


@command.command()
@click.option("--raters", type=click.Choice(["people", "model"]), required=True)
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@click.pass_obj
def totals(experiment: Experiment, raters: str, paths: tuple[Path, ...]) -> None:
    """Totals filled sheets, one for each rater, into the preset's results."""
    results = _saved(experiment) | {"ratings": sheets.totals(experiment, paths, raters)}
    report.save(results, experiment.folder)
    click.echo(tables.ratings(results))


@command.command()
@click.pass_obj
def publish(experiment: Experiment) -> None:
    """Copies the preset's results to docs/paper/ and regenerates the tables of docs/paper.md."""
    report.publish(_saved(experiment))


if __name__ == "__main__":
    options.run(command, "python -m train.paper")
