"""BLEU from sacreBLEU, METEOR from NLTK, and a paired bootstrap over the test pairs."""

from collections.abc import Sequence
from functools import cache
from statistics import mean
from types import SimpleNamespace

import numpy as np
from nltk.stem import PorterStemmer
from nltk.translate.meteor_score import single_meteor_score
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU

_RESAMPLES = 1000
_BLEU = BLEU(tokenize="none", effective_order=True)
_STEMMER = SimpleNamespace(stem=cache(PorterStemmer().stem))
_NO_SYNONYMS = SimpleNamespace(synsets=lambda word: [])
# NLTK returns one number, but its parameters can make that number each part in turn.
_METEOR = {
    "precision": {"alpha": 0, "gamma": 0},
    "recall": {"alpha": 1, "gamma": 0},
    "fmean": {"gamma": 0},
    "score": {},
}
Counts = NDArray[np.int64]


def ngram_counts(comments: Sequence[str], references: Sequence[str]) -> Counts:
    """Returns a row for each pair: 4 counts of matches, 4 of n-grams, the reference's length."""
    scores = (_BLEU.sentence_score(a, [b]) for a, b in zip(comments, references, strict=True))
    return np.array([[*one.counts, *one.totals, one.ref_len] for one in scores])


def corpus_bleu(counts: Counts, order: int = 4) -> float:
    sums = counts.sum(0).tolist()
    matches, ngrams = sums[:order], sums[4 : 4 + order]
    return BLEU.compute_bleu(matches, ngrams, sums[4], sums[8], "exp", max_ngram_order=order).score


def bleu4(comments: Sequence[str], references: Sequence[str]) -> float:
    return corpus_bleu(ngram_counts(comments, references))


def per_order(counts: Counts) -> list[float]:
    """Returns each order's precision alone, with no brevity penalty."""
    sums = counts.sum(0)
    return [float(100 * sums[i] / max(1, sums[4 + i])) for i in range(4)]


def resampled(counts: Counts) -> NDArray[np.float64]:
    """Returns BLEU-4 for each resample. The seed is fixed, so all systems get the same ones."""
    picks = np.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    return np.array([corpus_bleu(counts[rows]) for rows in picks])


def interval(samples: NDArray[np.float64]) -> list[float]:
    return [float(bound) for bound in np.percentile(samples, [2.5, 97.5])]


def meteor(comments: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """Returns the means over the pairs. Words match exactly or by their stems."""
    pairs = [(b.split(), a.split()) for a, b in zip(comments, references, strict=True)]
    return {
        name: mean(
            single_meteor_score(*pair, stemmer=_STEMMER, wordnet=_NO_SYNONYMS, **parameters)
            for pair in pairs
        )
        for name, parameters in _METEOR.items()
    }
