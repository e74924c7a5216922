"""A guard throws another exception than the comment says, or has another bound."""

from collections.abc import Iterator

from codeattn_hook.english.claims.conditions import rejections, requirement
from codeattn_hook.english.claims.passages import Reading
from codeattn_hook.english.claims.records import RejectsNull, RejectsNumbers
from codeattn_hook.facts.expressions import Argument, Comparison
from codeattn_hook.facts.names import Names
from codeattn_hook.facts.records import Throws
from codeattn_hook.java.javadoc import Tag
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import Method
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.rules.conflicts import code_of, conflict, guard_on
from codeattn_hook.rules.contradictions.guards import (
    as_bound,
    guards,
    is_other_bound,
    thrown_for_null,
)
from codeattn_hook.rules.rule import Context, Fault

_GUARD = lazy_pattern(rb"\bthrow\s|(?i:no[nt]null|check|requir|valid|assert)")
_USUAL_GUARDS = {
    "NullPointerException": lazy_pattern(rb"requireNonNull|checkNotNull"),
    "IllegalArgumentException": lazy_pattern(rb"Assert\.|checkArgument"),
}
_THROWN = lazy_pattern(rb"\bthrow\s+new\s+(?:\w+\.)*(\w+)")


def check(method: Method, reading: Reading, context: Context) -> Iterator[Fault]:
    if not method.parameters or not _GUARD.search(code_of(method)):
        return
    names = [name for _, name in method.parameters]
    for tag in reading.doc.named("throws", "exception"):
        for claim in rejections(reading.of_tag(tag), names):
            if fault := _fault(claim, tag, method, context):
                yield fault
                break
    for name in names:
        required = requirement(reading.parameter(name), name)
        if required and (fault := _other_bound(required, method, context)):
            yield fault


def _fault(
    claim: RejectsNull | RejectsNumbers,
    tag: Tag,
    method: Method,
    context: Context,
) -> Fault | None:
    if _plainly_agrees(claim, tag, method):
        return None
    if isinstance(claim, RejectsNull):
        thrown = thrown_for_null(claim.parameter, method, context.project)
    elif fault := _other_bound(claim, method, context):
        return fault
    else:
        thrown = next((fact for fact, _ in _guards_on_same_side(claim, method, context)), None)
    if thrown is None or not is_other_exception(thrown, tag.argument, method, context):
        return None
    return wrong_exception(tag, thrown, guard_on(claim.parameter, method))


def _plainly_agrees(claim: RejectsNull | RejectsNumbers, tag: Tag, method: Method) -> bool:
    """Spares the reading of facts where the guard is the usual one for such a tag."""
    if not isinstance(claim, RejectsNull):
        return False
    code = code_of(method)
    thrown = {name for name, sign in _USUAL_GUARDS.items() if sign.search(code)}
    thrown.update(map(decode, _THROWN.findall(code)))
    return thrown == {tag.argument}


def wrong_exception(tag: Tag, thrown: Throws, shown: str) -> Fault:
    message = (
        f'the comment says "@{tag.name} {tag.argument}", '
        f"but in that case the code throws {thrown.type.simple_name}: {shown}"
    )
    return Fault(message, tag.argument_span, f"@throws {tag.argument}")


def is_other_exception(thrown: Throws, documented: str, method: Method, context: Context) -> bool:
    names = Names(context.project, method)
    promised = names.class_named(documented)
    is_known = promised.declaration is not None
    return is_known and names.is_subclass(thrown.type, promised) is False


def _guards_on_same_side(
    claim: RejectsNumbers, method: Method, context: Context
) -> Iterator[tuple[Throws, bool]]:
    """Yields the guards that limit the argument from that side, and whether the bound differs."""
    for test, fact in guards(method, context.project):
        bound = as_bound(test)
        is_about_it = bound is not None and bound.subject == Argument(claim.parameter)
        if bound and is_about_it and bound.limit.operator[0] == claim.limit.operator[0]:
            yield fact, is_other_bound(bound, claim.limit)


def _other_bound(claim: RejectsNumbers, method: Method, context: Context) -> Fault | None:
    found = list(_guards_on_same_side(claim, method, context))
    if len(found) != 1 or not found[0][1]:
        return None
    has_own_test = any(
        isinstance(test, Comparison)
        and test.operator == "=="
        and test.left == Argument(claim.parameter)
        for test, _ in guards(method, context.project)
    )
    if has_own_test:
        return None
    shown = guard_on(claim.parameter, method)
    return conflict(claim.quote, f"the guard has another bound: {shown}")
