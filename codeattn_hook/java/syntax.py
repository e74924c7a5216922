"""Parses Java with tree-sitter, hiding from the grammar what it cannot read.

Every mask keeps the length of the source, so offsets in the tree are offsets in the file.
"""

import re
from collections.abc import Iterator

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from codeattn_hook.data_classes import frozen
from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import TOKEN
from codeattn_hook.lazy import lazy_pattern

MAX_BYTES = 8 * 2**20
MAX_BRACE_DEPTH = 1000
JAVA = Language(tree_sitter_java.language())
COMMENTS = frozenset({"block_comment", "line_comment"})

_LONE_CR = lazy_pattern(rb"\r(?!\n)")
_ESCAPED_LETTER = lazy_pattern(rb"\\(?=u+[0-9a-fA-F]{4})")
_HIGH_BYTE = lazy_pattern(rb"[\x80-\xff]")
# In Shift JIS and GBK the second byte of a character can be a backslash or a brace.
_DOUBLE_BYTE = lazy_pattern(rb"[\x81-\xfe][\x40-\x7e\x80-\xfe]|[\x80-\xff]")
_NEWER_HEADERS = lazy_pattern(
    rb"\bimport\s+module\s+[\w.]+\s*;|(?:@[\w.]+(?:\([^()]*\))?\s*){1,8}(?=\.\.\.)|\x1a\s*\Z"
)
_PATTERN = lazy_pattern(rb"\binstanceof\s[^;{}]{0,500}")
_RECORD_QUALIFIER = lazy_pattern(rb"\b(?:\w+\.){1,8}(?=[A-Z]\w*\()")
_TYPE_HEADER = lazy_pattern(rb"(?<!\. )\b(?:class|interface|enum) \w|\brecord \w+ [(<]")
_BOM = b"\xef\xbb\xbf"


@frozen
class Syntax:
    root: Node
    hidden_blocks: dict[int, Node]
    """Code blocks that the grammar fails on, each parsed alone, by the offset of its brace."""


def parse(source: bytes) -> Syntax:
    """Returns a tree in which nothing inside a code block can disturb the declarations."""
    _refuse_unreadable(source)
    text = _LONE_CR.sub(b"\n", source)
    root = _parse(text)
    if not root.has_error:
        return Syntax(root, {})
    text = text.replace(_BOM, b"   ", text.startswith(_BOM))
    text = _ESCAPED_LETTER.sub(b"_", text)
    readings = []
    for wide in (_HIGH_BYTE, _DOUBLE_BYTE):
        masked = wide.sub(lambda match: b"_" * len(match[0]), text)
        if (blocks := _code_blocks(masked)) is not None:
            readings.append(_without_broken_blocks(masked, blocks))
            if not readings[-1].root.has_error or text.isascii():
                return readings[-1]
    if readings:
        return readings[0]
    raise UserError(
        "cannot be parsed: a brace, string or comment is not closed; fix the syntax and run again"
    )


def parse_as_written(source: bytes) -> Node:
    """Returns the tree with any errors left in it, for a file that has no code blocks to hide."""
    return _parse(_LONE_CR.sub(b"\n", source))


def children(node: Node | None) -> list[Node]:
    """Returns a block's statements, a call's arguments and the like, without the comments."""
    return [child for child in node.named_children if child.type not in COMMENTS] if node else []


def errors(root: Node) -> Iterator[Node]:
    """Yields the outermost nodes that the grammar rejected or had to invent."""
    stack = [root]
    while stack:
        node = stack.pop()
        if node.is_error or node.is_missing:
            yield node
        elif node.has_error:
            stack += reversed(node.children)


def refuse_oversize(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(f"is larger than the limit of {MAX_BYTES >> 20} MiB; split or exclude it")


def _refuse_unreadable(source: bytes) -> None:
    refuse_oversize(len(source))
    if source.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in source[:4]:
        raise UserError("is saved as UTF-16 or UTF-32, or is not text; save it as UTF-8")


def _parse(text: bytes) -> Node:
    return Parser(JAVA).parse(text).root_node


def _blank(text: bytes) -> bytes:
    return re.sub(rb"[^\n]", b" ", text)


def _code_blocks(text: bytes) -> list[tuple[int, int]] | None:
    """Returns the spans of the outermost braces that hold code, or None if the text is open."""
    blocks, opened, header = [], list[int](), list[bytes]()
    code_depth = 0
    for match in TOKEN.finditer(text):
        token = match[1]
        if token is None:
            if match[0].startswith(b"/*") and not match[0].endswith(b"*/"):
                return None
        elif token == b"{":
            opened.append(match.start())
            if len(opened) > MAX_BRACE_DEPTH:
                raise UserError(f"nests braces over {MAX_BRACE_DEPTH} deep; flatten or exclude it")
            if code_depth or not _TYPE_HEADER.search(b" ".join(header)):
                code_depth += 1
        elif token == b"}":
            if not opened:
                return None
            start = opened.pop()
            if code_depth == 1:
                blocks.append((start, match.end()))
            code_depth = max(0, code_depth - 1)
        elif token[:1] == b'"' and not re.fullmatch(rb'(?s)"(?:\\.|[^\\])*"', token):
            return None
        if token in (b"{", b"}", b";"):
            header.clear()
        elif token and not code_depth:
            header.append(b"0" if token[:1] in b"\"'" else token)
    return None if opened else blocks


def _without_broken_blocks(text: bytes, blocks: list[tuple[int, int]]) -> Syntax:
    def erase(match: re.Match[bytes]) -> bytes:
        return _blank(match[0])

    text = _NEWER_HEADERS.sub(erase, text)
    text = _PATTERN.sub(lambda match: _RECORD_QUALIFIER.sub(erase, match[0]), text)
    skeleton, hidden = bytearray(text), {}
    for start, end in blocks:
        # Under a constructor's header both `super(...)` and plain statements parse.
        alone = _parse(b"class A{A()" + text[start:end] + b"}")
        if alone.has_error and _parse(b"int[] a=" + text[start:end] + b";").has_error:
            skeleton[start + 1 : end - 1] = _blank(text[start + 1 : end - 1])
            hidden[start] = _parse(text[start:end])
    return Syntax(_parse(bytes(skeleton)), hidden)
