"""Has the network draft phrases for the parts of comments, and judge each against the code."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import NDArray

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.model.drafts import Draft, Prompt
from codeattn_hook.model.features import MAX_OUTPUT, ROLE, WORD, Role, build_input, slots
from codeattn_hook.model.runtime import Runtime
from codeattn_hook.model.search import Batch, EncodedBatch, Query, Reading
from codeattn_hook.model.shape import Shape
from codeattn_hook.model.spelling import Speller
from codeattn_hook.model.vocabulary import Vocabulary

_SUMMARY_BEAMS, _TAG_BEAMS = 3, 2
_SUMMARY_REWARD, _TAG_REWARD = 0.5, 0.2
"""What each token adds to a beam's score, to offset the pull of short phrases."""
_BATCHES_SORTED_TOGETHER = 16


class _Work:
    """One prompt on its way through the network."""

    def __init__(self, prompt: Prompt, vocabulary: Vocabulary) -> None:
        self.prompt = prompt
        self.slots = slots(prompt.sketch)
        self.source = build_input(prompt.sketch, prompt.context, vocabulary)
        self.speller = Speller(prompt.sketch, prompt.context.phrases(), vocabulary.lexicon.casing)
        self.drafts: dict[tuple[Query, tuple[int, ...]], Draft] = {}
        self.judged: dict[tuple[Query, tuple[int, ...]], tuple[float, float]] = {}
        """The judge's logit and the log chance of each phrase that a cold search found."""


class Drafter:
    def __init__(
        self, encode: Callable[[list[NDArray[np.int16]]], Batch], size: int, vocabulary: Vocabulary
    ) -> None:
        """`encode` is given at most `size` inputs at a time."""
        self._encode, self._size, self._vocabulary = encode, size, vocabulary

    @classmethod
    def on(cls, runtime: Runtime, shape: Shape, vocabulary: Vocabulary) -> Self:
        return cls(partial(EncodedBatch, runtime, shape), runtime.batch, vocabulary)

    def draft(self, prompts: Sequence[Prompt]) -> Iterator[list[Draft]]:
        """Yields each prompt's drafts, in order. Prompts of like length share a batch."""
        window = _BATCHES_SORTED_TOGETHER * self._size
        for first in range(0, len(prompts), window):
            works = [_Work(one, self._vocabulary) for one in prompts[first : first + window]]
            by_length = sorted(works, key=lambda work: len(work.source))
            # The batches are made equal, since a small last one takes as many steps as a full one.
            size = math.ceil(len(works) / math.ceil(len(works) / self._size))
            for start in range(0, len(works), size):
                self._fill(by_length[start : start + size])
            yield from (list(work.drafts.values()) for work in works)

    def _fill(self, batch: list[_Work]) -> None:
        encoded = self._encode([work.source for work in batch])
        asked = [
            (part, Query(number, work.slots[part], warm))
            for number, work in enumerate(batch)
            for part, warm in work.prompt.asks
            if part in work.slots
        ]
        summaries = [one for one in asked if one[0] == SUMMARY]
        tags = [one for one in asked if one[0] != SUMMARY]
        self._search(batch, encoded, summaries, _SUMMARY_BEAMS, _SUMMARY_REWARD)
        self._search(batch, encoded, tags, _TAG_BEAMS, _TAG_REWARD)
        for number, work in enumerate(batch):
            self._add_offers(number, work)
        self._judge(batch, encoded)
        self._explain(batch, encoded)

    def _search(
        self,
        batch: list[_Work],
        encoded: Batch,
        asked: list[tuple[str, Query]],
        beams: int,
        reward: float,
    ) -> None:
        found = encoded.search([query for _, query in asked], beams, reward)
        for (part, query), hypotheses in zip(asked, found, strict=True):
            work = batch[query.method]
            for ids, log_chance, logit in hypotheses:
                if phrase := work.speller.spell(self._vocabulary.decode(ids)):
                    draft = Draft(part, phrase, query.warm, len(ids), True, log_chance)
                    work.drafts[query, tuple(ids)] = draft
                    if logit is not None and not query.warm:
                        work.judged[query, tuple(ids)] = logit, log_chance

    def _add_offers(self, number: int, work: _Work) -> None:
        """Of two offers with the same words, the first one's spelling is kept."""
        for part, phrase, warm in reversed(work.prompt.offers):
            has_verb = part == SUMMARY and work.prompt.sketch.is_method
            ids = tuple(self._vocabulary.phrase(phrase, has_verb))
            if part in work.slots and 0 < len(ids) < MAX_OUTPUT:
                key = Query(number, work.slots[part], warm), ids
                work.drafts.setdefault(key, Draft(part, phrase, warm, len(ids))).phrase = phrase

    def _judge(self, batch: list[_Work], encoded: Batch) -> None:
        """The judge sees the code alone, so that a comment nearby cannot vouch for its own copy."""
        readings, plans = list[Reading](), []
        for work in batch:
            for (query, ids), draft in work.drafts.items():
                is_scored_cold = draft.part != SUMMARY if draft.warm else not draft.is_searched
                cold = Reading(query._replace(warm=False), ids, is_scored_cold)
                warm = Reading(query, ids, True) if draft.warm and not draft.is_searched else None
                readings += [] if (cold.query, ids) in work.judged else [cold]
                readings += [warm] if warm else []
                plans.append((work, draft, cold, warm))
        verdicts = encoded.judge(list(dict.fromkeys(readings)))
        for work, draft, cold, warm in plans:
            logit, log_chance = work.judged.get((cold.query, cold.ids)) or verdicts[cold][:2]
            if not draft.is_searched:
                draft.log_chance = verdicts[warm].log_chance if warm else log_chance
            draft.cold_log_chance = log_chance if cold.scored else draft.log_chance
            draft.verdict = logit

    def _explain(self, batch: list[_Work], encoded: Batch) -> None:
        """Takes a pass of its own, so that asking for an explanation changes no verdict."""
        explained = [
            (work, draft, Reading(query._replace(warm=False), ids, False))
            for work in batch
            if work.prompt.explain
            for (query, ids), draft in work.drafts.items()
            if draft.part == SUMMARY
        ]
        verdicts = encoded.judge(list(dict.fromkeys(reading for _, _, reading in explained)))
        for work, draft, reading in explained:
            draft.attention = self._attention_by_word(work.source, verdicts[reading].attention)

    def _attention_by_word(
        self, source: NDArray[np.int16], attention: NDArray[np.float32]
    ) -> dict[str, float]:
        weights: dict[str, float] = defaultdict(float)
        received = attention.sum(0)
        code = source[source[:, ROLE] < Role.FIELD_DOC, WORD].tolist()
        for word, span in self._vocabulary.spans(code):
            weights[word] += float(received[span].max())
        top = max(weights.values()) or 1
        return {word: round(math.sqrt(weight / top), 2) for word, weight in weights.items()}
