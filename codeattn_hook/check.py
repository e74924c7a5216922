"""Checks a batch of files: from bytes to findings, and on to their fixes where they are wanted."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto

from codeattn_hook import baseline
from codeattn_hook.errors import UserError
from codeattn_hook.findings import FileResult, Finding, Region
from codeattn_hook.fix.fixes import EditComment
from codeattn_hook.fix.write import outline
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.lines import Lines, Span
from codeattn_hook.java.origin import in_test_folder, is_surely_in_test_folder
from codeattn_hook.java.records import Declaration, Field, JavaFile
from codeattn_hook.job import Job
from codeattn_hook.project.project import open_project
from codeattn_hook.propose import Fixable, FixableFile, propose
from codeattn_hook.rules import RULES, enabled_rules, missing_javadoc
from codeattn_hook.rules.exemptions import (
    is_beyond_preset,
    is_exempt,
    is_exempt_file,
    needs_comment,
)
from codeattn_hook.rules.rule import Context, Fault
from codeattn_hook.rules.suppression import Suppressions
from codeattn_hook.scope.bystanders import bystanders_in
from codeattn_hook.scope.target import Target, read_file

_LONGEST_EXCERPT = 400
Found = tuple[Finding, Declaration, Fault]


class _Role(Enum):
    CHECKED = auto()
    BYSTANDER = auto()
    """The change left it alone, so it is checked only for what the change broke in its comment."""


def check_batch(targets: Sequence[Target], job: Job) -> list[FileResult]:
    results, fixable_files = [], []
    for target in targets:
        results.append(result := FileResult(target.shown, is_untouched=target.is_untouched))
        try:
            fixable = _check(target, result, job)
        except UserError as error:
            result.errors.append(str(error))
        else:
            if fixable:
                fixable_files.append(FixableFile(target, result, fixable))
    propose(fixable_files, job)
    return results


def _check(target: Target, result: FileResult, job: Job) -> list[Fixable]:
    """Fills in the result, and returns those of its findings whose fixes are to be worked out."""
    file = _read(target)
    if file is None:
        return []
    suppressions = Suppressions(file, RULES)
    if suppressions.whole_file == RULES.keys():
        return []
    result.package = file.package
    result.errors += () if target.is_untouched else file.problems
    context = _context(target)
    in_scope = _in_scope(file, target)
    if job.count_coverage:
        counted = [one for one in file.declarations if in_scope.get(one) is _Role.CHECKED]
        _count_coverage(counted, suppressions, context, result)
        return []

    found = [
        (_finding(rule, declaration, fault, job), declaration, fault)
        for declaration, role in in_scope.items()
        for rule, fault in _faults(declaration, role, context)
        if rule not in suppressions.rules_off(declaration)
    ]
    if found and job.use_baseline:
        accepted = baseline.load(target.settings.baseline_path)
        found = [one for one in found if not accepted.holds(one[0])]
    result.findings = [finding for finding, _, _ in found]
    if not found or not job.suggest:
        return []
    if job.edit_working_files and target.blob is not None:
        working = read_file(target.path)
        if working != target.blob:
            checked, file = file, target.parse(working)
            found = list(_carried_over(found, checked, file, in_scope, context))
    result.original, result.outline = file.source, outline(file)
    return [Fixable(finding, owner, fault.fix) for finding, owner, fault in found if fault.fix]


def _context(target: Target) -> Context:
    earlier = open_project(target.earlier_version) if target.earlier_version else None
    project = open_project(target.version)
    return Context(target.settings, project, target.earlier_file, earlier, target.removals)


def _in_scope(file: JavaFile, target: Target) -> dict[Declaration, _Role]:
    bystanders = target.bystanders
    if target.is_untouched:
        bystanders = bystanders_in(file, file, target.removals)
    roles = {}
    for declaration in file.describable:
        is_checked = target.only is None or declaration.name_start in target.only
        is_wanted = is_checked or declaration.name_start in bystanders
        if is_wanted and not is_exempt(declaration, target.settings):
            roles[declaration] = _Role.CHECKED if is_checked else _Role.BYSTANDER
    return roles


def _read(target: Target) -> JavaFile | None:
    """Returns the version of the file that is to be checked, or None if the file is exempt."""
    if target.error:
        raise UserError(target.error)
    skips_tests = "tests" in target.settings.exempt
    try:
        source = read_file(target.path) if target.blob is None else target.blob
        if skips_tests and is_surely_in_test_folder(target.in_project, source):
            return None
        file = target.parse(source)
    except UserError:
        if target.is_untouched:
            return None  # It is not this change that broke it.
        # Test folders hold broken Java on purpose.
        if skips_tests and in_test_folder(target.in_project):
            return None
        raise
    return None if is_exempt_file(file, target.in_project, target.settings) else file


def _faults(declaration: Declaration, role: _Role, context: Context) -> Iterator[tuple[str, Fault]]:
    if isinstance(declaration, Field) and declaration.follows_another:
        return  # Its comment, or the lack of one, is that of the field before it.
    if is_beyond_preset(declaration, context):
        return
    is_package_or_module = declaration is declaration.file.package_or_module
    mended: list[Span] = []
    for rule in enabled_rules(context.settings):
        check = rule.check if role is _Role.CHECKED else rule.check_bystander
        if not check or (is_package_or_module and not rule.reads_package_comments):
            continue
        if faults := list(check(declaration, context)):
            # Words that an earlier rule is sure how to mend need no second finding.
            faults = [one for one in faults if one.fix or not _overlaps(one, mended)]
            mended += (x.span for x in faults if isinstance(x.fix, EditComment) and x.fix.certain)
            yield from ((rule.name, fault) for fault in faults)


def _overlaps(fault: Fault, spans: list[Span]) -> bool:
    return any(span.start < fault.span.end and fault.span.start < span.end for span in spans)


def _count_coverage(
    declarations: list[Declaration],
    suppressions: Suppressions,
    context: Context,
    result: FileResult,
) -> None:
    for declaration in declarations:
        is_suppressed = missing_javadoc.RULE.name in suppressions.rules_off(declaration)
        if not is_suppressed and needs_comment(declaration, context):
            result.checked += 1
            result.documented += missing_javadoc.is_described(declaration, context)


def _carried_over(
    found: list[Found],
    checked: JavaFile,
    working: JavaFile,
    roles: Mapping[Declaration, _Role],
    context: Context,
) -> Iterator[Found]:
    """Finds each fault again in the working file, whose code a new comment has to be true of."""
    identities = _identities(checked)
    twins = {identity: declaration for declaration, identity in _identities(working).items()}
    faults: dict[Declaration, dict[tuple[str, str], Fault]] = {}
    for finding, declaration, _ in found:
        twin = twins.get(identities[declaration])
        if twin and twin not in faults:
            again = _faults(twin, roles[declaration], context)
            faults[twin] = {(rule, one.subject): one for rule, one in again}
        if twin and (fault := faults[twin].pop((finding.rule, finding.subject), None)):
            yield finding, twin, fault
        else:
            finding.message += " (in the version that git holds: stage or commit the working file)"


def _identities(file: JavaFile) -> dict[Declaration, tuple[str, int]]:
    """Numbers the declarations that share a key, as the methods of anonymous classes can."""
    seen: Counter[str] = Counter()
    identities = {}
    for declaration in file.describable:
        seen[declaration.key] += 1
        identities[declaration] = declaration.key, seen[declaration.key]
    return identities


def _finding(rule: str, declaration: Declaration, fault: Fault, job: Job) -> Finding:
    lines, (start, end) = declaration.file.lines, fault.span
    return Finding(
        rule=rule,
        line=declaration.line,
        column=lines.column(declaration.name_start),
        span=Region(lines.number(start), lines.column(start), lines.number(end), lines.column(end)),
        kind=declaration.kind.value,
        owner=(declaration.owner or declaration).name,
        name=declaration.name,
        key=declaration.qualified_key,
        subject=fault.subject,
        signature=declaration.signature,
        message=fault.message,
        excerpt="" if fault.span == declaration.name_span else _line_at(lines, start),
        code=_code(declaration) if job.keep_code else "",
    )


def _line_at(lines: Lines, offset: int) -> str:
    start = lines.start(offset)
    end = min(lines.next_start(offset), start + _LONGEST_EXCERPT)
    return decode(lines.source[start:end]).lstrip("\ufeff").rstrip()


def _code(declaration: Declaration) -> str:
    """Returns the declaration's source, with the indentation of its first line."""
    lines, start = declaration.file.lines, declaration.start
    return decode(
        lines.source[lines.start(start) if lines.opens_line(start) else start : declaration.end]
    )
