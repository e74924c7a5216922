"""Facts about what a method returns, and about when it does nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from codeattn_hook.facts import logic
from codeattn_hook.facts.behaviour import Return, Usage
from codeattn_hook.facts.expressions import (
    FALSE,
    NULL,
    PRIMITIVE_TYPES,
    THIS,
    TRUE,
    AnyOf,
    Argument,
    Comparison,
    Empty,
    Event,
    Expression,
    FieldValue,
    Happening,
    Made,
    Making,
    Unknown,
    is_fixed,
    type_of,
)
from codeattn_hook.facts.nodes import descendants, part, unwrapped
from codeattn_hook.facts.records import (
    AlwaysReturns,
    Copy,
    DoesNothing,
    Fact,
    MayReturnNull,
    NeverNull,
    ReturnsArgument,
    ReturnsNew,
    ReturnsOnly,
    ReturnsThis,
    ReturnsWhen,
    Shared,
    Unit,
    Unmodifiable,
)
from codeattn_hook.facts.subject import Subject, read_subject

_MAY_ACT = (
    "method_invocation",
    "object_creation_expression",
    "assignment_expression",
    "update_expression",
)
_UNMODIFIABLE = (Making.UNMODIFIABLE_VIEW, Making.UNMODIFIABLE_COPY)


def _outcomes(subject: Subject) -> dict[Expression, list[Return]]:
    """Returns each value that the method can return, with the ways in which it comes to that."""
    outcomes = defaultdict(list)
    for one in subject.behaviour.returns:
        if one.value is None:
            continue
        result = one.value
        if subject.method.returns == "boolean" and not is_fixed(result):
            result = logic.choice(logic.as_condition(result), TRUE, FALSE)
        for value, condition in logic.cases(result, one.condition):
            if isinstance(value, Made) and value.how is Making.NEW_EMPTY and not one.is_disturbed:
                value = _as_empty(subject, value)
            if value == NULL and subject.method.returns in PRIMITIVE_TYPES:
                continue  # Unboxing it throws.
            outcomes[value].append(replace(one, condition=condition))
    return outcomes


def _as_empty(subject: Subject, made: Made) -> Expression:
    kind = subject.names.collection_kind(made.type.declaration if made.type else None)
    return Empty(kind) if kind else made


def _with_absences(condition: Expression, absent: Event) -> Expression:
    """Names each test of whether a lookup gave null."""
    match condition:
        case Comparison("==", Unknown(is_looked_up=True), right) if right == NULL:
            return absent
        case AnyOf():
            return logic.any_of(_with_absences(one, absent) for one in condition.operands)
    return condition


def _past_guards(subject: Subject, condition: Expression) -> Expression:
    """Drops the tests that every call passes unless it throws."""
    guards = (one.condition for one in subject.behaviour.throws)
    passed = {test for guard in guards for test in logic.conjuncts(logic.negation(guard))}
    return logic.assuming(condition, passed)


def special_results(subject: Subject) -> Iterator[Fact]:
    outcomes = _outcomes(subject)
    if len(outcomes) < 2:
        return
    for value, ways in outcomes.items():
        if not is_fixed(value) and not isinstance(value, Argument):
            continue
        trusted = [_past_guards(subject, one.condition) for one in ways if not one.is_doubtful]
        whole = _with_absences(logic.any_of(trusted), Event(Happening.ABSENT))
        condition = logic.sufficient(logic.any_of(map(logic.sufficient, (*trusted, whole))))
        if condition not in (TRUE, FALSE):
            is_complete = len(trusted) == len(ways) and logic.is_decided(whole)
            yield ReturnsWhen(subject.path, ways[0].line, value, condition, is_complete)
    if all(map(is_fixed, outcomes)):
        yield ReturnsOnly(subject.path, subject.method.line, frozenset(outcomes))


def every_result(subject: Subject) -> Iterator[Fact]:
    """Yields what holds of all the results, perhaps apart from null or an empty collection."""
    outcomes, returns = _outcomes(subject), subject.behaviour.returns
    if not outcomes:
        return
    where, (first, *others) = (subject.path, returns[-1].line), outcomes
    if not others:
        if first == THIS:
            yield ReturnsThis(*where)
        elif is_fixed(first) and not any(one.is_doubtful for one in returns):
            yield AlwaysReturns(*where, first)
        elif isinstance(first, Argument):
            yield ReturnsArgument(*where, first.name)
    values = [one for one in outcomes if one != NULL and not isinstance(one, Empty)]
    units = {one.unit if isinstance(one, Unknown) else "" for one in values}
    if len(units) == 1 and (unit := units.pop()):
        yield Unit(*where, None, unit)
    made = [one for one in values if isinstance(one, Made)]
    is_harmless = subject.behaviour.is_harmless
    if len(values) == 1 and _is_own_field(values[0]) and type_of(values[0]).endswith("[]"):
        yield Shared(*where)
    if not made or len(made) < len(values):
        return
    may_be_changeable = any(
        isinstance(value, Made) and value.how is Making.NEW_EMPTY
        for one in returns
        for value, _ in logic.cases(one.value or NULL)
    )
    if all(one.how in _UNMODIFIABLE for one in made) and not may_be_changeable:
        is_view = all(one.how is Making.UNMODIFIABLE_VIEW and _copies_field(one) for one in made)
        yield Unmodifiable(*where, is_view=is_view)
    elif is_harmless and all(one.how is Making.COPY and _copies_field(one) for one in made):
        yield Copy(*where)
    elif len(made) == len(outcomes) and len({one.type for one in made}) == 1 and made[0].type:
        changes_nothing = is_harmless or _only_constructs(subject)
        yield ReturnsNew(*where, made[0].type, changes_nothing=changes_nothing)


def _only_constructs(subject: Subject) -> bool:
    """Returns whether the body is one `new`, whose constructor only fills in the new object."""
    creation = unwrapped(subject.steps[0]) if len(subject.steps) == 1 else None
    if creation is None or creation.type != "object_creation_expression":
        return False
    if any(descendants(part(creation, "arguments"), _MAY_ACT, skip=())):
        return False
    constructor = subject.names.callee(creation)
    called = constructor and read_subject(constructor, subject.names.project)
    if not called or called.behaviour.runs_unread_code or constructor is None:
        return False
    writes_elsewhere = any(use.how is Usage.FILLED for use in called.behaviour.uses)
    return not writes_elsewhere and all(
        one.declaration.is_final for one in called.behaviour.written
    )


def _is_own_field(value: Expression) -> bool:
    return isinstance(value, FieldValue) and value.target == THIS


def _copies_field(copy: Made) -> bool:
    return _is_own_field(copy.arguments[0])


def nullness(subject: Subject) -> Iterator[Fact]:
    method, outcomes = subject.method, _outcomes(subject)
    if method.returns in (*PRIMITIVE_TYPES, "", "Void") or not outcomes:
        return
    nulls = [one for one in outcomes.get(NULL, ()) if one.is_plain_null and not one.is_doubtful]
    if nulls:
        yield MayReturnNull(subject.path, nulls[0].line)
    elif all(_is_ruled_out(value, ways) for value, ways in outcomes.items()):
        yield NeverNull(subject.path, method.line)


def _is_ruled_out(value: Expression, ways: list[Return]) -> bool:
    """Returns whether the value cannot be null on any of these ways out."""
    return all(logic.all_of((one.condition, logic.is_null(value))) == FALSE for one in ways)


def does_nothing(subject: Subject) -> Iterator[Fact]:
    method, returns = subject.method, subject.behaviour.returns
    is_command = not method.returns or all(one.value == THIS for one in returns)
    if method.is_constructor or not is_command:
        return
    if not subject.steps:
        yield DoesNothing(subject.path, method.line, TRUE)
    elif not subject.behaviour.is_harmless:
        idle = [
            _past_guards(subject, logic.all_of((one.condition, one.is_idle))) for one in returns
        ]
        condition = logic.sufficient(logic.any_of(map(logic.sufficient, idle)))
        if condition not in (TRUE, FALSE):
            yield DoesNothing(subject.path, returns[0].line, condition)
