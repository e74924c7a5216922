"""The step summary: the whole list, since GitHub shows only ten annotations."""

import re
from typing import TextIO

from codeattn_hook.findings import FileResult
from codeattn_hook.report.base import Report, Tally, counted, printable
from codeattn_hook.report.text import finding_lines

MAX_BYTES = 1_000_000
"""GitHub drops a summary of over 1 MiB."""


def fenced(text: str, language: str) -> str:
    """Inside a fence longer than any run of backticks in it, text cannot become Markdown."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}\n"


class SummaryReport(Report):
    def __init__(self, out: TextIO) -> None:
        super().__init__(out)
        self._blocks: list[str] = []
        self._size = self._left_out = 0

    def add(self, result: FileResult) -> None:
        texts = [printable(f"{result.path}: {message}") for message in result.errors]
        for finding in result.findings:
            lines = (
                "".join(text for text, _ in one) for one in finding_lines(result.path, finding)
            )
            texts.append("\n".join(map(printable, lines)).rstrip())
        for text in texts:
            block = fenced(text, "java")
            self._size += len(block.encode())
            if self._size <= MAX_BYTES:
                self._blocks.append(block)
            else:
                self._left_out += 1

    def close(self, tally: Tally) -> None:
        found = counted(tally.findings, "finding")
        self.out.write(f"## Javadoc: {found} in {counted(tally.files, 'file')} checked\n\n")
        self.out.writelines(self._blocks)
        if self._left_out:
            self.out.write(f"\n{self._left_out:,} more do not fit here; the log has them all.\n")
