"""One run: checks a scope, applies what was chosen, and feeds the reports."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from codeattn_hook import baseline
from codeattn_hook.errors import UserError
from codeattn_hook.findings import FileResult, Finding
from codeattn_hook.fix.replace import replace_file
from codeattn_hook.fix.write import edited
from codeattn_hook.job import Job
from codeattn_hook.report.base import Report, Tally, complain
from codeattn_hook.scope.target import Scope, Target
from codeattn_hook.settings import DRAFTS
from codeattn_hook.workers import results

_PROGRESS_FILES = 40
Step = Callable[[bool], AbstractContextManager[object]]
"""Advances the progress bar by a file. It is told whether that file's lines will be printed."""


def run(
    scope: Scope,
    job: Job,
    device: str,
    reports: Sequence[Report],
    *,
    fix: bool = False,
    progress: bool = False,
) -> Tally:
    if job.use_baseline:
        # A damaged baseline stops the run here, once, as damaged settings do.
        for path in dict.fromkeys(target.settings.baseline_path for target in scope.targets):
            baseline.load(path)
    tally, count = Tally(scope.description), len(scope.targets)
    shown = progress and count >= _PROGRESS_FILES and sys.stderr.isatty()
    checked: Iterable[tuple[Target, FileResult]] = zip(
        scope.targets, results(scope.targets, job, device), strict=True
    )
    if job.review:
        checked, shown = _reviewed(checked, count, show_progress=shown), False
    with _progress_bar(count) if shown else nullcontext(nullcontext) as step:
        for target, result in checked:
            if fix and (chosen := [finding for finding in result.findings if finding.selected]):
                _apply(target, result, chosen)
            _mark_warnings(result, target.settings.warn)
            tally.count(result)
            with step(bool(result.errors or (result.findings and sys.stdout.isatty()))):
                for report in reports:
                    report.add(result)
                for message in result.errors:
                    complain(f"{result.path}: {message}")
    for report in reports:
        report.close(tally)
    return tally


def _reviewed(
    checked: Iterable[tuple[Target, FileResult]], count: int, *, show_progress: bool
) -> list[tuple[Target, FileResult]]:
    """Checks every file first, so that the review can say how much is left."""
    from codeattn_hook.review.dialogue import review

    everything = []
    with _progress_bar(count) if show_progress else nullcontext(nullcontext) as step:
        for pair in checked:
            with step(False):
                everything.append(pair)
    review(everything)
    return everything


def _mark_warnings(result: FileResult, warn: Sequence[str]) -> None:
    for finding in result.findings:
        finding.warning = finding.rule in warn or (DRAFTS in warn and finding.is_draft)


def _apply(target: Target, result: FileResult, findings: list[Finding]) -> None:
    try:
        replace_file(target.path, result.original, edited(result, findings))
    except UserError as error:
        result.errors.append(str(error))
        return
    result.changed = True
    for finding in findings:
        finding.fixed = True


@contextmanager
def _progress_bar(total: int) -> Iterator[Step]:
    """Yields a step, which takes the bar off the screen while a file's lines are printed."""
    import time

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task, drawn = bar.add_task("Checking", total=total), time.monotonic()

    @contextmanager
    def step(prints: bool) -> Iterator[None]:
        nonlocal drawn
        bar.advance(task)
        if prints:
            bar.stop()
            yield
            sys.stdout.flush()
            bar.start()
            return
        yield
        if time.monotonic() - drawn > 0.1:
            drawn = time.monotonic()
            bar.refresh()

    with bar:
        yield step
