"""Reads what the links of a doc comment refer to, such as `Map.Entry#setValue(Object)`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codeattn_hook.data_classes import frozen
from codeattn_hook.java.doc_parts import InlineTag, Part, Verbatim, walk
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.lines import Span
from codeattn_hook.lazy import lazy_pattern

_INLINE_TAGS = ("link", "linkplain", "value")
_MAY_HOLD_REFERENCE = lazy_pattern(rb"\{@(?:link|value)|@see\b|\A///")
_NAME = rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*+"
_DOTTED = rb"%s(?>(?:\.%s)*)" % (_NAME, _NAME)
_ARRAY = rb"(?>(?:\s*\\?\[\s*\\?\])*)"
_REFERENCE = lazy_pattern(
    rb"(?s)(?:(?P<module>%s)/)?(?:(?P<type>%s)(?:<[^#()]*>)?%s)?"
    rb"(?:##\S*|#(?P<member>%s))?(?:\((?P<parameters>[^()]*)\))?"
    % (_DOTTED, _DOTTED, _ARRAY, _NAME)
)
_PARAMETER = lazy_pattern(
    rb"(?s)\s*(?P<type>%s)(?P<rest>\s*(?:<.*>)?%s\s*(?:\.\.\.)?)\s*(?:%s)?\s*"
    % (_DOTTED, _ARRAY, _NAME)
)
_BRACKET_OR_BREAK = lazy_pattern(rb"[<(>),]|\s+")
_KEYWORDS = frozenset({"class", "false", "new", "null", "super", "this", "true"})
_LONGEST_REFERENCE = 2000


class Name(NamedTuple):
    """A simple or a dotted name, with its place in the file."""

    text: str
    span: Span


class LinkedParameter(NamedTuple):
    type_name: Name
    written: str
    """The whole type, such as `List<String>[]`."""


@frozen
class Reference:
    tag: str
    """`link`, `linkplain`, `value` or `see`; empty for Markdown's brackets."""
    text: str
    span: Span
    type_name: Name | None = None
    """What stands before the `#`. With no `#`, javadoc also accepts a package or a member here."""
    member: Name | None = None
    parameters: tuple[LinkedParameter, ...] | None = None
    """None if there are no parentheses."""
    names_module: bool = False
    is_malformed: bool = False

    @property
    def names(self) -> list[Name]:
        """Every name in it, from left to right."""
        inside = (parameter.type_name for parameter in self.parameters or ())
        return [name for name in (self.type_name, self.member, *inside) if name]


def references(doc: Doc) -> Iterator[Reference]:
    """Yields the comment's references to Java elements. Web addresses are not among them."""
    if not _MAY_HOLD_REFERENCE.search(doc.raw):
        return
    for section in (doc.parts, *(tag.parts for tag in doc.tags)):
        for link in _links(doc, section):
            is_bracketed = doc.raw.startswith(b"[", link.span.start - doc.start)
            yield from _opening_reference(doc, "" if is_bracketed else link.name, link.text_span)
    for tag in doc.named("see"):
        yield from _opening_reference(doc, "see", Span(tag.argument_span.end, tag.end))


def _links(doc: Doc, parts: Sequence[Part]) -> Iterator[InlineTag]:
    for part in walk(parts):
        if isinstance(part, InlineTag) and part.name in _INLINE_TAGS:
            yield part
        elif isinstance(part, Verbatim):
            start = part.span.start - doc.start
            if doc.content[start : start + 5].lower() == b"<pre>":  # Links work in examples too.
                inside = walk(doc.parts_between(part.span.start + 5, part.span.end - 1))
                tags = (one for one in inside if isinstance(one, InlineTag))
                yield from (tag for tag in tags if tag.name in _INLINE_TAGS)


def _opening_reference(doc: Doc, tag: str, within: Span) -> Iterator[Reference]:
    """Yields the reference with which a tag's text begins, if it begins with one."""
    text = doc.content[within.start - doc.start : within.end - doc.start]
    start = within.start + len(text) - len(text.lstrip())
    text = text.lstrip()[:_LONGEST_REFERENCE]
    text = text[: next(_top_level(text, b" "), len(text))]
    # `@see` may hold a title or an HTML link, and `{@value}` may open with a format.
    is_something_else = text[:1] in b'"<{%[' or b"://" in text or text.startswith(b"www.")
    if not is_something_else:
        yield parse_reference(tag, text, start)


def _top_level(text: bytes, separator: bytes) -> Iterator[int]:
    """Yields the offset of each comma, or each run of white space, that no bracket encloses."""
    depth = 0
    for match in _BRACKET_OR_BREAK.finditer(text):
        sign = b" " if match[0].isspace() else match[0]
        depth += (sign in b"<(") - (sign in b">)")
        if sign == separator and depth <= 0:
            yield match.start()


def parse_reference(tag: str, text: bytes, start: int) -> Reference:
    """Splits a reference that stands at the offset `start` of its file."""
    shown, span = " ".join(decode(text).split()), Span(start, start + len(text))
    match = _REFERENCE.fullmatch(text)
    if match is None:
        return Reference(tag, shown, span, is_malformed=b"\\u" not in text)
    type_name, member = (_name(match, group, start) for group in ("type", "member"))
    parameters = None
    if match["parameters"] is not None:
        parameters = _parameters(match["parameters"], start + match.start("parameters"))
        if member is None and type_name and "." not in type_name.text:
            type_name, member = None, type_name  # javadoc reads `size()` as `#size()`.
    has_bad_list = match["parameters"] is not None and (parameters is None or member is None)
    has_keyword = bool(type_name and not _KEYWORDS.isdisjoint(type_name.text.split(".")))
    return Reference(
        tag,
        shown,
        span,
        type_name,
        member,
        parameters,
        names_module=bool(match["module"]),
        is_malformed=has_bad_list or has_keyword,
    )


def _name(match: re.Match[bytes], group: str, start: int) -> Name | None:
    if not match[group]:
        return None
    return Name(decode(match[group]), Span(start + match.start(group), start + match.end(group)))


def _parameters(text: bytes, start: int) -> tuple[LinkedParameter, ...] | None:
    """Returns None for a list that javadoc cannot read."""
    if not text.strip():
        return ()
    commas = list(_top_level(text, b","))
    found = []
    for before, end in zip([-1, *commas], [*commas, len(text)], strict=True):
        match = _PARAMETER.fullmatch(text, before + 1, end)
        name = match and _name(match, "type", start)
        if not match or not name:
            return None
        rest = decode(match["rest"]).replace("\\", "").strip()
        found.append(LinkedParameter(name, name.text + rest))
    return tuple(found)
