"""Decides where a comment goes, and with what indentation and line ending."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from codeattn_hook.findings import Edit, Placement
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import decode, encode
from codeattn_hook.java.records import Method

_NEWLINE = re.compile(rb"\r\n?|\n")
_INDENT = re.compile(rb"[ \t]*")
_SPACE = b" \t\f"


class Lines:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self._starts = [0, *(match.end() for match in _NEWLINE.finditer(source))]

    def start(self, offset: int) -> int:
        return self._starts[bisect_right(self._starts, offset) - 1]

    def indent(self, offset: int) -> bytes:
        match = _INDENT.match(self.source, self.start(offset))
        return match[0] if match else b""

    def newline(self, offset: int) -> bytes:
        """Returns the ending of the line above, or of the first line when there is none above."""
        end = self.start(offset) or self._starts[min(1, len(self._starts) - 1)]
        ending = self.source[max(0, end - 2) : end]
        return ending if ending == b"\r\n" else ending[-1:] or b"\n"

    def gap_start(self, offset: int) -> int:
        """Returns where the run of spaces that ends at `offset` begins."""
        while offset and self.source[offset - 1] in _SPACE:
            offset -= 1
        return offset


def place(method: Method, lines: Lines, markdown: bool) -> Placement:
    """Returns the place before the annotations, or that of an empty comment, on its own lines."""
    source, old = lines.source, method.doc
    if old and markdown and source[old.end : method.start].strip():
        old = None  # A `///` line between them would join the new comment.
    start, end = (old.start, old.end) if old else (method.start, method.start)
    indent, newline = lines.indent(start), lines.newline(start)
    before = b""
    gap, line_start = lines.gap_start(start), lines.start(start)
    if gap > line_start:
        if source[gap - 1 : gap] == b"{":
            indent += b"\t" if b"\t" in indent else b"    "
        before = newline + indent
        # The one space before the method is taken into the comment, not left at a line's end.
        start = gap if source[gap:start] == b" " else start
    elif (
        markdown and source[lines.start(max(0, line_start - 1)) : line_start].lstrip()[:3] == b"///"
    ):
        # Without a blank line, a row of slashes would become part of the new comment.
        start, before = line_start, newline + source[line_start:start]
    rest = _INDENT.match(source, end)
    after = newline + indent
    if old and rest:
        if _NEWLINE.match(source, rest.end()):
            after = b""
        else:
            end = rest.end()
    return Placement(start, end, before, after, indent, newline)


def insertion(placement: Placement, javadoc: str) -> Edit:
    joined = (placement.newline + placement.indent).join(map(encode, javadoc.split("\n")))
    return Edit(placement.start, placement.end, placement.before + joined + placement.after)


def move(method: Method, doc: Doc, comment: bytes, lines: Lines) -> list[Edit]:
    """Cuts a misplaced comment out, and puts `comment` before the annotations."""
    source, placement = lines.source, place(method, lines, doc.markdown)
    start, end = lines.gap_start(doc.start), doc.end
    rest = _INDENT.match(source, end)
    end = rest.end() if rest else end
    line_end = _NEWLINE.match(source, end)
    if start == lines.start(doc.start):
        cut = Edit(start, line_end.end(), b"") if line_end else Edit(doc.start, end, b"")
    else:
        cut = Edit(start, end, b"" if line_end else b" ")
    moved = placement.before + comment + placement.after
    return [Edit(placement.start, placement.end, moved), cut]


def splice(source: bytes, edits: Iterable[Edit], offset: int = 0) -> bytes:
    """Applies edits to `source`, whose first byte is at `offset` in the file."""
    pieces, at = list[bytes](), 0
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        if edit.start - offset < at:
            raise ValueError("edits overlap")
        pieces += (source[at : edit.start - offset], edit.text)
        at = edit.end - offset
    return b"".join([*pieces, source[at:]])


def unindented(comment: bytes, indent: bytes) -> str:
    return "\n".join(decode(line.removeprefix(indent)) for line in _NEWLINE.split(comment))
