"""The Muon optimiser: momentum, with each matrix's update made nearly orthogonal.

This takes the same step as `torch.optim.Muon` with `adjust_lr_fn="match_rms_adamw"`. That class
always works in bf16, which is very slow on a CPU that lacks it, and on one matrix at a time, which
leaves a GPU idle between small products.
"""

import math
from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor, nn

from train.precision import has_bf16

_MOMENTUM = 0.95
_ITERATIONS = 5
_COEFFICIENTS = (3.4445, -4.7750, 2.0315)
"""Of x, x^3 and x^5 in the polynomial that each iteration applies to the singular values."""
_ADAMW_RMS = 0.2
"""The usual root mean square of an AdamW update. Matching it lets the two share a rate."""


def orthogonalise(matrices: Tensor) -> Tensor:
    """Brings the singular values of each matrix near 1, by Newton-Schulz iteration.

    `matrices` is [count, rows, columns]. The work is least when the rows are the fewer.
    """
    x = matrices.to(torch.bfloat16 if has_bf16(matrices.device) else torch.float32)
    x = x / torch.linalg.matrix_norm(x, keepdim=True).clamp(min=1e-7)
    linear, cubic, quintic = _COEFFICIENTS
    for _ in range(_ITERATIONS):
        gram = x @ x.mT
        higher_terms = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        x = torch.baddbmm(x, higher_terms, x, beta=linear)
    return x


def _lying_flat(matrix: Tensor) -> Tensor:
    """Returns a view of the matrix, transposed if it has more rows than columns."""
    rows, columns = matrix.shape
    return matrix.mT if rows > columns else matrix


class BatchedMuon(torch.optim.Optimizer):
    """Updates together all the matrices that have one shape, or its transpose."""

    def __init__(self, matrices: Iterable[nn.Parameter], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            by_shape: defaultdict[torch.Size, list[Tensor]] = defaultdict(list)
            for weight in group["params"]:
                if weight.grad is not None:
                    by_shape[_lying_flat(weight).shape].append(weight)
            for weights in by_shape.values():
                self._update(weights, group["lr"], group["weight_decay"])

    def _update(self, weights: list[Tensor], rate: float, weight_decay: float) -> None:
        directions = torch.stack([_lying_flat(self._direction(weight)) for weight in weights])
        scale = _ADAMW_RMS * math.sqrt(directions.shape[-1])
        for weight, update in zip(weights, orthogonalise(directions), strict=True):
            weight.mul_(1 - rate * weight_decay)
            _lying_flat(weight).sub_(update, alpha=rate * scale)

    def _direction(self, weight: Tensor) -> Tensor:
        """Adds the weight's gradient to its momentum, and returns Nesterov's blend of the two."""
        assert weight.grad is not None
        state = self.state[weight]
        if not state:
            state["momentum_buffer"] = torch.zeros_like(weight)
        momentum = state["momentum_buffer"].lerp_(weight.grad, 1 - _MOMENTUM)
        return weight.grad.lerp(momentum, _MOMENTUM)
