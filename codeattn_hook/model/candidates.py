"""Has the model draft phrases for each part of a comment, and weighs the evidence for each."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from codeattn_hook.findings import Explanation
from codeattn_hook.model.checker import Evidence
from codeattn_hook.model.features import ROLE, WORD, Role, build_input, slots
from codeattn_hook.model.request import Request
from codeattn_hook.model.runtime import Runtime
from codeattn_hook.model.search import EncodedBatch, Hypothesis, Query
from codeattn_hook.model.shape import Shape
from codeattn_hook.model.sketch import SUMMARY, throws_part
from codeattn_hook.model.spelling import Speller
from codeattn_hook.model.vocabulary import Vocabulary

SUMMARY_BEAMS, TAG_BEAMS = 4, 2


@dataclass
class Candidate:
    ids: list[int]
    words: list[str]
    phrase: str
    warm: bool
    log_chance: float
    features: dict[str, float] = field(default_factory=dict)
    attention: NDArray[np.float32] | None = None


@dataclass
class Drafts:
    request: Request
    source: NDArray[np.int16]
    evidence: Evidence
    speller: Speller
    parts: dict[str, list[Candidate]] = field(default_factory=lambda: defaultdict(list))

    @property
    def warm(self) -> bool:
        return bool(self.source[-1, ROLE] >= Role.FIELD_DOC)


class Drafter:
    def __init__(self, runtime: Runtime, shape: Shape, vocabulary: Vocabulary) -> None:
        self._runtime, self._shape, self._vocabulary = runtime, shape, vocabulary

    def draft(self, requests: Sequence[Request]) -> list[Drafts]:
        drafts = [self._start(request) for request in requests]
        by_length = sorted(drafts, key=lambda one: len(one.source))
        for start in range(0, len(drafts), self._runtime.batch):
            self._fill(by_length[start : start + self._runtime.batch])
        return drafts

    def explain(self, drafts: Drafts, summary: Candidate | None) -> Explanation:
        weights: dict[str, float] = defaultdict(float)
        if summary is not None and summary.attention is not None:
            for row, weight in zip(drafts.source, summary.attention.sum(0), strict=False):
                for word in self._vocabulary.decode([int(row[WORD])]):
                    weights[word] += float(weight)
        top = max(weights.values(), default=0) or 1
        attention = {word: round(math.sqrt(weight / top), 2) for word, weight in weights.items()}
        neighbours = drafts.request.context.neighbours
        if summary is None or not summary.warm or not neighbours:
            return Explanation(None, attention)
        said = set(summary.words)
        used = max(
            neighbours, key=lambda n: len(said.intersection(n.texts[SUMMARY].lower().split()))
        )
        return Explanation(
            f"{used.name}({', '.join(kind for kind, _ in used.parameters)})", attention
        )

    def _start(self, request: Request) -> Drafts:
        method, context = request.method, request.context
        shown = [method.field_doc, *(text for text, _ in context.hints.values())]
        shown += (text for other in context.neighbours for text in other.texts.values())
        speller = Speller(method, shown, self._vocabulary.lexicon.casing)
        source = build_input(method, context, self._vocabulary)
        return Drafts(request, source, Evidence(method, context), speller)

    def _fill(self, batch: list[Drafts]) -> None:
        encoded = EncodedBatch(self._runtime, self._shape, [drafts.source for drafts in batch])
        summaries, tags = [], []
        for i, drafts in enumerate(batch):
            stated = {throws_part(exception) for exception in drafts.request.guards}
            for part, slot in slots(drafts.request.method).items():
                if part == SUMMARY:
                    summaries += [
                        (part, Query(i, slot, warm)) for warm in sorted({False, drafts.warm})
                    ]
                elif part not in stated:
                    tags.append((part, Query(i, slot, drafts.warm)))

        asked: list[tuple[str, Query, Candidate]] = []
        for queries, beams in ((summaries, SUMMARY_BEAMS), (tags, TAG_BEAMS)):
            found = encoded.search([query for _, query in queries], beams)
            for (part, query), hypotheses in zip(queries, found, strict=True):
                for hypothesis in hypotheses:
                    if candidate := self._admit(batch[query.method], part, hypothesis, query.warm):
                        asked.append((part, query._replace(warm=False), candidate))

        # The judge sees the code alone, so a neighbour's comment cannot vouch for its own copy.
        phrases = list(dict.fromkeys((query, tuple(one.ids)) for _, query, one in asked))
        verdicts = dict(zip(phrases, encoded.judge(phrases), strict=True))
        for part, query, candidate in asked:
            drafts, verdict = batch[query.method], verdicts[query, tuple(candidate.ids)]
            candidate.features = drafts.evidence.features(candidate.words, part, verdict.logit)
            candidate.features["surprise"] = -candidate.log_chance / (len(candidate.ids) + 1)
            if drafts.request.explain:
                candidate.attention = verdict.attention

    def _admit(self, drafts: Drafts, part: str, found: Hypothesis, warm: bool) -> Candidate | None:
        words = self._vocabulary.decode(found.ids)
        phrase = drafts.speller.spell(words)
        if not phrase or drafts.evidence.fault(words, phrase, part):
            return None
        candidate = Candidate(found.ids, words, phrase, warm, found.log_chance)
        drafts.parts[part].append(candidate)
        return candidate
