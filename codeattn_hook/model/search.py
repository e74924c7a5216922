"""Drives a runtime: encodes a batch once, then searches for phrases and has them judged."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from codeattn_hook.model.features import MAX_OUTPUT, ROLE, WORD, Role, pad
from codeattn_hook.model.runtime import Array, Runtime
from codeattn_hook.model.shape import Shape
from codeattn_hook.model.vocabulary import END, START

_BLOCKED = -1e4
_LANES = 8
"""Lengths are padded to a multiple of this, so that sums are taken in the same order whatever the
batch. Rounding to 8 bits would blow a difference in the last digit up into a visible one."""


class Query(NamedTuple):
    method: int
    """An index into the batch."""
    slot: int
    warm: bool
    """Whether the decoder may see the file's other comments."""


class Hypothesis(NamedTuple):
    ids: list[int]
    log_chance: float
    logit: float | None = None
    """The judge's log odds, where the search gives them too."""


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


class Batch(Protocol):
    """Encoded methods, in this process or in the one that feeds a GPU."""

    def search(
        self, queries: Sequence[Query], beams: int, reward: float
    ) -> list[list[Hypothesis]]: ...

    def judge(self, readings: Sequence[Reading]) -> dict[Reading, Verdict]: ...


def beam_search(
    runtime: Runtime, fixed: list[Array], past: Array, reward: float, limit: int, *more: Array
) -> list[list[Hypothesis]]:
    """Runs the runtime's `step` for at most `limit` tokens, and returns the finished beams.

    Each array of `fixed` has a row for each phrase. `past` is [phrases, beams, ...]. A step that
    carries `more` state than that keeps the judge's logit in the first column of `past`.
    """
    count, beams = past.shape[:2]
    fixed = [*fixed, runtime.put(np.full(count, reward, dtype=np.float32))]
    first_scores = np.full((count, beams), _BLOCKED, dtype=np.float32)
    first_scores[:, 0] = 0
    first_tokens = np.full((count, beams, 1), START, dtype=np.int64)
    state = [runtime.put(first_tokens), runtime.put(first_scores), past, *more]

    found: list[list[Hypothesis]] = [[] for _ in range(count)]
    live = np.arange(count)
    for length in range(1, limit + 1):
        state = list(runtime.run("step", *fixed, *state))
        done = runtime.get((state[0][:, :, -1] <= END).all(1)) | (length == limit)
        # Dropping a query copies the memory of the others, so wait for several to finish.
        if 8 * done.sum() < len(live):
            continue
        tokens, scores = (runtime.get(array)[done].tolist() for array in state[:2])
        logits = runtime.get(state[2][:, :, 0])[done].tolist() if more else None
        for i, query in enumerate(live[done]):
            beam_logits = logits[i] if logits else [None] * beams
            found[query] = [
                Hypothesis(row[1 : row.index(END)], chance - reward * row.index(END), logit)
                for row, chance, logit in zip(tokens[i], scores[i], beam_logits, strict=True)
                if END in row and chance > -1e3
            ]
        if done.all():
            break
        live, keep = live[~done], runtime.put(np.flatnonzero(~done))
        fixed, state = [array[keep] for array in fixed], [array[keep] for array in state]
    return found


def _rounded_up(length: int) -> int:
    return -(-length // _LANES) * _LANES


def _tokens_of(readings: Sequence[Reading]) -> int:
    return sum(len(one.ids) + 1 for one in readings)


class EncodedBatch:
    def __init__(self, runtime: Runtime, shape: Shape, inputs: Sequence[NDArray[np.int16]]) -> None:
        """Encodes a few inputs at a time, which wastes least if like lengths stand together."""
        self._runtime, self._shape = runtime, shape
        self._source = pad(inputs, _LANES)
        roles = self._source[..., ROLE]
        # What a phrase may see: [methods, cold or warm, tokens].
        self._seen = np.stack([(roles > 0) & (roles < Role.FIELD_DOC), roles > 0], 1)
        self._lengths = self._seen.sum(2)
        count, longest = roles.shape
        size, parts = max(1, runtime.tokens // longest), []
        for start in range(0, count, size):
            length = _rounded_up(self._lengths[start : start + size].max())
            source = runtime.put(self._source[start : start + size, :length].copy())
            parts.append(runtime.run("encode", source))
        self._keys, self._values, self._pointers, self._topics = (
            self._stacked(arrays) for arrays in zip(*parts, strict=True)
        )

    def _stacked(self, arrays: Sequence[Array]) -> Array:
        """Joins arrays along their first axis, and pads the last but one with zeros."""
        *_, width = sizes = arrays[0].shape
        longest, start = max(one.shape[-2] for one in arrays), 0
        whole = self._runtime.zeros(sum(map(len, arrays)), *sizes[1:-2], longest, width)
        for one in arrays:
            whole[start : start + len(one), ..., : one.shape[-2], :] = one
            start += len(one)
        return whole

    def _memory(self, methods: NDArray[np.int64], length: int) -> list[Array]:
        rows = self._runtime.put(methods)
        return [one[..., :length, :][rows] for one in (self._keys, self._values, self._pointers)]

    def search(self, queries: Sequence[Query], beams: int, reward: float) -> list[list[Hypothesis]]:
        """Returns each query's finished beams, best first. Each token earns `reward`."""
        if not queries:
            return []
        runtime, shape, count = self._runtime, self._shape, len(queries)
        methods, slots, warm = np.array(queries, dtype=np.int64).T.copy()
        length = _rounded_up(self._lengths[methods, warm].max())
        topics = self._topics[runtime.put(methods), runtime.put(slots)]
        source, memory = self._source[methods, :length], [*self._memory(methods, length), topics]
        layers, head_width = 2 * shape.decoder_layers, shape.width // shape.heads
        if runtime.has_old_step:
            fixed = [runtime.put(source), *memory, runtime.put(np.stack([slots, warm], 1))]
            past = runtime.zeros(count, beams, layers * shape.heads, 1, head_width)
            return beam_search(runtime, fixed, past, reward, MAX_OUTPUT)
        bias = np.where(self._seen[methods, warm, None, :length], 0, _BLOCKED).astype(np.float32)
        words = source[..., WORD].copy()
        fixed = [runtime.put(words), runtime.put(bias), *memory, runtime.put(slots)]
        trail = runtime.zeros(count, beams, 1)
        caches = (runtime.zeros(count, shape.heads, 0, head_width) for _ in range(layers))
        return beam_search(runtime, fixed, trail, reward, MAX_OUTPUT, *caches)

    def judge(self, readings: Sequence[Reading]) -> dict[Reading, Verdict]:
        """Each method's phrases share one row, so methods with as much to read go together."""
        by_method: dict[int, list[Reading]] = defaultdict(list)
        for reading in readings:
            by_method[reading.query.method].append(reading)
        groups = sorted(by_method.values(), key=_tokens_of)
        verdicts, rows = dict[Reading, Verdict](), list[list[Reading]]()
        for group in groups:
            rows.append(group)
            if len(rows) * _tokens_of(group) >= self._runtime.tokens // 2 or group is groups[-1]:
                verdicts |= self._judge_rows(rows)
                rows = []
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
        target = pad([np.array(row, dtype=np.int16) for row in rows], _LANES)
        picked = np.zeros(target.shape[:2], dtype=bool)
        picked[0, 0] = True
        for reading, span in spans.items():
            picked[span] = reading.scored
        runtime = self._runtime
        methods = np.array([group[0].query.method for group in groups])
        length = _rounded_up(self._lengths[methods].max())
        source, topics = self._source[methods, :length], self._topics[runtime.put(methods)]
        memory = runtime.put(source), *self._memory(methods, length), topics
        outputs = runtime.run("judge", *memory, *map(runtime.put, (target, np.flatnonzero(picked))))
        logits, attention, scores = map(runtime.get, outputs)
        chances = np.zeros_like(logits)
        chances[picked] = scores
        return {
            reading: Verdict(float(logits[span][-1]), float(chances[span].sum()), attention[span])
            for reading, span in spans.items()
        }
