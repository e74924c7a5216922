"""Groups examples of like length into batches."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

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


def collate(split: Split, examples: NDArray[np.int64], device: torch.device) -> Batch:
    source = pad([split.source(i) for i in examples], 4)
    target = pad([split.target(i) for i in examples], 4)
    learnt = np.flatnonzero(target[..., NEXT])
    return Batch(*(torch.from_numpy(array).to(device) for array in (source, target, learnt)))
