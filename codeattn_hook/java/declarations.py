"""Reads the parts of one declaration: modifiers, parameters and the comments before it."""

import re

from tree_sitter import Node

from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import TOKEN, decode
from codeattn_hook.java.records import VISIBILITIES, Modifiers, Parameter
from codeattn_hook.java.syntax import COMMENTS

_ANNOTATIONS = ("marker_annotation", "annotation")
_TYPE_ANNOTATION = re.compile(r"@[\w.]+(?:\([^()]*\))?\s*")
_NEXT_LINE = re.compile(rb"(?:\r\n?|\n)?[ \t\f]*")
_SUPPRESSES = re.compile(rb'(?i)"(?:javadoc|codeattn|doclint(?::(?:all|missing))?)"')


def text(source: bytes, node: Node | None) -> str:
    """Returns a node's source on one line, without comments."""
    if node is None:
        return ""
    raw = source[node.start_byte : node.end_byte]
    if b"/" in raw:
        raw = TOKEN.sub(lambda match: match[1] or b" ", raw)
    return decode(b" ".join(raw.split()))


def type_text(source: bytes, node: Node | None) -> str:
    name = text(source, node)
    return _TYPE_ANNOTATION.sub("", name) if "@" in name else name


def last_doc(source: bytes, comments: list[Node], markdown: bool) -> Doc | None:
    """Returns the doc comment that javadoc would take from a run of comments."""
    runs: list[list[tuple[int, int]]] = []
    for comment in comments:
        start = comment.start_byte
        raw = source[start : comment.end_byte].rstrip(b"\r")
        if raw.startswith(b"/**") or (markdown and raw.startswith(b"///")):
            joins = runs and raw[1] == source[runs[-1][0][0] + 1] == ord("/")
            if not (joins and _NEXT_LINE.fullmatch(source, runs[-1][-1][1], start)):
                runs.append([])
            runs[-1].append((start, start + len(raw)))
    for run in reversed(runs):
        # A row of slashes is no documentation, and nor is a heading between two of them.
        lines = [span for span in run if not source.startswith(b"////", span[0])]
        if lines and (lines[0] == run[0] or lines[-1] == run[-1]):
            doc = Doc(source[lines[0][0] : lines[-1][1]], lines[0][0])
            if not doc.markdown or re.search(rb"[A-Za-z0-9\x80-\xff]", doc.raw):
                return doc
    return None


def modifiers(source: bytes, node: Node, opted_out: bool) -> Modifiers:
    keywords, annotations = set(), set()
    first = node.child(0)
    for child in first.children if first and first.type == "modifiers" else ():
        if child.type in _ANNOTATIONS:
            name = text(source, child.child_by_field_name("name")).rpartition(".")[2]
            annotations.add(name)
            if name == "SuppressWarnings" and _SUPPRESSES.search(source, *child.byte_range):
                opted_out = True
        elif child.type not in COMMENTS:
            keywords.add(child.type)
    return Modifiers(frozenset(keywords), frozenset(annotations), opted_out)


def visibility(keywords: frozenset[str], owner_kind: str) -> int:
    for level, name in enumerate(VISIBILITIES):
        if name in keywords:
            return level
    return VISIBILITIES.index("public" if owner_kind in ("interface", "annotation") else "package")


def parameters(source: bytes, node: Node | None) -> tuple[Parameter, ...]:
    """Returns the parameters that take a tag: a receiver parameter takes none."""
    found = []
    for child in node.named_children if node else ():
        if child.type == "formal_parameter":
            name = text(source, child.child_by_field_name("name"))
            kind = type_text(source, child.child_by_field_name("type"))
            if name != "this":
                dimensions = type_text(source, child.child_by_field_name("dimensions"))
                found.append(Parameter(kind + dimensions, name))
        elif child.type == "spread_parameter":
            parts = [p for p in child.named_children if p.type not in {"modifiers", *COMMENTS}]
            name = text(source, parts[-1].child_by_field_name("name"))
            found.append(Parameter(type_text(source, parts[0]) + "...", name))
    return tuple(found)


def type_parameters(source: bytes, node: Node | None) -> tuple[str, ...]:
    return tuple(
        text(source, part)
        for parameter in (node.named_children if node else ())
        for part in parameter.named_children
        if part.type == "type_identifier"
    )
