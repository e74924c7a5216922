"""SARIF 2.1.0, with the fields that GitHub code scanning requires."""

import os
from collections.abc import Callable
from typing import TextIO
from urllib.parse import quote

from codeattn_hook import __version__
from codeattn_hook.findings import FileResult
from codeattn_hook.report.base import ListReport, Tally, counted, full_message
from codeattn_hook.report.json import dump
from codeattn_hook.rules import RULES

MAX_RESULTS = 25_000
"""GitHub refuses a whole report that has more."""

Locator = Callable[[str, int], tuple[str, int]]
"""Takes a path and a line that were checked, and returns those that the report should name."""


def _message(text: str) -> dict[str, str]:
    """In a SARIF message `{0}` is a placeholder and `[text](target)` a link, unless escaped."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "\\](")}


_DRIVER = {
    "name": "codeattn",
    "version": __version__,
    "rules": [
        {
            "id": rule.name,
            "shortDescription": _message(rule.description),
            "fullDescription": _message(rule.description),
            "help": _message(f"{rule.description} Run `codeattn-suggest --fix`, or edit by hand."),
        }
        for rule in RULES.values()
    ],
}


def _location(path: str, **more: object) -> list[object]:
    return [{"physicalLocation": {"artifactLocation": {"uri": quote(os.fsencode(path))}, **more}}]


class SarifReport(ListReport):
    head = (
        '{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": '
        f'[{{"tool": {dump({"driver": _DRIVER})}, "columnKind": "unicodeCodePoints", "results": ['
    )

    def __init__(self, out: TextIO, locate: Locator | None = None) -> None:
        super().__init__(out)
        self._locate = locate
        self._notices: list[object] = []
        self._room = MAX_RESULTS

    def add(self, result: FileResult) -> None:
        for message in result.errors:
            notice = {"level": "error", "message": _message(message)}
            self._notices.append({**notice, "locations": _location(result.path)})
        for finding in result.findings[: self._room]:
            self._room -= 1
            span = finding.span
            path, line = result.path, span.line
            if self._locate:
                path, line = self._locate(path, line)
            region = {
                "startLine": line,
                "endLine": line + span.end_line - span.line,
                "startColumn": span.column,
                "endColumn": span.end_column,
            }
            record = {
                "ruleId": finding.rule,
                "level": "note" if finding.warning else "warning",
                "message": _message(full_message(finding)),
                "locations": _location(path, region=region),
            }
            self.item(dump(record))

    def close(self, tally: Tally) -> None:
        if tally.findings > MAX_RESULTS:
            left_out = counted(tally.findings - MAX_RESULTS, "finding")
            text = f"This report leaves out {left_out}; use --format json to get them all."
            self._notices.append({"level": "warning", "message": _message(text)})
        run = {"executionSuccessful": not tally.errors, "toolExecutionNotifications": self._notices}
        self.end(f'], "invocations": [{dump(run)}]}}]}}')
