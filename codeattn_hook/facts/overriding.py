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


@per_project
def _redeclared_names(owner: TypeDeclaration, project: Project) -> frozenset[str]:
    names = set(_names_in_anonymous_classes(owner.file, project))
    mention = encode(f"{'implements' if owner.is_interface else 'extends'} {owner.name}")
    for file in (owner.file, *project.package_files(owner.file, mention, _MAX_FILES)):
        for declared in file.declarations:
            if not isinstance(declared, TypeDeclaration) or is_same(declared, owner):
                continue
            if project.is_subtype(declared, owner.qualified_key):
                names.update(method.name for method in declared.methods)
    return frozenset(names)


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
