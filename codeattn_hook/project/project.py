"""Answers questions about names, reading only the files that each question leads to."""

from collections.abc import Iterator

from tree_sitter import Node

from codeattn_hook.java.records import Declaration, Field, JavaFile, Method, TypeDeclaration
from codeattn_hook.project.answers import UNKNOWN, Ancestry, Answer
from codeattn_hook.project.version import Version


class Project:
    def __init__(self, version: Version | None = None) -> None:
        """Without a version, the project is the JDK and whichever file a question starts in."""
        self.version = version

    def find_type(self, name: str, seen_from: Declaration) -> Answer[TypeDeclaration]:
        """Finds the class that a name such as `Map.Entry<K, V>` means inside a declaration."""
        return UNKNOWN

    def ancestry(self, declared: TypeDeclaration) -> Ancestry:
        return Ancestry([], complete=False)

    def overridden(self, method: Method) -> Answer[Method]:
        """Finds the nearest method that this one overrides or implements."""
        return UNKNOWN

    def find_field(self, name: str, owner: TypeDeclaration) -> Answer[Field]:
        """Finds a field that the type declares or inherits."""
        return UNKNOWN

    def find_methods(self, name: str, owner: TypeDeclaration) -> tuple[list[Method], bool]:
        """Returns the overloads that the type declares or inherits, and whether that is all."""
        return [], False

    def callee(self, call: Node, inside: Declaration) -> Answer[Method]:
        """Finds the method that a call, a `new`, a `this(...)` or a `super(...)` names."""
        return UNKNOWN

    def accessed_field(self, expression: Node, inside: Declaration) -> Answer[Field]:
        """Finds the field that `name` or `x.name` means. A local or a parameter is ABSENT."""
        return UNKNOWN

    def type_of(self, expression: Node, inside: Declaration) -> Answer[TypeDeclaration]:
        """Finds the class of an expression. Primitives and arrays are ABSENT."""
        return UNKNOWN

    def is_jdk(self, declaration: Declaration) -> bool:
        """Returns whether it comes from the table of the JDK's API, which has no code or text."""
        return False

    def is_unexported(self, file: JavaFile) -> bool:
        """Returns whether the file is in a module that is known not to export its package."""
        return False

    def package_files(self, file: JavaFile, containing: bytes, limit: int) -> Iterator[JavaFile]:
        """Yields other files of the package that hold these bytes, looking at a bounded number."""
        return iter(())


def open_project(version: Version) -> Project:
    return Project(version)
