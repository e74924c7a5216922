"""Drives a runtime: encodes a batch once, then searches for phrases and has them judged."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codeattn_hook.model.features import MAX_OUTPUT, pad
from codeattn_hook.model.runtime import Runtime
from codeattn_hook.model.shape import Shape
from codeattn_hook.model.vocabulary import END, START


class Query(NamedTuple):
    method: int
    """An index into the batch."""
    slot: int
    warm: bool
    """Whether the decoder may see the file's other comments."""


class Hypothesis(NamedTuple):
    ids: list[int]
    log_chance: float


class Verdict(NamedTuple):
    logit: float
    """The judge's log odds that the phrase is the method's own."""
    attention: NDArray[np.float32]
    """[tokens of the phrase, tokens of the input]."""


class EncodedBatch:
    def __init__(self, runtime: Runtime, shape: Shape, inputs: Sequence[NDArray[np.int16]]) -> None:
        self._runtime, self._shape, self._size = runtime, shape, len(inputs)
        source = runtime.put(pad(inputs))
        *memory, self._topics = runtime.run("encode", source)
        self._memory = [source, *memory]

    def search(self, queries: Sequence[Query], beams: int) -> list[list[Hypothesis]]:
        """Returns each query's finished beams, most likely first."""
        if not queries:
            return []
        runtime, shape, count = self._runtime, self._shape, len(queries)
        asked = runtime.put(np.array(queries, dtype=np.int64))
        fixed = [array[asked[:, 0]] for array in self._memory]
        fixed += [
            self._topics[asked[:, 0], asked[:, 1]],
            runtime.put(np.array(queries)[:, 1:].astype(np.int64)),
        ]
        first_scores = np.full((count, beams), -1e4, dtype=np.float32)
        first_scores[:, 0] = 0
        cache = (
            count,
            beams,
            2 * shape.decoder_layers * shape.heads,
            1,
            shape.width // shape.heads,
        )
        start = (
            np.full((count, beams, 1), START, dtype=np.int64),
            first_scores,
            np.zeros(cache, np.float32),
        )
        state = [runtime.put(array) for array in start]

        found: list[list[Hypothesis]] = [[] for _ in queries]
        live = np.arange(count)
        for length in range(1, MAX_OUTPUT + 1):
            state = list(runtime.run("step", *fixed, *state))
            done = runtime.get((state[0][:, :, -1] <= END).all(1)) | (length == MAX_OUTPUT)
            # Dropping a query copies the memory of the others, so wait for several to finish.
            if 5 * done.sum() < len(live):
                continue
            tokens, scores = (runtime.get(array)[done].tolist() for array in state[:2])
            for query, rows, chances in zip(live[done], tokens, scores, strict=True):
                found[query] = [
                    Hypothesis(row[1 : row.index(END)], chance)
                    for row, chance in zip(rows, chances, strict=True)
                    if END in row and chance > -1e3
                ]
            if done.all():
                break
            live, keep = live[~done], runtime.put(np.flatnonzero(~done))
            fixed, state = [array[keep] for array in fixed], [array[keep] for array in state]
        return found

    def judge(self, phrases: Sequence[tuple[Query, Sequence[int]]]) -> list[Verdict]:
        if not phrases:
            return []
        rows: list[list[tuple[int, ...]]] = [[(0, 0, 0, 0)] for _ in range(self._size)]
        spans = []
        for (method, slot, warm), ids in phrases:
            row, words = rows[method], [START, *ids[: MAX_OUTPUT - 1]]
            spans.append((method, len(row), len(row) + len(words)))
            row += ((word, i, slot, warm) for i, word in enumerate(words))
        target = self._runtime.put(pad([np.array(row, dtype=np.int16) for row in rows]))
        outputs = self._runtime.run("judge", *self._memory, self._topics, target)
        logits, attention = map(self._runtime.get, outputs)
        return [
            Verdict(float(logits[m, end - 1]), attention[m, start:end]) for m, start, end in spans
        ]
