"""The second stage of training: a trained model learns the lessons."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from safetensors.numpy import save_file

from codeattn_hook.errors import UserError
from codeattn_hook.model.vocabulary import Vocabulary
from train import extract
from train.corpus import Repository
from train.dataset import Split
from train.examples import Examples
from train.mine import mine_all
from train.progress import bar
from train.teaching.examples import Teacher
from train.teaching.sheets import Lesson

_HELD_OUT_EVERY = 25
"""One repository in this many is kept for the validation loss."""


def build_lesson_data(
    repositories: Sequence[Repository],
    lessons: Sequence[Lesson],
    *,
    clones: Path,
    work: Path,
    model: Path,
    rounds: int,
) -> Path:
    """Writes a training and a validation split, unless they are there, and returns their folder.

    The training split holds every round, so one epoch of it is enough.
    """
    data, mined = work / "lessons", work / "mined" / extract.VERSION
    if (data / "train.safetensors").exists():
        return data
    by_name: dict[str, list[Lesson]] = defaultdict(list)
    for lesson in lessons:
        by_name[lesson.repository].append(lesson)
    taught = [repository for repository in repositories if repository.name in by_name]
    if len(taught) < 2:
        raise UserError("the lessons must cover two repositories of the list; check --corpus")
    mine_all(taught, clones, mined, extract.extract)
    splits = {"valid": Examples(), "train": Examples()}
    make = partial(_examples, clones=clones, mined=mined, model=model, rounds=rounds)
    with ProcessPoolExecutor() as pool, bar("Encoding", len(taught)) as update:
        jobs = pool.map(make, taught, [by_name[repository.name] for repository in taught])
        for number, found in enumerate(jobs):
            split = splits["train" if number % _HELD_OUT_EVERY else "valid"]
            split.sources += found.sources
            split.targets += found.targets
            update(number + 1, taught[number].name)
    data.mkdir(parents=True, exist_ok=True)
    for name, split in splits.items():
        save_file(vars(Split.of(split.sources, split.targets)), data / f"{name}.safetensors")
    return data


def _examples(
    repository: Repository,
    lessons: Sequence[Lesson],
    *,
    clones: Path,
    mined: Path,
    model: Path,
    rounds: int,
) -> Examples:
    return Teacher(repository, Vocabulary.load(model)).examples(lessons, clones, mined, rounds)
