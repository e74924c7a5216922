"""The networks' vocabulary: the commonest whole words of the training pairs."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from codeattn_hook.model.vocabulary import END, SPECIALS
from train.dataset import Split
from train.examples import phrase_rows
from train.paper.pairs import DICTIONARY, Pair

UNKNOWN = END + 1


class Words:
    def __init__(self, pairs: Sequence[Pair], size: int, ordering: bool, longest: int) -> None:
        """The list is the same with and without `ordering`. Inputs are cut at `longest`."""
        counts: Counter[str] = Counter()
        for pair in pairs:
            counts.update({*pair.comment.split(), *(word for word, _ in pair.terms())})
        # Ties go by spelling: a set's order changes with the process, and a resumed run's is new.
        common = sorted(counts, key=lambda word: (-counts[word], word))
        listed = dict.fromkeys([*SPECIALS[:UNKNOWN], "<unk>", *DICTIONARY, *common])
        self.words = list(listed)[:size]
        self._ids = {word: i for i, word in enumerate(self.words)}
        self._ordering, self._longest = ordering, longest

    def source(self, pair: Pair) -> NDArray[np.int16]:
        """Returns each token's word and its Token Encoding, which is 0 for every variable."""
        rows = [
            (self._ids.get(word, UNKNOWN), DICTIONARY[word] + 1 if listed else 0)
            for word, listed in pair.terms(self._ordering)[: self._longest]
        ]
        return np.array(rows, dtype=np.int16)

    def target(self, pair: Pair) -> NDArray[np.int16]:
        ids = [self._ids.get(word, UNKNOWN) for word in pair.comment.split()]
        return np.array(phrase_rows(ids, 0, False, True, 0, 0), dtype=np.int16)

    def split(self, pairs: Sequence[Pair]) -> Split:
        return Split.of(list(map(self.source, pairs)), list(map(self.target, pairs)))
