"""Trains on CPU or CUDA, alone or under torchrun, and resumes from its last checkpoint."""

import itertools
import json
import math
import os
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import distributed, nn

from codeattn_hook.errors import UserError
from train.batches import Buckets, collate, plan
from train.dataset import Split
from train.loss import Objective
from train.optimizers import OPTIMIZERS
from train.progress import bar

_CHECKPOINT_SECONDS = 240
_VALID_EXAMPLES = 1536
_JUDGE_WEIGHT = 1.5


@dataclass(frozen=True)
class Recipe:
    """Training ends at `epochs`, `minutes` or `steps`, and the rate decays towards the nearest."""

    epochs: float = 4.0
    minutes: float = math.inf
    batch: int = 128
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


def pick_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise UserError("torch sees no CUDA device; use --device cpu")
    if name == "cpu" or not torch.cuda.is_available():
        return torch.device("cpu")
    return torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))


def _autocast(device: torch.device) -> torch.autocast:
    """Uses bf16 where the hardware has it: emulating it is slower than 32 bits."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu._is_avx512_bf16_supported())
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def _own_batches(split: Split, recipe: Recipe, place: int) -> Iterator[NDArray[np.int64]]:
    """Ranks share out one batch of like lengths, so that none waits for another."""
    rank, ranks = (distributed.get_rank(), distributed.get_world_size()) if _shared() else (0, 1)
    for epoch in itertools.count():
        batches = plan(split, recipe.batch * ranks, recipe.seed + epoch, recipe.buckets)
        for batch in batches[place:]:
            yield batch[rank % len(batch) :: ranks]
        place = max(0, place - len(batches))


def _shared() -> bool:
    return distributed.is_available() and distributed.is_initialized()


@torch.no_grad()
def validate(loss: Objective, split: Split, device: torch.device) -> dict[str, float]:
    """Returns the mean loss for each word, and the judge's for each method, on a fixed sample."""
    words, judged, count, examples = 0.0, 0.0, 0, 0
    for numbers in plan(split, 32, 0)[: _VALID_EXAMPLES // 32]:
        batch = collate(split, numbers, device)
        with _autocast(device):
            word_loss, judge_loss = loss(*batch)
        words, judged = words + word_loss.item(), judged + judge_loss.item()
        count, examples = count + len(batch.learnt), examples + len(numbers)
    return {"word_loss": round(words / count, 4), "judge_loss": round(judged / examples, 4)}


class Trainer:
    def __init__(self, loss: Objective, recipe: Recipe, device: torch.device, run: Path) -> None:
        self.loss, self.recipe, self.device, self.run = loss.to(device), recipe, device, run
        self.optimizer = OPTIMIZERS[recipe.optimizer](loss.network, recipe.rate)
        self.position = Position()
        self.leader = not _shared() or distributed.get_rank() == 0
        if (run / "checkpoint.pt").exists():
            saved = torch.load(run / "checkpoint.pt", map_location=device)
            if saved["shape"] != loss.sizes:
                raise UserError(f"{run} holds a network of another size; delete that folder")
            loss.network.load_state_dict(saved["network"])
            for part, state in zip(self.optimizer.parts, saved["optimizers"], strict=True):
                part.load_state_dict(state)
            self.position = Position(**saved["position"])

    def fit(
        self, train: Split, valid: Split, pause_at: float = math.inf, quiet: bool = False
    ) -> Position:
        """Trains to the recipe's end, or to step `pause_at`, from where it can go on."""
        recipe, position = self.recipe, self.position
        loss: nn.Module = self.loss
        if _shared():
            loss = nn.parallel.DistributedDataParallel(loss)
        torch.set_flush_denormal(True)  # Tiny gradients make a CPU crawl.
        batches = _own_batches(train, recipe, position.steps)
        saved = last = time.monotonic()
        self._advance(0, 0.0, len(train))
        with bar("Training", 1.0, shown=self.leader and not quiet) as update:
            while position.done < 1 and position.steps < pause_at:
                numbers = next(batches)
                word_loss = self._step(loss, train, numbers)
                now = time.monotonic()
                position.steps += 1
                self._advance(len(numbers), now - last, len(train))
                last = now
                update(position.done, f"step {position.steps}, loss {word_loss:.3f}")
                ended = position.done >= 1 or position.steps >= pause_at
                if self.leader and (now - saved > _CHECKPOINT_SECONDS or ended):
                    self._save(validate(self.loss, valid, self.device))
                    saved = now
        return position

    def _step(self, loss: nn.Module, split: Split, numbers: NDArray[np.int64]) -> float:
        recipe, position = self.recipe, self.position
        batch = collate(split, numbers, self.device)
        with _autocast(self.device):
            words, verdicts = loss(*batch)
        # A fixed divisor: a word counts the same in a batch of short comments as in any other.
        ((words + _JUDGE_WEIGHT * verdicts) / (32 * recipe.batch)).backward()
        word_loss = float(words.item() / len(batch.learnt))
        self.optimizer.step((position.steps + 1) / recipe.warmup_steps, position.done, word_loss)
        return word_loss

    def _advance(self, examples: int, seconds: float, epoch: int) -> None:
        if _shared():
            # Every rank has to see the same clock, or they would stop at different steps.
            totals = torch.tensor([examples, seconds * self.leader], device=self.device)
            distributed.all_reduce(totals)
            examples, seconds = int(totals[0]), float(totals[1])
        position, recipe = self.position, self.recipe
        position.examples += examples
        position.seconds += seconds
        by_clock = position.seconds / 60 / recipe.minutes
        by_steps = position.steps / recipe.steps
        position.done = max(position.examples / epoch / recipe.epochs, by_clock, by_steps)

    def _save(self, scores: dict[str, float]) -> None:
        self.run.mkdir(parents=True, exist_ok=True)
        state = {
            "shape": self.loss.sizes,
            "network": self.loss.network.state_dict(),
            "optimizers": [part.state_dict() for part in self.optimizer.parts],
            "position": asdict(self.position),
        }
        torch.save(state, self.run / "checkpoint.partial")
        (self.run / "checkpoint.partial").replace(self.run / "checkpoint.pt")
        with (self.run / "log.jsonl").open("a") as log:
            print(json.dumps(asdict(self.position) | scores), file=log)
