"""Fits a model's three gates to recorded grades.

The signals are measured afresh, so grades outlast both the model and the code that they were
given to: a graded phrase is offered to the present model, which weighs it as it would its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import torch

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.model.drafts import Offer
from codeattn_hook.model.folder import Calibration, Gate
from codeattn_hook.writing.candidates import Candidate
from codeattn_hook.writing.confidence import comment_signals
from codeattn_hook.writing.outline import Outline
from codeattn_hook.writing.weighing import Weighing
from codeattn_hook.writing.writer import Writer
from train.corpus import Repository
from train.grading.grades import GradedComment, digest
from train.sample import cases_at

MOST_FALSE = {"summary": 0.02, "tag": 0.01, "comment": 0.035}
"""The share of false or garbled texts that a gate allows among those that reach its threshold."""
_MOST_POOR = 0.2
_FEWEST_EXAMPLES = 30
SCORES = {"ok": 1.0, "poor": 0.6, "false": 0.0}


class Example(NamedTuple):
    signals: dict[str, float]
    grade: str
    """`ok`, `poor` or `false`."""


Weighed = list[tuple[GradedComment, Weighing]]


def calibrate(writer: Writer, comments: Sequence[GradedComment], clones: Path) -> Calibration:
    """Refits each gate for which there are enough grades."""
    return refit(weigh_again(writer, comments, clones), writer.calibration)


def refit(weighed: Weighed, calibration: Calibration) -> Calibration:
    summaries, tags = phrase_examples(weighed)
    for name, examples in (("summary", summaries), ("tag", tags)):
        if len(examples) >= _FEWEST_EXAMPLES:
            calibration = replace(calibration, **{name: fit(examples, MOST_FALSE[name])})
    # The whole comment's signals depend on the choices that the first two gates now make.
    whole = comment_examples(weighed, calibration)
    if len(whole) >= _FEWEST_EXAMPLES:
        calibration = replace(calibration, comment=fit(whole, MOST_FALSE["comment"]))
    return calibration


def weigh_again(writer: Writer, comments: Sequence[GradedComment], clones: Path) -> Weighed:
    """Drafts each graded declaration again, with its graded phrases among the drafts."""
    by_repository: dict[Repository, list[GradedComment]] = defaultdict(list)
    for comment in comments:
        by_repository[Repository(comment.repository, comment.commit, "valid")].append(comment)
    weighed: Weighed = []
    for repository, some in by_repository.items():
        cases = cases_at(repository, clones, {(one.path, one.line) for one in some})
        found = [one for one in some if (one.path, one.line) in cases]
        weighings = [cases[one.path, one.line].weighing(writer, warm=one.warm) for one in found]
        offers = [
            [Offer(p.part, p.text, warm=False) for p in one.phrases if p.text] for one in found
        ]
        writer.weigh(weighings, more_offers=dict(zip(weighings, offers, strict=True)))
        weighed += zip(found, weighings, strict=True)
    return weighed


def phrase_examples(weighed: Weighed) -> tuple[list[Example], list[Example]]:
    """Returns the candidates that have a grade: the summaries, and the tags."""
    summaries, tags = list[Example](), list[Example]()
    for comment, weighing in weighed:
        for candidate, grade in graded_candidates(comment, weighing):
            examples = summaries if candidate.draft.part == SUMMARY else tags
            examples.append(Example(candidate.signals, grade))
    return summaries, tags


def graded_candidates(
    comment: GradedComment, weighing: Weighing
) -> Iterator[tuple[Candidate, str]]:
    grades = {(phrase.part, phrase.digest): phrase.grade for phrase in comment.phrases}
    for part, candidates in weighing.candidates.items():
        for candidate in candidates:
            if grade := grades.get((part, digest(candidate.draft.phrase))):
                yield candidate, grade


def comment_examples(weighed: Weighed, calibration: Calibration) -> list[Example]:
    """Returns the comments whose grade still holds of what would be written now."""
    examples = []
    for comment, weighing in weighed:
        as_in_use = _without_graded_offers(weighing, calibration)
        cold, final = (Outline(as_in_use, calibration, warm=one) for one in (False, comment.warm))
        if grade := _grade_now(comment, cold, final):
            examples.append(Example(comment_signals(cold, as_in_use), grade))
    return examples


def _without_graded_offers(weighing: Weighing, calibration: Calibration) -> Weighing:
    found = copy(weighing)
    found.candidates = defaultdict(list)
    for part, candidates in weighing.candidates.items():
        found.candidates[part] = [
            replace(one, log_odds=calibration.gate_for(part).log_odds(one.signals))
            for one in candidates
            if one.draft.is_searched or one.is_reworded_name or one.quote
        ]
    return found


def _grade_now(comment: GradedComment, cold: Outline, final: Outline) -> str | None:
    """Returns None if the summary is another now, or a phrase is one that nobody has graded."""
    graded = {(phrase.part, phrase.digest): phrase.grade for phrase in comment.phrases}
    drafts = (wording.candidate.draft for wording in final.parts.values() if wording.candidate)
    grades = {graded.get((draft.part, digest(draft.phrase))) for draft in drafts}
    if digest(cold.parts[SUMMARY].phrase) != comment.cold_summary or None in grades:
        return None
    if "false" in grades or comment.grades["truth"] != "ok" or comment.grades["merge"] == "reject":
        return "false"
    return "ok" if comment.grades["merge"] == "as_is" else "poor"


def fit(examples: Sequence[Example], most_false: float) -> Gate:
    """Fits the weights, then takes the lowest threshold that keeps the mistakes within bounds."""
    gate = Gate(_logistic_regression(examples), 1.0)
    scored = [(gate.confidence(example.signals), example.grade) for example in examples]
    for threshold in (percent / 100 for percent in range(50, 100)):
        grades = [grade for confidence, grade in scored if confidence >= threshold]
        is_true_enough = grades.count("false") <= most_false * len(grades)
        if is_true_enough and grades.count("poor") <= _MOST_POOR * len(grades):
            return replace(gate, threshold=threshold)
    return gate


def _logistic_regression(examples: Sequence[Example]) -> dict[str, float]:
    names = sorted({name for example in examples for name in example.signals})
    inputs = torch.tensor([[one.signals.get(name, 0.0) for name in names] for one in examples])
    wanted = torch.tensor([SCORES[example.grade] for example in examples])
    weights = torch.zeros(len(names), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")
    penalised = torch.tensor([float(name != "bias") for name in names])

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        value = torch.nn.functional.binary_cross_entropy_with_logits(
            inputs @ weights, wanted, reduction="sum"
        )
        value = value + (penalised * weights**2).sum()
        torch.autograd.backward(value)
        return value

    optimizer.step(loss)
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True)}
