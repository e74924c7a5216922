"""Runs the step: one check, written to the log, the summary and any files asked for."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, TextIO

from codeattn_hook.action.event import read_event
from codeattn_hook.action.suggestions import SuggestionReport
from codeattn_hook.action.summary import SummaryReport
from codeattn_hook.check import Job
from codeattn_hook.cli import FAILED, exit_status
from codeattn_hook.config import Configuration
from codeattn_hook.errors import UserError
from codeattn_hook.report.base import Report
from codeattn_hook.report.diff import DiffReport
from codeattn_hook.report.github import GithubReport, command
from codeattn_hook.report.sarif import SarifReport
from codeattn_hook.run import run
from codeattn_hook.scope.choose import files_scope, range_scope


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _switch(name: str, default: bool) -> bool:
    value = _input(name).lower() or str(default).lower()
    if value not in ("true", "false"):
        raise UserError(f"the input {name} is {value!r}; set it to true or false")
    return value == "true"


def _step(files: ExitStack) -> int:
    def opened(path: str, mode: Literal["a", "w"]) -> TextIO:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        return files.enter_context(Path(path).open(mode, encoding="utf-8"))

    failing, event = _switch("fail-on-findings", True), read_event()
    paths = [line.strip() for line in _input("paths").splitlines() if line.strip()]
    configuration = Configuration({}, Path(_input("config")) if _input("config") else None)
    reports: list[Report] = [GithubReport(sys.stdout)]
    if event.base is None or _switch("all-files", False):
        scope = files_scope(paths, configuration)
    else:
        scope = range_scope(paths, event.base, event.head, configuration, published=event.published)
        if event.pull_request and _input("token"):
            reports.append(SuggestionReport(sys.stdout, event, _input("token")))
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        reports.append(SummaryReport(opened(summary, "a")))
    for name, kind in (("sarif-file", SarifReport), ("patch-file", DiffReport)):
        if _input(name):
            reports.append(kind(opened(_input(name), "w")))

    tally = run(scope, Job(), "auto", reports)
    if outputs := os.environ.get("GITHUB_OUTPUT"):
        opened(outputs, "a").write(f"findings={tally.findings}\n")
    print(tally.describe())
    if tally.findings:
        print("Copy the comments from the step summary, or run `codeattn-suggest --fix` locally.")
    return exit_status(tally, failing and tally.findings > 0)


def main() -> int:
    try:
        with ExitStack() as files:
            return _step(files)
    except (UserError, OSError) as error:
        sys.stdout.write(command("error", str(error)))
        return FAILED


if __name__ == "__main__":
    sys.exit(main())
