"""The three scales of the experiment."""

import math
from dataclasses import dataclass, replace

from train.batches import Buckets
from train.trainer import Recipe

BUCKETS: Buckets = ((40, 15), (55, 20), (70, 40), (220, 60))


@dataclass(frozen=True)
class Sizes:
    words: int
    """At most 32,767: ids are stored in 16 bits."""
    embedding: int
    hidden: int
    lstm: int
    transformer_layers: int
    layers: int = 3


@dataclass(frozen=True)
class Preset:
    name: str
    train_pairs: int
    test_pairs: int
    """In each of the two test sets."""
    valid_pairs: int
    sizes: Sizes
    recipe: Recipe
    """For the recurrent networks. Its buckets also limit the pairs that any system sees."""
    transformer_recipe: Recipe
    beams: int = 4


_SMOKE = Recipe(epochs=12, batch=32, rate=0.02, warmup_steps=5, buckets=BUCKETS)
_SMALL = Recipe(epochs=2, batch=128, rate=0.004, warmup_steps=50, buckets=BUCKETS)
_PAPER = Recipe(math.inf, steps=90_000, batch=64, rate=0.5, optimizer="sgd", buckets=BUCKETS)

PRESETS = {
    preset.name: preset
    for preset in (
        Preset("smoke", 400, 20, 20, Sizes(200, 32, 32, 32, 1), _SMOKE, _SMOKE),
        Preset("small", 150_000, 2000, 400, Sizes(5000, 128, 192, 400, 3), _SMALL, _SMALL),
        Preset(
            "paper",
            879_994,
            10_000,
            400,
            Sizes(30_000, 512, 1024, 400, 6),
            _PAPER,
            # A Transformer hardly learns under plain SGD, so it has a recipe that suits it.
            replace(_PAPER, optimizer="muon", rate=0.001, warmup_steps=1000),
        ),
    )
}
