"""Finds the methods that override another, in its file and in its package."""

from codeattn_hook.facts.memo import per_project
from codeattn_hook.facts.names import is_same
from codeattn_hook.facts.nodes import captured, source
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import JavaFile, Method, TypeDeclaration
from codeattn_hook.project.project import Project

_MAX_FILES = 12


def is_overridden(method: Method, project: Project) -> bool:
    """Returns whether a nearby subclass, even an anonymous one, declares a method of this name."""
    return method.name in _redeclared_names(method.owner, project)


def implementations(method: Method, project: Project) -> list[Method]:
    """Returns the bodies of an abstract method in its package, or none if some may be missed."""
    owner = method.owner
    is_abstract = method.body is None and "native" not in method.modifiers.keywords
    may_be_lambda = owner.is_interface and sum(one.body is None for one in owner.methods) == 1
    if not is_abstract or may_be_lambda or not method.parameters:
        return []
    files = _files_that_may_extend(owner, project)
    if len(files) > _MAX_FILES:
        return []
    if any(method.name in _names_in_anonymous_classes(file, project) for file in files):
        return []
    found = []
    for subtype in _subtypes(owner, project):
        own = [
            one
            for one in subtype.methods
            if one.name == method.name
            and any(is_same(parent, method) for parent in project.all_overridden(one)[0])
        ]
        # The subtypes of a subtype may be in files that do not name the method's own class.
        if not own or own[0].body is None:
            return []
        found += own
    return found


@per_project
def _files_that_may_extend(owner: TypeDeclaration, project: Project) -> list[JavaFile]:
    mention = owner.name if owner.is_interface else f"extends {owner.name}"
    return [owner.file, *project.package_files(owner.file, encode(mention), _MAX_FILES)]


@per_project
def _subtypes(owner: TypeDeclaration, project: Project) -> list[TypeDeclaration]:
    return [
        declared
        for file in _files_that_may_extend(owner, project)
        for declared in file.declarations
        if isinstance(declared, TypeDeclaration)
        and not is_same(declared, owner)
        and project.is_subtype(declared, owner.qualified_key)
    ]


@per_project
def _redeclared_names(owner: TypeDeclaration, project: Project) -> frozenset[str]:
    names = {method.name for subtype in _subtypes(owner, project) for method in subtype.methods}
    return _names_in_anonymous_classes(owner.file, project) | names


@per_project
def _names_in_anonymous_classes(file: JavaFile, project: Project) -> frozenset[str]:
    """Includes the methods of local classes and of enum constants' bodies."""
    listed = {method.name_start for method in file.methods if not method.is_in_code}
    names = set()
    for declared in file.types.values():
        for name_node in captured("(method_declaration name: (_) @found)", declared.node):
            if name_node.start_byte not in listed:
                names.add(source(name_node))
    return frozenset(names)
