"""What a type parameter stands for, going by its bound and by where it is used."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codeattn_hook.data_classes import frozen
from codeattn_hook.english.phrases import comment_phrases
from codeattn_hook.english.statements import param_part
from codeattn_hook.facts.nodes import descendants, source
from codeattn_hook.facts.records import Fact
from codeattn_hook.facts.type_roles import erased
from codeattn_hook.java.records import Method, TypeDeclaration
from codeattn_hook.java.syntax import children
from codeattn_hook.project.project import Project

Generic = Method | TypeDeclaration
_DEEPEST_SUPERTYPE = 4
_SUPERTYPE_LISTS = ("superclass", "super_interfaces", "extends_interfaces")


@frozen
class Bounded(Fact):
    bound: str
    """Its simple name."""
    is_self: bool
    """Whether the bound is the declaring type, as in `Node<N extends Node<N>>`."""


@frozen
class DescribedAbove(Fact):
    """It is passed on to a generic type whose comment describes the parameter."""

    phrase: str


@frozen
class ArgumentOf(Fact):
    """It is a type argument of one of the JDK's classes, as in `extends AbstractList<E>`."""

    generic: str
    """That class's simple name."""
    position: int


@frozen
class TypeOf(Fact):
    """It is the whole type of fields, parameters or getters' results with these names."""

    names: tuple[str, ...]


def read_variable_facts(
    name: str, holder: Generic, project: Project, depth: int = 0
) -> Iterator[Fact]:
    """Yields the most telling facts first."""
    passed_on = list(_passed_on(name, holder, project)) if depth < _DEEPEST_SUPERTYPE else []
    for supertype, position in passed_on:
        yield from _described(supertype, position)
    path, line = holder.file.path, holder.line
    if bound := _bound(name, holder):
        yield Bounded(path, line, bound, is_self=bound == holder.name)
    for supertype, position in passed_on:
        if project.is_jdk(supertype):
            yield ArgumentOf(path, line, supertype.name, position)
    if isinstance(holder, TypeDeclaration):
        yield from _uses_in_members(name, holder)
    for supertype, position in passed_on:
        if not project.is_jdk(supertype):
            above = supertype.type_parameters[position]
            yield from read_variable_facts(above, supertype, project, depth + 1)
    for generic, position in _held_in(name, holder, project) if depth == 0 else ():
        if not project.is_jdk(generic):
            yield from _described(generic, position)
            yield from read_variable_facts(generic.type_parameters[position], generic, project, 1)
        elif isinstance(holder, TypeDeclaration):
            yield ArgumentOf(path, line, generic.name, position)


def _described(generic: TypeDeclaration, position: int) -> Iterator[DescribedAbove]:
    part = param_part(f"<{generic.type_parameters[position]}>")
    if generic.doc and (phrase := comment_phrases(generic.doc).get(part)):
        yield DescribedAbove(generic.file.path, generic.line, phrase)


def _bound(name: str, holder: Generic) -> str | None:
    for parameter in children(holder.node.child_by_field_name("type_parameters")):
        *before, last = children(parameter)
        if last.type == "type_bound" and before and source(before[-1]) == name:
            bound = erased(source(children(last)[0])).rpartition(".")[2]
            return None if bound in holder.type_parameters else bound
    return None


def _passed_on(
    name: str, holder: Generic, project: Project
) -> Iterator[tuple[TypeDeclaration, int]]:
    """Yields each supertype that is given the variable, with the argument's position."""
    lists = (one for one in holder.node.children if one.type in _SUPERTYPE_LISTS)
    for generic in (one for node in lists for one in descendants(node, ("generic_type",))):
        if generic.parent is None or generic.parent.type not in ("superclass", "type_list"):
            continue
        yield from _as_argument(name, generic, holder, project)


def _held_in(name: str, holder: Generic, project: Project) -> Iterator[tuple[TypeDeclaration, int]]:
    """Yields the generic types that take it, among those of the fields or of the signature."""
    if isinstance(holder, Method):
        if name in (holder.returns, *(one.type for one in holder.parameters)):
            return  # Then the signature alone says it best.
        parameters = children(holder.node.child_by_field_name("parameters"))
        typed = [holder.node, *parameters]
    else:
        typed = [one.node for one in holder.fields.values() if not one.is_static]
    for node in typed:
        kind = node.child_by_field_name("type")
        if kind is not None and kind.type == "generic_type":
            yield from _as_argument(name, kind, holder, project)


def _as_argument(
    name: str, generic: Node, holder: Generic, project: Project
) -> Iterator[tuple[TypeDeclaration, int]]:
    arguments = [source(one) for one in children(children(generic)[-1])]
    found = arguments.count(name) == 1 and project.find_type(erased(source(generic)), holder)
    if isinstance(found, TypeDeclaration) and len(arguments) == len(found.type_parameters):
        yield found, arguments.index(name)


def _uses_in_members(name: str, declared: TypeDeclaration) -> Iterator[Fact]:
    path, line = declared.file.path, declared.line
    methods = [one for one in declared.methods if name not in one.type_parameters]
    fields = [one for one in declared.fields.values() if not one.is_static]
    getters = [one for one in methods if one.returns == name and re.match("get[A-Z]", one.name)]
    for names in (
        [one.name for one in fields if one.type == name],
        [one.name.removeprefix("get") for one in getters],
        [one.name for method in methods for one in method.parameters if one.type == name],
    ):
        if names:
            yield TypeOf(path, line, tuple(names))
