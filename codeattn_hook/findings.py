"""The records that every report, diff, review and edit is made from."""

from dataclasses import field
from typing import NamedTuple

from codeattn_hook.data_classes import mutable
from codeattn_hook.english.statements import Statement

OWN_WRITER = "Code Attention"


class Edit(NamedTuple):
    """Puts `text` in place of the bytes from `start` to `end`."""

    start: int
    end: int
    text: bytes
    rank: int = 0
    """Orders the edits that are made at one place."""


class Region(NamedTuple):
    """A stretch of a file. Lines and columns start at 1, and the end is just past the stretch."""

    line: int
    column: int
    end_line: int
    end_column: int


@mutable
class Comment:
    """The texts of a doc comment: plain phrases when written, and markup once rendered."""

    summary: str | None = None
    params: dict[str, str] = field(default_factory=dict)
    """In the order of the signature; type parameters come first, as `<T>`."""
    returns: str | None = None
    throws: dict[str, str] = field(default_factory=dict)
    deprecated: str | None = None


@mutable
class Explanation:
    neighbour: str | None
    attention: dict[str, float]
    """By lower-case word or symbol of the method, from 0 to 1."""


@mutable
class Suggestion:
    comment: Comment
    confidence: float
    plain: bool
    """Whether the summary only rewords the method's name."""
    explanation: Explanation | None = None
    doubts: dict[str, str] = field(default_factory=dict)
    """Why a part is not fit to insert, by part: `summary`, `return`, `param NAME` and so on."""
    statements: list[Statement] = field(default_factory=list)
    """Each sentence and tag text, with its source."""
    weakness: str = ""
    """What lowers the confidence most."""
    repeats_author: bool = False
    """Whether the summary is made of the words of the comment's own `@return` tag."""
    writer: str = OWN_WRITER
    other_phrases: dict[str, list[str]] = field(default_factory=dict)
    """By part, the wordings that a reviewer may pick instead."""


@mutable
class Placement:
    """Where a new comment goes: it replaces a span, between two runs of white space."""

    start: int
    end: int
    before: bytes
    after: bytes
    indent: bytes
    newline: bytes


class Candidate(NamedTuple):
    """One wording of a fix."""

    javadoc: str
    edits: list[Edit]


@mutable
class Choices:
    """What a reviewer can do with a finding, apart from accepting its fix."""

    others: list[Candidate]
    rewrite: Placement | None
    """Where a comment goes that the reviewer has edited."""
    ignore: Edit
    """It puts in the directive that turns the rule off for the declaration."""


@mutable
class Finding:
    rule: str
    line: int
    column: int
    """With `line`, where the declaration's name is."""
    span: Region
    """The faulty text."""
    kind: str
    owner: str
    name: str
    key: str
    """The package, class, name and parameter types: the same wherever the declaration moves."""
    subject: str
    """Tells this finding from the rule's others on the same declaration."""
    signature: str
    message: str
    comment: Comment = field(default_factory=Comment)
    javadoc: str | None = None
    """The whole comment as it would stand, without indentation."""
    confidence: float | None = None
    confident: bool = False
    edits: list[Edit] = field(default_factory=list)
    """Against `FileResult.original`."""
    selected: bool = False
    """Whether `--fix` applies the edits."""
    fixed: bool = False
    placement: Placement | None = None
    code: str = ""
    """The declaration's source, for `--interactive` and `--explain`."""
    explanation: Explanation | None = None
    excerpt: str = ""
    """The line on which the faulty text begins, unless the span is only the declaration's name."""
    evidence: list[Statement] = field(default_factory=list)
    """The source of each sentence and tag text that was written."""
    writer: str | None = None
    """Who wrote the new text, if there is any: `OWN_WRITER`, or a large model and its host."""
    draft_reason: str | None = None
    """Why `--fix` does not apply the edits, if there are some and it does not."""
    choices: Choices | None = None
    """Set for `--interactive`."""
    warning: bool = False
    """Whether the `warn` setting keeps it from failing the run."""

    @property
    def is_draft(self) -> bool:
        return bool(self.edits) and not self.selected and not self.fixed


@mutable
class FileResult:
    path: str
    """Relative to the current folder, with forward slashes."""
    findings: list[Finding] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    original: bytes = b""
    """The file that the findings' edits apply to."""
    outline: list[tuple[str, bool]] = field(default_factory=list)
    """The key of each declaration in it and whether it is documented, to verify an edit by."""
    package: str = ""
    checked: int = 0
    documented: int = 0
    changed: bool = False
    is_untouched: bool = False
    """Whether the file was read only to see if the change broke one of its comments."""
