"""Trains on CPU or CUDA, alone or under torchrun, and resumes from its last checkpoint."""

import itertools
import json
import math
import os
import time
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, distributed, nn

from codeattn_hook.errors import UserError
from train.batches import Batch, Buckets, load, plan
from train.dataset import Split
from train.loss import Objective
from train.optimizers import OPTIMIZERS
from train.precision import autocast
from train.progress import bar

_CHECKPOINT_SECONDS = 240
_STEPS_BETWEEN_NOTES = 20
_GPU_WORKERS = 3
_USUAL_EPOCHS = 4.0
_USUAL_BATCH = 128
_VALID_EXAMPLES = 1536
_VALID_BATCH = 32
_JUDGE_WEIGHT = 1.5


@dataclass(frozen=True)
class Recipe:
    """Training ends at `epochs`, `minutes` or `steps`, and the rate decays towards the nearest."""

    epochs: float | None = None
    """None leaves the number to `default_epochs`."""
    minutes: float = math.inf
    batch: int = _USUAL_BATCH
    """Examples in one step, on each device."""
    rate: float = 0.003
    warmup_steps: int = 100
    seed: int = 0
    steps: float = math.inf
    optimizer: str = "muon"
    buckets: Buckets = ()


@dataclass
class Position:
    steps: int = 0
    examples: int = 0
    seconds: float = 0.0
    done: float = 0.0
    """The share of the recipe that is behind it."""


@dataclass(frozen=True)
class Best:
    """The checkpoint with the lowest validation loss so far."""

    loss: float = math.inf
    steps: int = 0
    network: dict[str, Tensor] = field(default_factory=dict)


def default_epochs(batch: int) -> float:
    """Returns how many epochs to train for, at `batch` examples a step over all devices.

    A large batch would get through the usual epochs in too few steps, while keeping the number of
    steps would show each example dozens of times. So the two share the difference: four times the
    batch has twice the epochs, in half the steps.
    """
    return _USUAL_EPOCHS * math.sqrt(max(1.0, batch / _USUAL_BATCH))


def pick_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise UserError("torch sees no CUDA device; use --device cpu")
    if name == "cpu" or not torch.cuda.is_available():
        return torch.device("cpu")
    return torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))


def _shared() -> bool:
    return distributed.is_available() and distributed.is_initialized()


def _rank_and_ranks() -> tuple[int, int]:
    return (distributed.get_rank(), distributed.get_world_size()) if _shared() else (0, 1)


def _own_batches(split: Split, recipe: Recipe, place: int) -> Iterator[NDArray[np.int64]]:
    """Ranks share out one batch of like lengths, so that none waits for another."""
    rank, ranks = _rank_and_ranks()
    for epoch in itertools.count():
        batches = plan(split, recipe.batch * ranks, recipe.seed + epoch, recipe.buckets)
        for batch in batches[place:]:
            yield batch[rank % len(batch) :: ranks]
        place = max(0, place - len(batches))


@torch.no_grad()
def validate(loss: Objective, split: Split, device: torch.device) -> dict[str, float]:
    """Returns mean losses on a fixed sample.

    `word_loss` is for each word and `judge_loss` for each method. `loss` is the two together for
    each method, weighted as in training.
    """
    sample = plan(split, _VALID_BATCH, 0)[: _VALID_EXAMPLES // _VALID_BATCH]
    totals, words, methods = torch.zeros(2, device=device), 0, sum(map(len, sample))
    for batch in load(split, sample, device):
        with autocast(device):
            totals += torch.stack(loss(*batch))
        words += len(batch.learnt)
    word_loss, judge_loss = totals.tolist()
    return {
        "word_loss": round(word_loss / words, 4),
        "judge_loss": round(judge_loss / methods, 4),
        "loss": round((word_loss + _JUDGE_WEIGHT * judge_loss) / methods, 4),
    }


class Trainer:
    """Trains a network, keeping its checkpoint and log in the folder `run`.

    Reading a number from a GPU waits for all the work queued on it, so a step reads none.
    """

    def __init__(self, loss: Objective, recipe: Recipe, device: torch.device, run: Path) -> None:
        self.loss, self.recipe, self.device, self.run = loss.to(device), recipe, device, run
        self.optimizer = OPTIMIZERS[recipe.optimizer](loss.network, recipe.rate)
        self.position = Position()
        self.best = Best()
        rank, ranks = _rank_and_ranks()
        self.leader = rank == 0
        self.epochs = recipe.epochs or default_epochs(recipe.batch * ranks)
        # On a CPU, workers would only take cores from the network.
        self.workers = _GPU_WORKERS if device.type == "cuda" else 0
        # The ranks agree on their progress through the CPU, whichever device they train on.
        self._progress_group = distributed.new_group(backend="gloo") if _shared() else None
        if (run / "checkpoint.pt").exists():
            self._resume()

    def fit(
        self, train: Split, valid: Split, pause_at: float = math.inf, quiet: bool = False
    ) -> Position:
        """Trains to the recipe's end, or to step `pause_at`, from where it can go on.

        At the recipe's end, the leader's network takes the best weights if the objective says so.
        """
        position = self.position
        loss: nn.Module = self.loss
        if _shared():
            loss = nn.parallel.DistributedDataParallel(loss)
        torch.set_flush_denormal(True)  # Tiny gradients make a CPU crawl.
        planned = _own_batches(train, self.recipe, position.steps)
        batches = load(train, planned, self.device, workers=self.workers)
        saved = last = time.monotonic()
        note = ""
        self._advance(0, 0.0, len(train))
        with bar("Training", 1.0, shown=self.leader and not quiet) as update:
            while position.done < 1 and position.steps < pause_at:
                batch, epoch = next(batches), position.examples // len(train)
                word_loss = self._step(loss, batch)
                now = time.monotonic()
                position.steps += 1
                self._advance(len(batch.source), now - last, len(train))
                last = now
                if position.steps % _STEPS_BETWEEN_NOTES == 1:
                    note = f"step {position.steps}, loss {word_loss.item():.3f}"
                update(position.done, note)

                run_ended = position.done >= 1 or position.steps >= pause_at
                epoch_ended = position.examples // len(train) > epoch
                overdue = now - saved > _CHECKPOINT_SECONDS
                if self.leader and (run_ended or epoch_ended or overdue):
                    self._checkpoint(validate(self.loss, valid, self.device))
                    saved = now
        if self.leader and position.done >= 1 and self.best.network:
            self.loss.network.load_state_dict(self.best.network)
        return position

    def _step(self, loss: nn.Module, batch: Batch) -> Tensor:
        """Learns from one batch, and returns its mean loss for each word, still on the device."""
        recipe, position = self.recipe, self.position
        with autocast(self.device):
            words, verdicts = loss(*batch)
        # A fixed divisor: a word counts the same in a batch of short comments as in any other.
        ((words + _JUDGE_WEIGHT * verdicts) / (32 * recipe.batch)).backward()
        word_loss: Tensor = words.detach() / len(batch.learnt)
        self.optimizer.step((position.steps + 1) / recipe.warmup_steps, position.done, word_loss)
        return word_loss

    def _advance(self, examples: int, seconds: float, examples_in_epoch: int) -> None:
        if _shared():
            # Every rank has to see the same clock, or they would stop at different steps.
            totals = torch.tensor([examples, seconds if self.leader else 0.0])
            distributed.all_reduce(totals, group=self._progress_group)
            examples, seconds = int(totals[0]), float(totals[1])
        position, recipe = self.position, self.recipe
        position.examples += examples
        position.seconds += seconds
        by_epochs = position.examples / examples_in_epoch / self.epochs
        by_clock = position.seconds / 60 / recipe.minutes
        by_steps = position.steps / recipe.steps
        position.done = max(by_epochs, by_clock, by_steps)

    def _checkpoint(self, scores: dict[str, float]) -> None:
        """Saves all that is needed to go on, and adds the validation scores to the log."""
        weights = self.loss.network.state_dict()
        if self.loss.ends_with_best and scores["loss"] < self.best.loss:
            self.best = Best(scores["loss"], self.position.steps, deepcopy(weights))
        self.run.mkdir(parents=True, exist_ok=True)
        state = {
            "shape": self.loss.sizes,
            "network": weights,
            "optimizers": [part.state_dict() for part in self.optimizer.parts],
            "position": asdict(self.position),
            "best": vars(self.best),
        }
        torch.save(state, self.run / "checkpoint.partial")
        (self.run / "checkpoint.partial").replace(self.run / "checkpoint.pt")
        with (self.run / "log.jsonl").open("a") as log:
            print(json.dumps(asdict(self.position) | scores), file=log)

    def _resume(self) -> None:
        saved = torch.load(self.run / "checkpoint.pt", map_location=self.device)
        if saved["shape"] != self.loss.sizes:
            raise UserError(f"{self.run} holds a network of another size; delete that folder")
        self.loss.network.load_state_dict(saved["network"])
        for part, state in zip(self.optimizer.parts, saved["optimizers"], strict=True):
            part.load_state_dict(state)
        self.position = Position(**saved["position"])
        self.best = Best(**saved.get("best", {}))
