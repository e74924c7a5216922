"""Drives a runtime: encodes a batch once, then searches for phrases and has them judged."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codeattn_hook.model.features import MAX_OUTPUT, pad
from codeattn_hook.model.runtime import Array, Runtime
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


class Reading(NamedTuple):
    query: Query
    ids: tuple[int, ...]
    scored: bool
    """Whether the phrase's likelihood is wanted too, which doubles the work."""


class Verdict(NamedTuple):
    logit: float
    """The judge's log odds that the phrase is the method's own."""
    log_chance: float
    attention: NDArray[np.float32]
    """[tokens of the phrase, tokens of the input]."""


def beam_search(
    runtime: Runtime, fixed: list[Array], past: Array, reward: float, limit: int
) -> list[list[Hypothesis]]:
    """Runs the runtime's `step` for at most `limit` tokens, and returns the finished beams.

    Each array of `fixed` has a row for each phrase. `past` is [phrases, beams, ...].
    """
    count, beams = past.shape[:2]
    fixed = [*fixed, runtime.put(np.full(count, reward, dtype=np.float32))]
    first_scores = np.full((count, beams), -1e4, dtype=np.float32)
    first_scores[:, 0] = 0
    first_tokens = np.full((count, beams, 1), START, dtype=np.int64)
    state = [runtime.put(first_tokens), runtime.put(first_scores), past]

    found: list[list[Hypothesis]] = [[] for _ in range(count)]
    live = np.arange(count)
    for length in range(1, limit + 1):
        state = list(runtime.run("step", *fixed, *state))
        done = runtime.get((state[0][:, :, -1] <= END).all(1)) | (length == limit)
        # Dropping a query copies the memory of the others, so wait for several to finish.
        if 8 * done.sum() < len(live):
            continue
        tokens, scores = (runtime.get(array)[done].tolist() for array in state[:2])
        for query, rows, chances in zip(live[done], tokens, scores, strict=True):
            found[query] = [
                Hypothesis(row[1 : row.index(END)], chance - reward * row.index(END))
                for row, chance in zip(rows, chances, strict=True)
                if END in row and chance > -1e3
            ]
        if done.all():
            break
        live, keep = live[~done], runtime.put(np.flatnonzero(~done))
        fixed, state = [array[keep] for array in fixed], [array[keep] for array in state]
    return found


class EncodedBatch:
    def __init__(self, runtime: Runtime, shape: Shape, inputs: Sequence[NDArray[np.int16]]) -> None:
        self._runtime, self._shape = runtime, shape
        source = runtime.put(pad(inputs))
        *memory, self._topics = runtime.run("encode", source)
        self._memory = [source, *memory]

    def search(self, queries: Sequence[Query], beams: int, reward: float) -> list[list[Hypothesis]]:
        """Returns each query's finished beams, best first. Each token earns `reward`."""
        if not queries:
            return []
        runtime, shape, count = self._runtime, self._shape, len(queries)
        table = np.array(queries, dtype=np.int64)
        asked = runtime.put(table)
        fixed = [array[asked[:, 0]] for array in self._memory]
        fixed += [
            self._topics[asked[:, 0], asked[:, 1]],
            runtime.put(table[:, 1:].copy()),
        ]
        cache = (
            count,
            beams,
            2 * shape.decoder_layers * shape.heads,
            1,
            shape.width // shape.heads,
        )
        past = runtime.put(np.zeros(cache, np.float32))
        return beam_search(runtime, fixed, past, reward, MAX_OUTPUT)

    def judge(self, readings: Sequence[Reading]) -> dict[Reading, Verdict]:
        """Each method's phrases share one row, so methods with as much to read go together."""
        by_method: dict[int, list[Reading]] = defaultdict(list)
        for reading in readings:
            by_method[reading.query.method].append(reading)
        groups = sorted(by_method.values(), key=lambda own: sum(len(one.ids) + 1 for one in own))
        size, verdicts = self._runtime.batch // 8, dict[Reading, Verdict]()
        for start in range(0, len(groups), size):
            verdicts |= self._judge_rows(groups[start : start + size])
        return verdicts

    def _judge_rows(self, groups: list[list[Reading]]) -> dict[Reading, Verdict]:
        rows, spans = [], {}
        for number, group in enumerate(groups):
            row = [(0, 0, 0, 0, 0)]  # This blank keeps the list of picked tokens from being empty.
            for reading in group:
                (_, slot, warm), ids, _ = reading
                spans[reading] = number, slice(len(row), len(row) + len(ids) + 1)
                pairs = enumerate(pairwise([START, *ids, END]))
                row += ((before, i, slot, warm, word) for i, (before, word) in pairs)
            rows.append(row)
        target = pad([np.array(row, dtype=np.int16) for row in rows])
        picked = np.zeros(target.shape[:2], dtype=bool)
        picked[0, 0] = True
        for reading, span in spans.items():
            picked[span] = reading.scored
        runtime = self._runtime
        methods = runtime.put(np.array([group[0].query.method for group in groups]))
        memory = (array[methods] for array in (*self._memory, self._topics))
        outputs = runtime.run("judge", *memory, *map(runtime.put, (target, np.flatnonzero(picked))))
        logits, attention, scores = map(runtime.get, outputs)
        chances = np.zeros_like(logits)
        chances[picked] = scores
        return {
            reading: Verdict(float(logits[span][-1]), float(chances[span].sum()), attention[span])
            for reading, span in spans.items()
        }
