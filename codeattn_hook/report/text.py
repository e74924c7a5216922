"""The report for people. Source text is only ever a plain segment, never markup."""

import os
import re
import textwrap
from collections.abc import Iterator
from typing import TextIO

from codeattn_hook.english.phrases import as_text
from codeattn_hook.findings import OWN_WRITER, Explanation, FileResult, Finding
from codeattn_hook.report.base import Report, Tally, printable, status_and_confidence
from codeattn_hook.scope.target import relative

Line = list[tuple[str, str]]
"""Pieces of text, each with a rich style."""

_CODE_LINES, _COMMENT_LINES = 30, 12
_HEAT = ((0.75, "bold black on red"), (0.5, "black on yellow"), (0.25, "yellow"))


class Screen:
    """Writes lines in colour on a terminal, and as plain text elsewhere, without importing rich."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self.styled = out.isatty() or bool(os.environ.get("FORCE_COLOR"))

    def write(self, lines: list[Line]) -> None:
        if not self.styled:
            self._out.writelines(
                printable("".join(text for text, _ in line)) + "\n" for line in lines
            )
            return
        from rich.console import Console
        from rich.text import Text

        console = Console(file=self._out, highlight=False)
        for line in lines:
            safe = Text.assemble(*((printable(text), style) for text, style in line))
            console.print(safe, soft_wrap=True)


class TextReport(Report):
    def add(self, result: FileResult) -> None:
        if result.findings:
            screen = Screen(self.out)
            screen.write(
                [line for one in result.findings for line in finding_lines(result.path, one)]
            )

    def close(self, tally: Tally) -> None:
        print(tally.describe(), file=self.out)


def finding_lines(path: str, finding: Finding) -> Iterator[Line]:
    yield [
        (f"{path}:{finding.line}", "bold"),
        (": ", ""),
        (f"{finding.rule} (warning)", "yellow") if finding.warning else (finding.rule, "red"),
        (" ", ""),
        (finding.signature, "cyan"),
    ]
    if finding.placement is None:
        yield [(f"  {finding.message}", "")]
    if finding.excerpt:
        yield from _underlined(finding)
    if finding.javadoc:
        colour = "green" if finding.selected or finding.fixed else "yellow"
        yield [(f"  {status_and_confidence(finding)}:", "dim")]
        yield from ([(f"    {line}", colour)] for line in _lines_to_show(finding, finding.javadoc))
    if finding.explanation:
        yield from _explanation(finding, finding.explanation)
    if finding.explanation or (finding.code and finding.writer not in (None, OWN_WRITER)):
        yield from _sources(finding)
    if finding.javadoc or finding.excerpt:
        yield []


def _lines_to_show(finding: Finding, javadoc: str) -> list[str]:
    """Of a long comment that is only added to, shows the lines around the addition."""
    lines = javadoc.split("\n")
    if finding.placement or len(lines) <= _COMMENT_LINES:
        return lines
    texts = finding.comment
    heads = [f"@param {name} " for name in texts.params] + ["@return "] * bool(texts.returns)
    heads += (f" {exception} " for exception in texts.throws)
    places = [n for n, line in enumerate(lines) if "@" in line and any(h in line for h in heads)]
    if not places and not texts.summary:
        return lines
    first = max(0, places[-1] - 1) if places else 0
    shown = lines[first : first + 4]
    return ["..."] * (first > 0) + shown + ["..."] * (first + 4 < len(lines))


def _underlined(finding: Finding) -> Iterator[Line]:
    """Shows the line on which the faulty text begins, with marks under that text."""
    span, excerpt = finding.span, finding.excerpt
    end = span.end_column - 1 if span.end_line == span.line else len(excerpt)
    before, faulty = excerpt[: span.column - 1].lstrip(), excerpt[span.column - 1 : end]
    if faulty:
        opening = f"  {span.line} | {before.expandtabs(1)}"
        yield [(opening, "dim"), (faulty, "bold"), (excerpt[end:], "dim")]
        yield [(" " * len(opening), ""), ("^" * len(faulty), "red")]


def _sources(finding: Finding) -> Iterator[Line]:
    for statement in finding.evidence:
        source = statement.source
        place = f"{relative(source.path, os.getcwd())}:{source.line}"
        origin = f"{source.kind.value} ({source.detail})" if source.detail else source.kind.value
        yield [(f'  "{as_text(statement.phrase)}": {origin}, {place}', "dim")]
    if finding.draft_reason:
        yield [(f"  a draft: {finding.draft_reason}", "dim")]


def code_lines(finding: Finding) -> list[str]:
    lines = textwrap.dedent("\n".join(finding.code.expandtabs(4).splitlines())).split("\n")
    return lines if len(lines) <= _CODE_LINES else [*lines[: _CODE_LINES - 1], "..."]


def _explanation(finding: Finding, explanation: Explanation) -> Iterator[Line]:
    attention = explanation.attention
    for line in code_lines(finding):
        pieces = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\s+|.", f"    {line}")
        yield [
            (
                piece,
                next(
                    (style for least, style in _HEAT if attention.get(piece.lower(), 0) >= least),
                    "",
                ),
            )
            for piece in pieces
        ]
    ranked = sorted(
        (word for word in attention if word.isalnum()), key=lambda word: -attention[word]
    )
    yield [(f"  most attention: {', '.join(ranked[:5]) or 'none, as the code states this'}", "dim")]
    yield [(f"  neighbour: {explanation.neighbour or 'none used'}", "dim")]
