"""The white space that has to change around a field or an enum constant that gets a comment.

Two neighbours that ask for the same change give the same edit, which is then made once.
"""

from tree_sitter import Node

from codeattn_hook.findings import Edit
from codeattn_hook.fix.render import Style
from codeattn_hook.java.lines import Lines
from codeattn_hook.java.records import Declaration, Field, Kind
from codeattn_hook.java.syntax import COMMENTS

_BEFORE_ANY_COMMENT = -10


def room_for_comment(declaration: Declaration, style: Style) -> list[Edit]:
    if not isinstance(declaration, Field):
        return []
    if declaration.kind == Kind.ENUM_CONSTANT:
        return _unfolded_end(declaration)
    return _blank_lines(declaration) if style.google_format and not style.markdown else []


def _unfolded_end(constant: Field) -> list[Edit]:
    """Gives its own line to the closing brace of an enum that was written on one."""
    lines, owner = constant.file.lines, constant.owner
    brace = owner.end - 1
    if lines.number(owner.header_end) != lines.number(brace):
        return []
    return [Edit(lines.gap_start(brace), brace, lines.newline(brace) + lines.indent(brace))]


def _blank_lines(field: Field) -> list[Edit]:
    """google-java-format sets a documented field apart from the members on both sides."""
    lines, node = field.file.lines, field.node
    before, after = node.prev_sibling, node.next_sibling
    while before is not None and before.type in COMMENTS:
        before = before.prev_sibling
    while after is not None and after.type in COMMENTS:
        after = after.next_sibling
    edits = []
    if before is not None and before.type != "{":
        edits += _blank_line_between(before, node, lines)
    if after is not None and after.type != "}":
        edits += _blank_line_between(node, after, lines)
    return edits


def _blank_line_between(first: Node, second: Node, lines: Lines) -> list[Edit]:
    start = lines.next_start(first.end_byte - 1)
    next_line = lines.source[start : lines.next_start(start)]
    is_open_comment = any(
        node.start_byte < start < node.end_byte for node in filter(None, [first.next_sibling])
    )
    if start > second.start_byte or not next_line.strip() or is_open_comment:
        return []
    return [Edit(start, start, lines.newline(start), _BEFORE_ANY_COMMENT)]
