"""Decides whether a method can throw what a `@throws` tag says, as doclint does."""

from codeattn_hook.java.records import Method, TypeDeclaration
from codeattn_hook.project.answers import Answer
from codeattn_hook.project.project import Project

_THROWABLE = "java.lang.Throwable"
_UNCHECKED = frozenset({"java.lang.RuntimeException", "java.lang.Error"})
# An import goes with the last `throws` that needed it. These names still mean the JDK's classes.
_KNOWN_WITHOUT_IMPORT = {
    "IOException": "java.io.IOException",
    "SQLException": "java.sql.SQLException",
}


def cannot_throw(method: Method, exception: str, project: Project) -> bool:
    """Returns whether the exception is certainly checked, and certainly not covered by `throws`.

    What an overridden method declares does not count: an override may throw less.
    """
    if not exception or exception in method.throws:
        return False
    if "SneakyThrows" in method.modifiers.annotations:
        return False  # Lombok lets the method throw what it does not declare.
    documented = _find(exception, method, project)
    if not isinstance(documented, TypeDeclaration):
        return False
    ancestry = project.ancestry(documented)
    family = {one.qualified_key for one in (documented, *ancestry.types)}
    is_checked = _THROWABLE in family and family.isdisjoint(_UNCHECKED)
    if not is_checked:
        return False
    declared = (_find(name, method, project) for name in method.throws)
    # A type variable, or a class that is not found, may stand for any exception.
    return all(
        isinstance(one, TypeDeclaration) and one.qualified_key not in family for one in declared
    )


def _find(name: str, method: Method, project: Project) -> Answer[TypeDeclaration] | None:
    """Returns None for a type variable."""
    for scope in method.with_enclosing_types():
        if isinstance(scope, Method | TypeDeclaration) and name in scope.type_parameters:
            return None
    found = project.find_type(name, method)
    is_imported = not found and any(one.name.endswith(f".{name}") for one in method.file.imports)
    if found or is_imported or name not in _KNOWN_WITHOUT_IMPORT:
        return found
    return project.find_type(_KNOWN_WITHOUT_IMPORT[name], method)
