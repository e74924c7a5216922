"""Words the facts about exceptions."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.statements import REMARK, Statement, throws_part
from codeattn_hook.english.wording.clauses import NO_MATCH, NONE_THERE, SOME_ERROR, Clause
from codeattn_hook.english.wording.conditions import if_any, word_condition
from codeattn_hook.english.wording.messages import is_never_expected, stated_cause
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.english.wording.vocabulary import (
    FAILURES,
    IN_MEMORY_STREAMS,
    NEVER_EXPECTED,
    noun_phrase,
)
from codeattn_hook.english.words import split_name
from codeattn_hook.facts import logic
from codeattn_hook.facts.contracts import ILLEGAL_ARGUMENT, NULL_POINTER
from codeattn_hook.facts.expressions import (
    NULL,
    AllOf,
    ClassName,
    Comparison,
    Event,
    Happening,
    arguments_in,
)
from codeattn_hook.facts.records import AlwaysThrows, Cause, Fact, ImplementationsThrow, Throws

_MAX_EXCEPTIONS = 3
_MAX_TEXT = 170
_VAGUE_EVENTS = (Happening.CAUGHT, Happening.NO_MATCH, Happening.ABSENT)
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
    when = "always, unless overridden" if page.method.can_be_overridden else "always"
    yield Statement(REMARK, f"{page.this_code} always throws `{fact.type.simple_name}`", source)
    yield Statement(throws_part(written), when, source, exception=written)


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
        if _is_formality(page, fact, cause) or _is_covered(cause, fact.causes):
            continue
        worded, is_exact = _cause(page, cause)
        if not is_exact and (general := _general_cause(fact, cause)):
            worded, is_exact = [*worded, general], True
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
    if not is_whole:  # Alone, a vague cause would hide the others and explain nothing.
        cases = [one for one in cases if one != NO_MATCH and one.subject not in FAILURES.values()]
    text = if_any(cases) if cases else ""
    is_fit = 0 < len(text) <= _MAX_TEXT
    return Statement(part, text, source, exception=written) if is_fit else None


def _is_formality(page: Page, fact: Throws, cause: Cause) -> bool:
    """Returns whether no caller is meant to meet this throw."""
    tests = list(cause.condition.walk())
    caught = {
        one.simple_name for test in tests if isinstance(test, Event) for one in test.exceptions
    }
    if caught and caught <= NEVER_EXPECTED:
        return True
    if "IOException" in caught and fact.type.name not in FAILURES:
        body = page.method.node.text or b""
        if any(name in body for name in IN_MEMORY_STREAMS):
            return True
    # A field that another method rejects as null is nearly always one that cannot be null.
    is_null_test = any(isinstance(test, Comparison) and test.right == NULL for test in tests)
    is_about_state = not arguments_in(cause.condition)
    if is_null_test and is_about_state and (cause.depth > 0 or fact.type.name == NULL_POINTER):
        return True
    is_remote_argument = cause.depth > 0 and fact.type.name == ILLEGAL_ARGUMENT
    if is_remote_argument and is_about_state and logic.is_decided(cause.condition):
        return True  # The method passes its own field on, which it has checked before.
    is_unexplained = bool(caught) or not logic.is_decided(cause.condition)
    return is_unexplained and is_never_expected(cause.message)


def _is_covered(cause: Cause, causes: Sequence[Cause]) -> bool:
    """Returns whether its condition, such as `a && b`, adds nothing to another's, such as `a`."""
    tests = logic.conjuncts(cause.condition)
    others = {one for other in causes for one in logic.alternatives(other.condition)}
    return len(tests) > 1 and not others.isdisjoint(tests)


def _general_cause(fact: Throws, cause: Cause) -> Clause | None:
    """Returns what the kind of exception says, for a guard whose test cannot be worded."""
    if cause.depth > 0:
        return None
    words = split_name(fact.type.simple_name.removesuffix("Exception"))
    if words[-2:] == ("not", "found") and (noun := noun_phrase(words[:-2])):
        return Clause(f"the {noun}", "is", "not found")
    return None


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
    is_vague = any(one.what in _VAGUE_EVENTS for one in tests)
    if is_vague and not is_own:
        return [], False  # These arguments may never lead to what the callee handles.
    if not is_own and len(arguments_in(cause.condition)) > 1 and isinstance(cause.condition, AllOf):
        return [], False  # It would tell the route to another method's guard, step by step.
    worded = word_condition(page, cause.condition)
    is_vague = is_vague or NONE_THERE in worded.cases
    if worded.is_whole and not is_vague:
        return worded.cases, True
    if is_own and (stated := stated_cause(page, cause.message)):
        return [stated] if is_vague else [*worded.cases, stated], True
    cases = [one for one in worded.cases if one != NONE_THERE and one.verb != SOME_ERROR.verb]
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
