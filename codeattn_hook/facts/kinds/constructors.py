"""Facts about the settings that a constructor leaves at their defaults."""

from collections.abc import Iterator

from codeattn_hook.english.words import split_name
from codeattn_hook.facts.behaviour import Usage
from codeattn_hook.facts.expressions import Expression, Literal, is_fixed, literal_of, own_field
from codeattn_hook.facts.fields import initial_value
from codeattn_hook.facts.names import Names
from codeattn_hook.facts.nodes import descendants
from codeattn_hook.facts.records import Fact, StartsWith
from codeattn_hook.facts.subject import Subject
from codeattn_hook.java.records import Field, Method
from codeattn_hook.java.syntax import children


def starting_values(subject: Subject) -> Iterator[Fact]:
    method = subject.method
    if not method.is_constructor or method.body is None:
        return
    if any(descendants(method.body, ("method_invocation",))) and subject.behaviour.runs_unread_code:
        return
    visible = [one for one in method.owner.methods if one.visibility >= method.visibility]
    taken = {name for one in visible if one.is_constructor for _, name in one.parameters}
    set_later = {split_name(one.name)[1:] for one in visible if _is_setter(one)}
    own = {name for _, name in method.parameters}
    for declared in method.owner.fields.values():
        name, value = declared.name, None
        if declared.is_static or name in own:
            continue
        if name in taken:
            value = _value_left(subject, declared)
        elif not method.parameters and split_name(name) in set_later:
            value = initial_value(declared, subject.names.project)
            literal = value and literal_of(value)
            value = None if isinstance(literal, Literal) and not literal.value else value
        if value:
            yield StartsWith(subject.path, declared.line, name, value, declared)


def _is_setter(method: Method) -> bool:
    return len(method.parameters) == 1 and split_name(method.name)[:1] == ("set",)


def _value_left(subject: Subject, declared: Field) -> Expression | None:
    uses, field = subject.behaviour.uses, own_field(declared)
    stores = [use for use in uses if use.how is Usage.STORED and use.field == field]
    if len(stores) == 1 and stores[0].is_certain and is_fixed(stores[0].value):
        return stores[0].value
    is_left_alone = (
        field not in subject.behaviour.written and not subject.behaviour.runs_unread_code
    )
    members = children(declared.owner.node.child_by_field_name("body"))
    if not is_left_alone or not declared.value or any(one.type == "block" for one in members):
        return None
    return Names(subject.names.project, declared).fixed_value(declared.value)
