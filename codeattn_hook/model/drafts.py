"""What goes into a source of drafts and what comes out. All of it is plain data."""

from dataclasses import dataclass, field
from typing import NamedTuple

from codeattn_hook.model.sketch import Context, Sketch


class Ask(NamedTuple):
    """A part of the comment for the model to word."""

    part: str
    warm: bool
    """Whether the model may read the context, or only the code."""


class Offer(NamedTuple):
    """A phrase from elsewhere, for the model to weigh as it weighs its own."""

    part: str
    phrase: str
    warm: bool


@dataclass
class Prompt:
    sketch: Sketch
    context: Context
    asks: list[Ask]
    offers: list[Offer] = field(default_factory=list)
    explain: bool = False


@dataclass
class Draft:
    part: str
    phrase: str
    warm: bool
    tokens: int
    is_searched: bool = False
    """Whether the model found it by itself. It may have been offered as well."""
    log_chance: float = 0.0
    """How likely the model is to write it, with the context if it is warm."""
    cold_log_chance: float = 0.0
    """The same from the code alone. A warm summary does not have it, to save time."""
    verdict: float = 0.0
    """The judge's log odds that the phrase is true of the code."""
    attention: dict[str, float] = field(default_factory=dict)
    """If asked for, the attention that each word of the code received, from 0 to 1."""
