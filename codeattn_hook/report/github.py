"""GitHub Actions workflow commands, which show as annotations."""

from codeattn_hook.findings import FileResult
from codeattn_hook.report.base import Report, full_message, printable

_MESSAGE_LIMIT = 4000


def command(level: str, message: str, **properties: object) -> str:
    def data(text: str) -> str:
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    listed = ",".join(
        f"{name}={data(printable(str(value))).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
    )
    safe = "\n".join(map(printable, message[:_MESSAGE_LIMIT].split("\n")))
    return f"::{level}{' ' * bool(listed)}{listed}::{data(safe)}\n"


class GithubReport(Report):
    def add(self, result: FileResult) -> None:
        for message in result.errors:
            self.out.write(command("error", f"{result.path} {message}", file=result.path))
        for finding in result.findings:
            span = finding.span
            place = {"file": result.path, "line": span.line, "endLine": span.end_line}
            if finding.excerpt and span.line == span.end_line:  # GitHub allows columns only then.
                place |= {"col": span.column, "endColumn": span.end_column}
            level = "notice" if finding.warning else "warning"
            self.out.write(command(level, full_message(finding), **place, title=finding.rule))
