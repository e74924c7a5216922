"""The two ways to take a step: the shipped model's, and the paper's."""

import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import ReduceLROnPlateau

from train.muon import BatchedMuon


class Muon:
    """Muon for the layers' matrices and AdamW for the rest, at a rate that decays to nothing."""

    def __init__(self, network: nn.Module, rate: float) -> None:
        self._network = network
        matrices, tables, rest = (list[nn.Parameter]() for _ in range(3))
        for path, module in network.named_modules():
            for weight in module.parameters(recurse=False):
                if isinstance(module, nn.Embedding):
                    # Embeddings are larger in scale, except Token Encoding's, which is a gate.
                    (rest if path == "token_weights" else tables).append(weight)
                else:
                    (matrices if weight.ndim == 2 and len(weight) > 1 else rest).append(weight)
        groups = [{"params": tables, "lr": 10 * rate}, {"params": rest, "lr": rate}]
        self.parts: list[torch.optim.Optimizer] = [
            BatchedMuon(matrices, lr=rate, weight_decay=0.05),
            torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True),
        ]
        for group in (group for part in self.parts for group in part.param_groups):
            group["peak_lr"] = group["lr"]

    def step(self, warmed: float, done: float, loss: Tensor) -> None:
        """`warmed` and `done` are the shares of the warm-up and of the recipe that have passed."""
        nn.utils.clip_grad_norm_(self._network.parameters(), 1.0, foreach=True)
        for part in self.parts:
            for group in part.param_groups:
                group["lr"] = group["peak_lr"] * min(warmed, (1 - done) / 0.8 + 0.01, 1)
            part.step()
            part.zero_grad()


class PlateauSgd:
    """Plain SGD. After 3,000 steps with no new lowest loss, the rate is multiplied by 0.99."""

    def __init__(self, network: nn.Module, rate: float) -> None:
        self._network = network
        self._sgd = torch.optim.SGD(network.parameters(), lr=rate)
        self._decay = ReduceLROnPlateau(self._sgd, factor=0.99, patience=2999, threshold=0)
        self.parts: list[torch.optim.Optimizer | ReduceLROnPlateau] = [self._sgd, self._decay]

    def step(self, warmed: float, done: float, loss: Tensor) -> None:
        nn.utils.clip_grad_norm_(self._network.parameters(), 5.0, foreach=True)
        self._sgd.step()
        self._sgd.zero_grad()
        # The paper's rule needs every step's loss, so this alone waits for a GPU each time.
        self._decay.step(float(loss))


OPTIMIZERS: dict[str, type[Muon | PlateauSgd]] = {"muon": Muon, "sgd": PlateauSgd}
