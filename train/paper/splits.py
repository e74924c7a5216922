"""Draws one training set and two test sets: one at random, one from other projects.

Every system trains once. The two splits differ only in where their test pairs come from, so a gap
between them is not a gap between two training runs.
"""

import gzip
import heapq
import json
import random
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from codeattn_hook.errors import UserError
from train.corpus import Repository
from train.paper.c2cgit import Snippet, snippets
from train.paper.pairs import Pair, make_pair
from train.paper.presets import Preset

TESTS = ("random", "project")
Placed = tuple[str, Snippet]


def load_pairs(folder: Path, name: str) -> list[Pair]:
    with gzip.open(folder / f"{name}.jsonl.gz", "rt") as lines:
        return [Pair(*json.loads(line)) for line in lines]


def build_splits(
    repositories: Sequence[Repository], cache: Path, preset: Preset, folder: Path
) -> dict[str, dict[str, int]]:
    """Writes `train`, `valid` and each of TESTS, unless they are there, and returns counts."""
    saved = folder / "counts.json"
    if not saved.exists():
        folder.mkdir(parents=True, exist_ok=True)
        splits = _draw(repositories, cache, preset)
        for name, pairs in splits.items():
            with gzip.open(folder / f"{name}.jsonl.gz", "wt", compresslevel=1) as out:
                out.writelines(json.dumps(pair) + "\n" for pair in pairs)
        known = {key for pair in splits["train"] for key in (pair.code, pair.comment)}
        counts = {
            name: {
                "pairs": len(pairs),
                "projects": len({pair.place.partition(" ")[0] for pair in pairs}),
                "known_code": sum(pair.code in known for pair in pairs),
                "known_comment": sum(pair.comment in known for pair in pairs),
            }
            for name, pairs in splits.items()
        }
        saved.write_text(json.dumps(counts))
    found: dict[str, dict[str, int]] = json.loads(saved.read_bytes())
    return found


def _draw(repositories: Sequence[Repository], cache: Path, preset: Preset) -> dict[str, list[Pair]]:
    rng, tests, valids = random.Random(0), preset.test_pairs, preset.valid_pairs // 2
    training = (one for one in repositories if one.split == "train")
    # Whole folders are taken, which keeps the near-copies that a random split of everything has.
    pool = heapq.nsmallest(
        preset.train_pairs + tests + valids,
        (placed for repository in training for placed in _fitting(repository, cache, preset)),
        key=lambda placed: zlib.crc32(placed[0].rpartition("/")[0].encode(errors="replace")),
    )
    if len(pool) < 2 * (tests + valids):
        raise UserError(f"the list yields only {len(pool)} pairs to train on; add repositories")
    rng.shuffle(pool)
    pairs = list(map(_pair, pool))
    splits = {"random": pairs[:tests], "train": pairs[tests + valids :]}
    seen = {key for pair in splits["train"] for key in _keys(pair)}

    def unseen(split: str, count: int) -> list[Pair]:
        """Takes from each project in turn, so that a large one does not decide the score."""
        ranked: list[tuple[int, Placed]] = []
        for repository in (one for one in repositories if one.split == split):
            found = list(_fitting(repository, cache, preset))
            rng.shuffle(found)
            ranked += enumerate(found[: 4 * count])
        ranked.sort(key=lambda item: item[0])
        if fresh := list(islice(_fresh((_pair(placed) for _, placed in ranked), seen), count)):
            return fresh
        raise UserError(f"the {split} repositories yield no pairs of their own; add others")

    splits["project"] = unseen("test", tests)
    splits["valid"] = pairs[tests : tests + valids] + unseen("valid", valids)
    return splits


def _fitting(repository: Repository, cache: Path, preset: Preset) -> Iterator[Placed]:
    tokens, words = preset.recipe.buckets[-1]
    for path, found in snippets(repository, cache):
        place = f"{repository.name} {path}"
        yield from (
            (place, one) for one in found if one.tokens <= tokens and one.comment.count(" ") < words
        )


def _pair(placed: Placed) -> Pair:
    place, snippet = placed
    return make_pair(place, snippet.kind, snippet.code, snippet.comment)


def _keys(pair: Pair) -> tuple[str, str]:
    """A duplicate has the same comment, or the same names in its code in any order."""
    return pair.comment, "=" + " ".join(sorted({t for t in pair.tokens if t not in "(){};,."}))


def _fresh(pairs: Iterator[Pair], seen: set[str]) -> Iterator[Pair]:
    for pair in pairs:
        if seen.isdisjoint(keys := _keys(pair)):
            seen.update(keys)
            yield pair
