"""Reads the parts of a declaration's header: modifiers, parameters and the comments before it."""

from collections.abc import Sequence

from tree_sitter import Node

from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import TOKEN, decode
from codeattn_hook.java.lines import Span
from codeattn_hook.java.records import Modifiers, Parameter, TypeDeclaration, Visibility
from codeattn_hook.java.syntax import COMMENTS
from codeattn_hook.lazy import lazy_pattern

_ANNOTATIONS = ("marker_annotation", "annotation")
_TYPE_ANNOTATION = lazy_pattern(r"@[\w.]+(?:\([^()]*\))?\s*")
_NEXT_LINE = lazy_pattern(rb"(?:\r\n?|\n)?[ \t\f]*")
_LETTER_OR_DIGIT = lazy_pattern(rb"[A-Za-z0-9\x80-\xff]")
_ACCESS = {
    "private": Visibility.PRIVATE,
    "protected": Visibility.PROTECTED,
    "public": Visibility.PUBLIC,
}


def text(source: bytes, node: Node | None) -> str:
    """Returns the source of a name or a type on one line, without comments.

    White space is collapsed even inside literals, so this is not for quoting expressions.
    """
    if node is None:
        return ""
    raw = source[node.start_byte : node.end_byte]
    if raw.isalnum():
        return raw.decode()
    if b"/" in raw:
        raw = TOKEN.sub(lambda match: match[1] or b" ", raw)
    return decode(b" ".join(raw.split()))


def type_text(source: bytes, node: Node | None) -> str:
    """Returns a type as it is written, without its annotations."""
    name = text(source, node)
    return _TYPE_ANNOTATION.sub("", name) if "@" in name else name


def type_list(source: bytes, node: Node) -> tuple[str, ...]:
    """Returns the distinct types of a `throws` clause, or of a list of supertypes."""
    types = (child for child in node.named_children if child.type not in COMMENTS)
    return tuple(dict.fromkeys(type_text(source, one) for one in types))


def doc_comments(source: bytes, comments: Sequence[Span], *, markdown: bool) -> list[Doc]:
    """Returns the doc comments among some comments. Of these, javadoc takes only the last."""
    if not comments:
        return []
    runs: list[list[Span]] = []
    for start, end in comments:
        is_markdown = markdown and source.startswith(b"///", start)
        if not is_markdown and not source.startswith(b"/**", start):
            continue
        continues_run = (
            is_markdown
            and runs
            and source.startswith(b"///", runs[-1][0].start)
            and _NEXT_LINE.fullmatch(source, runs[-1][-1].end, start)
        )
        if not continues_run:
            runs.append([])
        runs[-1].append(Span(start, end - (source[end - 1] == ord("\r"))))
    return [doc for run in runs if (doc := _doc_of_run(source, run))]


def _doc_of_run(source: bytes, run: list[Span]) -> Doc | None:
    """A row of slashes is no documentation, and nor is a heading between two of them."""
    lines = [span for span in run if not source.startswith(b"////", span.start)]
    if not lines or (lines[0] != run[0] and lines[-1] != run[-1]):
        return None
    doc = Doc(source[lines[0].start : lines[-1].end], lines[0].start)
    return doc if not doc.markdown or _LETTER_OR_DIGIT.search(doc.raw) else None


def comments_before_name(node: Node, name_start: int) -> list[Span]:
    """Returns the comments that stand among a declaration's annotations, modifiers and type."""
    found = []
    for child in node.children:
        if child.start_byte >= name_start:
            break
        for part in child.children if child.type == "modifiers" else (child,):
            if part.type in COMMENTS:
                found.append(Span(*part.byte_range))
    return found


def modifiers(source: bytes, node: Node) -> Modifiers:
    keywords, annotations = set(), {}
    first = node.child(0) if node.child_count else None
    for child in first.children if first and first.type == "modifiers" else ():
        if child.type in _ANNOTATIONS:
            name = text(source, child.child_by_field_name("name"))
            annotations[name.rpartition(".")[2]] = child
        elif child.type not in COMMENTS:
            keywords.add(child.type)
    return Modifiers(frozenset(keywords), annotations)


def access(keywords: frozenset[str], owner: TypeDeclaration | None) -> Visibility:
    """Returns the access that the keywords give. An interface's members are public by default."""
    for keyword, level in _ACCESS.items():
        if keyword in keywords:
            return level
    return Visibility.PUBLIC if owner and owner.is_interface else Visibility.PACKAGE


def parameter_nodes(source: bytes, node: Node | None) -> list[tuple[Parameter, Node, Node]]:
    """Returns each parameter with its node and its name's node. A receiver is no parameter."""
    found = []
    for child in node.named_children if node else ():
        if child.type == "formal_parameter":
            name = child.child_by_field_name("name")
            kind = type_text(source, child.child_by_field_name("type"))
            kind += type_text(source, child.child_by_field_name("dimensions"))
        elif child.type == "spread_parameter":
            parts = [p for p in child.named_children if p.type not in {"modifiers", *COMMENTS}]
            name = parts[-1].child_by_field_name("name")
            kind = type_text(source, parts[0]) + "..."
        else:
            continue
        if name is not None and (spelling := text(source, name)) != "this":
            found.append((Parameter(kind, spelling), child, name))
    return found


def parameters(source: bytes, node: Node | None) -> tuple[Parameter, ...]:
    return tuple(parameter for parameter, _, _ in parameter_nodes(source, node))


def type_parameters(source: bytes, node: Node | None) -> tuple[str, ...]:
    return tuple(
        text(source, part)
        for parameter in (node.named_children if node else ())
        for part in parameter.named_children
        if part.type == "type_identifier"
    )


def type_bounds(source: bytes, node: Node | None, variable: str) -> tuple[str, ...]:
    """Returns what one of some type parameters extends: `A` and `B` for `T extends A & B`."""
    for parameter in node.named_children if node else ():
        parts = {part.type: part for part in parameter.named_children}
        if "type_bound" in parts and text(source, parts.get("type_identifier")) == variable:
            return type_list(source, parts["type_bound"])
    return ()
