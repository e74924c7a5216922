"""What training minimises."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from codeattn_hook.model.network import CodeAttention
from train.examples import NEXT, POSITION, TRUE, VERDICT, WARM


class Loss(nn.Module):
    def __init__(self, network: CodeAttention) -> None:
        super().__init__()
        self.network = network

    def forward(self, source: Tensor, target: Tensor, learnt: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the summed losses of the words written, and of the judge's verdicts."""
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
