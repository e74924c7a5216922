"""What the reviewer sees."""

import sys
from collections.abc import Sequence

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from codeattn_hook.findings import Finding
from codeattn_hook.report.base import printable, status_and_confidence
from codeattn_hook.report.text import code_lines

_SIDE_BY_SIDE = 120


class Screen:
    def __init__(self) -> None:
        self._console = Console(file=sys.stderr, highlight=False)

    def heading(self, progress: str, path: str, finding: Finding) -> None:
        self._console.print()
        self.say(f"[{progress}] {path}:{finding.line}: {finding.message}", "bold")
        if finding.draft_reason:
            self.say(f"A draft: {finding.draft_reason}.", "dim")

    def candidate(self, finding: Finding, javadoc: str, number: int, count: int) -> None:
        """Shows one wording with the code. The first is number 1."""

        def block(lines: Sequence[str], style: str) -> Text:
            return Text("\n".join(map(printable, lines)), style, overflow="fold")

        titles = [status_and_confidence(finding)] if number == 1 else []
        title = ", ".join([*titles, f"candidate {number} of {count}"] if count > 1 else titles)
        is_sure = finding.confident and number == 1
        draft = block(javadoc.split("\n"), "green" if is_sure else "yellow")
        code = block(code_lines(finding), "")
        if self._console.width >= _SIDE_BY_SIDE:
            columns = (Column(name, ratio=1) for name in (finding.kind, title))
            table = Table(*columns, box=None, expand=True, header_style="dim", pad_edge=False)
            table.add_row(code, draft)
            self._console.print(table)
        else:
            self._console.print(Text(title, "dim"), draft, code, sep="\n")

    def ask(self, actions: Sequence[str]) -> str | None:
        """Returns the action whose first letter is pressed, or None for any other key."""
        prompt = "  ".join(f"[{action[0]}]{action[1:]}" for action in actions)
        self._console.print(Text(f"{prompt} ", "bold"), end="")
        key = click.getchar().lower()
        self._console.print(Text(key if key.isalpha() else ""))
        return next((action for action in actions if action[0] == key), None)

    def say(self, message: str, style: str) -> None:
        self._console.print(Text(printable(message), style))
