"""Short training runs that differ from the shipped network in backbone, size or context."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from codeattn_hook.model.features import ROLE, VARIABLE_CATEGORIES, Role
from codeattn_hook.model.layers import linear
from codeattn_hook.model.network import CodeAttention
from codeattn_hook.model.shape import Shape
from codeattn_hook.model.vocabulary import Vocabulary
from train.dataset import Split, load_split
from train.loss import Loss
from train.trainer import Recipe, Trainer, validate

_BATCH = 64
Source = NDArray[np.int16]


class GruEncoded(CodeAttention):
    """Two layers of GRUs, each way, with as many weights as the three layers they replace."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(replace(shape, encoder_layers=0))
        width = shape.width
        self.recurrent = nn.ModuleList(nn.GRU(width, width, batch_first=True) for _ in range(4))
        self.merge = nn.ModuleList(linear(2 * width, width) for _ in range(2))

    def encoder_states(self, source: Tensor) -> Tensor:
        # Code and context are each reversed in place, so that code still cannot see the context.
        roles = source[..., ROLE]
        segment = torch.where(roles == 0, 2, (roles >= int(Role.FIELD_DOC)).long())
        place = torch.arange(roles.shape[1], device=roles.device)
        flip = (segment * len(place) - place).argsort(1)[..., None].expand(-1, -1, self.shape.width)
        x = self.embed_input(source)
        for i, merge in enumerate(self.merge):
            ahead = self.recurrent[2 * i](x)[0]
            back = self.recurrent[2 * i + 1](x.gather(1, flip))[0].gather(1, flip)
            x = x + merge(torch.cat([ahead, back], 2))
        states: Tensor = self.encoder_norm(x)
        return states


def _short_body(source: Source) -> Source:
    body = np.isin(source[:, ROLE], (Role.BODY, Role.LITERAL))
    kept: Source = source[~body | (body.cumsum() <= 16)]
    return kept


def _one_neighbour(source: Source) -> Source:
    kept: Source = source[source[:, ROLE] < Role.SECOND_SIGNATURE]
    return kept


@dataclass(frozen=True)
class Variant:
    network: type[CodeAttention] = CodeAttention
    width: int = Shape.width
    shown: Callable[[Source], Source] = np.copy


VARIANTS = {
    "shipped": Variant(),
    "gru": Variant(GruEncoded),
    "narrow": Variant(width=128),
    "wide": Variant(width=384),
    "short-body": Variant(shown=_short_body),
    "one-neighbour": Variant(shown=_one_neighbour),
}


def compare(name: str, steps: int, work: Path, device: torch.device) -> dict[str, object]:
    """Every variant sees the same examples in as many steps."""
    variant, vocabulary = VARIANTS[name], Vocabulary.load(work / "data")

    def sample(split: Split, count: int) -> Split:
        numbers = np.random.default_rng(0).permutation(len(split))[:count]
        sources = [variant.shown(split.source(i)) for i in numbers]
        return Split.of(sources, [split.target(i) for i in numbers])

    train = sample(load_split(work / "data", "train"), steps * _BATCH)
    valid = sample(load_split(work / "data", "valid"), 1536)
    torch.manual_seed(0)
    categories = VARIABLE_CATEGORIES + len(vocabulary.dictionary)
    shape = Shape(vocabulary.size, categories, variant.width, hidden=3 * variant.width)
    loss = Loss(variant.network(shape))
    recipe = Recipe(batch=_BATCH, warmup_steps=20, steps=steps)
    Trainer(loss, recipe, device, work / "compare" / f"{name}-{steps}").fit(train, valid)
    started = time.process_time()
    scores = validate(loss, valid, device)
    cost = round(1000 * (time.process_time() - started) / len(valid), 2)
    size = sum(weight.numel() for weight in loss.parameters())
    return {"variant": name, "parameters": size, **scores, "cpu_ms_per_example": cost}
