"""The MOSES row, assembled from eflomal, NLTK's 4-gram model and a monotone stack decoder."""

import heapq
import math
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from nltk.lm import StupidBackoff
from nltk.lm.preprocessing import padded_everygram_pipeline

from train.paper.pairs import Pair
from train.paper.phrase_table import LONGEST, Option, Phrase, phrase_table, source_words
from train.paper.system import Job, Trained

_ORDER, _BEAMS = 4, 6
_TRIED = {
    "word": (1.5, 2.0, 2.5, 3.0, 3.5, 4.0),
    "repeat": (0.0, -1.0, -2.0),
    "backward": (0.15, 0.3, 0.45),
    "language": (0.35, 0.5, 0.7),
}


class Weights(NamedTuple):
    """Of each feature, beside the forward log chance."""

    backward: float = 0.3
    language: float = 0.5
    word: float = 1.5
    repeat: float = -1.0
    """For a word that the comment has already: code says its names again and again."""


class Decoder:
    def __init__(self, table: dict[Phrase, list[Option]], comments: Sequence[str]) -> None:
        self._table = table
        self._language = StupidBackoff(order=_ORDER)
        self._language.fit(*padded_everygram_pipeline(_ORDER, [one.split() for one in comments]))
        self._fluency = lru_cache(maxsize=1_000_000)(self._log_chance)

    def _log_chance(self, words: Phrase) -> float:
        return math.log(self._language.unmasked_score(words[-1], words[:-1]) or 1e-9)

    def write(self, weights: Weights, pairs: Sequence[Pair]) -> list[str]:
        return [" ".join(self._decode(source_words(pair), weights)) for pair in pairs]

    def _decode(self, source: Phrase, weights: Weights) -> Phrase:
        """Stack i holds, for each ending, the best comment for the first i words of the code."""
        opening = ("<s>",) * (_ORDER - 1)
        stacks: list[dict[Phrase, tuple[float, Phrase]]] = [{} for _ in range(len(source) + 1)]
        stacks[0][opening] = 0.0, opening
        for start, stack in enumerate(stacks[:-1]):
            beam = heapq.nlargest(_BEAMS, stack.values())
            for end in range(start + 1, min(start + LONGEST, len(source)) + 1):
                unknown = [Option((), 0.0, 0.0)] if end == start + 1 else []
                for target, forward, backward in self._table.get(source[start:end], unknown):
                    gain = forward + weights.backward * backward + weights.word * len(target)
                    for score, words in beam:
                        for word in target:
                            score += weights.repeat * (word in words)
                            words += (word,)
                            score += weights.language * self._fluency(words[-_ORDER:])
                        ending, found = words[1 - _ORDER :], (score + gain, words)
                        stacks[end][ending] = max(found, stacks[end].get(ending, found))
        _, best = max(
            (score + weights.language * self._fluency((*ending, "</s>")), words)
            for ending, (score, words) in stacks[-1].items()
        )
        return best[len(opening) :]


def phrase_based(job: Job) -> Trained:
    decoder = Decoder(phrase_table(job.train, job.folder), [pair.comment for pair in job.train])
    weights, write = Weights(), cache(partial(decoder.write, pairs=job.valid))
    for name in (*_TRIED, "word"):
        weights = job.best([weights._replace(**{name: value}) for value in _TRIED[name]], write)
    return Trained(partial(decoder.write, weights), {"chosen": weights._asdict()})
