"""Finds the `<p>` elements that hold nothing, which doclint warns of."""

import re
from collections.abc import Iterator

from codeattn_hook.findings import Edit
from codeattn_hook.java.doc_parts import Prose
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lines import Span
from codeattn_hook.lazy import lazy_pattern

_BLOCKS = rb"p|pre|ul|ol|dl|table|h[1-6]|blockquote|div|hr"
# A paragraph ends at its end tag, at the next block, and where the description or the tag ends.
_EMPTY = lazy_pattern(rb"(?i)<p>(?:\s*(?P<end_tag></p>)|(?=\s*(?:<(?:%s)[\s>]|\Z)))" % _BLOCKS)
_REST_OF_LINE = lazy_pattern(rb"[ \t]*(?=[\r\n])")
_HAS_TEXT = lazy_pattern(r"\w")


def empty_paragraphs(doc: Doc) -> Iterator[tuple[Span, list[Edit]]]:
    """Yields each one's start tag, and the edits that take it out."""
    if doc.markdown or b"<p>" not in doc.raw.lower():
        return
    description_end = doc.tags[0].start if doc.tags else doc.end
    sections = [(doc.parts, doc.description, description_end)]
    sections += ((tag.parts, tag.text, tag.end) for tag in doc.tags)
    for parts, text, section_end in sections:
        if not _HAS_TEXT.search(re.sub(r"(?i)</?p>", "", text)):
            continue  # Without its paragraph the section would be empty, which is no better.
        for prose in (part for part in parts if isinstance(part, Prose)):
            start, end = (offset - doc.start for offset in prose.span)
            for opening in re.compile(rb"(?i)<p>").finditer(doc.content, start, end):
                if empty := _EMPTY.match(doc.content, opening.start(), section_end - doc.start):
                    span = Span(doc.start + opening.start(), doc.start + opening.end())
                    yield span, _removal(doc, empty)


def _removal(doc: Doc, empty: re.Match[bytes]) -> list[Edit]:
    """A paragraph that parts two runs of text keeps its start tag, and so opens the second."""
    if not empty["end_tag"]:
        return [_cut(doc, empty.start(), empty.end())]
    end_tag = _cut(doc, *empty.span("end_tag"))
    following = doc.content[empty.end() :].lstrip()
    opens_text = following[:1].isalnum() or following.startswith(b"{@")
    return [end_tag] if opens_text else [_cut(doc, empty.start(), empty.start() + 3), end_tag]


def _cut(doc: Doc, start: int, end: int) -> Edit:
    """Leaves no space at the end of a line that the tag ended."""
    is_on_first_line = len(doc.raw[:start].splitlines()) == 1
    if _REST_OF_LINE.match(doc.raw, end) and not is_on_first_line:
        start = len(doc.raw[:start].rstrip(b" \t"))
    # Without the space, a star before the tag and a slash after it would end the comment.
    joins_signs = doc.raw[start - 1 : start] in b"*/\\{" and doc.raw[end : end + 1].strip()
    return Edit(doc.start + start, doc.start + end, b" " if joins_signs else b"")
