"""`python -m train`: every stage in turn, or one of the tools for a trained model."""

import json
import math
import os
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Any

import click
import torch
from torch import distributed

from codeattn_hook.errors import UserError
from codeattn_hook.model.engine import Engine
from codeattn_hook.model.features import VARIABLE_CATEGORIES
from codeattn_hook.model.folder import open_model, shipped_model
from codeattn_hook.model.network import CodeAttention
from codeattn_hook.model.shape import Shape
from codeattn_hook.model.torch_runtime import load_network
from codeattn_hook.model.vocabulary import Vocabulary
from codeattn_hook.writing.writer import Writer
from train import options
from train.compare import VARIANTS, compare
from train.corpus import SPLITS, read_corpus
from train.data import build_data
from train.dataset import load_split
from train.evaluate import evaluate
from train.export import export
from train.grading import calibration, grades, sheets
from train.loss import Loss
from train.options import AMOUNT, COUNT, PATH
from train.sources import HELD_OUT, Sources
from train.teaching.commands import keep_lessons, lesson_sheet, teach, tune_judge
from train.trainer import Recipe, Trainer, pick_device

_FINE_TUNING_RATE = 0.0005


def _writer(model: Path) -> Writer:
    return Writer(Engine(model, cuda=False, threads=os.cpu_count() or 1))


@click.group(invoke_without_command=True, context_settings={"show_default": True})
@options.corpus
@options.clones
@options.work
@click.option("--out", type=PATH, help="The model folder to write.  [default: WORK/model]")
@click.option("--fine-tune", is_flag=True, help="Start from the shipped model, at a low rate.")
@click.option(
    "--average-with", type=PATH, help="A model from earlier in this run, to take the mean with."
)
@click.option("--epochs", type=AMOUNT, help="[default: 4, and more for a batch over 128]")
@click.option(
    "--minutes", type=AMOUNT, default=math.inf, help="End by then, with the rate decayed."
)
@click.option("--rate", type=AMOUNT, help="[default: 0.003; 0.0005 with --fine-tune]")
@click.option("--batch", type=COUNT, help="For each device.  [default: 128 on CPU, 1024 on CUDA]")
@click.option("--width", type=click.Choice([32, 64, 128, 256, 320, 384]), default=Shape.width)
@click.option(
    "--layers",
    type=(COUNT, COUNT),
    default=(Shape.encoder_layers, Shape.decoder_layers),
    help="Encoder and decoder.",
)
@options.device
@click.pass_context
def command(context: click.Context, /, corpus: Path, clones: Path, **flags: Any) -> None:
    """Builds the data set, trains, exports and evaluates. Run it again to resume."""
    context.obj = Sources(corpus, clones, flags["work"], flags["device"])
    if context.invoked_subcommand is None:
        _train(context.obj, flags["out"] or flags["work"] / "model", flags)


def _train(sources: Sources, out: Path, flags: dict[str, Any]) -> None:
    work, device, shipped = sources.work, pick_device(sources.device), open_model(shipped_model())
    earlier = flags["average_with"] and load_network(open_model(flags["average_with"]))
    leader = os.environ.get("RANK", "0") == "0"
    if "RANK" in os.environ:
        if device.type == "cuda":
            torch.cuda.set_device(device)
        distributed.init_process_group(
            "nccl" if device.type == "cuda" else "gloo", timeout=timedelta(hours=6)
        )
    base = Vocabulary.load(shipped.path) if flags["fine_tune"] else None
    if leader:
        build_data(read_corpus(sources.corpus), sources.clones, work, base)
    if "RANK" in os.environ:
        distributed.barrier()

    vocabulary = Vocabulary.load(work / "data")
    recipe = Recipe(
        flags["epochs"],
        flags["minutes"],
        flags["batch"] or (1024 if device.type == "cuda" else 128),
    )
    torch.manual_seed(recipe.seed)
    if base:
        if base.subwords != vocabulary.subwords:
            raise UserError(f"{work} holds data for a new model; pass another --work folder")
        network = load_network(shipped)
        recipe = replace(
            recipe, rate=_FINE_TUNING_RATE, warmup_steps=10, batch=flags["batch"] or 32
        )
    else:
        width, categories = flags["width"], VARIABLE_CATEGORIES + len(vocabulary.dictionary)
        network = CodeAttention(
            Shape(vocabulary.size, categories, width, 4, 3 * width, *flags["layers"])
        )
    recipe = replace(recipe, rate=flags["rate"] or recipe.rate)
    if earlier and earlier.shape != network.shape:
        raise UserError("--average-with names a model of another size; name one from this run")
    train, valid = (load_split(work / "data", name) for name in ("train", "valid"))
    position = Trainer(Loss(network), recipe, device, work / "run").fit(train, valid)
    if "RANK" in os.environ:
        distributed.destroy_process_group()
    if leader:
        if earlier:
            other = earlier.state_dict()
            network.load_state_dict(
                {k: (v.cpu() + other[k]) / 2 for k, v in network.state_dict().items()}
            )
        export(network, vocabulary, shipped.calibration, out)
        scores = evaluate(_writer(out), sources.cases("valid", 1000))
        speed = round(position.examples / position.seconds)
        click.echo(
            json.dumps({"model": str(out), "examples_per_second": speed, **scores}, indent=2)
        )


_model = click.option("--model", type=PATH, default=shipped_model(), show_default="the shipped one")
_split = click.option("--split", type=click.Choice([*SPLITS, HELD_OUT]), default="valid")


@command.command("evaluate")
@_model
@_split
@options.declarations
@click.option("--count", type=COUNT, default=1000)
@click.pass_obj
def evaluate_command(
    sources: Sources, model: Path, split: str, declarations: str, count: int
) -> None:
    """Prints a model's BLEU, without and with the project's other comments."""
    cases = sources.cases(split, count, category=declarations)
    click.echo(json.dumps(evaluate(_writer(model), cases), indent=2))


@command.command()
@_model
@_split
@options.declarations
@click.option("--count", type=COUNT, default=120)
@click.option("--seed", default=0)
@click.argument("path", type=PATH)
@click.pass_obj
def sheet(
    sources: Sources, model: Path, split: str, declarations: str, count: int, seed: int, path: Path
) -> None:
    """Writes a blind sheet of whole comments to grade."""
    if path.exists():
        raise UserError(f"{path} exists and may have been graded; name a new file")
    sheets.write_sheet(_writer(model), sources.cases(split, count, seed, declarations), path)


@command.command()
@click.option("--into", type=PATH, required=True, help="The file of grades to add to.")
@options.files
def record(into: Path, files: tuple[Path, ...]) -> None:
    """Keeps the grades of graded sheets, by reference and without any mined text."""
    comments = [comment for sheet in files for comment in sheets.record(sheet)]
    grades.append_grades(into, comments)
    click.echo(f"Recorded {len(comments)} graded comments in {into}")


@command.command()
@options.files
def totals(files: tuple[Path, ...]) -> None:
    """Prints the share of each grade among the inserted comments, and among the drafts."""
    click.echo(json.dumps(grades.totals(grades.read_grades(files)), indent=2))


@command.command()
@click.option("--model", type=PATH, required=True)
@options.files
@click.pass_obj
def calibrate(sources: Sources, model: Path, files: tuple[Path, ...]) -> None:
    """Fits a model's confidence and thresholds to recorded grades, and saves them in its folder."""
    writer = _writer(model)
    fitted = calibration.calibrate(writer, grades.read_grades(files), sources.clones)
    replace(writer.engine.folder, calibration=fitted).save()
    click.echo(json.dumps({name: gate.threshold for name, gate in vars(fitted).items()}))


@command.command("compare")
@click.option("--steps", type=COUNT, default=300)
@click.argument("variants", nargs=-1, type=click.Choice(list(VARIANTS)))
@click.pass_obj
def compare_command(sources: Sources, steps: int, variants: tuple[str, ...]) -> None:
    """Trains other backbones, sizes and contexts briefly, and prints their validation losses."""
    build_data(read_corpus(sources.corpus), sources.clones, sources.work)
    for name in variants or VARIANTS:
        click.echo(json.dumps(compare(name, steps, sources.work, pick_device(sources.device))))


for teaching_command in (teach, tune_judge, lesson_sheet, keep_lessons):
    command.add_command(teaching_command)

if __name__ == "__main__":
    options.run(command, "python -m train")
