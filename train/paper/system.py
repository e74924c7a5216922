"""What every system is given, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from train.paper.metrics import bleu4
from train.paper.pairs import Pair
from train.paper.presets import Preset

Setting = TypeVar("Setting")


@dataclass
class Job:
    preset: Preset
    train: list[Pair]
    valid: list[Pair]
    folder: Path
    """For the system's checkpoints."""
    device: str
    pause_at: float
    quiet: bool

    def best(
        self, settings: Iterable[Setting], write: Callable[[Setting], Sequence[str]]
    ) -> Setting:
        """Returns the setting whose comments for the validation pairs have the highest BLEU-4."""
        references = [pair.comment for pair in self.valid]
        return max(settings, key=lambda setting: bleu4(write(setting), references))


@dataclass
class Trained:
    write: Callable[[Sequence[Pair]], list[str]] | None
    """None if training has paused."""
    facts: dict[str, Any] = field(default_factory=dict)
    """What was spent and chosen, for the report."""
    source: Callable[[Pair], str] | None = None
    """For a system that only retrieves: the file that its comment for a pair comes from."""
