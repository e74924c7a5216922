"""`--interactive`: shows each method beside its draft, and asks what to do with it."""

import re
import sys

import click
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from codeattn_hook.findings import FileResult, Finding
from codeattn_hook.fix.place import insertion
from codeattn_hook.java.lexer import TOKEN, decode, encode
from codeattn_hook.report.base import printable, status_and_confidence
from codeattn_hook.report.text import code_lines

_SIDE_BY_SIDE = 120
_BAD_ESCAPE = re.compile(r"(?<!\\)(?:\\\\)*\\u")


class Review:
    def __init__(self) -> None:
        self._console = Console(file=sys.stderr, highlight=False)
        self.ended = False

    def choose(self, result: FileResult) -> list[Finding] | None:
        """Returns what was accepted, also when the review ends midway, and None from then on."""
        if self.ended:
            return None
        accepted = []
        for finding in result.findings:
            if finding.edits and not self.ended:
                try:
                    accepted += [finding] if self._ask(result.path, finding) else []
                except (KeyboardInterrupt, EOFError):
                    self.ended = True
        return accepted

    def _ask(self, path: str, finding: Finding) -> bool:
        self._show(path, finding)
        editable = finding.placement is not None
        text = finding.javadoc or ""
        while True:
            self._console.print(
                Text(f"[a]ccept  {'[e]dit  ' * editable}[s]kip  [q]uit ", "bold"), end=""
            )
            key = click.getchar().lower()
            self._console.print(Text(key if key.isalpha() else ""))
            if key == "e" and finding.placement:
                text, usable = self._edit(text)
                if usable:
                    finding.javadoc, finding.edits = text, [insertion(finding.placement, text)]
                    return True
            if key in ("a", "s", "q"):
                self.ended = key == "q"
                return key == "a"

    def _show(self, path: str, finding: Finding) -> None:
        def block(lines: list[str], style: str) -> Text:
            return Text("\n".join(map(printable, lines)), style, overflow="fold")

        title = status_and_confidence(finding)
        draft = block(
            (finding.javadoc or "").split("\n"), "green" if finding.confident else "yellow"
        )
        code = block(code_lines(finding), "")
        self._console.print()
        self._console.print(Text(printable(f"{path}:{finding.line}: {finding.message}"), "bold"))
        if self._console.width >= _SIDE_BY_SIDE:
            columns = (Column(name, ratio=1) for name in ("method", title))
            table = Table(*columns, box=None, expand=True, header_style="dim", pad_edge=False)
            table.add_row(code, draft)
            self._console.print(table)
        else:
            self._console.print(Text(title, "dim"), draft, code, sep="\n")

    def _edit(self, text: str) -> tuple[str, bool]:
        """Returns what was saved, for another try, and whether it can be inserted."""
        try:
            saved = click.edit(encode(f"{text}\n"), extension=".java", require_save=False)
        except click.ClickException as error:
            self._console.print(Text(f"{error.message}; set EDITOR to your editor.", "red"))
            return text, False
        lines = decode(saved or b"").lstrip("\ufeff").strip().splitlines()
        edited = "\n".join(line.rstrip() for line in lines)
        if edited and _is_doc_comment(edited):
            return edited, True
        problem = "That is not one doc comment without \\u escapes; press e to edit it again."
        self._console.print(Text(problem, "red"))
        return edited or text, False


def _is_doc_comment(text: str) -> bool:
    tokens = [token[0] for token in TOKEN.finditer(encode(text))]
    traditional = len(tokens) == 1 and text.startswith("/**") and text.endswith("*/")
    markdown = all(token.startswith(b"///") for token in tokens)
    return (traditional or markdown) and not _BAD_ESCAPE.search(text)
