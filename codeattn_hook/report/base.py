"""What the formats share."""

import sys
from dataclasses import field
from typing import TextIO

from codeattn_hook.data_classes import mutable
from codeattn_hook.findings import OWN_WRITER, FileResult, Finding
from codeattn_hook.lazy import lazy_pattern

_UNPRINTABLE = lazy_pattern(
    "[\0-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]|#(?=#\\[)|^\\s*:(?=:)"
)


@mutable
class Tally:
    scope: str
    files: int = 0
    findings: int = 0
    fixed: int = 0
    fixable: int = 0
    drafts: int = 0
    failing_drafts: int = 0
    warnings: int = 0
    changed_files: int = 0
    errors: int = 0
    files_left: list[str] = field(default_factory=list)
    """The files that still have findings."""

    @property
    def fails(self) -> bool:
        """Whether there is a finding that is more than a warning, or a file was changed."""
        return self.findings > self.warnings or self.changed_files > 0

    def describe(self) -> str:
        found = counted(self.findings, "finding") if self.findings else "no findings"
        found += f" ({counted(self.warnings, 'warning')})" if self.warnings else ""
        failed = f", {counted(self.errors, 'error')}" if self.errors else ""
        return printable(f"Checked {self.scope} ({counted(self.files, 'file')}): {found}{failed}.")

    def count(self, result: FileResult) -> None:
        self.files += bool(result.findings) or not result.is_untouched
        self.findings += len(result.findings)
        self.errors += len(result.errors)
        self.changed_files += result.changed
        for finding in result.findings:
            self.warnings += finding.warning
            if finding.fixed:
                self.fixed += 1
            elif finding.selected:
                self.fixable += 1
            else:
                self.drafts += finding.is_draft
                self.failing_drafts += finding.is_draft and not finding.warning
        if not all(finding.fixed for finding in result.findings):
            self.files_left.append(result.path)


class Report:
    """Takes each file's result as it comes. Errors also go to standard error, from the caller."""

    def __init__(self, out: TextIO) -> None:
        self.out = out

    def add(self, result: FileResult) -> None:
        raise NotImplementedError

    def close(self, tally: Tally) -> None:
        """Ends the document, in formats that have an end."""


class ListReport(Report):
    """Streams the items of a list between a head, written late, and a tail."""

    head, separator = "", ",\n"
    _started = False

    def item(self, text: str) -> None:
        self.out.write((self.separator if self._started else self.head + "\n") + text)
        self._started = True

    def end(self, tail: str) -> None:
        self.out.write(("\n" if self._started else self.head) + tail + "\n")


def printable(line: str) -> str:
    """Disarms terminal escapes, bidirectional marks, undecodable bytes and CI runners' commands."""
    return _UNPRINTABLE.sub("\ufffd", line)


def complain(message: str) -> None:
    try:
        sys.stdout.flush()
    finally:
        print(printable(f"error: {message}"), file=sys.stderr)


def unicode(text: str) -> str:
    """Replaces the bytes that were not UTF-8, which JSON and XML cannot carry."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def headline(finding: Finding) -> str:
    return f"{finding.signature}: {finding.message}"


def status(finding: Finding) -> str:
    if finding.fixed:
        return "inserted" if finding.confidence is not None else "mended"
    return "suggested" if finding.selected else "draft to review"


def status_and_confidence(finding: Finding) -> str:
    if by := _by_large_model(finding):
        return status(finding) + by
    sure = "" if finding.confidence is None else f", confidence {finding.confidence:.2f}"
    return status(finding) + sure


def _by_large_model(finding: Finding) -> str:
    return "" if finding.writer in (None, OWN_WRITER) else f", written by {finding.writer}"


def full_message(finding: Finding) -> str:
    lines = [headline(finding)]
    if finding.javadoc:
        lines += [
            f"{status(finding).capitalize()}{_by_large_model(finding)}:",
            *finding.javadoc.split("\n"),
        ]
    return "\n".join(map(printable, lines))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
