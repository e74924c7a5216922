"""Checks a batch of files: from bytes to findings, and on to suggestions where they are wanted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from codeattn_hook import baseline
from codeattn_hook.errors import UserError
from codeattn_hook.findings import FileResult, Finding
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.origin import in_test_folder
from codeattn_hook.java.records import JavaFile, Method
from codeattn_hook.rules import checked_methods, is_exempt, violations
from codeattn_hook.scope.target import Target, read_file


@dataclass(frozen=True)
class Job:
    suggest: bool = True
    edit_working_files: bool = False
    """Whether edits are made against the working file when git's version was checked."""
    use_baseline: bool = True
    keep_code: bool = False
    explain: bool = False
    cuda: bool = False
    threads: int = 1


@dataclass
class Checked:
    """A file's findings, each with the method that it would be mended on, if there still is one."""

    target: Target
    result: FileResult
    file: JavaFile
    subjects: list[tuple[Finding, Method]]


def check_batch(targets: Sequence[Target], job: Job) -> list[FileResult]:
    results, pending = [], []
    for target in targets:
        results.append(result := FileResult(target.shown))
        try:
            checked = _check(target, result, job)
        except UserError as error:
            result.errors.append(str(error))
        else:
            pending += [checked] if checked.subjects and job.suggest else []
    if pending:
        from codeattn_hook.propose import propose  # Only now are numpy and the model imported.

        propose(pending, job)
    return results


def _check(target: Target, result: FileResult, job: Job) -> Checked:
    if target.error:
        raise UserError(target.error)
    try:
        file = target.parse(read_file(target.path) if target.blob is None else target.blob)
    except UserError:
        # Test folders hold broken Java on purpose.
        if "tests" not in target.settings.exempt or not in_test_folder(target.in_project):
            raise
        file = JavaFile(b"")
    result.package = file.package
    if file.problems and not is_exempt(file, target.in_project, target.settings):
        result.errors += file.problems
    subjects = []
    for method in checked_methods(file, target.in_project, target.settings):
        if target.only is None or method.start in target.only:
            result.checked += 1
            result.documented += method.documented
            for rule, message in violations(method, file):
                if rule in target.settings.rules:
                    subjects.append((_finding(rule, message, method, file, job), method))
    if subjects and job.use_baseline:
        known = baseline.accepted(target.settings.baseline_path)
        subjects = [
            pair for pair in subjects if baseline.entry(pair[0].rule, pair[0].key) not in known
        ]
    result.findings = [finding for finding, _ in subjects]
    if subjects and job.edit_working_files and target.blob is not None:
        working = read_file(target.path)
        if working != target.blob:
            checked, file = file, target.parse(working)
            subjects = _carried_over(subjects, checked, file)
    if subjects and job.suggest:
        result.original = file.source
    return Checked(target, result, file, subjects)


def _carried_over(
    subjects: list[tuple[Finding, Method]], checked: JavaFile, working: JavaFile
) -> list[tuple[Finding, Method]]:
    """Finds each method in the working file, whose code is what a new comment has to be true of."""

    def identities(file: JavaFile) -> dict[Method, tuple[str, int]]:
        seen: Counter[str] = Counter()
        found = {}
        for method in file.methods:
            seen[method.key] += 1
            found[method] = method.key, seen[method.key]
        return found

    before = identities(checked)
    now = {identity: method for method, identity in identities(working).items()}
    carried = []
    for finding, method in subjects:
        twin = now.get(before[method])
        if twin and finding.rule in dict(violations(twin, working)):
            carried.append((finding, twin))
        else:
            finding.message += " (in the version that git holds: stage or commit the working file)"
    return carried


def _finding(rule: str, message: str, method: Method, file: JavaFile, job: Job) -> Finding:
    source = file.source
    parameters = ", ".join(f"{kind} {name}" for kind, name in method.parameters)
    result = "" if method.is_constructor else f"{method.returns or 'void'} "
    line_start = source.rfind(b"\n", max(0, method.name_start - 2000), method.name_start) + 1
    ahead = decode(source[max(line_start, method.name_start - 2000) : method.name_start])
    code = ""
    if job.keep_code:
        first = max(0, method.start - 200)
        margin = source[first : method.start].rpartition(b"\n")[2]
        code = decode((b"" if margin.strip() else margin) + source[method.start : method.end])
    return Finding(
        rule=rule,
        line=method.line,
        column=len(ahead.lstrip("\ufeff").rpartition("\r")[2]) + 1,
        owner=method.owner.name,
        method=method.name,
        key=f"{file.package}.{method.key}".lstrip("."),
        signature=f"{result}{method.name}({parameters})",
        message=message,
        code=code,
    )
