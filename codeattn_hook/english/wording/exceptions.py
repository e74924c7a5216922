"""Words the facts about exceptions."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.statements import REMARK, SUMMARY, Statement, throws_part
from codeattn_hook.english.wording.clauses import SOME_ERROR, Clause
from codeattn_hook.english.wording.conditions import if_any, word_condition
from codeattn_hook.english.wording.messages import is_never_expected, stated_cause
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.english.wording.vocabulary import FAILURES
from codeattn_hook.facts import logic
from codeattn_hook.facts.contracts import NULL_POINTER
from codeattn_hook.facts.expressions import ClassName, Event, Happening, arguments_in
from codeattn_hook.facts.records import AlwaysThrows, Cause, Fact, ImplementationsThrow, Throws

_MAX_EXCEPTIONS = 3
_ERROR, _UNCHECKED = ClassName("java.lang.Error"), ClassName("java.lang.RuntimeException")


def exception_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    statements = []
    for fact in facts:
        if isinstance(fact, AlwaysThrows):
            yield from _always(page, fact)
        elif isinstance(fact, ImplementationsThrow):
            yield from _shared_guard(page, fact)
        elif isinstance(fact, Throws) and (statement := _throws(page, fact)):
            statements.append(statement)
    yield from statements[:_MAX_EXCEPTIONS]


def _always(page: Page, fact: AlwaysThrows) -> Iterator[Statement]:
    if not (written := _spelling(page, fact.type)):
        return
    source = source_of(fact, "throw")
    unless = " unless overridden" if page.method.can_be_overridden else ""
    yield Statement(SUMMARY, f"always throws `{fact.type.simple_name}`{unless}", source)
    yield Statement(
        throws_part(written), f"always{unless and ','}{unless}", source, exception=written
    )


def _spelling(page: Page, exception: ClassName) -> str | None:
    """Prefers the spelling of the `throws` clause."""
    declared = (one for one in page.method.throws if page.names.class_named(one) == exception)
    return next(declared, None) or page.spelling(exception)


def _throws(page: Page, fact: Throws) -> Statement | None:
    written = _spelling(page, fact.type)
    if not written or page.names.is_subclass(fact.type, _ERROR):
        return None
    cases: list[Clause] = []
    is_whole = True
    for cause in fact.causes:
        if is_never_expected(cause.message) and not logic.is_decided(cause.condition):
            continue
        worded, is_exact = _cause(page, cause)
        cases += worded
        is_whole = is_whole and (is_exact or _goes_without_saying(fact, cause))
    if not cases:
        return None
    part, source = throws_part(written), source_of(fact, "guard")
    is_unchecked = page.names.is_subclass(fact.type, _UNCHECKED)
    has_general_text = fact.type.name in FAILURES
    has_other_causes = fact.may_be_passed_on or (has_general_text and not is_whole)
    if written in page.method.throws and not is_unchecked and has_other_causes:
        cases = [one for one in cases if one.subject != FAILURES.get(fact.type.name)]
        text = cases and f"or {if_any(cases)}"
        return Statement(part, text, source, is_addition=True, exception=written) if text else None
    return Statement(part, if_any(cases, is_whole=is_whole), source, exception=written)


def _goes_without_saying(fact: Throws, cause: Cause) -> bool:
    """Returns whether a cause that cannot be worded leaves the list of causes fair as it is.

    No `@throws` text for an unchecked exception claims to cover what happens deep in other code.
    """
    is_remote = cause.depth > 0 and not arguments_in(cause.condition)
    return is_remote or (fact.type.name == NULL_POINTER and cause.depth > 0)


def _cause(page: Page, cause: Cause) -> tuple[list[Clause], bool]:
    """Returns the cases in which one place throws, and whether those are all of them."""
    is_own = cause.depth == 0
    tests = [one for one in cause.condition.walk() if isinstance(one, Event)]
    is_vague = any(one.what in (Happening.CAUGHT, Happening.NO_MATCH) for one in tests)
    if is_vague and not is_own:
        return [], False  # These arguments may never lead to what the callee handles.
    worded = word_condition(page, cause.condition)
    if worded.is_whole and not is_vague:
        return worded.cases, True
    if is_own and (stated := stated_cause(page, cause.message)):
        return [stated] if is_vague else [*worded.cases, stated], True
    cases = [one for one in worded.cases if one != SOME_ERROR]
    return cases, worded.is_whole and cases == worded.cases


def _shared_guard(page: Page, fact: ImplementationsThrow) -> Iterator[Statement]:
    written, cases = _spelling(page, fact.type), word_condition(page, fact.condition).cases
    if not written or not cases or written in page.method.throws:
        return
    source = source_of(fact, "guard of every implementation")
    if fact.are_all_seen:
        yield Statement(throws_part(written), if_any(cases), source, exception=written)
    else:
        thrown = f"`{fact.type.simple_name}` {if_any(cases)}"
        yield Statement(REMARK, f"The implementations in this package throw {thrown}", source)
