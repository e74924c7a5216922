"""Gives the description and the tag texts of a comment as plain English that knows its place."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from codeattn_hook.data_classes import frozen
from codeattn_hook.java.doc_parts import InlineTag, Part, Prose
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.lines import Span
from codeattn_hook.lazy import lazy_pattern

BREAK = "\x01"
"""Stands in a passage for the end of a paragraph, and for code that is not read as English."""

_LONGEST_PASSAGE = 4000
_MARKUP = lazy_pattern(rb"[{<`\[]")
_ELEMENT = lazy_pattern(rb"(?i)</?([a-z][a-z1-6]*)(?:\s[^<>]{0,300})?/?>")
_BLOCK_ELEMENTS = frozenset(b"p br ul ol li dl dt dd table tr td div h1 h2 h3 h4 h5 h6".split())
_LINK = lazy_pattern(rb"(?s)\s*(?:[\w$.]*[.#])?([\w$]*)(?:<[^ ]*>)?(?:\([^()]*\))?\s*(.*)")
# A pattern is searched several times as fast if it opens with a sign, and looks back afterwards.
_SPACE_BEFORE_MARK = lazy_pattern(rb" (?:(?=[,;:)']|\.(?!\d))|(?<=\( ))")
_SENTENCE_END = lazy_pattern(
    rf"[.!?{BREAK}](?:(?<={BREAK})|(?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)(?=[ {BREAK}]))"
)
_SIGN = lazy_pattern(rb"\S")


@frozen
class Passage:
    """A description, a tag's text, or some words of either."""

    text: str
    """One line, with a character for each byte. A link is reduced to its last name or its label."""
    _in_place: bytes
    """The same signs, each at the offset that it has in the source."""
    _start: int
    _signs_before: int = 0

    def __bool__(self) -> bool:
        return bool(self.text)

    def __str__(self) -> str:
        return decode(self.text.replace(BREAK, "").strip().encode("latin-1"))

    @property
    def span(self) -> Span:
        """Where the words are in the file."""
        offsets = [sign.start() for sign in _SIGN.finditer(self._in_place)][self._signs_before :]
        covered = offsets[: len(self.text.replace(" ", ""))] or [0]
        return Span(self._start + covered[0], self._start + covered[-1] + 1)

    def quote(self, start: int, end: int | None = None) -> "Passage":
        """Returns a stretch of the passage, by its place in the text."""
        signs = self._signs_before + len(self.text[:start].replace(" ", ""))
        return Passage(self.text[start:end], self._in_place, self._start, signs)

    def sentences(self) -> Iterator["Passage"]:
        """Yields each sentence without its full stop."""
        start, signs = 0, self._signs_before
        for stop in _SENTENCE_END.finditer(self.text + BREAK):
            if words := self.text[start : stop.start()].strip():
                yield Passage(words, self._in_place, self._start, signs)
            signs += len(self.text[start : stop.end()].replace(" ", ""))
            start = stop.end()

    @cached_property
    def first_sentence(self) -> "Passage":
        return next(self.sentences(), NO_PASSAGE)


NO_PASSAGE = Passage("", b"", 0)


class Reading:
    """The passages of one comment. Each is worked out when it is first needed."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.lowered = doc.raw.lower()
        """The comment's source in lower case, for quick tests of whether a word is there at all."""
        self._of_tags: dict[int, Passage] = {}

    @cached_property
    def description(self) -> Passage:
        tags = self.doc.tags
        return self._passage(self.doc.start, tags[0].start if tags else self.doc.end)

    @property
    def summary(self) -> Passage:
        return self.description.first_sentence

    @cached_property
    def returns(self) -> Passage:
        """The text of `@return`, or of `{@return}`."""
        if b"@return" not in self.lowered:
            return NO_PASSAGE
        if tags := self.doc.named("return"):
            return self.of_tag(tags[0])
        inline = self.doc.inline_tags("return")
        return self._passage(*inline[0].text_span) if inline else NO_PASSAGE

    @cached_property
    def parameter_tags(self) -> dict[str, Tag]:
        return {tag.argument: tag for tag in self.doc.named("param")}

    def parameter(self, name: str) -> Passage:
        tag = self.parameter_tags.get(name)
        return self.of_tag(tag) if tag else NO_PASSAGE

    def of_tag(self, tag: Tag) -> Passage:
        if tag.start not in self._of_tags:
            self._of_tags[tag.start] = self._passage(tag.argument_span.end, tag.end)
        return self._of_tags[tag.start]

    def _passage(self, start: int, end: int) -> Passage:
        in_place = self.doc.content[start - self.doc.start : end - self.doc.start]
        if _MARKUP.search(in_place):
            plain = bytearray(b" " * len(in_place))
            for at, text in self._pieces(self.doc.parts_between(start, end)):
                plain[at - start : at - start + len(text)] = text
            in_place = bytes(plain)
        in_place = in_place[:_LONGEST_PASSAGE]
        text = _SPACE_BEFORE_MARK.sub(b"", b" ".join(in_place.split()))
        return Passage(text.decode("latin-1"), in_place, start)

    def _pieces(self, parts: Sequence[Part]) -> Iterator[tuple[int, bytes]]:
        """Yields the offset and the bytes of all that a reader of the page would see."""
        for part in parts:
            if isinstance(part, Prose):
                yield part.span.start, _ELEMENT.sub(_without_element, self._source(part.span))
            elif not isinstance(part, InlineTag) or part.name not in _READABLE_TAGS:
                yield part.span.start, BREAK.encode()
            elif part.parts:
                yield from self._pieces(part.parts)
            elif part.name in _LINK_TAGS:
                link = _LINK.match(self._source(part.text_span))
                assert link is not None
                shown = 2 if link[2].strip() else 1
                text = _ELEMENT.sub(_without_element, link[shown])
                yield part.text_span.start + link.start(shown), text
            else:
                yield part.text_span.start, self._source(part.text_span)

    def _source(self, span: Span) -> bytes:
        return self.doc.content[span.start - self.doc.start : span.end - self.doc.start]


_LINK_TAGS = ("link", "linkplain", "value")
_READABLE_TAGS = (*_LINK_TAGS, "code", "literal", "return", "summary")


def _without_element(element: re.Match[bytes]) -> bytes:
    mark = BREAK.encode() if element[1].lower() in _BLOCK_ELEMENTS else b" "
    return mark.ljust(len(element[0]))


@lru_cache(maxsize=2000)
def read(doc: Doc) -> Reading:
    """Returns the one reading of a comment that all rules share."""
    return Reading(doc)
