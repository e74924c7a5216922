"""Groups examples of like length into batches, and brings them to the device."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from codeattn_hook.model.features import pad
from train.dataset import Split
from train.examples import NEXT

_POOL = 400
Buckets = tuple[tuple[int, int], ...]
"""The longest source and target of each bucket, in rising order."""


class Batch(NamedTuple):
    source: Tensor
    target: Tensor
    learnt: Tensor
    """Indexes of the words to learn, in the flattened target."""


def plan(split: Split, size: int, seed: int, buckets: Buckets = ()) -> list[NDArray[np.int64]]:
    """Returns one epoch of batches, each `size` example numbers or fewer, in a seeded order.

    No batch mixes buckets. An example is in the first that holds it with its end mark.
    """
    rng = np.random.default_rng(seed)
    sources, targets = np.diff(split.source_starts), np.diff(split.target_starts)
    bucket = np.zeros(len(split), dtype=np.int64)
    for source, target in buckets[:-1]:
        bucket += (sources > source) | (targets > target + 1)
    shuffled, batches = rng.permutation(len(split)), []
    for order in (shuffled[bucket[shuffled] == number] for number in np.unique(bucket)):
        for start in range(0, len(order), size * _POOL):
            pool = order[start : start + size * _POOL]
            pool = pool[np.argsort(sources[pool], kind="stable")]
            for band in range(0, len(pool), size * 20):
                alike = pool[band : band + size * 20]
                alike = alike[np.argsort(targets[alike], kind="stable")]
                batches += [alike[i : i + size] for i in range(0, len(alike), size)]
    return [batches[i] for i in rng.permutation(len(batches))]


class _Collated(Dataset[Batch]):
    """A split that is indexed by the example numbers of a whole batch."""

    def __init__(self, split: Split) -> None:
        self._split = split

    def __getitem__(self, examples: NDArray[np.int64]) -> Batch:
        source = pad([self._split.source(i) for i in examples], 4)
        target = pad([self._split.target(i) for i in examples], 4)
        learnt = np.flatnonzero(target[..., NEXT])
        return Batch(*map(torch.from_numpy, (source, target, learnt)))


def load(
    split: Split, planned: Iterable[NDArray[np.int64]], device: torch.device, *, workers: int = 0
) -> Iterator[Batch]:
    """Yields the planned batches in order, on the device.

    With `workers`, that many processes prepare batches ahead of their use. A GPU gets them from
    pinned memory, so that the copy does not wait for the steps that are still running.
    """
    loader = DataLoader(
        _Collated(split),
        batch_size=None,
        sampler=planned,
        num_workers=workers,
        pin_memory=device.type == "cuda",
    )
    for batch in loader:
        yield Batch(*(tensor.to(device, non_blocking=True) for tensor in batch))
