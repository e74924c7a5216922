"""GitLab's Code Quality format."""

import hashlib
from collections import Counter

from codeattn_hook.findings import FileResult
from codeattn_hook.report.base import ListReport, Tally, full_message
from codeattn_hook.report.json import dump


class GitlabReport(ListReport):
    head = "["

    def add(self, result: FileResult) -> None:
        # GitLab merges equal fingerprints, and two anonymous classes can share a signature.
        seen: Counter[tuple[str, str]] = Counter()
        for finding in result.findings:
            key = f"{finding.key} {finding.subject}".rstrip()
            seen[finding.rule, key] += 1
            identity = [result.path, finding.rule, key, seen[finding.rule, key]]
            span = finding.span
            record = {
                "description": full_message(finding),
                "check_name": finding.rule,
                "fingerprint": hashlib.sha256(dump(identity).encode()).hexdigest(),
                "severity": "info" if finding.warning else "minor",
                "location": {
                    "path": result.path,
                    "lines": {"begin": span.line, "end": span.end_line},
                },
            }
            self.item(dump(record))

    def close(self, tally: Tally) -> None:
        self.end("]")
