"""The JSON format: every text as it would be inserted."""

import json
import os
from dataclasses import asdict
from typing import TextIO

from codeattn_hook.english.phrases import as_text
from codeattn_hook.english.statements import Statement
from codeattn_hook.findings import FileResult
from codeattn_hook.report.base import ListReport, Tally, unicode
from codeattn_hook.scope.target import relative


def dump(value: object) -> str:
    """Returns ASCII that is valid JSON even where the source was not UTF-8."""
    text = json.dumps(value)
    if "\\udc" in text:
        return json.dumps(json.loads(unicode(json.dumps(value, ensure_ascii=False))))
    return text


def _evidence(statement: Statement) -> dict[str, object]:
    source = statement.source
    return {
        "part": statement.part,
        "text": as_text(statement.phrase),
        "kind": source.kind.value,
        "file": relative(source.path, os.getcwd()),
        "line": source.line,
        "detail": source.detail,
    }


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
                "writer": finding.writer,
                "confidence": finding.confidence,
                "confident": finding.confident,
                "draft_reason": finding.draft_reason,
                "warning": finding.warning,
                "fixed": finding.fixed,
                "evidence": list(map(_evidence, finding.evidence)),
            }
            if finding.explanation:
                record["explanation"] = asdict(finding.explanation)
            self.item(dump(record))

    def close(self, tally: Tally) -> None:
        self.end(f'], "errors": {dump(self._errors)}}}')
