"""CloCom's idea: give a snippet the comment of its nearest clone, or none if it has no clone."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from train.paper.pairs import Pair
from train.paper.system import Job, Trained

_THRESHOLDS = (0.0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
_BATCH = 64


def _runs(pair: Pair) -> list[str]:
    """Returns the words of the code, and each run of three tokens."""
    terms = [word for word, _ in pair.terms()]
    return [*terms, *map(" ".join, zip(terms, terms[1:], terms[2:], strict=False))]


def clones(job: Job) -> Trained:
    vectorizer = TfidfVectorizer(analyzer=_runs, sublinear_tf=True, dtype=np.float32)
    index = vectorizer.fit_transform(job.train).T.tocsr()

    def nearest(pairs: Sequence[Pair]) -> list[tuple[float, Pair]]:
        found = []
        for start in range(0, len(pairs), _BATCH):
            cosines = (vectorizer.transform(pairs[start : start + _BATCH]) @ index).toarray()
            found += [(float(row.max()), job.train[row.argmax()]) for row in cosines]
        return found

    def comments(found: list[tuple[float, Pair]], least: float) -> list[str]:
        return [clone.comment if cosine > least else "" for cosine, clone in found]

    of_valid = nearest(job.valid)
    least = job.best(_THRESHOLDS, lambda least: comments(of_valid, least))
    return Trained(
        lambda pairs: comments(nearest(pairs), least),
        {"chosen": {"least cosine": least}},
        lambda pair: nearest([pair])[0][1].place,
    )
