"""Decides whether what was not found is absent, or may be somewhere out of sight."""

from codeattn_hook.java.headers import text
from codeattn_hook.java.records import Declaration, JavaFile, Kind, TypeDeclaration
from codeattn_hook.project import jdk
from codeattn_hook.project.absence import DOMAINS, Absence
from codeattn_hook.project.answers import ABSENT
from codeattn_hook.project.generators import (
    HARMLESS_ANNOTATIONS,
    LOMBOK_ANNOTATIONS,
    MEMBER_GENERATORS,
)
from codeattn_hook.project.names import Names
from codeattn_hook.project.scopes import Place
from codeattn_hook.project.sources import Sources

_TOP_PACKAGES = DOMAINS | {"jakarta", "java", "javax", "jdk", "sun"}


class Doubts:
    def __init__(self, names: Names, sources: Sources | None) -> None:
        self._names = names
        self._absence = None
        if sources:
            self._absence = Absence(
                sources,
                is_explained=self._is_explained,
                may_feed_processor=self._may_feed_processor,
            )
        self._hidden: dict[TypeDeclaration, bool] = {}

    def may_hide_members(self, declared: TypeDeclaration) -> bool:
        """Returns whether the class may itself have members that were not read."""
        if declared not in self._hidden:
            self._hidden[declared] = not jdk.is_stub(declared.file) and (
                bool(declared.file.problems) or self._may_be_rewritten(declared)
            )
        return self._hidden[declared]

    def sees_all_members(self, declared: TypeDeclaration) -> bool:
        ancestry = self._names.ancestry(declared)
        return ancestry.complete and not any(
            map(self.may_hide_members, (declared, *ancestry.types))
        )

    def _may_be_rewritten(self, declared: TypeDeclaration) -> bool:
        # Lombok fills in a builder class that is written out inside the annotated class.
        outer = [declared.owner] if declared.owner and declared.name.endswith("Builder") else []
        annotated: list[Declaration] = [
            member
            for one in (declared, *outer)
            for member in (one, *one.fields.values(), *one.methods)
        ]
        for declaration in annotated:
            for name in self._annotations(declaration):
                if self._is_from_generator(name, declared.file):
                    return True
        return any(self._is_unfamiliar(name, declared.file) for name in self._annotations(declared))

    def _annotations(self, declaration: Declaration) -> list[str]:
        """Returns the names of its annotations, qualified where the file says how."""
        file = declaration.file
        nodes = declaration.modifiers.annotations.values()
        written = (text(file.source, node.child_by_field_name("name")) for node in nodes)
        single = self._names.imports(file).single
        return [
            single.get(first, first) + dot + rest
            for first, dot, rest in (name.partition(".") for name in written)
        ]

    def _is_from_generator(self, annotation: str, file: JavaFile) -> bool:
        if annotation in LOMBOK_ANNOTATIONS:
            return not self._names.in_file(annotation, file)
        return annotation.startswith(MEMBER_GENERATORS) and annotation != "lombok.NonNull"

    def _is_unfamiliar(self, annotation: str, file: JavaFile) -> bool:
        if annotation.startswith(HARMLESS_ANNOTATIONS):
            return False
        if annotation[:1].islower():
            return not self._names.qualified(annotation, file)
        if self._names.in_file(annotation.partition(".")[0], file):
            return False
        unseen = [one + "." for one in self._names.imports(file).on_demand[1:]]
        return not unseen or not all(one.startswith(HARMLESS_ANNOTATIONS) for one in unseen)

    def _may_feed_processor(self, file: JavaFile) -> bool:
        """Returns whether it has any annotation but those of `java.lang`."""
        return any(
            not jdk.has_type("java.lang", name)
            for declaration in file.declarations
            for name in declaration.modifiers.annotations
        )

    def _is_explained(self, name: str, file: JavaFile) -> bool:
        declares_it = any(
            one.name == name or name in getattr(one, "type_parameters", ())
            for one in file.declarations
        )
        imports = self._names.imports(file)
        is_imported = name in imports.single or name in imports.static
        return declares_it or is_imported or bool(self._names.in_file(name, file))

    def is_absent_type(self, name: str, place: Place) -> bool:
        """Returns whether a name that nothing in sight has can mean no type at all."""
        words = name.split(".")
        for count in range(len(words) - 1, 0, -1):
            outer = (
                self._names.find(".".join(words[:count]), place)
                if words[count - 1][:1].isupper()
                else ABSENT
            )
            if isinstance(outer, TypeDeclaration):
                return self._lacks_member_type(outer, words[count])
        split = next((at for at, word in enumerate(words) if word[:1].isupper()), None)
        if split == 0 or len(words) == 1:
            return self._is_absent_simple_name(words[0], place)
        if split is None:
            return False  # It may be the name of a package.
        return self._package_lacks(".".join(words[:split]), words[split], place.file)

    def _lacks_member_type(self, owner: TypeDeclaration, name: str) -> bool:
        # javadoc also finds a member type that is private to a supertype.
        is_above = any(name in one.types for one in self._names.ancestry(owner).types)
        return not is_above and self.sees_all_members(owner)

    def _is_absent_simple_name(self, name: str, place: Place) -> bool:
        file = place.file
        imports = self._names.imports(file)
        may_be_package = name in _TOP_PACKAGES or name == file.package.partition(".")[0]
        if may_be_package or any(jdk.module_packages(one) is None for one in imports.modules):
            return False
        for around in place.declaration.with_enclosing_types():
            if isinstance(around, TypeDeclaration) and not self._lacks_member_type(around, name):
                return False
        for imported in (*imports.on_demand, *imports.static.get("*", ())):
            if imported.rpartition(".")[2][:1].isupper():
                owner = self._names.qualified(imported, file)
                if not owner or not self._lacks_member_type(owner, name):
                    return False
            elif not self._package_lacks(imported, name, file):
                return False
        is_compact_file = place.type.kind == Kind.IMPLICIT_CLASS
        return not is_compact_file and self._package_lacks(file.package, name, file)

    def _package_lacks(self, package: str, name: str, asker: JavaFile) -> bool:
        if jdk.is_whole_package(package) and package != asker.package:
            # The JDK's own sources may refer to types that are not public.
            return not jdk.has_package(asker.package)
        if self._absence is None or not asker.path:
            return False
        return self._absence.lacks(package, name, asker)
