"""Applies the contracts of the JDK and of well-known libraries to a call."""

from typing import TypeVar

from tree_sitter import Node

from codeattn_hook.data_classes import frozen
from codeattn_hook.english.verbs_of_code import LOOKUP_VERBS
from codeattn_hook.english.words import split_name
from codeattn_hook.facts import contracts, logic
from codeattn_hook.facts.behaviour import Usage
from codeattn_hook.facts.contracts import COLLECTION, MAP, Test
from codeattn_hook.facts.expressions import (
    NULL,
    THIS,
    TRUE,
    Argument,
    Choice,
    ClassName,
    Concatenation,
    Constant,
    Empty,
    Event,
    Expression,
    FieldValue,
    Happening,
    Literal,
    Made,
    Making,
    Query,
    Unknown,
    is_fixed,
    type_of,
)
from codeattn_hook.facts.fields import holds_ordinary_collection
from codeattn_hook.facts.nodes import arguments_of, part, source
from codeattn_hook.facts.questions import ask
from codeattn_hook.facts.substitution import no_entry
from codeattn_hook.facts.walk import Walk

T = TypeVar("T")


@frozen
class OutsideCall:
    node: Node
    owners: tuple[str, ...]
    name: str
    target: Expression
    arguments: tuple[Expression, ...]

    def entry(self, table: contracts.Table[T]) -> T | None:
        return contracts.look_up(table, self.owners, self.name)


def apply_contract(walk: Walk, call: OutsideCall) -> Expression:
    """Returns the result of the call. One with no known contract may do anything."""
    if call.arguments and (checks := call.entry(contracts.VALIDATORS)):
        return _validate(walk, call, checks)
    if len(call.arguments) == 1 and (predicate := call.entry(contracts.PREDICATES)):
        walk.use(Usage.NULL_TESTED, call.arguments[0])
        holds = logic.any_of(_test(walk, test, call.arguments[0]) for test in predicate.tests)
        return logic.negation(holds) if predicate.is_negated else holds
    if (result := _null_aware_result(walk, call)) is not None:
        return result
    for argument in call.arguments:
        walk.need(argument)
    _note_uses(walk, call)
    _note_failures(walk, call)
    if (result := _known_result(walk, call) or _collected(walk, call)) is not None:
        return result
    if call.entry(contracts.LOCKING):
        walk.act()
        return Unknown(is_non_null=True)
    if (result := _found_or_not(walk, call)) is not None:
        return result
    harmless = call.entry(contracts.HARMLESS)
    if harmless is None:
        walk.run_unread_code()
    is_non_null = bool(harmless or call.entry(contracts.NEVER_NULL))
    unit = call.entry(contracts.RESULT_UNITS) or ""
    return Unknown(is_non_null, unit, is_looked_up=is_lookup(call.name, call.arguments))


def is_lookup(name: str, arguments: tuple[Expression, ...]) -> bool:
    return bool(arguments) and not LOOKUP_VERBS.isdisjoint(split_name(name)[:1])


def create_outside(
    walk: Walk, node: Node, made: ClassName, arguments: tuple[Expression, ...]
) -> Expression:
    """Evaluates `new` for a class whose constructor cannot be read."""
    lineage = walk.names.jdk_lineage(made.declaration)
    for argument in arguments:
        walk.need(argument)
    _note_constants(walk, arguments)
    if made.name == "java.util.Date" and [type_of(one) for one in arguments] == ["long"]:
        walk.use(Usage.UNIT, arguments[0], contracts.RESULT_UNITS["java.util.Date"]["getTime"])
    if contracts.HARMLESS_TO_CREATE.isdisjoint(lineage):
        walk.run_unread_code()
    elif COLLECTION in lineage or MAP in lineage:
        if not arguments:
            return Made(Making.NEW_EMPTY, made)
        given = walk.names.project.type_of(arguments_of(node)[0], walk.method)
        if given and not {COLLECTION, MAP}.isdisjoint(walk.names.lineage(given)):
            walk.dereference(arguments[0])
            return Made(Making.COPY, made, arguments)
    return Made(Making.NEW, made, arguments)


def _validate(walk: Walk, call: OutsideCall, checks: tuple[tuple[Test, str], ...]) -> Expression:
    value, *rest = call.arguments
    for test, exception in checks:
        thrown = walk.names.class_named(exception)
        message = rest[0] if rest else None
        walk.throw_if(_test(walk, test, value), thrown, message)
    return Unknown(is_non_null=True) if isinstance(value, Unknown) else value


def _test(walk: Walk, test: Test, value: Expression) -> Expression:
    if test is Test.FALSE:
        return logic.negation(logic.as_condition(value))
    if test in (Test.NULL, Test.NOT_NULL):
        return logic.is_null(value) if test is Test.NULL else logic.negation(logic.is_null(value))
    name = "isEmpty" if test is Test.EMPTY else "isBlank"
    return ask(walk.state, Query(value, name, (), "boolean", None, type_of(value) == "String"))


def _null_aware_result(walk: Walk, call: OutsideCall) -> Expression | None:
    match call.owners[:1], call.name, call.arguments:
        case ["java.util.Objects"], "requireNonNullElse", [value, fallback]:
            walk.use(Usage.NULL_TESTED, value)
            walk.need(fallback)
            return logic.choice(logic.is_null(value), fallback, value)
        case ["java.util.Optional"], "ofNullable", [value]:
            walk.use(Usage.NULL_TESTED, value)
            return logic.choice(logic.is_null(value), Empty("Optional"), Unknown(is_non_null=True))
        case ["java.util.Optional"], "orElse", [fallback]:
            match call.target:
                case Choice(is_absent, Empty(), Unknown()):
                    return logic.choice(is_absent, fallback, Unknown(is_non_null=True))
                case Unknown() if is_fixed(fallback) or isinstance(fallback, Argument):
                    absent = Event(Happening.ABSENT)
                    return logic.choice(absent, fallback, Unknown(is_non_null=True))
        case ["java.util.Optional"], "orElseThrow", [Unknown(supplies=Made() as thrown)]:
            walk.throw_if(_is_empty_optional(call.target), thrown.type, thrown.message)
            return Unknown(is_non_null=True)
        case ["java.lang.Class"], "cast", [value] if not isinstance(value, Argument):
            return value
    return None


def _is_empty_optional(value: Expression) -> Expression:
    match value:
        case Choice(is_absent, Empty(), Unknown(is_non_null=True)):
            return is_absent
    return Event(Happening.ABSENT)


def _known_result(walk: Walk, call: OutsideCall) -> Expression | None:
    target, arguments = call.target, call.arguments
    if answer_type := call.entry(contracts.QUERIES):
        if not _is_ordinary(walk, target):
            return None
        if call.owners[0] in ("java.lang.Double", "java.lang.Float") and arguments:
            target, arguments = arguments[0], ()
        is_stable = call.owners[0] in contracts.IMMUTABLE
        return ask(walk.state, Query(target, call.name, arguments, answer_type, None, is_stable))
    if call.owners[:1] == (contracts.STRING,) and call.name == "format" and arguments:
        # It is kept for the sake of an exception's message, in which `%s` marks a value.
        return Concatenation((arguments[0], Unknown()))
    if not arguments and (kind := call.entry(contracts.EMPTY)):
        return Empty(kind)
    if call.entry(contracts.UNMODIFIABLE_VIEWS):
        return Made(Making.UNMODIFIABLE_VIEW, None, arguments)
    if call.name == "of" and call.entry(contracts.EMPTY) in contracts.COLLECTION_KINDS.values():
        return Made(Making.UNMODIFIABLE_COPY, None, (Unknown(),))
    if call.entry(contracts.UNMODIFIABLE_COPIES):
        return Made(Making.UNMODIFIABLE_COPY, None, arguments)
    if call.entry(contracts.COPIES) and _is_container(walk, call):
        return Made(Making.COPY, None, arguments[:1])
    if (
        call.owners[:1] == ("java.lang.Math",)
        and call.name in ("min", "max")
        and len(arguments) == 2
    ):
        return _clamped(call)
    if call.name == "clone" and type_of(target).endswith(("[]", "...")):
        return Made(Making.COPY, None, (target,))
    if MAP in call.owners and call.name in ("get", "getOrDefault") and arguments:
        return _map_entry(walk, call)
    if "java.util.stream.Stream" in call.owners and call.name in ("findFirst", "findAny"):
        walk.run_unread_code()
        is_filtered = source(part(call.node, "object").child_by_field_name("name")) == "filter"
        nothing = Event(Happening.NO_MATCH) if is_filtered else Unknown()
        return Choice(nothing, Empty("Optional"), Unknown(is_non_null=True))
    return None


def _collected(walk: Walk, call: OutsideCall) -> Expression | None:
    """Evaluates the end of a stream that gathers its elements."""
    if call.owners[:1] != ("java.util.stream.Stream",) or call.name not in ("toList", "collect"):
        return None
    is_unmodifiable: bool | None = True
    for collector in arguments_of(call.node):
        if collector.type != "method_invocation":
            return None
        owners = walk.names.outside_owners(collector, walk.names.callee(collector))
        name = source(part(collector, "name"))
        is_unmodifiable = contracts.look_up(contracts.COLLECTORS, owners, name)
    if is_unmodifiable is None:
        return None
    walk.run_unread_code()
    if is_unmodifiable:
        return Made(Making.UNMODIFIABLE_COPY, None, (Unknown(),))
    return Unknown(is_non_null=True)


def _found_or_not(walk: Walk, call: OutsideCall) -> Expression | None:
    """Evaluates a search that is returned as it is, where no test before it rules out a miss."""
    is_returned = call.node.parent is not None and call.node.parent.type == "return_statement"
    if not is_returned or walk.state.known or walk.state.is_disturbed:
        return None
    if call.entry(contracts.SEARCHES):
        return Choice(
            Event(Happening.NO_MATCH), Literal("int", -1, "-1"), Unknown(is_non_null=True)
        )
    takes_key = not call.name.startswith(("peek", "poll"))
    if call.entry(contracts.NULL_IF_ABSENT) and len(call.arguments) == takes_key:
        walk.run_unread_code()
        return Choice(Event(Happening.ABSENT), NULL, Unknown())
    return None


def _is_container(walk: Walk, call: OutsideCall) -> bool:
    """Returns whether a call is given a whole array or collection, rather than its elements."""
    given = arguments_of(call.node)
    if call.name == "copyOf" or len(given) != 1:
        return call.name == "copyOf"
    return bool(
        walk.names.collection_kind(walk.names.project.type_of(given[0], walk.method) or None)
    )


def _is_ordinary(walk: Walk, target: Expression) -> bool:
    """Returns False for a field that is seen to hold a collection with code of its own."""
    if not isinstance(target, FieldValue | Constant):
        return True
    return holds_ordinary_collection(target.declaration, walk.names.project) is not False


def _map_entry(walk: Walk, call: OutsideCall) -> Expression | None:
    if not _is_ordinary(walk, call.target):
        return None
    is_nameable = isinstance(call.target, FieldValue | Constant | Argument)
    if walk.state.is_disturbed or not is_nameable:
        return Unknown()
    key, *fallback = call.arguments
    if Query(call.target, "containsKey", (key,)) in walk.state.known:
        return Unknown()
    missing = no_entry(key)
    if fallback:
        return logic.choice(missing, fallback[0], Unknown())
    return logic.choice(missing, NULL, Unknown(is_non_null=True))


def _note_failures(walk: Walk, call: OutsideCall) -> None:
    """Notes what the JDK throws for an argument that is passed straight to it."""
    if not call.arguments or not isinstance(first := call.arguments[0], Argument):
        return
    parser = call.entry(contracts.PARSERS) if len(call.arguments) == 1 else None
    is_indexed = contracts.LIST in call.owners and call.name in ("get", "set", "remove")
    if parser and first.type == "String":
        exception, expected = parser
        malformed = Event(Happening.MALFORMED, first, detail=expected)
        walk.throw_if(malformed, walk.names.class_named(exception))
    elif call.owners[:1] == ("java.util.Objects",) and call.name == "checkIndex":
        out_of_bounds = walk.names.class_named(contracts.OUT_OF_BOUNDS)
        walk.throw_if(Event(Happening.OUT_OF_RANGE, first), out_of_bounds)
    elif is_indexed and first.type == "int" and _is_ordinary(walk, call.target):
        note_index(walk, call.target, first)


def note_index(walk: Walk, container: Expression, index: Expression) -> None:
    """Notes that an argument is used as an index, unless the code has tested it already."""
    walk.dereference(container)
    is_tested = any(index in one.walk() for one in walk.state.known)
    is_given = isinstance(container, FieldValue | Argument) and isinstance(index, Argument)
    if is_given and not is_tested:
        exception = walk.names.class_named(contracts.OUT_OF_BOUNDS)
        walk.throw_if(Event(Happening.OUT_OF_RANGE, index), exception)


def _clamped(call: OutsideCall) -> Expression | None:
    """Reads `Math.min` or `Math.max` of a constant and something else as a choice."""
    value, bound = sorted(call.arguments, key=is_fixed)
    if not is_fixed(bound) or is_fixed(value):
        return None
    return logic.choice(
        logic.compare("<" if call.name == "max" else ">", value, bound), bound, value
    )


def _note_uses(walk: Walk, call: OutsideCall) -> None:
    arguments = call.arguments
    if _notifies(call):
        walk.use(Usage.NOTIFIED, NULL)
    if call.entry(contracts.BLOCKING):
        walk.use(Usage.WAITED_FOR, NULL)
    if (use := call.entry(contracts.ARGUMENT_USES)) and use.place < len(arguments):
        value = call.target if use.place == contracts.RECEIVER else arguments[use.place]
        has_flags = use.how is Usage.PATTERN and call.name == "compile" and len(arguments) > 1
        if not has_flags:
            walk.use(use.how, value, use.detail)
    if call.entry(contracts.TAKES_CONTENTS) and arguments:
        walk.dereference(arguments[-1])
    if contracts.STRING in call.owners and _is_compared(call.node):
        if call.name in ("toLowerCase", "toUpperCase"):
            walk.use(Usage.CASE_IGNORED, call.target)
        elif call.name in ("trim", "strip"):
            walk.use(Usage.TRIMMED, call.target)
    if call.name == "equalsIgnoreCase" and contracts.STRING in call.owners:
        for value in (call.target, *arguments):
            walk.use(Usage.CASE_IGNORED, value)
    takes_own_unit = call.name.startswith("to") or call.name == "sleep"
    if (unit := _constant_name(call.target, contracts.TIME_UNIT)) and arguments and takes_own_unit:
        walk.use(Usage.UNIT, arguments[0], unit.lower())
    if call.owners and call.owners[0].startswith("java."):
        _note_constants(walk, arguments)


def _notifies(call: OutsideCall) -> bool:
    """Returns whether it calls each element of a field's collection of listeners."""
    is_own = isinstance(call.target, FieldValue) and call.target.target == THIS
    if not is_own or call.name != "forEach" or COLLECTION not in call.owners:
        return False
    action = arguments_of(call.node)[0]
    body = action.child_by_field_name("body")
    receiver = body.child_by_field_name("object") if body else None
    calls_element = receiver and source(receiver) == source(
        action.child_by_field_name("parameters")
    )
    return bool(calls_element) and "Listener" in type_of(call.target)


def _is_compared(value: Node) -> bool:
    """Returns whether an expression is the selector of a switch, or a key that is looked up."""
    user = value.parent.parent if value.parent else None
    if user is None or user.type != "method_invocation":
        return user is not None and user.type == "switch_expression"
    return arguments_of(user) == [value] and source(part(user, "name")) in contracts.TAKING_A_KEY


def _note_constants(walk: Walk, arguments: tuple[Expression, ...]) -> None:
    """Notes a charset, and a time unit, which the JDK always takes right after its amount."""
    for before, argument in zip((TRUE, *arguments), arguments, strict=False):
        if unit := _constant_name(argument, contracts.TIME_UNIT):
            walk.use(Usage.UNIT, before, unit.lower())
        elif charset := _constant_name(argument, contracts.CHARSETS):
            walk.use(Usage.CHARSET, argument, charset.replace("_", "-"))


def _constant_name(value: Expression, owner: str) -> str | None:
    if isinstance(value, Constant) and value.declaration.owner.qualified_key == owner:
        return value.declaration.name
    return None
