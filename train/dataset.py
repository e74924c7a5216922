"""Assembles the splits: no duplicate within or across them."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from codeattn_hook.errors import UserError
from train.corpus import Repository
from train.examples import Examples


@dataclass
class Split:
    """Examples laid end to end; example i is rows `starts[i]` to `starts[i + 1]`."""

    sources: NDArray[np.int16]
    source_starts: NDArray[np.int64]
    targets: NDArray[np.int16]
    target_starts: NDArray[np.int64]

    @classmethod
    def of(cls, sources: list[NDArray[np.int16]], targets: list[NDArray[np.int16]]) -> Self:
        starts = [np.cumsum([0, *map(len, arrays)]) for arrays in (sources, targets)]
        return cls(np.concatenate(sources), starts[0], np.concatenate(targets), starts[1])

    def __len__(self) -> int:
        return len(self.source_starts) - 1

    def source(self, i: int) -> NDArray[np.int16]:
        return self.sources[self.source_starts[i] : self.source_starts[i + 1]]

    def target(self, i: int) -> NDArray[np.int16]:
        return self.targets[self.target_starts[i] : self.target_starts[i + 1]]


def load_split(folder: Path, name: str) -> Split:
    path = folder / f"{name}.safetensors"
    if not path.exists():
        raise UserError(f"the {name} repositories yield no usable Javadoc of their own; add others")
    arrays: dict[str, NDArray[Any]] = load_file(path)
    return Split(**arrays)


def held_out_first(repositories: Sequence[Repository]) -> list[Repository]:
    """Orders them so that of two duplicates, the one that training would see is dropped."""
    return sorted(repositories, key=lambda r: ("test", "valid", "train").index(r.split))


def assemble(parts: Iterable[tuple[Repository, Examples]], folder: Path) -> None:
    """Writes a file for each split, and `counts.json` last."""
    splits: dict[str, Examples] = {}
    projects: Counter[str] = Counter()
    seen: set[int] = set()
    for repository, found in parts:
        split = splits.setdefault(repository.split, Examples())
        fresh = []
        for i, keys in enumerate(found.keys):
            if not len(found.targets[i]):
                found.dropped["too short or long"] += 1
            elif seen.isdisjoint(keys):
                fresh.append(i)
            else:
                found.dropped["near-duplicate"] += 1
            seen.update(keys)
        split.sources += (found.sources[i] for i in fresh)
        split.targets += (found.targets[i] for i in fresh)
        split.dropped += found.dropped
        split.mined += found.mined
        projects[repository.split] += 1

    counts = {}
    for name, split in splits.items():
        if split.sources:
            save_file(vars(Split.of(split.sources, split.targets)), folder / f"{name}.safetensors")
        counts[name] = {
            "repositories": projects[name],
            "mined": split.mined,
            "kept": len(split.sources),
            "dropped": dict(split.dropped.most_common()),
        }
    (folder / "counts.json").write_text(json.dumps(counts, indent=2))
