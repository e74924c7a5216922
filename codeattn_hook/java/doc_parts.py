"""Splits a doc comment's description, or a tag's text, into prose, inline tags and code."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codeattn_hook.data_classes import frozen
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.lines import Span
from codeattn_hook.lazy import lazy_pattern

_OPENING = lazy_pattern(rb"(?i)\{@([a-z][\w.:-]*)[ \t\r\n]*|<(code|tt|pre)>|<!--")
_BRACE = lazy_pattern(rb"[{}]")
_TAGS_THAT_HOLD_PROSE = ("return", "summary")
_DEEPEST_NESTING = 4


@frozen
class Prose:
    """Ordinary text. It may hold HTML elements and entities."""

    text: str
    span: Span


@frozen
class InlineTag:
    """A tag such as `{@link List#add}`.

    As in javadoc, Markdown's `[List#add]` counts as a `link`, and both backticks and `<code>`
    count as `code`.
    """

    name: str
    text: str
    """What follows the name, such as `List#add`."""
    span: Span
    text_span: Span
    parts: tuple["Part", ...] = ()
    """The parts of the text, for `{@return}`, `{@summary}` and `<code>`."""


@frozen
class Verbatim:
    """What is not read as English: a `<pre>` element, a Markdown code block or an HTML comment."""

    span: Span


Part = Prose | InlineTag | Verbatim


class Content(NamedTuple):
    """A comment with its delimiters and margins turned into spaces, so that offsets hold."""

    text: bytes
    start: int
    """The offset of the comment in its file."""

    def span(self, start: int, end: int) -> Span:
        """Turns offsets in the comment into offsets in the file."""
        return Span(self.start + start, self.start + end)

    def inline_tag(
        self, name: str, whole: Span, inner: Span, parts: Sequence[Part] = ()
    ) -> InlineTag:
        """Makes a tag from offsets in the comment."""
        text = decode(self.text[inner.start : inner.end])
        return InlineTag(name, text, self.span(*whole), self.span(*inner), tuple(parts))


def closing_braces(text: bytes) -> dict[int, int]:
    """Maps the offset of each `{` that is closed to that of its `}`."""
    closing, opened = {}, list[int]()
    for brace in _BRACE.finditer(text):
        if brace[0] == b"{":
            opened.append(brace.start())
        elif opened:
            closing[opened.pop()] = brace.start()
    return closing


class PartReader:
    """Reads the parts of the sections of one comment. Offsets given to it are in the comment."""

    def __init__(self, content: Content, markdown_parts: Sequence[InlineTag | Verbatim]) -> None:
        self._content = content
        self._closing = closing_braces(content.text)
        self._markdown = {part.span.start - content.start: part for part in markdown_parts}
        self._starts = sorted(
            {*self._markdown, *(match.start() for match in _OPENING.finditer(content.text))}
        )
        self._lowered = content.text.lower()
        self._never_closed: set[bytes] = set()

    def parts(self, start: int, end: int, depth: int = 0) -> list[Part]:
        found: list[Part] = []
        at = start
        for opening in self._starts[
            bisect_left(self._starts, start) : bisect_left(self._starts, end)
        ]:
            part = self._part_at(opening, end, depth) if opening >= at else None
            if part is not None:
                found += (*self._prose(at, opening), part)
                at = part.span.end - self._content.start
        return [*found, *self._prose(at, end)]

    def _prose(self, start: int, end: int) -> list[Prose]:
        text = self._content.text[start:end]
        return [Prose(decode(text), self._content.span(start, end))] if text else []

    def _part_at(self, start: int, limit: int, depth: int) -> Part | None:
        """Returns the part that opens at `start`, or None if it is not closed before `limit`."""
        if known := self._markdown.get(start):
            return known if known.span.end - self._content.start <= limit else None
        opening = _OPENING.match(self._content.text, start)
        assert opening is not None
        if opening[1]:
            name, closer = opening[1].decode(), b"}"
            inner_end = self._closing.get(start, -1)
            holds_parts = name in _TAGS_THAT_HOLD_PROSE
        else:
            element = (opening[2] or b"").lower()
            name = "code" if element in (b"code", b"tt") else ""
            closer = b"</%s>" % element if element else b"-->"
            inner_end = self._find(closer, opening.end())
            holds_parts = True
        if not 0 <= inner_end < limit:
            return None
        whole, inner = Span(start, inner_end + len(closer)), Span(opening.end(), inner_end)
        if not name:
            return Verbatim(self._content.span(*whole))
        nested = self.parts(*inner, depth + 1) if holds_parts and depth < _DEEPEST_NESTING else []
        return self._content.inline_tag(name, whole, inner, nested)

    def _find(self, closer: bytes, start: int) -> int:
        """Remembers a failed search, so that many unclosed elements do not each start one."""
        found = -1 if closer in self._never_closed else self._lowered.find(closer, start)
        if found < 0:
            self._never_closed.add(closer)
        return found


def walk(parts: Sequence[Part]) -> Iterator[Part]:
    """Yields each part, followed by the parts inside it."""
    for part in parts:
        yield part
        if isinstance(part, InlineTag):
            yield from walk(part.parts)
