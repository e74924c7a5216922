"""Decides where a comment goes, and with what indentation and line ending."""

from collections.abc import Iterable

from codeattn_hook.findings import Edit, Placement
from codeattn_hook.java.comments import DIRECTIVE, start_with_directives
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import decode, encode
from codeattn_hook.java.lines import INDENT, NEWLINE
from codeattn_hook.java.records import Declaration, JavaFile, Kind
from codeattn_hook.lazy import lazy_pattern

_NEARBY = 500
_AIMS_AT_NEXT_LINE = lazy_pattern(rb"(?i)suppress checkstyle|\bnext (?:\d+ )?line")


def place(declaration: Declaration, *, markdown: bool) -> Placement:
    """Returns the place above annotations and directives, or that of the present comment."""
    lines, old = declaration.file.lines, declaration.doc
    source = lines.source
    if old and old.empty and markdown and source[old.end : declaration.start].strip():
        old = None  # A `///` line between them would join the new comment.
    start, end = old.span if old else (start_with_directives(declaration),) * 2
    indent, newline = lines.indent(start), lines.newline(start)
    before = b""
    gap, line_start = lines.gap_start(start), lines.start(start)
    if gap > line_start:
        if source[gap - 1 : gap] == b"{" or _is_on_owners_line(declaration):
            indent += _indent_step(declaration.file)
        before = newline + indent
        # The one space before the declaration is taken into the comment, not left at a line's end.
        start = gap if source[gap:start] == b" " else start
    elif (
        markdown and source[lines.start(max(0, line_start - 1)) : line_start].lstrip()[:3] == b"///"
    ):
        # Without a blank line, a row of slashes would become part of the new comment.
        start, before = line_start, newline + source[line_start:start]
    rest = INDENT.match(source, end)
    after = newline + indent
    if old and rest:
        if NEWLINE.match(source, rest.end()):
            after = b""
        else:
            end = rest.end()
    return Placement(start, end, before, after, indent, newline)


def _is_on_owners_line(declaration: Declaration) -> bool:
    owner, number = declaration.owner, declaration.file.lines.number
    if owner is None or owner.kind == Kind.IMPLICIT_CLASS:
        return False
    return number(owner.header_end) == number(declaration.start)


def _indent_step(file: JavaFile) -> bytes:
    """Returns the indentation of the first member that has some, or else four spaces."""
    members = (one for one in file.declarations[:_NEARBY] if one.owner and not one.owner.owner)
    return next(filter(None, (file.lines.indent(one.start) for one in members)), b"    ")


def parts_a_directive(declaration: Declaration, placement: Placement) -> bool:
    """Returns whether a directive at the end of a line would no longer cover the declaration."""
    lines, start = declaration.file.lines, declaration.start
    if placement.before.strip(b" \t") and not lines.opens_line(start):  # Its line is split.
        first = max(lines.start(start), start - _NEARBY)
        return bool(
            DIRECTIVE.search(lines.source, first, min(lines.next_start(start), start + _NEARBY))
        )
    return not declaration.doc and any(
        lines.number(comment.start) == lines.number(placement.start) - 1
        and not lines.opens_line(comment.start)
        and _AIMS_AT_NEXT_LINE.search(lines.source, *comment)
        for comment in declaration.comments
    )


def insertion(placement: Placement, javadoc: str) -> Edit:
    joined = (placement.newline + placement.indent).join(map(encode, javadoc.split("\n")))
    return Edit(placement.start, placement.end, placement.before + joined + placement.after)


def move(declaration: Declaration, doc: Doc, comment: bytes) -> list[Edit]:
    """Cuts a misplaced comment out, and puts `comment` before the annotations."""
    lines, placement = declaration.file.lines, place(declaration, markdown=doc.markdown)
    source = lines.source
    start, end = lines.gap_start(doc.start), doc.end
    rest = INDENT.match(source, end)
    end = rest.end() if rest else end
    line_end = NEWLINE.match(source, end)
    if start == lines.start(doc.start):
        cut = Edit(start, line_end.end(), b"") if line_end else Edit(doc.start, end, b"")
    else:
        cut = Edit(start, end, b"" if line_end else b" ")
    moved = placement.before + comment + placement.after
    return [Edit(placement.start, placement.end, moved), cut]


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """Sorts edits by their places. An edit that several fixes share is made once."""
    return sorted(dict.fromkeys(edits), key=lambda edit: (edit.start, edit.end, edit.rank))


def splice(source: bytes, edits: Iterable[Edit], offset: int = 0) -> bytes:
    """Applies edits to `source`, whose first byte is at `offset` in the file."""
    pieces, at = list[bytes](), 0
    for edit in in_order(edits):
        if edit.start - offset < at:
            raise ValueError("edits overlap")
        pieces += (source[at : edit.start - offset], edit.text)
        at = edit.end - offset
    return b"".join([*pieces, source[at:]])


def unindented(comment: bytes, indent: bytes) -> str:
    return "\n".join(decode(line.removeprefix(indent)) for line in NEWLINE.split(comment))
