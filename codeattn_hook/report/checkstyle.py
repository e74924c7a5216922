"""Checkstyle's XML format."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from codeattn_hook.findings import FileResult
from codeattn_hook.report.base import ListReport, Tally, full_message, printable


class CheckstyleReport(ListReport):
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<checkstyle version="8.0">'
    separator = "\n"

    def add(self, result: FileResult) -> None:
        file = Element("file", name=printable(result.path))
        for message in result.errors:
            SubElement(
                file,
                "error",
                line="1",
                severity="error",
                message=printable(message),
                source="codeattn",
            )
        for finding in result.findings:
            place = {
                "line": str(finding.span.line),
                "column": str(finding.span.column),
                "severity": "info" if finding.warning else "warning",
            }
            SubElement(
                file,
                "error",
                place,
                message=full_message(finding),
                source=f"codeattn.{finding.rule}",
            )
        if len(file):
            indent(file)
            self.item(tostring(file).decode())

    def close(self, tally: Tally) -> None:
        self.end("</checkstyle>")
