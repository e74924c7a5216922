"""The sizes of a network, readable without torch."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    words: int
    categories: int
    """Token Encoding's vocabulary: the kinds of variable, then each symbol and keyword."""
    width: int = 256
    heads: int = 4
    hidden: int = 768
    encoder_layers: int = 3
    decoder_layers: int = 2
