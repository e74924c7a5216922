"""Has the model draft phrases for each part of a comment, and weighs the evidence for each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from codeattn_hook.english.statements import SUMMARY, throws_part
from codeattn_hook.model.features import MAX_OUTPUT, ROLE, Role, build_input, slots
from codeattn_hook.model.runtime import Runtime
from codeattn_hook.model.search import EncodedBatch, Query, Reading
from codeattn_hook.model.shape import Shape
from codeattn_hook.model.spelling import Speller
from codeattn_hook.model.vocabulary import Vocabulary
from codeattn_hook.writing.adapt import by_rule
from codeattn_hook.writing.checker import Evidence
from codeattn_hook.writing.request import Request

SUMMARY_SEARCH, TAG_SEARCH = (3, 0.5), (2, 0.2)
"""How many beams, and the reward for each token."""
_WINDOW = 16


@dataclass
class Candidate:
    query: Query
    ids: tuple[int, ...]
    words: list[str]
    phrase: str
    by_search: bool = False
    by_rule: bool = False
    log_chance: float = 0.0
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

    def draft(self, requests: Sequence[Request]) -> Iterator[Drafts]:
        """Yields in order. Within each window, methods of like length share a batch."""
        size = self._runtime.batch
        for first in range(0, len(requests), _WINDOW * size):
            window = [self._start(one) for one in requests[first : first + _WINDOW * size]]
            by_length = sorted(window, key=lambda one: len(one.source))
            for start in range(0, len(window), size):
                self._fill(by_length[start : start + size])
            yield from window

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
                    if candidate := self._admit(drafts, part, query, tuple(ids)):
                        candidate.by_search, candidate.log_chance = True, log_chance
                for words in by_rule(drafts.request, part, query.warm, self._vocabulary):
                    ruled = tuple(self._vocabulary.encode(words))
                    if candidate := self._admit(drafts, part, query, ruled):
                        candidate.by_rule = True
        _weigh(batch, encoded)

    def _admit(
        self, drafts: Drafts, part: str, query: Query, ids: tuple[int, ...]
    ) -> Candidate | None:
        """Returns the draft, which is added if it is new, or None if it has a fault."""
        for known in drafts.parts[part]:
            if (known.query, known.ids) == (query, ids):
                return known
        words = self._vocabulary.decode(ids)
        phrase = drafts.speller.spell(words) if len(ids) < MAX_OUTPUT else None
        if not phrase or drafts.evidence.fault(words, phrase, part):
            return None
        drafts.parts[part].append(candidate := Candidate(query, ids, words, phrase))
        return candidate


def _weigh(batch: list[Drafts], encoded: EncodedBatch) -> None:
    """The judge sees the code alone, so that a neighbour's comment cannot vouch for its copy."""
    listed = [(d, part, one) for d in batch for part, found in d.parts.items() for one in found]
    judged = [
        Reading(one.query._replace(warm=False), one.ids, one.query.warm and part != SUMMARY)
        for _, part, one in listed
    ]
    scored = [Reading(one.query, one.ids, True) for _, _, one in listed if not one.by_search]
    verdicts = encoded.judge(list(dict.fromkeys(judged + scored)))
    for (drafts, part, one), reading in zip(listed, judged, strict=True):
        if not one.by_search:
            one.log_chance = verdicts[Reading(one.query, one.ids, True)].log_chance
        verdict, tokens = verdicts[reading], len(one.ids) + 1
        one.features = drafts.evidence.features(one.words, part, verdict.logit) | {
            "surprise": -one.log_chance / tokens,
            "adapted": float(one.by_rule and one.query.warm),
            "reworded": float(one.by_rule and not one.query.warm),
        }
        if part != SUMMARY:
            cold = verdict.log_chance if reading.scored else one.log_chance
            one.features["cold_surprise"] = -cold / tokens
        if drafts.request.explain:
            one.attention = verdict.attention
