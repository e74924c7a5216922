"""Finds the edits that put a description, a tag or a tag's text into an author's comment.

Each addition stands alone, so that any of a comment's additions can be applied together. Those
that need the same change of layout, such as unfolding a comment of one line, hold the same edit.
Additions at one place are put in order by their edits' ranks.
"""

from collections.abc import Mapping
from dataclasses import replace

from codeattn_hook.findings import Edit
from codeattn_hook.fix.habits import file_habits, tag_habits, text_column
from codeattn_hook.fix.render import Style, description_lines, tag_lines
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.lines import NEWLINE
from codeattn_hook.java.records import Declaration, Method, TypeDeclaration
from codeattn_hook.lazy import lazy_pattern

_MARGIN = lazy_pattern(rb"[ \t]*(?:\*+|///)?[ \t]*")
_STARRED_LINE = lazy_pattern(rb"[\r\n]([ \t]*\*)(?![*/])")
_TRAILING_SPACE = lazy_pattern(rb"[ \t]+(?=[\r\n])")
_FILLING, _DESCRIPTION, _BLANK_LINE, _FIRST_TAG, _LAYOUT = -3, -2, -1, 0, 1_000_000
_BEFORE_PARAMETERS = ("author", "version")


def tag_heads(declaration: Declaration) -> list[str]:
    """Returns the tags that the signature calls for, in their order, such as `@param size`."""
    if isinstance(declaration, TypeDeclaration):
        values, rest = declaration.components, []
    elif isinstance(declaration, Method):
        values = declaration.parameters
        rest = ["@return"] * bool(declaration.returns)
        rest += (f"@throws {exception}" for exception in declaration.throws)
    else:
        return []
    names = [*(f"<{name}>" for name in declaration.type_parameters), *(one.name for one in values)]
    return [*(f"@param {name}" for name in names), *rest]


def head_of(tag: Tag) -> str:
    return f"@{'throws' if tag.name == 'exception' else tag.name} {tag.argument}".rstrip()


class Extension:
    """One comment, and the ways to add to it."""

    def __init__(self, declaration: Declaration, doc: Doc, style: Style) -> None:
        self._declaration, self._doc, self._lines = declaration, doc, declaration.file.lines
        self.style = replace(style, markdown=doc.markdown)
        self._newline = self._lines.newline(doc.end)
        self._content_start = doc.end - len(doc.content.lstrip())
        self._content_end = doc.start + len(doc.content.rstrip())
        self._margin = self._usual_margin()

    def description(self, markup: str) -> list[Edit]:
        """Puts a description before the first tag."""
        doc, margin = self._doc, self._margin
        lines = description_lines(markup, self.style.room(margin))
        text = (self._newline + margin).join(map(encode, lines))
        blank_line = self._newline + margin.rstrip()
        wants_blank = file_habits(self._declaration.file).blank_before_tags
        if doc.markdown:
            text += blank_line * wants_blank + self._newline + margin
            return [Edit(self._content_start, self._content_start, text, _DESCRIPTION)]
        has_blank = self._lines.number(self._content_start) - self._lines.number(doc.start) > 1
        text = self._newline + margin + text + blank_line * (wants_blank and not has_blank)
        at = self._after_trailing_space(self._opener_end)
        return [Edit(at, at, text, _DESCRIPTION), *self._unfolding(at_start=True)]

    def tag_text(self, tag: Tag, phrase: str) -> list[Edit]:
        """Gives its text to a tag that has none."""
        head = " ".join(filter(None, (f"@{tag.name}", tag.argument)))
        margin = self._margin_of(tag)
        text = self._tag(head, phrase, margin)[len(encode(head)) :]
        is_last = tag.end == self._content_end
        layout = self._unfolding() if is_last else []
        return [Edit(tag.end, self._after_trailing_space(tag.end), text, _FILLING), *layout]

    def new_tag(self, head: str, phrase: str, renamed: Mapping[Tag, str]) -> list[Edit]:
        """Adds a tag at its place. `renamed` has the heads that other fixes give to tags."""
        order = {one: place for place, one in enumerate(tag_heads(self._declaration))}
        place, tags = order[head], self._doc.tags
        earlier = [tag for tag in tags if _precedes(renamed.get(tag) or head_of(tag), head, order)]
        rank = _FIRST_TAG + place
        if tags and not earlier:
            later = next((tag for tag in tags if tag.name not in _BEFORE_PARAMETERS), None)
            if later:
                margin = self._margin_of(later)
                text = self._tag(head, phrase, margin) + self._newline + margin
                opens = later.start == self._content_start
                layout = self._unfolding(at_start=True) if opens else []
                return [Edit(later.start, later.start, text, rank), *layout]
        anchor = earlier[-1] if earlier else tags[-1] if tags else None
        margin = self._margin_of(anchor) if anchor else self._margin
        end = anchor.end if anchor else self._content_end
        at = self._after_trailing_space(end)
        edits = [Edit(at, at, self._newline + margin + self._tag(head, phrase, margin), rank)]
        if not tags and file_habits(self._declaration.file).blank_before_tags:
            edits.append(Edit(at, at, self._newline + margin.rstrip(), _BLANK_LINE))
        return edits + (self._unfolding() if end == self._content_end else [])

    def _tag(self, head: str, phrase: str, margin: bytes) -> bytes:
        name = head[1:].partition(" ")[0].replace("exception", "throws")
        habits = tag_habits(name, self._doc, self._declaration.file)
        column = self._aligned_column(name) if habits.aligned else 0
        room = self.style.room(margin)
        lines = tag_lines(head, habits.applied_to(phrase), self.style, room, column=column)
        return (self._newline + margin).join(map(encode, lines))

    def _aligned_column(self, name: str) -> int:
        for tags in (self._doc.named(name), self._doc.named("param")):
            if columns := [column for tag in tags if (column := text_column(tag))]:
                return max(columns)
        heads = [head for head in tag_heads(self._declaration) if head.startswith("@param")]
        return max(map(len, heads), default=0) + 1

    def _unfolding(self, *, at_start: bool = False) -> list[Edit]:
        """Gives `*/` a line of its own, or `/**`, or both if the comment is one line."""
        doc, number = self._doc, self._lines.number
        if doc.markdown:
            return []
        is_one_line, edits = not NEWLINE.search(doc.raw), []
        if (at_start or is_one_line) and number(self._content_start) == number(doc.start):
            text = self._newline + self._margin
            edits.append(Edit(self._opener_end, self._content_start, text, _LAYOUT))
        if (is_one_line or not at_start) and number(self._content_end) == number(doc.end - 1):
            closer = doc.start + len(doc.raw[:-1].rstrip(b"*"))
            text = self._newline + self._margin.partition(b"*")[0]
            edits.append(Edit(self._content_end, max(closer, self._content_end), text, _LAYOUT))
        return edits

    @property
    def _opener_end(self) -> int:
        return self._doc.end - len(self._doc.raw[1:].lstrip(b"*"))

    def _after_trailing_space(self, offset: int) -> int:
        """Spaces at the end of the author's line stay on it."""
        trailing = _TRAILING_SPACE.match(self._lines.source, offset)
        return trailing.end() if trailing else offset

    def _usual_margin(self) -> bytes:
        indent = self._lines.indent(self._doc.start)
        if self._doc.markdown:
            return indent + b"/// "
        starred = _STARRED_LINE.search(self._doc.raw)
        return (starred[1] if starred else indent + b" *") + b" "

    def _margin_of(self, tag: Tag) -> bytes:
        own = _MARGIN.fullmatch(self._lines.source, self._lines.start(tag.start), tag.start)
        return own[0] if own else self._margin


def _precedes(other: str, head: str, order: Mapping[str, int]) -> bool:
    """Returns whether a tag that is there belongs before a new one."""
    if other in order:
        return order[other] < order[head]
    if other.startswith("@param"):
        return not head.startswith("@param <")
    return False
