"""Turns lessons into training examples, with some of the authors' comments among them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.english.words import content_stems, stems
from codeattn_hook.model.features import build_input
from codeattn_hook.model.sketch import Context, Sketch
from codeattn_hook.model.vocabulary import Vocabulary
from codeattn_hook.writing.evidence import EvidenceGatherer
from codeattn_hook.writing.support import signature_text
from train.corpus import Repository
from train.examples import NEXT, WARM, Examples, packed_target, partial_context
from train.extract import Mined, mined_files, noise
from train.sample import cases_at
from train.teaching.sheets import Lesson

_WARM_SHARE = 0.55
"""How often a lesson is also learnt with the project's other comments in view."""
_AUTHORS_SHARE = 0.3
"""How many authors' comments are added for each lesson. They keep the judge and copying in use."""


class Teacher:
    """Makes the examples of one repository. Each round hides other evidence, and has new errors."""

    def __init__(self, repository: Repository, vocabulary: Vocabulary) -> None:
        self._repository, self._vocabulary = repository, vocabulary
        self._rng, self._examples = random.Random(repository.name), Examples()

    def examples(
        self, lessons: Sequence[Lesson], clones: Path, mined: Path, rounds: int
    ) -> Examples:
        for one, texts in self._with_evidence(lessons, clones):
            taught = replace(one.sketch, texts=texts)
            for _ in range(rounds):
                self._add_cold(taught)
                context = partial_context(one, self._rng)
                if context and self._rng.random() < _WARM_SHARE:
                    # The team's own wording is best, wherever the model could have known it.
                    chosen = texts | _grounded_texts(one.sketch, context)
                    self._add_warm(replace(taught, texts=chosen), [], context)
        authored = [one for some, _ in mined_files(self._repository, mined) for one in some]
        wanted = round(_AUTHORS_SHARE * rounds * len(lessons))
        for one in self._rng.sample(authored, min(wanted, len(authored))):
            context = partial_context(one, self._rng)
            texts = _grounded_texts(one.sketch, context)
            if context and SUMMARY in texts:
                self._add_warm(replace(one.sketch, texts=texts), one.similar, context)
            else:
                self._add_warm(one.sketch, one.similar, None)
        return self._examples

    def _with_evidence(
        self, lessons: Sequence[Lesson], clones: Path
    ) -> Iterator[tuple[Mined, dict[str, str]]]:
        texts = {(lesson.path, lesson.line): lesson.texts for lesson in lessons}
        for place, case in cases_at(self._repository, clones, texts).items():
            gatherer = EvidenceGatherer(case.declaration.file, case.project)
            evidence = gatherer.gather(case.declaration)
            context, similar = evidence.context(), list(evidence.similar.values())
            yield Mined(evidence.sketch, similar, context.field_doc, context.hints), texts[place]

    def _add_cold(self, sketch: Sketch) -> None:
        # A neighbour's text is no use as an error here: its style alone would give it away.
        rows = packed_target(sketch, [], self._vocabulary, self._rng, warm=False)
        if len(rows):
            self._examples.sources.append(build_input(sketch, None, self._vocabulary))
            self._examples.targets.append(rows)

    def _add_warm(self, sketch: Sketch, similar: list[Sketch], context: Context | None) -> None:
        """Only lessons may shape the cold style, so the cold phrases are for the judge alone."""
        rows = packed_target(sketch, similar, self._vocabulary, self._rng, warm=bool(context))
        rows[rows[:, WARM] == 0, NEXT] = 0
        if len(rows):
            self._examples.sources.append(build_input(sketch, context, self._vocabulary))
            self._examples.targets.append(rows)


def _grounded_texts(sketch: Sketch, context: Context) -> dict[str, str]:
    """Returns the author's phrases whose every word is in the code or in the context."""
    shown = [sketch.owner, sketch.type, signature_text(sketch), *sketch.body, *context.phrases()]
    known = stems(" ".join(shown))
    return {
        part: text
        for part, text in sketch.texts.items()
        if content_stems(text) <= known and not noise(part, text, sketch)
    }
