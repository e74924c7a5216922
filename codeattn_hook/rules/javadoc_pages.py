"""Tells which declarations javadoc shows although their visibility would not suggest it.

It lists the private state of a serializable class under "Serialized Form", and it shows what a
public class inherits from a package-private one as if the public class had declared it.
"""

from functools import lru_cache

from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import (
    Declaration,
    Field,
    Kind,
    Method,
    TypeDeclaration,
    Visibility,
)
from codeattn_hook.project.project import Project

_SERIAL_METHODS = frozenset(
    {"readObject", "writeObject", "readObjectNoData", "readResolve", "writeReplace"}
)
_LISTED_FIELDS = "serialPersistentFields"
_MOST_SUBTYPE_FILES = 64


def is_shown_anyway(declaration: Declaration, project: Project) -> bool:
    if declaration.is_in_code:
        return False
    if isinstance(declaration, TypeDeclaration):
        # javadoc reads the comment of any serializable class, to look for a `@serial` tag.
        is_class = declaration.kind in (Kind.CLASS, Kind.RECORD) and declaration.doc is not None
        return is_class and bool(project.is_subtype(declaration, "java.io.Serializable"))
    return is_in_serialized_form(declaration, project) or _is_shown_in_subtype(declaration, project)


def is_in_serialized_form(declaration: Declaration, project: Project) -> bool:
    owner = declaration.owner
    if owner is None or owner.kind != Kind.CLASS or not (owner.superclass or owner.interfaces):
        return False
    if isinstance(declaration, Method):
        return declaration.name in _SERIAL_METHODS and _has_serialized_form(owner, project)
    if not isinstance(declaration, Field):
        return False
    if _LISTED_FIELDS in owner.fields:
        is_saved = declaration.name == _LISTED_FIELDS
    else:
        is_saved = not declaration.is_static and "transient" not in declaration.modifiers.keywords
    return (
        is_saved
        and _has_serialized_form(owner, project)
        and not project.is_subtype(owner, "java.io.Externalizable")
    )


def _has_serialized_form(declared: TypeDeclaration, project: Project) -> bool:
    """A `@serial include` or `@serial exclude` tag overrules the class's own access."""
    tags = declared.doc.named("serial") if declared.doc else []
    is_listed = "exclude" not in tags[0].text if tags else declared.access >= Visibility.PROTECTED
    return is_listed and bool(project.is_subtype(declared, "java.io.Serializable"))


def _is_shown_in_subtype(member: Declaration, project: Project) -> bool:
    owner = member.owner
    is_constructor = isinstance(member, Method) and member.is_constructor
    if owner is None or is_constructor or member.access < Visibility.PROTECTED:
        return False
    subtypes = _visible_subtypes(owner, project)
    if isinstance(member, Method):
        if member.is_static and owner.is_interface:
            return False
        return any(not _redeclares(subtype, member, project) for subtype in subtypes)
    return bool(subtypes)


def _redeclares(subtype: TypeDeclaration, method: Method, project: Project) -> bool:
    """Returns whether the subtype's page shows an override in place of the method."""
    overloads, _ = project.find_methods(method.name, subtype)
    return all(one.qualified_key != method.qualified_key for one in overloads)


@lru_cache(maxsize=256)
def _visible_subtypes(hidden: TypeDeclaration, project: Project) -> list[TypeDeclaration]:
    """Returns the public types that reach a hidden one through hidden supertypes alone."""
    if "final" in hidden.modifiers.keywords or hidden.kind not in (Kind.CLASS, Kind.INTERFACE):
        return []
    found, waiting, seen = [], [hidden], {hidden.qualified_key}
    while waiting:
        for subtype in _direct_subtypes(waiting.pop(), project):
            if subtype.visibility >= Visibility.PROTECTED:
                found.append(subtype)
            elif subtype.qualified_key not in seen:
                seen.add(subtype.qualified_key)
                waiting.append(subtype)
    return found


def _direct_subtypes(declared: TypeDeclaration, project: Project) -> list[TypeDeclaration]:
    others = project.package_files(declared.file, encode(declared.name), _MOST_SUBTYPE_FILES)
    return [
        one
        for file in (declared.file, *others)
        for one in file.declarations
        if isinstance(one, TypeDeclaration)
        and any(
            written.partition("<")[0].rpartition(".")[2] == declared.name
            for written in (one.superclass, *one.interfaces)
        )
        and project.is_subtype(one, declared.qualified_key)
    ]
