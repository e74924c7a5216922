"""A patch of what `--fix` would do, built from the edits themselves."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from codeattn_hook.findings import Edit, FileResult
from codeattn_hook.fix.place import in_order, splice
from codeattn_hook.java.lexer import decode
from codeattn_hook.report.base import Report, printable

_CONTEXT = 3


class DiffReport(Report):
    def add(self, result: FileResult) -> None:
        edits = [edit for finding in result.findings if finding.selected for edit in finding.edits]
        if not edits:
            return
        patch = unified_diff(result.path, result.original, edits)
        if self.out.isatty():
            self.out.writelines(printable(line) + "\n" for line in decode(patch).splitlines())
        else:
            self.out.buffer.write(patch)


def unified_diff(path: str, source: bytes, edits: Sequence[Edit]) -> bytes:
    lines = _lines(source)
    hunks: list[list[tuple[int, int, list[bytes]]]] = []
    for change in _trimmed_changes(source, lines, edits):
        if not hunks or change[0] - hunks[-1][-1][1] > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(change)
    out, shift = [b"--- %s\n+++ %s\n" % (_name(f"a/{path}"), _name(f"b/{path}"))], 0
    for hunk in hunks:
        first, last = max(0, hunk[0][0] - _CONTEXT), min(len(lines), hunk[-1][1] + _CONTEXT)
        grown = sum(len(new) - (end - start) for start, end, new in hunk)
        sizes = (first + 1, last - first, first + 1 + shift, last - first + grown)
        out.append(b"@@ -%d,%d +%d,%d @@\n" % sizes)
        at, shift = first, shift + grown
        for start, end, new in hunk:
            out += (
                _marked(b" ", lines[at:start])
                + _marked(b"-", lines[start:end])
                + _marked(b"+", new)
            )
            at = end
        out += _marked(b" ", lines[at:last])
    return b"".join(out)


def line_changes(source: bytes, edits: Sequence[Edit]) -> list[tuple[int, int, list[bytes]]]:
    """Returns each run of lines that edits touch, from 0 and half open, with its new lines."""
    lines = _lines(source)
    starts = [0, *accumulate(map(len, lines))]
    runs: list[tuple[int, int, list[Edit]]] = []
    for edit in in_order(edits):
        first, end = (
            bisect_right(starts, edit.start) - 1,
            min(bisect_right(starts, edit.end), len(lines)),
        )
        if runs and first < runs[-1][1]:
            runs[-1][2].append(edit)
            runs[-1] = (runs[-1][0], end, runs[-1][2])
        else:
            runs.append((first, end, [edit]))
    return [
        (first, end, _lines(splice(source[starts[first] : starts[end]], inside, starts[first])))
        for first, end, inside in runs
    ]


def _trimmed_changes(
    source: bytes, lines: list[bytes], edits: Sequence[Edit]
) -> Iterator[tuple[int, int, list[bytes]]]:
    """Leaves out of each change the lines that it keeps at its ends."""
    for first, end, new in line_changes(source, edits):
        while first < end and new and lines[end - 1] == new[-1]:
            end, new = end - 1, new[:-1]
        while first < end and new and lines[first] == new[0]:
            first, new = first + 1, new[1:]
        yield first, end, new


def _lines(source: bytes) -> list[bytes]:
    return re.findall(rb"[^\n]*\n|[^\n]+", source)


def _marked(mark: bytes, lines: list[bytes]) -> list[bytes]:
    return [
        mark + line + b"\n\\ No newline at end of file\n" * (line[-1:] != b"\n") for line in lines
    ]


def _name(path: str) -> bytes:
    name = os.fsencode(path)
    quoted = re.sub(rb'[\0-\x1f"\\\x7f]', lambda match: b"\\%03o" % match[0][0], name)
    return b'"%s"' % quoted if quoted != name else name + b"\t" * (b" " in name)
