"""Scores an experiment's saved comments. The result holds numbers, and nothing that was mined."""

import re
from itertools import pairwise
from typing import Any

from train.paper import metrics
from train.paper.experiment import COMPARED, SYSTEMS, Experiment
from train.paper.published import ABLATION
from train.paper.splits import TESTS, load_pairs

Results = dict[str, Any]
CONTRASTS = [
    *((after, before) for before, after in pairwise(ABLATION)),
    *(("code-attention", other) for other in COMPARED if other != "code-attention"),
    ("transformer", "gru"),
]
"""The pairs of systems that the paper makes a claim about."""


def gather(experiment: Experiment) -> Results:
    outcomes = {name: found for name in SYSTEMS if (found := experiment.outcome(name))}
    finished = {name: found for name, found in outcomes.items() if "comments" in found}
    results: Results = {
        "preset": experiment.preset.name,
        "facts": {name: found["facts"] for name, found in outcomes.items()},
        "examples": {name: _examples(found) for name, found in finished.items()},
        "scores": {},
        "contrasts": {},
    }
    for test in TESTS:
        references = [pair.comment for pair in load_pairs(experiment.pairs, test)]
        scores, samples = {}, {}
        for name, found in finished.items():
            comments = found["comments"][test]
            counts = metrics.ngram_counts(comments, references)
            samples[name] = metrics.resampled(counts)
            scores[name] = {
                "bleu": [metrics.corpus_bleu(counts, order) for order in (1, 2, 3, 4)],
                "per_order": metrics.per_order(counts),
                "interval": metrics.interval(samples[name]),
                "length_ratio": float(counts[:, 4].sum() / counts[:, 8].sum()),
                "meteor": metrics.meteor(comments, references),
            }
        results["scores"][test] = scores
        results["contrasts"][test] = {
            f"{a} {b}": metrics.interval(samples[a] - samples[b])
            for a, b in CONTRASTS
            if a in samples and b in samples
        }
    return results


def _examples(outcome: dict[str, Any]) -> list[str]:
    """Cites a retrieved comment, which belongs to its project, and cuts off people's names."""
    comments: list[str] = outcome["comments"]["examples"]
    if "sources" not in outcome:
        return [re.sub(r"\bauthor .*", "author (cut)", comment) for comment in comments]
    return [
        f"({len(comment.split())} words retrieved from {source})" if comment else ""
        for comment, source in zip(comments, outcome["sources"], strict=True)
    ]
