"""Turns graded phrases into examples for the judge, which so learns from the model's own errors."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.model.features import MAX_OUTPUT, build_input, slots
from codeattn_hook.model.vocabulary import Vocabulary
from codeattn_hook.writing.weighing import Weighing
from codeattn_hook.writing.writer import Writer
from train.examples import FALSE, MAX_TARGET, TRUE, Examples, phrase_rows
from train.grading.calibration import SCORES, graded_candidates, weigh_again
from train.grading.grades import GradedComment


def graded_examples(
    writer: Writer, comments: Sequence[GradedComment], clones: Path, rounds: int
) -> Examples:
    """Returns `rounds` examples for each declaration that has a graded phrase."""
    examples, rng, vocabulary = Examples(), random.Random(0), writer.engine.vocabulary
    for comment, weighing in weigh_again(writer, comments, clones):
        for _ in range(rounds):
            if rows := list(_rows(comment, weighing, vocabulary, rng)):
                examples.sources.append(build_input(weighing.evidence.sketch, None, vocabulary))
                examples.targets.append(np.array(rows, dtype=np.int16))
    return examples


def _rows(
    comment: GradedComment, weighing: Weighing, vocabulary: Vocabulary, rng: random.Random
) -> Iterator[tuple[int, ...]]:
    """A poor phrase counts now as true and now as false, so that it earns a verdict in between."""
    sketch, room = weighing.evidence.sketch, MAX_TARGET
    graded = {
        (one.draft.part, one.draft.phrase): g for one, g in graded_candidates(comment, weighing)
    }
    for (part, phrase), grade in rng.sample(list(graded.items()), len(graded)):
        ids = vocabulary.phrase(phrase, part == SUMMARY and sketch.is_method)
        if len(ids) < room:
            room -= len(ids) + 1
            verdict = TRUE if rng.random() < SCORES[grade] else FALSE
            yield from phrase_rows(ids, slots(sketch)[part], False, False, verdict, MAX_OUTPUT)
