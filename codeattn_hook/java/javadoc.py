"""Reads doc comments, traditional and Markdown, keeping the offsets that edits need."""

import re
from dataclasses import dataclass
from functools import cached_property

from codeattn_hook.java.lexer import decode

_MARGIN = re.compile(rb"(?:\A/\*\*+|(?<=[\r\n])[ \t\f]*\*+)")
_MARKDOWN_MARGIN = re.compile(rb"(?:\A|(?<=[\r\n]))[ \t\f]*///")
_CLOSER = re.compile(rb"(?<!\*)\*++/\Z")
_MARKS = re.compile(rb"\{@|[{}]|```|~~~|(?:\A|(?<=[\r\n]))[ \t\f]*@([A-Za-z][\w.:-]*)")
_ARGUMENT = re.compile(rb"\s*(<\s*[\w$\x80-\xff]+\s*>|[\w$\\\x80-\xff]+(?:\.[\w$]+)*)")
_WITH_ARGUMENT = (b"param", b"throws", b"exception")


@dataclass(frozen=True)
class Tag:
    """A block tag. Offsets are bytes from the start of the file."""

    name: str
    argument: str
    text: str
    start: int
    end: int
    """Just after the tag's last word."""
    argument_span: tuple[int, int]


@dataclass(frozen=True)
class Doc:
    """A doc comment: `/** */`, or a run of `///` lines."""

    raw: bytes
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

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
        for pattern in (_MARKDOWN_MARGIN,) if self.markdown else (_CLOSER, _MARGIN):
            text = pattern.sub(lambda match: b" " * len(match[0]), text)
        return text

    @cached_property
    def description(self) -> str:
        return decode(self.content[: self.tags[0].start - self.start if self.tags else None])

    @cached_property
    def tags(self) -> list[Tag]:
        if b"@" not in self.raw:
            return []
        marks = self._tag_marks()
        ends = [mark.start() for mark in marks[1:]] + [len(self.raw)]
        return [self._tag(mark, end) for mark, end in zip(marks, ends, strict=False)]

    def named(self, *names: str) -> list[Tag]:
        return [tag for tag in self.tags if tag.name in names]

    def _tag_marks(self) -> list[re.Match[bytes]]:
        """Finds each `@name` that starts a line outside inline tags and fenced code."""
        marks: list[re.Match[bytes]] = []
        inside: list[re.Match[bytes]] = []
        depth, fenced = 0, False
        for mark in _MARKS.finditer(self.content):
            if mark[0] in (b"```", b"~~~"):
                fenced ^= self.markdown
            elif fenced:
                continue
            elif mark[1]:
                (inside if depth else marks).append(mark)
            elif mark[0] == b"{@" or (depth and mark[0] == b"{"):
                depth += 1
            elif depth and mark[0] == b"}":
                depth -= 1
                if not depth:
                    inside.clear()
        # An inline tag that is never closed hides nothing: its author meant the tags as tags.
        return marks + inside

    def _tag(self, mark: re.Match[bytes], end: int) -> Tag:
        first = last = mark.end()
        if mark[1] in _WITH_ARGUMENT and (found := _ARGUMENT.match(self.content, last, end)):
            first, last = found.span(1)
        return Tag(
            name=mark[1].decode(),
            argument=decode(b"".join(self.content[first:last].split())),
            text=decode(self.content[last:end]).strip(),
            start=self.start + mark.start(1) - 1,
            end=self.start + last + len(self.content[last:end].rstrip()),
            argument_span=(self.start + first, self.start + last),
        )
