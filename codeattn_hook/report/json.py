"""The JSON format: every text as it would be inserted."""

import json
from dataclasses import asdict
from typing import TextIO

from codeattn_hook.findings import FileResult
from codeattn_hook.report.base import ListReport, Tally, unicode


def dump(value: object) -> str:
    """Returns ASCII that is valid JSON even where the source was not UTF-8."""
    text = json.dumps(value)
    if "\\udc" in text:
        return json.dumps(json.loads(unicode(json.dumps(value, ensure_ascii=False))))
    return text


class JsonReport(ListReport):
    head = '{"version": 1, "findings": ['

    def __init__(self, out: TextIO) -> None:
        super().__init__(out)
        self._errors: list[dict[str, str]] = []

    def add(self, result: FileResult) -> None:
        self._errors += ({"path": result.path, "message": message} for message in result.errors)
        for finding in result.findings:
            record = {
                "rule": finding.rule,
                "path": result.path,
                "line": finding.line,
                "column": finding.column,
                "span": finding.span._asdict(),
                "class": finding.owner,
                "method": finding.name,
                "kind": finding.kind,
                "signature": finding.signature,
                "message": finding.message,
                **vars(finding.comment),
                "javadoc": finding.javadoc,
                "confidence": finding.confidence,
                "confident": finding.confident,
                "fixed": finding.fixed,
            }
            if finding.explanation:
                record["explanation"] = asdict(finding.explanation)
            self.item(dump(record))

    def close(self, tally: Tally) -> None:
        self.end(f'], "errors": {dump(self._errors)}}}')
