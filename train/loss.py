"""What training minimises."""

from dataclasses import asdict
from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from codeattn_hook.model.network import CodeAttention
from train.examples import NEXT, POSITION, TRUE, VERDICT, WARM


class Objective(nn.Module):
    """Called with a batch, returns the summed losses of the words and of any verdicts."""

    ends_with_best: ClassVar[bool] = False
    """Whether training ends with the weights that did best in validation, or with the last."""

    def __init__(self, network: nn.Module, sizes: dict[str, object]) -> None:
        super().__init__()
        self.network, self.sizes = network, sizes


class Loss(Objective):
    """The objective of the model that the hook uses."""

    network: CodeAttention
    ends_with_best = True

    def __init__(self, network: CodeAttention) -> None:
        super().__init__(network, asdict(network.shape))

    def forward(self, source: Tensor, target: Tensor, learnt: Tensor) -> tuple[Tensor, Tensor]:
        network, wanted = self.network, target[..., NEXT]
        memory = network.encode(source)
        states, bias = network.decode(target[..., : WARM + 1], source, memory)

        copying = network.copying(states, memory.pointers, bias)
        words = -network.log_chances(states, copying, source, wanted, learnt).sum()

        verdicts = target[..., VERDICT]
        mistakes = functional.binary_cross_entropy_with_logits(
            network.judge(states), (verdicts == TRUE).float(), reduction="none"
        )
        last = torch.cat(
            [target[:, 1:, POSITION] == 0, torch.ones_like(verdicts[:, :1], dtype=torch.bool)], 1
        )
        return words, (mistakes * (verdicts > 0) * torch.where(last, 2.0, 0.25)).sum()
