"""Where the commands of `python -m train` find repositories, and keep their work."""

from dataclasses import dataclass
from pathlib import Path

from codeattn_hook.errors import UserError
from train.corpus import read_corpus
from train.sample import Case, draw

HELD_OUT = "held-out"
"""Stands for the validation and test splits together."""


@dataclass(frozen=True)
class Sources:
    corpus: Path
    clones: Path
    work: Path
    device: str

    def cases(self, split: str, count: int, seed: int = 0, category: str = "methods") -> list[Case]:
        wanted = ("valid", "test") if split == HELD_OUT else (split,)
        chosen = [one for one in read_corpus(self.corpus) if one.split in wanted]
        if cases := draw(chosen, self.clones, count, seed, category):
            return cases
        raise UserError(f"the {split} repositories have no documented {category}; add some")
