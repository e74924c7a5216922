"""The kinds of fix that a rule can attach to a fault. Each works out its own edits."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from codeattn_hook.english.statements import param_part
from codeattn_hook.findings import Comment, Edit, Placement, Suggestion
from codeattn_hook.fix.place import insertion, move, place, splice, unindented
from codeattn_hook.fix.render import Style, marked_up, render_javadoc, tag_lines
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Declaration, Method

_MARGIN = re.compile(rb"[ \t]*(?:\*+|///)?[ \t]*")


@dataclass
class Repair:
    """A fix, worked out for one file's style."""

    edits: list[Edit]
    javadoc: str
    """The whole comment as it would stand, without indentation."""
    texts: Comment = field(default_factory=Comment)
    """The texts that are new, as they would be inserted."""
    certain: bool = True
    """Whether `--fix` may apply it. Otherwise it is a draft."""
    placement: Placement | None = None
    """Set for a whole new comment, which the reviewer can rewrite."""


class Fix(Protocol):
    @property
    def needs_suggestion(self) -> bool:
        """Whether it uses text that has to be written, for which the model is loaded."""

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair: ...


@dataclass
class NewComment:
    """Writes a whole comment for a declaration that has none."""

    declaration: Declaration
    needs_suggestion = True

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        assert suggestion is not None
        placement = place(self.declaration, markdown=style.markdown)
        javadoc = render_javadoc(suggestion.comment, style, placement.indent)
        texts = marked_up(suggestion.comment, style.markdown)
        return Repair([insertion(placement, javadoc)], javadoc, texts, placement=placement)


@dataclass
class EditComment:
    """Makes edits that a rule has worked out, inside an existing comment."""

    declaration: Declaration
    doc: Doc
    edits: list[Edit]
    certain: bool = True
    needs_suggestion = False

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        javadoc = _edited_comment(self.declaration, self.doc, self.edits)
        return Repair(self.edits, javadoc, certain=self.certain)


@dataclass
class AddParamTag:
    """Adds a `@param` tag at its parameter's place among the others."""

    method: Method
    doc: Doc
    name: str
    tags: Mapping[str, Tag]
    """The comment's tags, by the parameter that each describes."""
    needs_suggestion = True

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        assert suggestion is not None
        lines, doc, phrase = self.method.file.lines, self.doc, suggestion.comment.params[self.name]
        names = [parameter.name for parameter in self.method.parameters]
        earlier = [self.tags[one] for one in names[: names.index(self.name)] if one in self.tags]
        anchor = earlier[-1] if earlier else next(self.tags[n] for n in names if n in self.tags)
        margin = lines.source[lines.start(anchor.start) : anchor.start]
        if not _MARGIN.fullmatch(margin):
            margin = lines.indent(doc.start) + (b"/// " if doc.markdown else b" * ")
        joint = lines.newline(anchor.start) + margin
        new_lines = tag_lines(f"@param {self.name}", phrase, doc.markdown, style.room(margin))
        text = joint.join(map(encode, new_lines))
        if earlier:
            # The space keeps the text's last character from meeting the comment's closing `*/`.
            gap = b" " if lines.source.startswith(b"*", anchor.end) else b""
            edits = [Edit(anchor.end, anchor.end, joint + text + gap)]
        else:
            edits = [Edit(anchor.start, anchor.start, text + joint)]
        texts = marked_up(Comment(params={self.name: phrase}), doc.markdown)
        certain = param_part(self.name) not in suggestion.doubts
        return Repair(edits, _edited_comment(self.method, doc, edits), texts, certain)


@dataclass
class MoveComment:
    """Moves a comment to where javadoc reads it, and applies other fixes to it on the way."""

    declaration: Declaration
    doc: Doc
    inner_fixes: Sequence[Fix] = ()

    @property
    def needs_suggestion(self) -> bool:
        return any(fix.needs_suggestion for fix in self.inner_fixes)

    def repair(self, style: Style, suggestion: Suggestion | None) -> Repair:
        repairs = (fix.repair(style, suggestion) for fix in self.inner_fixes)
        inner = [edit for repair in repairs if repair.certain for edit in repair.edits]
        edits = move(self.declaration, self.doc, splice(self.doc.raw, inner, self.doc.start))
        return Repair(edits, _edited_comment(self.declaration, self.doc, inner))


def _edited_comment(declaration: Declaration, doc: Doc, edits: Sequence[Edit]) -> str:
    indent = declaration.file.lines.indent(doc.start)
    return unindented(splice(doc.raw, edits, doc.start), indent)
