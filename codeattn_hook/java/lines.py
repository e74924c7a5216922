"""Turns byte offsets into lines and columns, for files with any of Java's three line endings."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from codeattn_hook.java.lexer import decode
from codeattn_hook.lazy import lazy_pattern

NEWLINE = lazy_pattern(rb"\r\n?|\n")
INDENT = lazy_pattern(rb"[ \t]*")
_SPACE = b" \t\f"
_LONGEST_DECODED = 2000


class Span(NamedTuple):
    """The bytes of a file from `start` up to, but not including, `end`."""

    start: int
    end: int


class Lines:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self._starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]
        if source and not source.endswith((b"\n", b"\r")):
            self._starts.pop()

    def number(self, offset: int) -> int:
        """Returns the number of the line that holds `offset`. The first line is 1."""
        return bisect_right(self._starts, offset)

    def column(self, offset: int) -> int:
        """Returns the column of `offset` in characters. The first column is 1."""
        start = self.start(offset)
        if offset - start > _LONGEST_DECODED:
            return offset - start + 1  # Counting bytes keeps a file of one long line linear.
        return len(decode(self.source[start:offset]).lstrip("\ufeff")) + 1

    def start(self, offset: int) -> int:
        """Returns the offset at which the line that holds `offset` begins."""
        return self._starts[self.number(offset) - 1]

    def next_start(self, offset: int) -> int:
        """Returns the offset at which the following line begins, or the end of the file."""
        number = self.number(offset)
        return self._starts[number] if number < len(self._starts) else len(self.source)

    def indent(self, offset: int) -> bytes:
        """Returns the spaces and tabs that open the line."""
        match = INDENT.match(self.source, self.start(offset))
        return match[0] if match else b""

    def newline(self, offset: int) -> bytes:
        """Returns the ending of the line above, or of the first line when there is none above."""
        end = self.start(offset) or self._starts[min(1, len(self._starts) - 1)]
        ending = self.source[max(0, end - 2) : end]
        return ending if ending == b"\r\n" else ending[-1:] or b"\n"

    def gap_start(self, offset: int) -> int:
        """Returns where the run of spaces that ends at `offset` begins."""
        while offset and self.source[offset - 1] in _SPACE:
            offset -= 1
        return offset

    def opens_line(self, offset: int) -> bool:
        """Returns whether only white space comes before `offset` on its line."""
        return self.gap_start(offset) == self.start(offset)
