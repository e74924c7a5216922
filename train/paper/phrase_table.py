"""Learns which phrases of code translate to which phrases of comment, from word alignments."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from eflomal import Aligner

from train.paper.pairs import Pair

LONGEST = 3
_LONGEST_TARGET, _OPTIONS = 5, 8
Phrase = tuple[str, ...]


class Option(NamedTuple):
    target: Phrase
    """Empty where the code's words go unsaid, as most do."""
    forward: float
    """The log chance of the target, given the source."""
    backward: float


def source_words(pair: Pair) -> Phrase:
    """Brackets and the like align with nothing, and would only break phrases up."""
    return tuple(word for word, _ in pair.terms() if word.isalnum())


def phrase_table(pairs: Sequence[Pair], folder: Path) -> dict[Phrase, list[Option]]:
    sources, links = [source_words(pair) for pair in pairs], folder / "alignment.txt"
    if not links.exists():
        unfinished = links.with_suffix(".partial")
        Aligner(n_samplers=1, rel_iterations=0.5).align(
            [" ".join(words) for words in sources],
            [pair.comment for pair in pairs],
            links_filename_fwd=str(unfinished),
        )
        unfinished.replace(links)
    counts: Counter[tuple[Phrase, Phrase]] = Counter()
    for source, pair, line in zip(sources, pairs, links.read_text().splitlines(), strict=True):
        aligned = {int(j): int(i) for i, j in (link.split("-") for link in line.split())}
        counts.update(phrase_pairs(source, tuple(pair.comment.split()), aligned))

    of_source, of_target = Counter[Phrase](), Counter[Phrase]()
    for (source, target), count in counts.items():
        of_source[source] += count
        of_target[target] += count
    table: dict[Phrase, list[Option]] = defaultdict(list)
    for (source, target), count in counts.most_common():
        if len(table[source]) < _OPTIONS:
            # The discount keeps a phrase that was seen once from looking certain.
            forward = math.log((count - 0.75) / of_source[source])
            backward = math.log((count - 0.75) / of_target[target]) if target else 0.0
            table[source].append(Option(target, forward, backward))
    return dict(table)


def phrase_pairs(
    source: Phrase, target: Phrase, aligned: dict[int, int]
) -> Iterator[tuple[Phrase, Phrase]]:
    """Yields the pairs that no link leaves. `aligned` gives each target word's source word."""
    linked = defaultdict(list)
    for j, i in aligned.items():
        linked[i].append(j)
    for start in range(len(source)):
        places: list[int] = []
        for end in range(start + 1, min(start + LONGEST, len(source)) + 1):
            places += linked.get(end - 1, ())
            if not places:
                if end == start + 1:
                    yield source[start:end], ()
                continue
            first, last = min(places), max(places) + 1
            within = (start <= aligned.get(j, start) < end for j in range(first, last))
            if last - first <= _LONGEST_TARGET and all(within):
                yield source[start:end], target[first:last]
                if first and first - 1 not in aligned:
                    yield source[start:end], target[first - 1 : last]
