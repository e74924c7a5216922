"""Words the facts about exceptions."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.statements import SUMMARY, Statement, throws_part
from codeattn_hook.english.wording.clauses import Clause
from codeattn_hook.english.wording.conditions import if_any, word_condition
from codeattn_hook.english.wording.messages import is_never_expected, stated_cause
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import FALSE, TRUE, ClassName, Event, Happening
from codeattn_hook.facts.records import AlwaysThrows, Cause, Fact, Throws

_MAX_EXCEPTIONS = 3
_ERROR, _UNCHECKED = ClassName("java.lang.Error"), ClassName("java.lang.RuntimeException")


def exception_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    statements = []
    for fact in facts:
        if isinstance(fact, AlwaysThrows):
            yield from _always(page, fact)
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
        is_whole = is_whole and is_exact
    if not cases:
        return None
    part, source = throws_part(written), source_of(fact, "guard")
    is_declared = written in page.method.throws
    is_unchecked = page.names.is_subclass(fact.type, _UNCHECKED)
    if is_declared and not is_unchecked and not (is_whole and fact.is_complete):
        return Statement(part, f"or {if_any(cases)}", source, is_addition=True, exception=written)
    return Statement(part, if_any(cases, is_whole=is_whole), source, exception=written)


def _cause(page: Page, cause: Cause) -> tuple[list[Clause], bool]:
    """Returns the cases in which one place throws, and whether those are all of them."""
    if cause.condition == TRUE:
        return [], False
    events = [one for one in cause.condition.walk() if isinstance(one, Event)]
    is_handler = any(one.what is Happening.CAUGHT for one in events)
    if is_handler and cause.depth:
        return [], False  # These arguments may never lead to the failure that the callee handles.
    worded = word_condition(page, cause.condition)
    if worded.is_whole and not events:
        return worded.cases, True
    # In a callee, a guard that cannot be expressed may be one that these arguments never trip.
    is_near = cause.depth == 0 or (cause.depth == 1 and logic.sufficient(cause.condition) != FALSE)
    if is_near and (stated := stated_cause(page, cause.message)):
        return [stated] if events else [*worded.cases, stated], True
    return worded.cases, worded.is_whole
