"""Facts about a method that only calls another."""

from collections.abc import Iterator

from tree_sitter import Node

from codeattn_hook.facts.contracts import EMPTY, look_up
from codeattn_hook.facts.expressions import (
    NULL,
    THIS,
    Empty,
    Expression,
    Made,
    Making,
    Query,
    Unknown,
)
from codeattn_hook.facts.names import is_same
from codeattn_hook.facts.nodes import arguments_of, descendants, part, source, unwrapped
from codeattn_hook.facts.records import Default, Fact, Replacement, Supplies
from codeattn_hook.facts.subject import Subject
from codeattn_hook.java.records import Method

_CALLS = ("method_invocation", "explicit_constructor_invocation")


def _lone_call(subject: Subject) -> tuple[Node, Method] | None:
    """Returns the call that is the whole body, if it is on this object or is static."""
    steps = subject.steps
    call = unwrapped(steps[0]) if len(steps) == 1 else None
    callee = subject.names.callee(call) if call and call.type in _CALLS else None
    if call is None or callee is None or is_same(callee, subject.method):
        return None
    is_on_this = source(call.child_by_field_name("object")) in ("", "this")
    return (
        (call, callee)
        if callee.is_static or (is_on_this and subject.names.is_own(callee))
        else None
    )


def defaults(subject: Subject) -> Iterator[Fact]:
    if not (found := _lone_call(subject) or _constructor_call(subject)):
        return
    (call, callee), method = found, subject.method
    arguments = arguments_of(call)
    if len(arguments) != len(callee.parameters):
        return
    is_overload = callee.name == method.name and subject.names.is_own(callee)
    is_fuller = is_overload and len(arguments) > len(method.parameters)
    supplied = [one for one in arguments if not _mentions_parameter(subject, one)]
    passed = {
        name: subject.parameter(argument)
        for (_, name), argument in zip(callee.parameters, arguments, strict=True)
        if argument not in supplied
    }
    passes_rest_on = _are_passed_straight([one.name for one in method.parameters], passed)
    for (kind, name), argument in zip(callee.parameters, arguments, strict=True):
        if argument in supplied and not kind.endswith("..."):
            value = subject.names.fixed_value(argument) or _computed_default(subject, argument)
            record = Default if is_fuller else Supplies
            yield record(*subject.at(call), name, value, callee, passes_rest_on)


def _are_passed_straight(own: list[str], passed: dict[str, str | None]) -> bool:
    """`passed` has, for each of the callee's parameters, the caller's that is given for it."""
    is_swapped = any(name in own and given != name for name, given in passed.items())
    is_by_name = sorted(passed) == sorted(own)
    return not is_swapped and (is_by_name or list(passed.values()) == own)


def _constructor_call(subject: Subject) -> tuple[Node, Method] | None:
    """Returns the `new` of its own class that is a factory's whole body."""
    call = unwrapped(subject.steps[0]) if len(subject.steps) == 1 else None
    if call is None or call.type != "object_creation_expression" or not subject.method.is_static:
        return None
    callee = subject.names.callee(call)
    return (call, callee) if callee and is_same(callee.owner, subject.method.owner) else None


def _computed_default(subject: Subject, argument: Node) -> Expression:
    """Recognises a call such as `Locale.getDefault()`, a getter, `this` or a plain `new`."""
    if argument.type == "this":
        return THIS
    if argument.type == "array_creation_expression":
        sizes = argument.children_by_field_name("dimensions")
        return Empty("array") if [source(one) for one in sizes] == ["[0]"] else Unknown()
    if argument.type == "object_creation_expression":
        has_body = any(one.type == "class_body" for one in argument.children)
        made = subject.names.class_named(source(part(argument, "type")))
        return Unknown() if has_body or arguments_of(argument) else Made(Making.NEW, made, ())
    is_plain_call = argument.type == "method_invocation" and not arguments_of(argument)
    callee = subject.names.callee(argument) if is_plain_call else None
    if callee and callee.is_static:
        if kind := look_up(EMPTY, (callee.owner.qualified_key,), callee.name):
            return Empty(kind)
        return Query(NULL, callee.name, (), callee.returns, callee)
    if callee and source(argument.child_by_field_name("object")) in ("", "this"):
        return Query(THIS, callee.name, (), callee.returns, callee)
    return Unknown()


def _mentions_parameter(subject: Subject, argument: Node) -> bool:
    return any(map(subject.parameter, descendants(argument, ("identifier",), skip=())))


def replacement(subject: Subject) -> Iterator[Fact]:
    if not _is_deprecated(subject.method) or not (found := _lone_call(subject)):
        return
    call, callee = found
    is_parent_constructor = callee.is_constructor and not is_same(
        callee.owner, subject.method.owner
    )
    is_fit = not _is_deprecated(callee) and not subject.names.project.is_jdk(callee)
    if is_fit and not is_parent_constructor:
        yield Replacement(*subject.at(call), callee)


def _is_deprecated(method: Method) -> bool:
    has_tag = method.doc is not None and b"@deprecated" in method.doc.raw
    return has_tag or "Deprecated" in method.modifiers.annotations
