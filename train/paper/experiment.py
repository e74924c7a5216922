"""Runs the systems. Each keeps its comments in a file, so a second run skips what is done."""

import json
import math
import multiprocessing
import os
import platform
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch

from train.paper.clones import clones
from train.paper.names import name_rule
from train.paper.networks import BagLstm, Recurrent, Transformer
from train.paper.neural import Neural
from train.paper.phrase_based import phrase_based
from train.paper.presets import Preset
from train.paper.published import EXAMPLES
from train.paper.splits import TESTS, load_pairs
from train.paper.system import Job, Trained
from train.progress import bar
from train.trainer import pick_device


class System(NamedTuple):
    title: str
    train: Callable[[Job], Trained]


SYSTEMS = {
    "gru": System("GRU-NN", Neural(partial(Recurrent, gate="none"))),
    "ordering": System("GRU-NN with ordering", Neural(partial(Recurrent, gate="none"), True)),
    "added": System("Code Attention, added", Neural(partial(Recurrent, gate="added"), True)),
    "code-attention": System("Code Attention", Neural(partial(Recurrent, gate="multiplied"), True)),
    "transformer": System("Transformer", Neural(Transformer)),
    "lstm": System("LSTM-NN", Neural(BagLstm)),
    "moses": System("MOSES, from libraries", phrase_based),
    "clocom": System("CloCom, re-implemented", clones),
    "name": System("Name rule", name_rule),
}
COMPARED = ("clocom", "moses", "lstm", "gru", "transformer", "code-attention", "name")
"""The rows of Tables 3, 4 and 8."""


@dataclass(frozen=True)
class Experiment:
    preset: Preset
    folder: Path
    device: str = "auto"
    pause_at: float = math.inf

    @property
    def pairs(self) -> Path:
        return self.folder / "pairs"

    def outcome(self, name: str) -> dict[str, Any]:
        """Returns a system's `facts` and, once it has finished, its `comments` for each set."""
        path = self.folder / name / "outcome.json"
        return dict(json.loads(path.read_bytes())) if path.exists() else {}

    def run(self, names: Sequence[str]) -> None:
        """On a CPU, systems run side by side and share the cores."""
        waiting = [name for name in names if "comments" not in self.outcome(name)]
        cores = os.cpu_count() or 1
        jobs = min(cores, len(waiting)) if pick_device(self.device).type == "cpu" else 1
        if jobs <= 1:
            for name in waiting:
                self._run_one(name, cores, quiet=False)
            return
        spawn = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(jobs, spawn) as pool, bar("Systems", len(waiting)) as update:
            runs = pool.map(partial(self._run_one, threads=cores // jobs, quiet=True), waiting)
            for done, (name, _) in enumerate(zip(waiting, runs, strict=True), 1):
                update(done, name)

    def _run_one(self, name: str, threads: int, quiet: bool) -> None:
        torch.set_num_threads(threads)
        started, folder = time.monotonic(), self.folder / name
        folder.mkdir(exist_ok=True)
        train, valid = (load_pairs(self.pairs, split) for split in ("train", "valid"))
        job = Job(self.preset, train, valid, folder, self.device, self.pause_at, quiet)
        trained = SYSTEMS[name].train(job)
        outcome: dict[str, Any] = {"facts": trained.facts}
        if trained.write:
            sets = {test: load_pairs(self.pairs, test) for test in TESTS} | {"examples": EXAMPLES}
            outcome["comments"] = {key: trained.write(pairs) for key, pairs in sets.items()}
            if trained.source:
                outcome["sources"] = [trained.source(pair) for pair in EXAMPLES]
        # A resumed network brings the seconds that it had spent before.
        seconds = time.monotonic() - started + trained.facts.get("seconds", 0)
        trained.facts |= {"seconds": round(seconds), "hardware": self._hardware(name, threads)}
        (folder / "outcome.partial").write_text(json.dumps(outcome))
        (folder / "outcome.partial").replace(folder / "outcome.json")

    def _hardware(self, name: str, threads: int) -> str:
        device = pick_device(self.device)
        if device.type == "cuda" and isinstance(SYSTEMS[name].train, Neural):
            return torch.cuda.get_device_name(device)
        return f"{threads} {platform.machine()} core{'s' * (threads > 1)}"
