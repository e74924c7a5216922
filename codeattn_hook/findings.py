"""The records that every report, diff, review and edit is made from."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Edit(NamedTuple):
    """Puts `text` in place of the bytes from `start` to `end`."""

    start: int
    end: int
    text: bytes


@dataclass
class Comment:
    """The texts of a doc comment: phrases from the model, or markup once rendered."""

    summary: str | None = None
    params: dict[str, str] = field(default_factory=dict)
    """In the order of the signature; type parameters come first, as `<T>`."""
    returns: str | None = None
    throws: dict[str, str] = field(default_factory=dict)


@dataclass
class Explanation:
    neighbour: str | None
    attention: dict[str, float]
    """By lower-case word or symbol of the method, from 0 to 1."""


@dataclass
class Suggestion:
    comment: Comment
    confidence: float
    plain: bool
    """Whether the summary only rewords the method's name."""
    explanation: Explanation | None = None


@dataclass
class Placement:
    """Where a new comment goes: it replaces a span, between two runs of white space."""

    start: int
    end: int
    before: bytes
    after: bytes
    indent: bytes
    newline: bytes


@dataclass
class Finding:
    rule: str
    line: int
    column: int
    owner: str
    method: str
    key: str
    """The package, class, name and parameter types: the same wherever the method moves."""
    signature: str
    message: str
    comment: Comment = field(default_factory=Comment)
    javadoc: str | None = None
    """The whole comment as it would stand, without indentation."""
    confidence: float | None = None
    confident: bool = False
    edits: list[Edit] = field(default_factory=list)
    """Against `FileResult.original`."""
    complete: bool = True
    """Whether the edits mend all that is wrong."""
    selected: bool = False
    """Whether `--fix` applies the edits."""
    fixed: bool = False
    placement: Placement | None = None
    code: str = ""
    """The method's source, for `--interactive` and `--explain`."""
    explanation: Explanation | None = None


@dataclass
class FileResult:
    path: str
    """Relative to the current folder, with forward slashes."""
    findings: list[Finding] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    original: bytes = b""
    package: str = ""
    checked: int = 0
    documented: int = 0
    changed: bool = False
