"""`broken-link`: a `{@link}`, `@see` or `{@value}` names something that does not exist."""

from collections.abc import Iterator

from codeattn_hook.java.records import Declaration, Field, Method
from codeattn_hook.java.references import Reference, references
from codeattn_hook.project.answers import ABSENT, Lookup
from codeattn_hook.rules.link_changes import broken_by_change
from codeattn_hook.rules.link_diagnosis import Diagnosis, diagnose, diagnose_malformed
from codeattn_hook.rules.rule import Context, Fault, Rule, told_apart


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    return told_apart(_faults(declaration, context, only_by_change=False))


def check_bystander(declaration: Declaration, context: Context) -> Iterator[Fault]:
    return told_apart(_faults(declaration, context, only_by_change=True))


def _faults(declaration: Declaration, context: Context, *, only_by_change: bool) -> Iterator[Fault]:
    doc = declaration.doc
    if doc is None or declaration.is_in_code:
        return
    for reference in references(doc):
        lookup = context.project.follow(reference, declaration)
        diagnosis = broken_by_change(reference, lookup, declaration, context)
        if diagnosis is None and not only_by_change:
            diagnosis = _diagnosis(reference, lookup, declaration, context)
        if diagnosis is not None:
            message = f"{_as_written(reference)} {diagnosis.problem}"
            yield Fault(message, reference.span, reference.text, diagnosis.fix(declaration, doc))


def _diagnosis(
    reference: Reference, lookup: Lookup, declaration: Declaration, context: Context
) -> Diagnosis | None:
    if _may_be_plain_text(reference):
        return None
    if reference.is_malformed:
        return diagnose_malformed(reference, declaration, context.project)
    if lookup.target is ABSENT:
        return diagnose(reference, lookup, declaration, context.project)
    if reference.tag == "value" and _is_no_constant(lookup, context):
        return Diagnosis("names no constant, so it has no value to show")
    return None


def _may_be_plain_text(reference: Reference) -> bool:
    """Markdown's brackets are as often an index or a note, as in `a[i]` and `[TODO]`."""
    text = reference.text
    return not reference.tag and "#" not in text and (not text[:1].isupper() or text.isupper())


def _is_no_constant(lookup: Lookup, context: Context) -> bool:
    target = lookup.target
    if not isinstance(target, Field):
        return isinstance(target, Method)
    if context.project.is_jdk(target):
        return False  # The table has no values.
    return not target.is_final or target.value is None or target.type == target.owner.name


def _as_written(reference: Reference) -> str:
    if not reference.tag:
        return f"[{reference.text}]"
    tagged = f"@{reference.tag} {reference.text}"
    return tagged if reference.tag == "see" else f"{{{tagged}}}"


RULE = Rule(
    "broken-link",
    "A `{@link}`, `@see` or `{@value}` names something that does not exist.",
    check,
    reads_package_comments=True,
    check_bystander=check_bystander,
)
