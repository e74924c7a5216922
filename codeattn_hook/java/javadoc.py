"""Reads a doc comment, traditional or Markdown, as a tree whose parts know their positions."""

import re
from collections.abc import Iterator
from dataclasses import field
from functools import cached_property

from codeattn_hook.data_classes import frozen
from codeattn_hook.java.doc_parts import (
    Content,
    InlineTag,
    Part,
    PartReader,
    Verbatim,
    closing_braces,
    walk,
)
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.lines import Span
from codeattn_hook.lazy import lazy_pattern

_MARGIN = lazy_pattern(rb"([\r\n][ \t\f]*\*+)")
_MARKDOWN_MARGIN = lazy_pattern(rb"((?:\A|[\r\n])[ \t\f]*///)")
_TO_SPACES = bytes.maketrans(b"\t\f*/", b"    ")
_MAY_HOLD_MARKDOWN = lazy_pattern(rb"[`\[]|~~~|///(?: {4}|[ ]*\t)")
_TAG_OPENING = lazy_pattern(rb"[{\r\n](?:(?<=\{)@|(?<!\{)[ \t\f]*+@([A-Za-z][\w.:-]*))")
# In Shift JIS and GBK the second byte of a letter can be a bracket or another sign.
_PARAMETER = lazy_pattern(
    rb"\s*(<\s*[\w$\x80-\xff]+\s*>|(?:[\x81-\xfe][\x40-\x7e]|[\w$\\\x80-\xff])+)"
)
_EXCEPTION = lazy_pattern(rb"\s*([\w$\\\x80-\xff]+(?:\.[\w$\x80-\xff]+)*)")
_ARGUMENTS = {b"param": _PARAMETER, b"throws": _EXCEPTION, b"exception": _EXCEPTION}


@frozen
class Tag:
    """A block tag, such as `@param size the size`. Offsets are bytes from the start of the file."""

    name: str
    argument: str
    """The parameter or the exception that it is about; empty for other tags."""
    text: str
    start: int
    end: int
    """Just after the tag's last word."""
    argument_span: Span
    doc: "Doc" = field(compare=False, repr=False)

    @property
    def head_span(self) -> Span:
        """The name and the argument, as in `@param size`."""
        return Span(self.start, self.argument_span.end)

    @cached_property
    def parts(self) -> list[Part]:
        """The prose, inline tags and code of the tag's text."""
        return self.doc.parts_between(self.argument_span.end, self.end)


@frozen
class Doc:
    """A doc comment: `/** */`, or a run of `///` lines. Each level is parsed when first needed."""

    raw: bytes
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def markdown(self) -> bool:
        return self.raw.startswith(b"///")

    @property
    def empty(self) -> bool:
        return not self.raw.strip(b"/* \t\f\r\n")

    @cached_property
    def content(self) -> bytes:
        """The comment with its delimiters and margins turned into spaces."""
        text = self.raw
        if not self.markdown and text.endswith(b"*/"):
            text = text[:-1].rstrip(b"*").ljust(len(text))
        if text.startswith(b"/*"):
            text = text[1:].lstrip(b"*").rjust(len(text))
        pieces = (_MARKDOWN_MARGIN if self.markdown else _MARGIN).split(text)
        pieces[1::2] = [margin.translate(_TO_SPACES) for margin in pieces[1::2]]
        return b"".join(pieces)

    @cached_property
    def description(self) -> str:
        """All that comes before the first block tag, with its markup."""
        return decode(self.content[: self._description_end - self.start])

    @cached_property
    def parts(self) -> list[Part]:
        """The prose, inline tags and code of the description."""
        return self.parts_between(self.start, self._description_end)

    @cached_property
    def tags(self) -> list[Tag]:
        if b"@" not in self.raw:
            return []
        openings = list(self._block_tag_openings())
        ends = [opening.start() for opening in openings[1:]] + [len(self.raw)]
        return [self._tag(opening, end) for opening, end in zip(openings, ends, strict=False)]

    def named(self, *names: str) -> list[Tag]:
        """Returns the block tags that have one of these names."""
        return [tag for tag in self.tags if tag.name in names]

    def walk(self) -> Iterator[Part]:
        """Yields every part of the description and of the block tags, at any depth."""
        yield from walk(self.parts)
        for tag in self.tags:
            yield from walk(tag.parts)

    def inline_tags(self, *names: str) -> list[InlineTag]:
        """Returns the inline tags that have one of these names, from anywhere in the comment."""
        has_other_spellings = self.markdown or "code" in names
        if not has_other_spellings and not any(f"{{@{n}".encode() in self.raw for n in names):
            return []
        return [part for part in self.walk() if isinstance(part, InlineTag) and part.name in names]

    def parts_between(self, start: int, end: int) -> list[Part]:
        return self._part_reader.parts(start - self.start, end - self.start)

    @property
    def _description_end(self) -> int:
        return self.tags[0].start if self.tags else self.end

    @cached_property
    def _part_reader(self) -> PartReader:
        return PartReader(Content(self.content, self.start), self._markdown_parts)

    @cached_property
    def _markdown_parts(self) -> list[InlineTag | Verbatim]:
        if not self.markdown or not _MAY_HOLD_MARKDOWN.search(self.raw):
            return []
        from codeattn_hook.java.markdown import markdown_parts  # It is slow to import.

        return markdown_parts(self.raw, Content(self.content, self.start))

    def _block_tag_openings(self) -> Iterator[re.Match[bytes]]:
        """Finds each `@name` that starts a line outside inline tags and Markdown's code."""
        text = bytearray(self.content)
        text[:1] = b"\n"  # It stood for the opening slash. The first line can now begin a tag too.
        for part in self._markdown_parts:
            start, end = (offset - self.start for offset in part.span)
            text[start:end] = re.sub(rb"[@{}]", b"_", text[start:end])
        closing = closing_braces(bytes(text)) if b"{@" in text else {}
        hidden_until = 0
        for opening in _TAG_OPENING.finditer(bytes(text)):
            if opening.start() < hidden_until:
                continue
            if opening[1]:
                yield opening
            else:
                # An inline tag that is never closed hides nothing: its author meant tags as tags.
                hidden_until = closing.get(opening.start(), 0)

    def _tag(self, opening: re.Match[bytes], end: int) -> Tag:
        first = last = opening.end()
        pattern = _ARGUMENTS.get(opening[1])
        if pattern and (argument := pattern.match(self.content, last, end)):
            first, last = argument.span(1)
        return Tag(
            name=opening[1].decode(),
            argument=decode(b"".join(self.content[first:last].split())),
            text=decode(self.content[last:end]).strip(),
            start=self.start + opening.start(1) - 1,
            end=self.start + last + len(self.content[last:end].rstrip()),
            argument_span=Span(self.start + first, self.start + last),
            doc=self,
        )
