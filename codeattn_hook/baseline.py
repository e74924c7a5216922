"""The findings that a project has chosen to live with."""

import json
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TextIO

from codeattn_hook.data_classes import frozen
from codeattn_hook.errors import UserError
from codeattn_hook.findings import FileResult, Finding
from codeattn_hook.fix.replace import replace_file
from codeattn_hook.report.base import Report, Tally, counted, printable
from codeattn_hook.rules.misplaced_javadoc import ONE_STAR
from codeattn_hook.scope.target import Target

FORMAT = 2
_READABLE_FORMATS = (1, 2)


def entry(finding: Finding) -> str:
    """Returns the line that records a finding, such as `stale-tag p.A#f(int) @param size`."""
    return f"{finding.rule} {finding.key} {finding.subject}".rstrip()


@frozen
class Baseline:
    entries: frozenset[str]
    """Paths play no part in matching, so an entry survives its file being moved."""

    def holds(self, finding: Finding) -> bool:
        # Format 1 had no subjects. Each of its entries accepts all that a rule finds on a method.
        accepting = [entry(finding), f"{finding.rule} {finding.key}"]
        if finding.subject == ONE_STAR:  # Format 1 recorded such a method as having no comment.
            accepting.append(f"missing-javadoc {finding.key}")
        return not self.entries.isdisjoint(accepting)


def _read(path: Path) -> dict[str, list[str]]:
    if not path.exists():
        return {}
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] not in _READABLE_FORMATS:
            raise UserError(f"{path} is in a format later than {FORMAT}; upgrade codeattn")
        files: dict[str, list[str]] = stored["files"]
        if not all(isinstance(one, list) and {*map(type, one)} <= {str} for one in files.values()):
            raise ValueError("its entries are not lists of signatures")
        return files
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(
            f"the baseline {path} cannot be read ({error}); "
            "restore it, or delete it and run --write-baseline"
        ) from error


@cache
def load(path: Path) -> Baseline:
    return Baseline(frozenset(one for entries in _read(path).values() for one in entries))


class BaselineWriter(Report):
    """Replaces the entries of the files that were checked, and keeps those of other files."""

    def __init__(self, out: TextIO, targets: Sequence[Target]) -> None:
        super().__init__(out)
        self._targets = iter(targets)
        self._baselines: dict[Path, dict[str, list[str]]] = {}

    def add(self, result: FileResult) -> None:
        target = next(self._targets)
        path, root = target.settings.baseline_path, target.settings.root
        if path not in self._baselines:
            stored = _read(path).items()
            self._baselines[path] = {name: one for name, one in stored if (root / name).exists()}
        if not result.errors:
            found = set(map(entry, result.findings))
            self._baselines[path][target.in_project] = sorted(found)

    def close(self, tally: Tally) -> None:
        for path, files in self._baselines.items():
            kept = {name: entries for name, entries in sorted(files.items()) if entries}
            text = json.dumps({"version": FORMAT, "files": kept}, indent=1) + "\n"
            place = os.path.join(os.path.realpath(path.parent), path.name)
            try:
                replace_file(place, path.read_bytes() if path.exists() else None, text.encode())
            except UserError as error:
                raise UserError(f"{path} {error}") from error
            size = counted(sum(map(len, kept.values())), "finding")
            print(
                printable(f"Recorded {size} in {os.path.relpath(path)}. Commit it."), file=self.out
            )
