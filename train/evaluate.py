"""Scores a model's comments against those that the authors wrote."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from sacrebleu.metrics.bleu import BLEU

from codeattn_hook.english.phrases import phrase
from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part
from codeattn_hook.english.words import split_name
from codeattn_hook.writing.suggest import Suggester
from train.sample import Case

_BLEU = BLEU(tokenize="none", smooth_method="add-k", smooth_value=1, effective_order=True)


def bleu(guess: str, truth: str) -> float:
    """Sentence BLEU-4 with add-one smoothing, on lower-case words without punctuation."""
    return _BLEU.sentence_score(" ".join(split_name(guess)), [" ".join(split_name(truth))]).score


def evaluate(suggester: Suggester, cases: Sequence[Case]) -> dict[str, dict[str, float]]:
    results = {}
    for setting in ("cold", "warm"):
        scores: dict[str, list[float]] = defaultdict(list)
        suggestions = suggester.suggest([getattr(case, setting) for case in cases])
        for case, suggestion in zip(cases, suggestions, strict=True):
            comment, truth = suggestion.comment, case.warm.method.texts
            written = [
                ("summary", SUMMARY, phrase(comment.summary or "")),
                ("returns", RETURNS, comment.returns),
            ]
            written += (("params", param_part(name), text) for name, text in comment.params.items())
            for kind, part, text in written:
                if text and part in truth:
                    scores[kind].append(bleu(text, truth[part]))
            scores["confident_share"].append(
                suggestion.confidence >= suggester.calibration.summary.threshold
            )
        results[setting] = {kind: round(float(mean(values)), 2) for kind, values in scores.items()}
    return results
