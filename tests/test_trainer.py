"""The training loop and its optimiser, on made-up arrays."""

import json
import multiprocessing
from copy import deepcopy

import numpy as np
import pytest
import torch
from torch import nn
from torch.overrides import TorchFunctionMode

from codeattn_hook.model.features import Role
from codeattn_hook.model.network import CodeAttention
from codeattn_hook.model.shape import Shape
from train import muon
from train.batches import load, plan
from train.dataset import Split
from train.examples import TRUE, phrase_rows
from train.loss import Loss
from train.trainer import Recipe, Trainer, default_epochs, validate

CPU = torch.device("cpu")
SHAPE = Shape(words=40, categories=4, width=16, hidden=32, encoder_layers=1, decoder_layers=1)


@pytest.fixture(autouse=True)
def denormals_restored():
    yield
    torch.set_flush_denormal(False)


def examples(count, says):
    """Returns a split of random methods, whose comments are all the words `says`."""
    rng = np.random.default_rng(0)
    methods = [rng.integers(20, 40, rng.integers(2, 9)) for _ in range(count)]
    sources = [np.array([(word, 0, Role.BODY, 0) for word in one], np.int16) for one in methods]
    target = np.array(phrase_rows(says, 0, False, True, TRUE, 0), np.int16)
    return Split.of(sources, [target] * count)


TRAIN = examples(32, says=[10, 11, 12])
CONTRARY = examples(8, says=[13, 14, 15])
"""The better TRAIN is learnt, the worse the loss on this."""


def new_trainer(run, **recipe):
    torch.manual_seed(0)
    recipe = Recipe(**{"batch": 8, "rate": 0.02, "warmup_steps": 1} | recipe)
    return Trainer(Loss(CodeAttention(SHAPE)), recipe, CPU, run)


def assert_same_weights(one, other):
    torch.testing.assert_close(one.loss.state_dict(), other.loss.state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize("bf16", [False, True])
def test_muon_takes_the_same_steps_as_torchs(monkeypatch, bf16):
    monkeypatch.setattr(muon, "has_bf16", lambda device: bf16)
    torch.manual_seed(0)
    shapes = [(16, 48), (48, 16), (16, 48), (16, 16), (16, 16), (2, 16)]
    start = [nn.Parameter(torch.randn(shape)) for shape in shapes]
    ours, theirs = deepcopy(start), deepcopy(start)
    optimizers = [
        muon.BatchedMuon(ours, lr=0.1, weight_decay=0.2),
        torch.optim.Muon(theirs, lr=0.1, weight_decay=0.2, adjust_lr_fn="match_rms_adamw"),
    ]
    for _ in range(5):
        # Each matrix has gradients of its own scale, which must not affect the rest of its batch.
        for number, (one, other) in enumerate(zip(ours, theirs, strict=True)):
            one.grad = torch.randn_like(one) * 10.0**-number
            other.grad = one.grad.clone()
        for optimizer in optimizers:
            optimizer.step()
    for before, one, other in zip(start, ours, theirs, strict=True):
        assert (one - other).norm() < 0.03 * (other - before).norm()


def test_muon_works_in_32_bits_without_bf16(monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    torch.manual_seed(0)
    result = muon.orthogonalise(torch.randn(3, 16, 48))
    assert result.dtype == torch.float32
    assert torch.linalg.svdvals(result).sub(1).abs().max() < 0.35


def test_muon_only_decays_a_matrix_with_zero_gradient_and_skips_one_with_none():
    zero, unused = nn.Parameter(torch.ones(4, 4)), nn.Parameter(torch.ones(4, 4))
    zero.grad = torch.zeros(4, 4)
    muon.BatchedMuon([zero, unused], lr=0.5, weight_decay=0.5).step()
    assert (zero == 0.75).all()
    assert (unused == 1).all()


def test_workers_prepare_the_same_batches_in_the_same_order():
    planned, others = plan(TRAIN, 5, seed=0), set(multiprocessing.active_children())
    ahead = load(TRAIN, planned, CPU, workers=2)
    first = next(ahead)
    assert len(set(multiprocessing.active_children()) - others) == 2
    torch.testing.assert_close([first, *ahead], list(load(TRAIN, planned, CPU)))


def test_a_paused_run_with_workers_ends_as_an_unbroken_one_without(tmp_path):
    others = set(multiprocessing.active_children())
    unbroken = new_trainer(tmp_path / "unbroken", epochs=3)
    unbroken.fit(TRAIN, TRAIN)
    for pause_at in (5, 100):
        resumed = new_trainer(tmp_path / "paused", epochs=3)
        resumed.workers = 2
        resumed.fit(TRAIN, TRAIN, pause_at)
    assert resumed.best.steps == 12
    assert_same_weights(resumed, unbroken)
    assert set(multiprocessing.active_children()) <= others


class Reads(TorchFunctionMode):
    """Counts the calls that would make the CPU wait for a GPU."""

    count = 0
    WAITING = frozenset("item tolist numpy cpu nonzero __bool__ __float__ __int__".split())

    def __torch_function__(self, function, types, args=(), kwargs=None):
        self.count += function.__name__ in self.WAITING
        return function(*args, **(kwargs or {}))


def test_more_steps_read_no_more_numbers_from_the_device(tmp_path):
    counts = []
    for steps in (2, 12):
        trainer = new_trainer(tmp_path / str(steps), steps=steps, batch=2)
        with Reads() as reads:
            trainer.fit(TRAIN, CONTRARY)
        counts.append(reads.count)
    assert counts[0] == counts[1] > 0


def test_training_ends_with_the_best_weights_even_after_a_resume(tmp_path):
    new_trainer(tmp_path, epochs=4).fit(TRAIN, CONTRARY, pause_at=10)
    resumed = new_trainer(tmp_path, epochs=4)
    resumed.fit(TRAIN, CONTRARY)
    log = [json.loads(line) for line in (tmp_path / "log.jsonl").read_text().splitlines()]
    assert [row["steps"] for row in log] == [4, 8, 10, 12, 16]
    best = min(log, key=lambda row: row["loss"])
    assert best["steps"] <= 10
    assert validate(resumed.loss, CONTRARY, CPU)["loss"] == best["loss"] < log[-1]["loss"]

    finished = new_trainer(tmp_path, epochs=4)
    assert finished.fit(TRAIN, CONTRARY).steps == 16
    assert_same_weights(finished, resumed)


def test_an_objective_can_end_with_the_last_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(Loss, "ends_with_best", False)
    trainer = new_trainer(tmp_path, epochs=3)
    trainer.fit(TRAIN, CONTRARY)
    last = torch.load(tmp_path / "checkpoint.pt")["network"]
    torch.testing.assert_close(trainer.loss.network.state_dict(), last)


def test_a_large_batch_gets_more_epochs_unless_they_are_given(tmp_path):
    assert [default_epochs(batch) for batch in (32, 128, 512, 2048)] == [4, 4, 8, 16]
    assert new_trainer(tmp_path / "a", batch=512).fit(TRAIN, TRAIN).examples == 8 * len(TRAIN)
    given = new_trainer(tmp_path / "b", batch=512, epochs=2)
    assert given.fit(TRAIN, TRAIN).examples == 2 * len(TRAIN)
