"""Facts about what a method does with its arguments."""

from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from codeattn_hook.facts import logic
from codeattn_hook.facts.behaviour import Usage, Use
from codeattn_hook.facts.contracts import NOT_NULL_ANNOTATIONS
from codeattn_hook.facts.expressions import (
    FALSE,
    NULL,
    PRIMITIVE_TYPES,
    Argument,
    Expression,
    Made,
    Making,
    arguments_in,
    is_fixed,
)
from codeattn_hook.facts.nodes import descendants, parameter_annotations, source
from codeattn_hook.facts.records import (
    AcceptsNull,
    Asserts,
    Change,
    Copy,
    Encoding,
    Fact,
    MayBlock,
    Mutates,
    NotifiesListeners,
    ReadAs,
    RejectsNull,
    Role,
    Shared,
    Substitutes,
    Unit,
    Unused,
)
from codeattn_hook.facts.subject import Subject
from codeattn_hook.java.records import Kind

_ROLES = {
    Usage.FORMAT: Role.FORMAT,
    Usage.PATTERN: Role.PATTERN,
    Usage.CASE_IGNORED: Role.CASE_IGNORED,
    Usage.TRIMMED: Role.TRIMMED,
}
_CHANGES = {
    Usage.APPENDED_TO: Change.APPENDED_TO,
    Usage.FILLED: Change.CONTENTS,
    Usage.SORTED: Change.SORTED,
    Usage.CLOSED: Change.CLOSED,
}
_COPIES = (Making.COPY, Making.UNMODIFIABLE_COPY)


def uses(subject: Subject) -> Iterator[Fact]:
    """Yields the units, roles and changes on which all the uses of an argument agree."""
    found: dict[tuple[Usage, str], list[Use]] = defaultdict(list)
    for use in subject.behaviour.uses:
        if isinstance(use.value, Argument):
            found[use.how, use.value.name].append(use)
        elif use.how in (Usage.CHARSET, Usage.NOTIFIED, Usage.WAITED_FOR):
            found[use.how, ""].append(use)
    for (how, name), alike in found.items():
        where, detail = (subject.path, alike[0].line), alike[0].detail
        is_certain = any(use.is_certain for use in alike)
        if any(use.detail != detail for use in alike):
            continue
        if how is Usage.UNIT:
            yield Unit(*where, name, detail)
        elif how is Usage.CHARSET and is_certain:
            yield Encoding(*where, detail)
        elif how is Usage.NOTIFIED and is_certain:
            yield NotifiesListeners(*where)
        elif how is Usage.WAITED_FOR and (is_certain or any(use.is_own for use in alike)):
            yield MayBlock(*where)
        elif how in _ROLES and _is_only_use(subject, name, alike):
            yield ReadAs(*where, name, _ROLES[how])
        elif how in _CHANGES and (is_certain or how in (Usage.FILLED, Usage.APPENDED_TO)):
            yield Mutates(*where, name, _CHANGES[how])


def _is_only_use(subject: Subject, parameter: str, alike: list[Use]) -> bool:
    """Returns whether the body names a parameter only for these uses, and to test it for null."""
    assert subject.method.body is not None
    names = descendants(subject.method.body, ("identifier",), skip=())
    mentions = [one for one in names if source(one) == parameter and not _is_null_test(one)]
    return len(mentions) == len(alike) == 1 and (alike[0].is_certain or alike[0].is_own)


def _is_null_test(name: Node) -> bool:
    siblings = name.parent.children if name.parent else []
    return any(one.type == "null_literal" for one in siblings)


def stored(subject: Subject) -> Iterator[Fact]:
    stores = [use for use in subject.behaviour.uses if use.how is Usage.STORED]
    kept = {value for use in stores for value, _ in logic.cases(use.value)}
    for use in stores:
        values = [value for value, _ in logic.cases(use.value) if not is_fixed(value)]
        is_only_store = sum(other.field == use.field for other in stores) == 1
        if len(values) != 1 or not is_only_store:
            continue
        value, original = values[0], _original(values[0])
        if isinstance(value, Argument) and use.is_certain and _is_container(subject, value):
            yield Shared(subject.path, use.line, value.name)
        elif isinstance(original, Argument) and original not in kept:
            yield Copy(subject.path, use.line, original.name)


def _is_container(subject: Subject, argument: Argument) -> bool:
    if argument.type.endswith(("[]", "...")):
        return argument.type.endswith("[]")
    return bool(subject.names.collection_kind(subject.names.class_named(argument.type).declaration))


def _original(value: Expression) -> Expression | None:
    """Returns what a value is a copy of, looking through an unmodifiable view."""
    if isinstance(value, Made) and value.how is Making.UNMODIFIABLE_VIEW:
        value = value.arguments[0]
    return value.arguments[0] if isinstance(value, Made) and value.how in _COPIES else None


def accepts_null(subject: Subject) -> Iterator[Fact]:
    """An argument may be null if the code tests for that, and null reaches nothing that minds."""
    behaviour = subject.behaviour
    tested = {use.value: use for use in behaviour.uses if use.how is Usage.NULL_TESTED}
    annotations = parameter_annotations(subject.method)
    needed = {use.value for use in behaviour.uses if use.how is Usage.NEEDED}
    for kind, name in subject.method.parameters:
        argument = Argument(name, kind)
        if argument not in tested or argument in needed or kind in PRIMITIVE_TYPES:
            continue
        is_null = logic.is_null(argument)
        may_be_rejected = any(
            is_null in one.condition.walk() and logic.all_of((is_null, one.condition)) != FALSE
            for one in behaviour.throws
        )
        may_return = any(
            logic.all_of((is_null, one.condition)) != FALSE for one in behaviour.returns
        )
        is_forbidden = not NOT_NULL_ANNOTATIONS.isdisjoint(annotations.get(name, ()))
        if may_return and not may_be_rejected and not is_forbidden:
            yield AcceptsNull(subject.path, tested[argument].line, name)


def preconditions(subject: Subject) -> Iterator[Fact]:
    """Yields what the code takes for granted of its arguments, without a guard."""
    found: list[Fact] = []
    for use in subject.behaviour.uses:
        if use.how is Usage.DEREFERENCED and isinstance(use.value, Argument):
            found.append(RejectsNull(subject.path, use.line, use.value.name))
        elif use.how is Usage.ASSERTED and use.is_certain:
            for test in logic.conjuncts(use.value):
                names = arguments_in(test)
                if len(names) == 1 and logic.is_decided(test):
                    found.append(Asserts(subject.path, use.line, names.pop(), test))
    yield from dict.fromkeys(found)


def unused(subject: Subject) -> Iterator[Fact]:
    """An annotation may give an argument a use outside the body, so it rules the fact out."""
    method = subject.method
    is_annotated = bool(set(method.modifiers.annotations) - {"Deprecated", "SuppressWarnings"})
    if method.body is None or method.kind == Kind.COMPACT_CONSTRUCTOR or is_annotated:
        return
    mentioned = set(map(source, descendants(method.body, ("identifier",), skip=())))
    annotations = parameter_annotations(method)
    for _, name in method.parameters:
        # The parser masks a name that is not UTF-8, so its uses could not be found.
        if name.isascii() and name not in mentioned and not annotations.get(name):
            yield Unused(subject.path, method.line, name)


def substitutes(subject: Subject) -> Iterator[Fact]:
    """Reads a field that gets an argument, or a constant where that is null or out of range."""
    stores = [use for use in subject.behaviour.uses if use.how is Usage.STORED]
    for use in stores:
        outcomes = list(logic.cases(use.value))
        given = {value for value, _ in outcomes if not is_fixed(value)}
        is_only_store = use.is_certain and sum(other.field == use.field for other in stores) == 1
        if (
            not is_only_store
            or len(given) != 1
            or not isinstance(argument := given.pop(), Argument)
        ):
            continue
        for value, condition in outcomes:
            is_about_it = arguments_in(condition) == {argument.name} and logic.is_decided(condition)
            # A callee may get the same number twice, and replace it in only one of its roles.
            is_sure = use.is_own or condition == logic.is_null(argument)
            if is_fixed(value) and value != NULL and is_about_it and is_sure and use.field:
                yield Substitutes(
                    subject.path, use.line, argument.name, value, condition, use.field.declaration
                )
