"""Transformer layers. B is the batch, S the input's length, T the output's, D the width."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from codeattn_hook.model.shape import Shape

BLOCKED = -1e4


def linear(inputs: int, outputs: int, *, zero: bool = False) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias=False)
    nn.init.normal_(layer.weight, std=0.0 if zero else inputs**-0.5)
    return layer


def split_heads(x: Tensor, heads: int) -> Tensor:
    """[B, T, D] to [B, heads, T, D / heads]."""
    return torch.unflatten(x, -1, (heads, -1)).transpose(1, 2)


def attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> Tensor:
    """Takes heads, and a `bias` to add to the scores, and returns [B, T, D]."""
    if queries.is_cuda:
        mixed = functional.scaled_dot_product_attention(queries, keys, values, bias)
    else:
        # At these lengths plain products beat the fused CPU kernel, and export to fewer nodes.
        scores = queries @ keys.transpose(2, 3) * queries.shape[-1] ** -0.5
        mixed = (scores if bias is None else scores + bias).softmax(-1) @ values
    return mixed.transpose(1, 2).flatten(2)


def as_bias(allowed: Tensor) -> Tensor:
    return torch.where(allowed, 0.0, BLOCKED)


class FeedForward(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.up = linear(shape.width, shape.hidden)
        self.down = linear(shape.hidden, shape.width, zero=True)

    def forward(self, x: Tensor) -> Tensor:
        active = self.up(self.norm(x)).relu()
        out: Tensor = x + self.down(active * active)
        return out


class SelfAttention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.norm = nn.LayerNorm(shape.width)
        self.project = linear(shape.width, 3 * shape.width)
        self.out = linear(shape.width, shape.width, zero=True)

    def forward(
        self, x: Tensor, bias: Tensor | None, past: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """Returns the new states, and keys and values [B, 2 * heads, T, D / heads] with `past`."""
        projected = split_heads(self.project(self.norm(x)), 3 * self.heads)
        queries, seen = projected.split([self.heads, 2 * self.heads], 1)
        if past is not None:
            seen = torch.cat([past, seen], 2)
        keys, values = seen.split(self.heads, 1)
        return x + self.out(attend(queries, keys, values, bias)), seen

    def extend(
        self, x: Tensor, bias: Tensor, keys: Tensor, values: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """As `forward`, but keys and values are kept apart, so that each is copied only once."""
        projected = split_heads(self.project(self.norm(x)), 3 * self.heads)
        queries, new_keys, new_values = projected.split(self.heads, 1)
        keys, values = torch.cat([keys, new_keys], 2), torch.cat([values, new_values], 2)
        return x + self.out(attend(queries, keys, values, bias)), keys, values


class CrossAttention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.norm = nn.LayerNorm(shape.width)
        self.query = linear(shape.width, shape.width)
        self.out = linear(shape.width, shape.width, zero=True)

    def forward(self, x: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
        queries = split_heads(self.query(self.norm(x)), self.heads)
        out: Tensor = x + self.out(attend(queries, keys, values, bias))
        return out
