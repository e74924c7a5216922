"""The share of the declarations that need Javadoc and have Javadoc, by package."""

from collections import defaultdict
from typing import TextIO

from codeattn_hook.findings import FileResult
from codeattn_hook.report.base import Report, Tally, printable
from codeattn_hook.report.json import dump


def _percent(documented: int, methods: int) -> float:
    """Rounds down, so that 100.0 means all."""
    return 1000 * documented // methods / 10 if methods else 100.0


class CoverageReport(Report):
    def __init__(self, out: TextIO, as_json: bool) -> None:
        super().__init__(out)
        self._as_json = as_json
        self._packages: dict[str, list[int]] = defaultdict(lambda: [0, 0])

    @property
    def total(self) -> tuple[int, int]:
        counts = self._packages.values()
        return sum(one[0] for one in counts), sum(one[1] for one in counts)

    def add(self, result: FileResult) -> None:
        if result.checked:
            counts = self._packages[result.package or "(default)"]
            counts[0] += result.documented
            counts[1] += result.checked

    def close(self, tally: Tally) -> None:
        rows = [(name, some, every) for name, (some, every) in sorted(self._packages.items())]
        rows.append(("Total", *self.total))
        if self._as_json:
            *packages, total = (
                {
                    "package": name,
                    "documented": some,
                    "methods": every,
                    "percent": _percent(some, every),
                }
                for name, some, every in rows
            )
            del total["package"]
            self.out.write(dump({"version": 1, "packages": packages, "total": total}) + "\n")
            return
        from rich.console import Console
        from rich.table import Column, Table
        from rich.text import Text

        numbers = (
            Column(name, justify="right") for name in ("Documented", "Declarations", "Coverage")
        )
        table = Table(Column("Package", overflow="fold"), *numbers, box=None, pad_edge=False)
        for name, some, every in rows:
            table.add_row(
                Text(printable(name)), str(some), str(every), f"{_percent(some, every):.1f}%"
            )
        table.rows[-1].style = "bold"
        Console(file=self.out, width=None if self.out.isatty() else 400).print(table)
