"""Has the model draft phrases for each part of a comment, and weighs the evidence for each."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from codeattn_hook.findings import Explanation
from codeattn_hook.model.adapt import adaptations, rewording
from codeattn_hook.model.checker import Evidence
from codeattn_hook.model.features import MAX_OUTPUT, ROLE, WORD, Role, build_input, slots
from codeattn_hook.model.request import Request
from codeattn_hook.model.runtime import Runtime
from codeattn_hook.model.search import EncodedBatch, Query, Reading
from codeattn_hook.model.shape import Shape
from codeattn_hook.model.sketch import SUMMARY, throws_part
from codeattn_hook.model.spelling import Speller
from codeattn_hook.model.vocabulary import Vocabulary

SUMMARY_SEARCH, TAG_SEARCH = (4, 0.6), (2, 0.2)
"""How many beams, and the reward for each token."""


@dataclass
class Candidate:
    query: Query
    ids: tuple[int, ...]
    words: list[str]
    phrase: str
    log_chance: float
    adapted: bool
    """Whether editing a neighbour's text gives it."""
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
            code = drafts.source[drafts.source[:, ROLE] < Role.FIELD_DOC, WORD].tolist()
            received = summary.attention.sum(0)
            for word, span in self._vocabulary.spans(code):
                weights[word] += float(received[span].max())
        top = max(weights.values(), default=0) or 1
        attention = {word: round(math.sqrt(weight / top), 2) for word, weight in weights.items()}
        neighbours = drafts.request.context.neighbours
        if summary is None or not summary.query.warm or not neighbours:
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
        return Drafts(request, source, Evidence(request), speller)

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

        for queries, search in ((summaries, SUMMARY_SEARCH), (tags, TAG_SEARCH)):
            found = encoded.search([query for _, query in queries], *search)
            for (part, query), hypotheses in zip(queries, found, strict=True):
                drafts = batch[query.method]
                for ids, log_chance in hypotheses:
                    self._admit(drafts, part, query, ids, log_chance)
                method, vocabulary = drafts.request.method, self._vocabulary
                if query.warm:
                    for words in adaptations(method, drafts.request.context, part, vocabulary):
                        self._admit(drafts, part, query, vocabulary.encode(words), None)
                elif part == SUMMARY and (plain := rewording(method, vocabulary.conjugated)):
                    self._admit(drafts, part, query, vocabulary.encode(plain), None)
        _weigh(batch, encoded)

    def _admit(
        self, drafts: Drafts, part: str, query: Query, ids: list[int], log_chance: float | None
    ) -> None:
        """Adds a draft unless it has a fault. Only an adaptation comes without its chance."""
        known = drafts.parts[part]
        if twin := next(
            (one for one in known if one.query == query and one.ids == tuple(ids)), None
        ):
            twin.adapted = True
            return
        words = self._vocabulary.decode(ids)
        phrase = drafts.speller.spell(words) if len(ids) < MAX_OUTPUT else None
        if phrase and not drafts.evidence.fault(words, phrase, part):
            known.append(
                Candidate(query, tuple(ids), words, phrase, log_chance or 0.0, log_chance is None)
            )


def _weigh(batch: list[Drafts], encoded: EncodedBatch) -> None:
    """The judge sees the code alone, so that a neighbour's comment cannot vouch for its own copy."""
    listed = [(d, part, one) for d in batch for part, found in d.parts.items() for one in found]
    judged = [
        Reading(one.query._replace(warm=False), one.ids, one.query.warm and part != SUMMARY)
        for _, part, one in listed
    ]
    scored = [Reading(one.query, one.ids, True) for _, _, one in listed if not one.log_chance]
    verdicts = encoded.judge(list(dict.fromkeys(judged + scored)))
    for (drafts, part, one), reading in zip(listed, judged, strict=True):
        one.log_chance = one.log_chance or verdicts[Reading(one.query, one.ids, True)].log_chance
        one.features = drafts.evidence.features(one.words, part, verdicts[reading].logit)
        one.features["surprise"] = -one.log_chance / (len(one.ids) + 1)
        if part != SUMMARY:
            cold = verdicts[reading].log_chance if reading.scored else one.log_chance
            one.features["cold_surprise"] = -cold / (len(one.ids) + 1)
        one.features["adapted"] = float(one.adapted and one.query.warm)
        one.features["reworded"] = float(one.adapted and not one.query.warm)
        if drafts.request.explain:
            one.attention = verdicts[reading].attention
