"""Grades as they are kept: by reference, with our text and none of the graded project's."""

import gzip
import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, Any, cast

from codeattn_hook.english.words import split_name
from codeattn_hook.errors import UserError

RUBRIC = {
    "truth": ("ok", "false_summary", "false_tag", "garbled"),
    "worth": ("informative", "echo", "plain"),
    "merge": ("as_is", "edit", "reject"),
    "vs_author": ("better", "equal", "worse"),
}
PHRASE_GRADES = ("ok", "poor", "false")


def digest(phrase: str) -> str:
    """Identifies a phrase by its words, without giving them away."""
    return hashlib.sha256(" ".join(split_name(phrase)).encode()).hexdigest()[:10]


@dataclass
class GradedPhrase:
    part: str
    digest: str
    text: str | None
    """None for a warm phrase, which may repeat what a person wrote."""
    grade: str = ""


@dataclass
class GradedComment:
    repository: str
    commit: str
    path: str
    line: int
    warm: bool
    inserted: bool
    """Whether a default `--fix` would have inserted it when it was graded."""
    text: str | None
    """None for a warm comment, which may repeat what a person wrote."""
    cold_summary: str = ""
    """The digest of the summary on which the confidence rested. Without it, only phrases count."""
    grades: dict[str, str] = field(default_factory=dict)
    """By the keys of RUBRIC."""
    phrases: list[GradedPhrase] = field(default_factory=list)

    @property
    def is_false(self) -> bool:
        return self.grades["truth"].startswith("false")


def _opener(path: Path) -> Callable[..., IO[Any]]:
    return cast(Callable[..., IO[Any]], gzip.open if path.suffix == ".gz" else open)


def read_lines(path: Path) -> list[Any]:
    try:
        with _opener(path)(path, "rb") as lines:
            return [json.loads(line) for line in lines if line.strip()]
    except (OSError, EOFError, ValueError) as error:
        raise UserError(
            f"{path} cannot be read ({error}); it needs one JSON object a line"
        ) from error


def read_grades(paths: Iterable[Path]) -> list[GradedComment]:
    rows = [row for path in paths for row in read_lines(path)]
    try:
        for row in rows:
            row["phrases"] = [GradedPhrase(*phrase) for phrase in row["phrases"]]
        return [GradedComment(**row) for row in rows]
    except (LookupError, TypeError) as error:
        raise UserError(
            "a file holds no recorded grades; run `record` on the sheet first"
        ) from error


def append_grades(path: Path, comments: Iterable[GradedComment]) -> None:
    with _opener(path)(path, "at", encoding="utf-8") as out:
        for comment in comments:
            row = asdict(comment) | {"phrases": [[*vars(one).values()] for one in comment.phrases]}
            out.write(json.dumps(row, separators=(",", ":")) + "\n")


def totals(comments: Sequence[GradedComment]) -> dict[str, dict[str, float]]:
    """Returns the size of each group of comments, and the percentage that has each grade."""
    groups: dict[str, list[GradedComment]] = {}
    for comment in comments:
        fate = "inserted" if comment.inserted else "drafts"
        for name in ("all", fate, f"{fate}, {'warm' if comment.warm else 'cold'}"):
            groups.setdefault(name, []).append(comment)
    result = {}
    for name, group in sorted(groups.items()):
        counts = Counter(grade for comment in group for grade in comment.grades.values())
        shares = {g: round(100 * counts[g] / len(group), 1) for gs in RUBRIC.values() for g in gs}
        result[name] = {"comments": len(group), **shares}
    return result
