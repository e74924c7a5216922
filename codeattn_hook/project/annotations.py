"""Tells which annotations may add to a program what its source does not show."""

from codeattn_hook.java.headers import text
from codeattn_hook.java.records import Declaration, JavaFile, TypeDeclaration
from codeattn_hook.project.generators import (
    HARMLESS_ANNOTATIONS,
    LOMBOK_ANNOTATIONS,
    MEMBER_GENERATORS,
)
from codeattn_hook.project.names import Names


class Annotations:
    def __init__(self, names: Names) -> None:
        self._names = names

    def may_add_members(self, declared: TypeDeclaration) -> bool:
        classes = [declared]
        # Lombok fills in a builder class that is written out inside the annotated class.
        if declared.owner and declared.name.endswith("Builder"):
            classes.append(declared.owner)
        has_generator = any(
            self._generates_members(name, declared.file)
            for one in classes
            for annotated in (one, *one.fields.values(), *one.methods)
            for name in self._names_on(annotated)
        )
        return has_generator or self.has_unfamiliar(declared)

    def has_unfamiliar(self, declared: TypeDeclaration) -> bool:
        """Returns whether a class has an annotation from a library of which nothing is known."""
        return not all(self._is_familiar(name, declared.file) for name in self._names_on(declared))

    def _names_on(self, declaration: Declaration) -> list[str]:
        """Returns the names of its annotations, qualified where the file says how."""
        file = declaration.file
        nodes = declaration.modifiers.annotations.values()
        written = (text(file.source, node.child_by_field_name("name")) for node in nodes)
        single = self._names.imports(file).single
        return [
            single.get(first, first) + dot + rest
            for first, dot, rest in (name.partition(".") for name in written)
        ]

    def _generates_members(self, annotation: str, file: JavaFile) -> bool:
        if annotation in LOMBOK_ANNOTATIONS:
            return not self._names.in_file(annotation, file)
        return annotation.startswith(MEMBER_GENERATORS) and annotation != "lombok.NonNull"

    def _is_familiar(self, annotation: str, file: JavaFile) -> bool:
        familiar = HARMLESS_ANNOTATIONS + MEMBER_GENERATORS
        if annotation[:1].islower():
            return annotation.startswith(familiar) or bool(self._names.qualified(annotation, file))
        if self._names.in_file(annotation.partition(".")[0], file):
            return True
        # One of the imports on demand must have brought it; the first is `java.lang`.
        possible = [f"{package}." for package in self._names.imports(file).on_demand[1:]]
        return bool(possible) and all(package.startswith(familiar) for package in possible)
