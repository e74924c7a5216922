"""SARIF 2.1.0, with the fields that GitHub code scanning requires."""

import os
from typing import TextIO
from urllib.parse import quote

from codeattn_hook import __version__
from codeattn_hook.findings import FileResult
from codeattn_hook.report.base import ListReport, Tally, full_message
from codeattn_hook.report.json import dump
from codeattn_hook.rules import DESCRIPTIONS

_DRIVER = {
    "name": "codeattn",
    "version": __version__,
    "rules": [
        {
            "id": rule,
            "shortDescription": {"text": text},
            "fullDescription": {"text": text},
            "help": {"text": f"{text} Run `codeattn-suggest --fix`, or edit the comment by hand."},
        }
        for rule, text in DESCRIPTIONS.items()
    ],
}


def _location(path: str, **more: object) -> list[object]:
    return [{"physicalLocation": {"artifactLocation": {"uri": quote(os.fsencode(path))}, **more}}]


class SarifReport(ListReport):
    head = (
        '{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": '
        f'[{{"tool": {dump({"driver": _DRIVER})}, "columnKind": "unicodeCodePoints", "results": ['
    )

    def __init__(self, out: TextIO) -> None:
        super().__init__(out)
        self._notices: list[object] = []

    def add(self, result: FileResult) -> None:
        for message in result.errors:
            notice = {"level": "error", "message": {"text": message}}
            self._notices.append({**notice, "locations": _location(result.path)})
        for finding in result.findings:
            region = {
                "startLine": finding.line,
                "endLine": finding.line,
                "startColumn": finding.column,
                "endColumn": finding.column + len(finding.method),
            }
            # In a SARIF message, `[text](target)` is a link unless its brackets are escaped.
            text = full_message(finding).replace("](", "\\](")
            record = {"ruleId": finding.rule, "level": "warning", "message": {"text": text}}
            self.item(dump({**record, "locations": _location(result.path, region=region)}))

    def close(self, tally: Tally) -> None:
        run = {
            "executionSuccessful": not self._notices,
            "toolExecutionNotifications": self._notices,
        }
        self.end(f'], "invocations": [{dump(run)}]}}]}}')
