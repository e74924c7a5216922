"""What the code shows about a field or an enum constant."""

from collections.abc import Iterator
from functools import lru_cache

from codeattn_hook.data_classes import frozen
from codeattn_hook.facts.expressions import Constant, Literal
from codeattn_hook.facts.fields import initial_value
from codeattn_hook.facts.names import Names
from codeattn_hook.facts.nodes import assignments, source
from codeattn_hook.facts.records import Fact
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.records import Field, Kind, Method, TypeDeclaration, Visibility
from codeattn_hook.java.syntax import children
from codeattn_hook.project.project import Project


@frozen
class FixedValue(Fact):
    value: Literal


@frozen
class DefaultValue(Fact):
    """What a field that callers can change holds in a new object."""

    value: Literal | Constant


@frozen
class ReadBy(Fact):
    getter: Method


@frozen
class OwnInstance(Fact):
    """The constant is a new object of the class that declares it."""


@frozen
class Carries(Fact):
    """An enum constant's argument goes unchanged into a field that callers can read."""

    field: str
    value: Literal


def read_field_facts(field: Field, project: Project) -> Iterator[Fact]:
    path, line = field.file.path, field.line
    if field.kind == Kind.ENUM_CONSTANT:
        yield from _carried_values(field, project)
        return
    accessors = _accessors(field.owner).get(field.name, [])
    getters = [one for one in accessors if not one.parameters]
    if len(getters) == 1:
        yield ReadBy(path, getters[0].line, getters[0])
    if field.value is None:
        return
    if field.is_final and field.is_static:
        if isinstance(value := Names(project, field).fixed_value(field.value), Literal):
            yield FixedValue(path, line, value)
        made = source(field.value.child_by_field_name("type")).partition("<")[0]
        if field.value.type == "object_creation_expression" and made == field.owner.name:
            yield OwnInstance(path, line)
    can_be_set = len(accessors) > len(getters) or field.access == Visibility.PUBLIC
    initial = initial_value(field, project) if can_be_set and not field.is_static else None
    if isinstance(initial, Literal | Constant):
        yield DefaultValue(path, line, initial)


@lru_cache(maxsize=64)
def _accessors(owner: TypeDeclaration) -> dict[str, list[Method]]:
    found: dict[str, list[Method]] = {}
    for method in owner.methods:
        if method.access != Visibility.PRIVATE and (name := accessed_field(method)):
            found.setdefault(name, []).append(method)
    return found


def _carried_values(constant: Field, project: Project) -> Iterator[Carries]:
    arguments, owner = children(constant.value), constant.owner
    constructors = [
        one for one in owner.methods if one.is_constructor and len(one.parameters) == len(arguments)
    ]
    body = constructors[0].readable_body if len(constructors) == 1 else None
    if body is None or "..." in "".join(one.type for one in constructors[0].parameters):
        return
    given = dict(zip((one.name for one in constructors[0].parameters), arguments, strict=True))
    steps = list(assignments(body))
    if len(steps) != len(children(body)) or any(source(target) in given for target, _ in steps):
        return  # The constructor does more than store its arguments.
    for target, stored in steps:
        field = owner.fields.get(source(target.child_by_field_name("field") or target))
        if field is None or source(stored) not in given:
            continue
        value = Names(project, constant).fixed_value(given[source(stored)])
        is_readable = field.access == Visibility.PUBLIC or field.name in _accessors(owner)
        if isinstance(value, Literal) and is_readable:
            yield Carries(constant.file.path, constant.line, field.name, value)
