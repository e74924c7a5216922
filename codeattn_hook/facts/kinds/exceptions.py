"""Facts about what a method throws."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from codeattn_hook.facts import logic
from codeattn_hook.facts.behaviour import Throw
from codeattn_hook.facts.expressions import (
    FALSE,
    TRUE,
    ClassName,
    Expression,
    Unknown,
)
from codeattn_hook.facts.records import AlwaysThrows, Cause, Fact, Throws
from codeattn_hook.facts.subject import Subject

_GENERAL = ("java.lang.RuntimeException", "java.lang.Exception")


def throws(subject: Subject) -> Iterator[Fact]:
    behaviour = subject.behaviour
    by_type: dict[ClassName | None, list[Throw]] = defaultdict(list)
    passed = set[Expression]()
    for one in behaviour.throws:
        # "If it is not negative and is over 150" needs no mention of the guard before it.
        simpler = logic.assuming(one.condition, passed)
        by_type[one.type].append(
            one if simpler in (TRUE, FALSE) else replace(one, condition=simpler)
        )
        passed.update(logic.conjuncts(logic.negation(simpler)))
    all_are_seen = None not in by_type and not behaviour.runs_unread_code
    for exception, places in by_type.items():
        if exception is None:
            continue
        where = places[0].path, places[0].line
        # A path condition leaves out the guards before it, so TRUE means "in all other cases".
        otherwise = [one for one in places if one.condition == TRUE]
        # What it does first may fail in another way.
        may_fail_first = behaviour.runs_unread_code and any(one.has_acted for one in places)
        if otherwise and len(by_type) == 1 and not behaviour.returns and not may_fail_first:
            yield AlwaysThrows(*where, exception)
            continue
        decided = [logic.sufficient(one.condition) for one in places if one not in otherwise]
        joined = logic.any_of(decided)
        condition = logic.sufficient(joined)
        whole = logic.any_of(one.condition for one in places)
        # Conditions that are each decided may still be too large to be joined.
        is_all_decided = all(map(logic.is_decided, (joined, *(one.condition for one in places))))
        is_exact = not otherwise and (is_all_decided or whole == condition)
        causes = tuple(Cause(one.condition, one.message, one.depth) for one in places)
        if exception.name in _GENERAL and any(one.depth == 0 for one in by_type.get(None, ())):
            causes += (Cause(Unknown(), None, 0),)  # What is rethrown is one of these too.
        is_passed_on = None in by_type or _may_be_passed_on(subject, exception)
        yield Throws(*where, exception, condition, all_are_seen and is_exact, causes, is_passed_on)


def _may_be_passed_on(subject: Subject, exception: ClassName) -> bool:
    """An unknown callee is a library's, and so does not declare one of the project's exceptions."""
    names = subject.names
    is_ours = exception.declaration is not None and not names.project.is_jdk(exception.declaration)
    return any(
        not is_ours if declared is None else names.is_subclass(declared, exception) is not False
        for declared in set(subject.behaviour.unread_throws)
    )
