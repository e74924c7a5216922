"""The data stage: from a list of repositories to a vocabulary and three splits."""

import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import islice
from pathlib import Path

from codeattn_hook.errors import UserError
from codeattn_hook.model.sketch import Sketch
from codeattn_hook.model.vocabulary import Vocabulary
from train import extract
from train.corpus import Repository, claim
from train.dataset import assemble, held_out_first
from train.examples import Examples, repository_examples
from train.lexicon import build_vocabulary
from train.mine import code_version, mine_all
from train.progress import bar

VOCABULARY_SIZE = 6144
_VOCABULARY_FILES = 120
_VERSION = extract.VERSION + code_version(
    "codeattn_hook/model/features.py",
    "codeattn_hook/model/vocabulary.py",
    "train/dataset.py",
    "train/examples.py",
    "train/negatives.py",
)


def build_data(
    repositories: Sequence[Repository], clones: Path, work: Path, base: Vocabulary | None = None
) -> None:
    """Fills `work/data`, unless this code has built it from this list already.

    `base` is a vocabulary to keep.
    """
    mined, data = work / "mined" / extract.VERSION, work / "data"
    stamp = data / "version"
    if (data / "counts.json").exists():
        claim(data, repositories)
        if stamp.exists() and stamp.read_text() == _VERSION:
            return
        if (work / "run").exists():
            raise UserError(
                f"{work} holds a run on data from another version of the code; "
                "delete its `run` folder, or pass a new --work folder"
            )
    for split in ("train", "valid"):
        if all(repository.split != split for repository in repositories):
            raise UserError(f"the list has no repository whose split is {split}; add one")
    data.mkdir(parents=True, exist_ok=True)
    mine_all(repositories, clones, mined, extract.extract)
    training = (_sample(r, mined) for r in repositories if r.split == "train")
    (base or build_vocabulary(training, VOCABULARY_SIZE)).save(data)
    assemble(_all_examples(held_out_first(repositories), mined, data), data)
    claim(data, repositories)
    stamp.write_text(_VERSION)


def _sample(repository: Repository, mined: Path) -> list[Sketch]:
    files = list(islice(extract.mined_files(repository, mined), 5 * _VOCABULARY_FILES))
    chosen = random.Random(0).sample(files, min(len(files), _VOCABULARY_FILES))
    return [one.sketch for examples, _ in chosen for one in examples]


def _all_examples(
    repositories: Sequence[Repository], mined: Path, data: Path
) -> Iterator[tuple[Repository, Examples]]:
    with ProcessPoolExecutor() as pool, bar("Encoding", len(repositories)) as update:
        jobs = pool.map(partial(_examples, mined=mined, data=data), repositories)
        for done, pair in enumerate(zip(repositories, jobs, strict=True), 1):
            update(done, pair[0].name)
            yield pair


_vocabulary = cache(Vocabulary.load)


def _examples(repository: Repository, mined: Path, data: Path) -> Examples:
    return repository_examples(repository, mined, _vocabulary(data))
