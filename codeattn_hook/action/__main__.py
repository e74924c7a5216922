"""Runs the step: one check, written to the log, the summary and any files asked for."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TextIO

from codeattn_hook.action.checkout import CheckedOutLines, enter_checkout
from codeattn_hook.action.event import read_event
from codeattn_hook.action.suggestions import SuggestionReport
from codeattn_hook.action.summary import SummaryReport
from codeattn_hook.cli import FAILED, exit_status
from codeattn_hook.config import Configuration, setting_from_text
from codeattn_hook.errors import UserError, message_for
from codeattn_hook.job import Job
from codeattn_hook.report.base import Report
from codeattn_hook.report.diff import DiffReport
from codeattn_hook.report.github import GithubReport, command
from codeattn_hook.report.sarif import SarifReport
from codeattn_hook.run import run
from codeattn_hook.scope.choose import files_scope, range_scope
from codeattn_hook.shell import in_real_folder

if TYPE_CHECKING:
    from codeattn_hook.llm.writer import LargeModel

_SETTING_INPUTS = ("preset", "declarations", "warn")
_LLM_INPUTS = ("url", "model", "key")


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _switch(name: str, default: bool) -> bool:
    value = _input(name).lower() or str(default).lower()
    if value not in ("true", "false"):
        raise UserError(f"the input {name} is {value!r}; set it to true or false")
    return value == "true"


def _large_model() -> "LargeModel | None":
    """An input stands for the variable of the same name, and wins over it."""
    given = {f"CODEATTN_LLM_{name.upper()}": _input(f"llm-{name}") for name in _LLM_INPUTS}
    environment = os.environ | {name: value for name, value in given.items() if value}
    if not environment.get("CODEATTN_LLM_URL", "").strip():
        return None
    from codeattn_hook.llm.options import open_large_model

    return open_large_model({}, environment)


def _step(files: ExitStack) -> int:
    workspace = Path.cwd()

    def opened(path: str, mode: Literal["a", "w"]) -> TextIO:
        file = workspace / path
        file.parent.mkdir(parents=True, exist_ok=True)
        return files.enter_context(file.open(mode, encoding="utf-8"))

    folder = enter_checkout(_input("working-directory") or os.curdir)
    failing, event = _switch("fail-on-findings", True), read_event()
    named = [line.strip() for line in _input("paths").splitlines() if line.strip()]
    paths = [os.path.relpath(os.path.join(folder, path)) for path in named or [os.curdir]]
    config = Path(folder, _input("config")) if _input("config") else None
    given = {key: setting_from_text(key, _input(key)) for key in _SETTING_INPUTS if _input(key)}
    configuration = Configuration(given, in_real_folder(config))
    llm = _large_model()
    reports: list[Report] = [GithubReport(sys.stdout)]
    locate = None
    if event.base is None or _switch("all-files", False):
        scope = files_scope(paths, configuration)
    else:
        scope = range_scope(paths, event.base, event.head, configuration, published=event.published)
        if event.pull_request and _input("token"):
            reports.append(SuggestionReport(sys.stdout, event, _input("token")))
        if event.pull_request and _input("sarif-file"):
            locate = CheckedOutLines(event.head).locate
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        reports.append(SummaryReport(opened(summary, "a")))
    if sarif := _input("sarif-file"):
        reports.append(SarifReport(opened(sarif, "w"), locate))
    if patch := _input("patch-file"):
        reports.append(DiffReport(opened(patch, "w")))

    tally = run(scope, Job(llm=llm), "auto", reports)
    if llm and (outcome := llm.outcome()):
        sys.stdout.write(command("notice", outcome))
    if outputs := os.environ.get("GITHUB_OUTPUT"):
        opened(outputs, "a").write(f"findings={tally.findings}\n")
    print(tally.describe())
    if tally.findings:
        print("Copy the comments from the step summary, or run `codeattn-suggest --fix` locally.")
    return exit_status(tally, failing and tally.fails)


def main() -> int:
    try:
        with ExitStack() as files:
            return _step(files)
    except Exception as error:
        if (message := message_for(error)) is None:
            raise
        sys.stdout.write(command("error", message))
        return FAILED


if __name__ == "__main__":
    sys.exit(main())
