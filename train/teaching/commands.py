"""The commands that draw lessons, keep them, and train on them."""

import random
from pathlib import Path

import click
import torch

from codeattn_hook.errors import UserError
from codeattn_hook.model.folder import open_model
from codeattn_hook.model.torch_runtime import load_network
from codeattn_hook.model.vocabulary import Vocabulary
from codeattn_hook.writing.writer import open_writer
from train import options
from train.corpus import read_corpus
from train.dataset import Split, load_split
from train.export import export
from train.grading.grades import read_grades
from train.loss import Loss
from train.options import AMOUNT, COUNT, PATH
from train.sources import Sources
from train.teaching import sheets
from train.teaching.graded import graded_examples
from train.teaching.stage import build_lesson_data
from train.trainer import Recipe, Trainer, pick_device


class _JudgeLoss(Loss):
    ends_with_best = False  # The validation split has no grades, so it cannot tell the best.


_lessons = click.option(
    "--lessons", type=PATH, default=sheets.LESSONS, show_default="train/teaching/lessons.jsonl.gz"
)


@click.command()
@click.option("--model", type=PATH, required=True, help="The trained model to start from.")
@click.option("--out", type=PATH, required=True, help="The model folder to write.")
@_lessons
@click.option("--rounds", type=COUNT, default=3, help="How often each lesson is learnt.")
@click.option("--rate", type=AMOUNT, default=0.001)
@click.option("--batch", type=COUNT, default=128)
@click.pass_obj
def teach(
    sources: Sources, model: Path, out: Path, lessons: Path, rounds: int, rate: float, batch: int
) -> None:
    """Trains a model on the lessons. Run it again to resume."""
    folder, recipe = open_model(model), Recipe(epochs=1, batch=batch, rate=rate, warmup_steps=20)
    data = build_lesson_data(
        read_corpus(sources.corpus),
        sheets.read_lessons(lessons),
        clones=sources.clones,
        work=sources.work,
        model=model,
        rounds=rounds,
    )
    torch.manual_seed(recipe.seed)
    network = load_network(folder)
    trainer = Trainer(Loss(network), recipe, pick_device(sources.device), data / "run")
    trainer.fit(load_split(data, "train"), load_split(data, "valid"))
    export(network, Vocabulary.load(model), folder.calibration, out)
    click.echo(f"Wrote {out}; calibrate it next")


@click.command("tune-judge")
@click.option("--model", type=PATH, required=True, help="The model that `teach` wrote.")
@click.option("--out", type=PATH, required=True, help="The model folder to write.")
@click.option("--rounds", type=COUNT, default=3, help="How often each grade is learnt.")
@click.option("--rate", type=AMOUNT, default=0.0004)
@options.files
@click.pass_obj
def tune_judge(
    sources: Sources, model: Path, out: Path, rounds: int, rate: float, files: tuple[Path, ...]
) -> None:
    """Trains a taught model's judge on recorded grades. Calibrate it on other grades afterwards."""
    data, writer = sources.work / "lessons", open_writer(model)
    lessons = load_split(data, "train")
    examples = graded_examples(writer, read_grades(files), sources.clones, rounds)
    # As many lessons go with them, or the layers that the judge shares would forget how to write.
    for number in random.Random(0).choices(range(len(lessons)), k=len(examples.sources)):
        examples.sources.append(lessons.source(number))
        examples.targets.append(lessons.target(number))
    recipe = Recipe(epochs=1, batch=64, rate=rate, warmup_steps=10)
    torch.manual_seed(recipe.seed)
    network = load_network(writer.engine.folder)
    trainer = Trainer(_JudgeLoss(network), recipe, pick_device(sources.device), data / "judge-run")
    trainer.fit(Split.of(examples.sources, examples.targets), load_split(data, "valid"))
    export(network, writer.engine.vocabulary, writer.calibration, out)
    click.echo(f"Wrote {out}; calibrate it next")


@click.command("lesson-sheet")
@options.declarations
@click.option("--count", type=COUNT, default=250)
@click.option("--seed", default=0)
@click.argument("path", type=PATH)
@click.pass_obj
def lesson_sheet(sources: Sources, declarations: str, count: int, seed: int, path: Path) -> None:
    """Writes a sheet of declarations from the training split, for a large model to document."""
    if path.exists():
        raise UserError(f"{path} exists and may have been answered; name a new file")
    sheets.write_sheet(sources.cases("train", count, seed, declarations), path)


@click.command("keep-lessons")
@_lessons
@options.files
def keep_lessons(lessons: Path, files: tuple[Path, ...]) -> None:
    """Adds the answers to these sheets to the lessons, by reference and without any mined text."""
    added = [lesson for sheet in files for lesson in sheets.read_answers(sheet)]
    earlier = sheets.read_lessons(lessons) if lessons.exists() else []
    sheets.save_lessons([*earlier, *added], lessons)
    click.echo(f"Kept {len(added)} lessons in {lessons}")
