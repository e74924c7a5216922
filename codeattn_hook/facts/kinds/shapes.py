"""Facts that follow from a body having one well-known shape."""

from collections.abc import Iterator

from tree_sitter import Node

from codeattn_hook.facts import logic
from codeattn_hook.facts.behaviour import Usage
from codeattn_hook.facts.contracts import COLLECTION, LIST, MAP, RUN_LATER, SET, Table, look_up
from codeattn_hook.facts.execution import caught_types
from codeattn_hook.facts.expressions import FALSE, THIS, Argument, FieldValue
from codeattn_hook.facts.fields import holds_ordinary_collection, initial_value, starts_as_false
from codeattn_hook.facts.names import is_same
from codeattn_hook.facts.nodes import (
    arguments_of,
    assignments,
    descendants,
    part,
    source,
    unwrapped,
)
from codeattn_hook.facts.records import (
    CreatedOnce,
    Fact,
    InitialValue,
    RunsLater,
    Suppresses,
    Update,
    UpdatesCollection,
)
from codeattn_hook.facts.subject import Subject
from codeattn_hook.java.records import Field
from codeattn_hook.java.syntax import children

_UPDATES: Table[Update] = {
    MAP: {
        "put": Update.REPLACES_ENTRY,
        "putIfAbsent": Update.KEEPS_ENTRY,
        "remove": Update.REMOVES_IF_PRESENT,
    },
    SET: {"add": Update.ADDS_ONCE},
    LIST: {"add": Update.APPENDS},
    COLLECTION: {"remove": Update.REMOVES_IF_PRESENT},
}
_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")


def initial_values(subject: Subject) -> Iterator[Fact]:
    """Reads a getter, or a setter of one field, which may have guards."""
    method, behaviour, declared = subject.method, subject.behaviour, None
    stores = [use for use in behaviour.uses if use.how is Usage.STORED]
    if (
        not method.parameters
        and len(behaviour.returns) == 1
        and not behaviour.actions
        and not behaviour.throws
    ):
        value = behaviour.returns[0].value
        declared = (
            value.declaration if isinstance(value, FieldValue) and value.target == THIS else None
        )
    elif len(method.parameters) == len(stores) == 1 and not method.is_constructor:
        is_plain = isinstance(stores[0].value, Argument)
        declared = stores[0].field.declaration if stores[0].field and is_plain else None
    if declared is None or not is_same(declared.owner, method.owner):
        return
    if initial := initial_value(declared, subject.names.project):
        yield InitialValue(subject.path, declared.line, declared, initial)
    elif method.parameters and starts_as_false(declared, subject.names.project):
        yield InitialValue(subject.path, declared.line, declared, FALSE)


def created_once(subject: Subject) -> Iterator[Fact]:
    """Reads `if (x == null) x = ...; return x;`."""
    steps = subject.steps
    if [one.type for one in steps] != ["if_statement", "return_statement"]:
        return
    declared = subject.names.field(unwrapped(steps[1])) if children(steps[1]) else None
    test = unwrapped(part(steps[0], "condition"))
    if declared is None or subject.method.parameters or test.type != "binary_expression":
        return
    left, sign, right = (part(test, name) for name in ("left", "operator", "right"))
    is_null_test = source(sign) == "==" and right.type == "null_literal"
    if not is_null_test or not is_same(subject.names.field(left), declared):
        return
    has_other_way_out = any(descendants(steps[0], ("return_statement",)))
    if has_other_way_out or steps[0].child_by_field_name("alternative"):
        return
    if any(is_same(subject.names.field(one), declared) for one, _ in assignments(steps[0])):
        yield CreatedOnce(*subject.at(steps[0]))


def runs_later(subject: Subject) -> Iterator[Fact]:
    call = unwrapped(subject.steps[-1]) if subject.steps else None
    if call is None or call.type != "method_invocation" or subject.behaviour.actions != 1:
        return
    owners = subject.names.outside_owners(call, subject.names.callee(call))
    if look_up(RUN_LATER, owners, source(part(call, "name"))):
        yield RunsLater(*subject.at(call))


def collection_update(subject: Subject) -> Iterator[Fact]:
    """Reads a body that, after any guards, only calls a collection that is in a field."""
    steps = subject.steps
    if subject.method.is_constructor or not steps or subject.behaviour.written:
        return
    call = unwrapped(steps[-1])
    declared = _collection_field(subject, call)
    arguments = arguments_of(call)
    name = subject.parameter(arguments[0]) if arguments else None
    if declared is None or name is None or any(assignments(subject.method.node)):
        return
    operation, earlier = source(part(call, "name")), steps[:-1]
    if operation in ("addAll", "putAll") and earlier and len(arguments) == 1:
        before = unwrapped(earlier[-1])
        if (
            is_same(_collection_field(subject, before), declared)
            and source(part(before, "name")) == "clear"
        ):
            yield UpdatesCollection(*subject.at(call), name, Update.REPLACES_ALL)
        return
    lineage = subject.names.outside_owners(call, None)
    update = look_up(_UPDATES, lineage, operation)
    takes_two = update in (Update.REPLACES_ENTRY, Update.KEEPS_ENTRY)
    is_index = MAP not in lineage and any(
        one.name == name and one.type in ("int", "short", "byte", "char")
        for one in subject.method.parameters
    )
    # A guard that looks at the collection may rule out the very case that the fact is about.
    has_state_guard = any(
        isinstance(piece, FieldValue) or not logic.is_decided(piece)
        for one in subject.behaviour.throws
        for piece in one.condition.walk()
    )
    is_plain = len(arguments) == (2 if takes_two else 1) and not is_index and not has_state_guard
    if (
        update
        and is_plain
        and subject.behaviour.actions == 1
        and len(subject.behaviour.returns) == 1
    ):
        yield UpdatesCollection(*subject.at(call), name, update)


def _collection_field(subject: Subject, call: Node) -> Field | None:
    receiver = call.child_by_field_name("object") if call.type == "method_invocation" else None
    declared = subject.names.field(receiver) if receiver else None
    return (
        declared
        if declared and holds_ordinary_collection(declared, subject.names.project)
        else None
    )


def suppressed(subject: Subject) -> Iterator[Fact]:
    """Reads a body that is one `try` around one call, whose only handler at most logs."""
    steps = subject.steps
    if len(steps) != 1 or steps[0].type != "try_statement" or subject.method.throws:
        return
    body, *clauses = children(steps[0])
    if [one.type for one in clauses] != ["catch_clause"] or subject.behaviour.throws:
        return
    # With more to do, a failure would abandon the rest, and "ignores" would mislead.
    if len(children(body)) != 1 or any(descendants(body, (*_LOOPS, "catch_clause"))):
        return
    handler = [unwrapped(one) for one in children(part(clauses[0], "body"))]
    if all(one.type == "method_invocation" and subject.names.only_reports(one) for one in handler):
        exceptions = caught_types(subject.names, clauses[0])
        yield Suppresses(*subject.at(clauses[0]), exceptions, is_logged=bool(handler))
