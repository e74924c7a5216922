"""Turns a repository's mined sketches into arrays of token ids."""

import random
import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.english.words import split_name
from codeattn_hook.model.features import MAX_OUTPUT, build_input, slots
from codeattn_hook.model.sketch import Context, Sketch
from codeattn_hook.model.vocabulary import END, START, Vocabulary
from codeattn_hook.writing.evidence import best_neighbours
from train.corpus import Repository
from train.extract import Mined, mined_files, noise
from train.negatives import negative

PREVIOUS, POSITION, SLOT, WARM, NEXT, VERDICT = range(6)
"""The columns of a target. NEXT is 0 where no word is learnt; VERDICT is 0 where none is given."""
TRUE, FALSE = 1, 2
MAX_TARGET = 112
WARM_SHARE = 0.55
_SHOWN_SHARE = 0.8


@dataclass
class Examples:
    sources: list[NDArray[np.int16]] = field(default_factory=list)
    targets: list[NDArray[np.int16]] = field(default_factory=list)
    keys: list[tuple[int, int]] = field(default_factory=list)
    """Hashes that match for near-duplicates: of the code, and of the name with the summary."""
    dropped: Counter[str] = field(default_factory=Counter)
    mined: int = 0


def repository_examples(repository: Repository, cache: Path, vocabulary: Vocabulary) -> Examples:
    found, rng = Examples(), random.Random(repository.name)
    for examples, dropped in mined_files(repository, cache):
        found.mined += len(examples) + dropped.total()
        found.dropped += dropped
        for one in examples:
            context = partial_context(one, rng) if rng.random() < WARM_SHARE else None
            found.sources.append(build_input(one.sketch, context, vocabulary))
            found.targets.append(
                packed_target(one.sketch, one.similar, vocabulary, rng, warm=bool(context))
            )
            found.keys.append(_keys(one.sketch, split_name(one.sketch.texts[SUMMARY])))
    return found


def partial_context(mined: Mined, rng: random.Random) -> Context:
    """Hides some of the evidence, since in use some declarations have no comment to show."""
    shown = [other for other in mined.similar if rng.random() < _SHOWN_SHARE]
    hints = {part: text for part, text in mined.hints.items() if rng.random() < _SHOWN_SHARE}
    return Context(best_neighbours(shown), mined.field_doc, hints)


def _keys(method: Sketch, summary: tuple[str, ...]) -> tuple[int, int]:
    def digest(*parts: object) -> int:
        data = repr(parts).encode(errors="replace")
        return zlib.crc32(data) << 31 ^ zlib.adler32(data)

    # Short bodies are alike by chance, so their summary has to match too.
    code = (
        digest(method.name, method.body) if len(method.body) > 30 else digest(method.body, summary)
    )
    return code, digest(method.name, [word for word in summary[1:] if word not in ("a", "the")])


def packed_target(
    method: Sketch, ranked: list[Sketch], vocabulary: Vocabulary, rng: random.Random, *, warm: bool
) -> NDArray[np.int16]:
    """Packs the phrases to learn, and pairs of a true and a false phrase for the judge."""
    slot_of = slots(method)
    parts = [p for p in slot_of if p in method.texts and not noise(p, method.texts[p], method)]
    judged = [SUMMARY, rng.choice(parts)] if parts and rng.random() < 0.5 else [SUMMARY]
    rows: list[tuple[int, ...]] = []
    for part in parts:
        has_verb = part == SUMMARY and method.is_method
        slot, ids = slot_of[part], vocabulary.phrase(method.texts[part], has_verb)
        wrong = negative(part, method, ranked, rng) if part in judged else None
        wrong_ids = vocabulary.phrase(wrong, has_verb) if wrong else []
        paired = 0 < len(wrong_ids) < MAX_OUTPUT and wrong_ids != ids
        added = phrase_rows(ids, slot, True, True, 0, 0) if warm else []
        if paired:
            # The judge is asked only from the first word at which the two phrases part.
            same = next(
                (i for i, (a, b) in enumerate(zip(ids, wrong_ids, strict=False)) if a != b),
                MAX_OUTPUT,
            )
            added += phrase_rows(ids, slot, False, True, TRUE, same)
            added += phrase_rows(wrong_ids, slot, False, False, FALSE, same)
        elif part == SUMMARY or not warm:
            added += phrase_rows(ids, slot, False, True, 0, 0)
        if len(ids) < MAX_OUTPUT and len(rows) + len(added) <= MAX_TARGET:
            rows += added
    return np.array(rows, dtype=np.int16).reshape(-1, 6)


def phrase_rows(
    ids: list[int], slot: int, warm: bool, learn: bool, verdict: int, same: int
) -> list[tuple[int, ...]]:
    return [
        (previous, i, slot, warm, word * learn, verdict * (i > same or word == END))
        for i, (previous, word) in enumerate(zip([START, *ids], [*ids, END], strict=True))
    ]
