"""Scores a model's comments against those that the authors wrote."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from sacrebleu.metrics.bleu import BLEU

from codeattn_hook.english.phrases import phrase
from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part
from codeattn_hook.english.words import split_name
from codeattn_hook.writing.compose import compose
from codeattn_hook.writing.writer import Writer
from train.sample import Case

_BLEU = BLEU(tokenize="none", smooth_method="add-k", smooth_value=1, effective_order=True)


def bleu(guess: str, truth: str) -> float:
    """Sentence BLEU-4 with add-one smoothing, on lower-case words without punctuation."""
    return _BLEU.sentence_score(" ".join(split_name(guess)), [" ".join(split_name(truth))]).score


def evaluate(writer: Writer, cases: Sequence[Case]) -> dict[str, dict[str, float]]:
    results = {}
    for setting in ("cold", "warm"):
        scores: dict[str, list[float]] = defaultdict(list)
        weighings = [case.weighing(writer, warm=setting == "warm") for case in cases]
        writer.weigh(weighings)
        for weighing in weighings:
            suggestion, truth = (
                compose(weighing, writer.calibration),
                weighing.evidence.sketch.texts,
            )
            comment = suggestion.comment
            written = [
                ("summary", SUMMARY, phrase(comment.summary or "")),
                ("returns", RETURNS, comment.returns),
            ]
            written += (("params", param_part(name), text) for name, text in comment.params.items())
            for kind, part, text in written:
                if text and part in truth:
                    scores[kind].append(bleu(text, truth[part]))
            scores["confident_share"].append(suggestion.confidence >= writer.threshold)
        results[setting] = {kind: round(float(mean(values)), 2) for kind, values in scores.items()}
    return results
