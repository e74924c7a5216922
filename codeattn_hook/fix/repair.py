"""What a fix is, and what it works out."""

from collections.abc import Sequence
from dataclasses import field
from typing import Protocol

from codeattn_hook.data_classes import mutable
from codeattn_hook.findings import Comment, Edit, Placement, Suggestion
from codeattn_hook.fix.place import splice, unindented
from codeattn_hook.fix.render import Style
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.records import Declaration

BREAKS_LAYOUT = "it would break the file's line length or formatting"


@mutable
class Repair:
    """A fix, worked out for one file's style."""

    edits: list[Edit]
    javadoc: str
    """The whole comment as it would stand, without indentation."""
    texts: Comment = field(default_factory=Comment)
    """The texts that are new, as they would be inserted."""
    doubt: str = ""
    """Why `--fix` may not apply it, if it is only a draft."""
    needs_review: bool = False
    """Whether it stays a draft even at a threshold of 0, as one that drops an author's words."""
    placement: Placement | None = None
    """Set for a whole new comment, which the reviewer can rewrite."""
    is_weighed: bool = False
    """Whether it holds a summary, whose confidence has to reach the threshold."""

    @property
    def certain(self) -> bool:
        return not self.doubt


class Fix(Protocol):
    @property
    def needs_suggestion(self) -> bool:
        """Whether it uses text that has to be written, for which the model is loaded."""

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair: ...


def edited_comment(declaration: Declaration, doc: Doc, edits: Sequence[Edit]) -> str:
    indent = declaration.file.lines.indent(doc.start)
    return unindented(splice(doc.raw, edits, doc.start), indent)
