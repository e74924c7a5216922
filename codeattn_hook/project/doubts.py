"""Decides whether what was not found is absent, or may be somewhere out of sight."""

from itertools import pairwise

from codeattn_hook.java.lexer import code_tokens, encode
from codeattn_hook.java.records import JavaFile, Kind, TypeDeclaration
from codeattn_hook.project import jdk
from codeattn_hook.project.absence import Absence
from codeattn_hook.project.annotations import Annotations
from codeattn_hook.project.answers import ABSENT
from codeattn_hook.project.generators import is_input_of_generator
from codeattn_hook.project.names import COMMON_MEMBER_TYPES, Names, names_type
from codeattn_hook.project.outside import DOMAINS
from codeattn_hook.project.scopes import Place
from codeattn_hook.project.sources import Sources

_TOP_PACKAGES = DOMAINS | {"jakarta", "java", "javax", "jdk", "sun"}


class Doubts:
    def __init__(self, names: Names, sources: Sources | None) -> None:
        self._names, self._sources = names, sources
        self._annotations = Annotations(names)
        self._absence = Absence(sources, names, self._annotations) if sources else None
        self._hidden: dict[TypeDeclaration, bool] = {}

    def may_hide_members(self, declared: TypeDeclaration) -> bool:
        """Returns whether the class may itself have members that were not read."""
        if declared not in self._hidden:
            self._hidden[declared] = not jdk.is_stub(declared.file) and (
                bool(declared.file.problems) or self._annotations.may_add_members(declared)
            )
        return self._hidden[declared]

    def sees_all_members(self, declared: TypeDeclaration) -> bool:
        ancestry = self._names.ancestry(declared)
        return ancestry.complete and not any(
            map(self.may_hide_members, (declared, *ancestry.types))
        )

    def is_absent_type(self, name: str, place: Place) -> bool:
        """Returns whether a name that nothing in sight has can mean no type at all."""
        words = name.split(".")
        if len(words) == 1:
            return self._is_absent_simple_name(name, place)
        first_type = next((at for at, word in enumerate(words) if word[:1].isupper()), None)
        if first_type is None:
            return False  # It may be the name of a package.
        for missing in range(len(words) - 1, first_type, -1):
            outer = self._names.find(".".join(words[:missing]), place)
            if isinstance(outer, TypeDeclaration):
                return self._lacks_member_type(outer, words[missing])
        if first_type == 0:
            return self._is_absent_simple_name(words[0], place)
        return self._package_lacks(".".join(words[:first_type]), words[first_type], place.file)

    def types_named(self, name: str, asker: JavaFile) -> list[str]:
        sources = self._sources if asker.path else None
        own = sources.types_named(name, asker) if sources else []
        return own or [f"{package}.{name}" for package in jdk.packages_with(name)]

    def may_live_on(self, name: str, asker: JavaFile) -> bool:
        """Code that still uses the name compiles, and another language's file may declare it."""
        pairs = pairwise(code_tokens(asker.source)) if encode(name) in asker.source else ()
        is_used = any(token == encode(name) and before != b"." for before, token in pairs)
        if self._sources is None or is_used:
            return True
        files = self._sources.layout.files_named(name)
        return any(is_input_of_generator(path) for path in files)

    def lacks_only_an_import(self, name: str, place: Place) -> bool:
        """Returns whether a name that is in doubt surely means a class in another package.

        A library supertype or a generator could supply a class of the same name, but hardly does.
        """
        file, imports = place.file, self._names.imports(place.file)
        is_named_by_file = name in imports.single or name in imports.static
        if is_named_by_file or name in COMMON_MEMBER_TYPES or self._names.find(name, place):
            return False
        if imports.modules or self._names.in_file(name, file) is not ABSENT:
            return False
        for imported in (*imports.on_demand, *imports.static.get("*", ())):
            is_in_sight = jdk.is_whole_package(imported) or self._names.qualified(imported, file)
            if not is_in_sight and not self._package_lacks(imported, name, file):
                return False
        packages = {one.rpartition(".")[0] for one in self.types_named(name, file)}
        is_elsewhere = bool(packages) and file.package not in packages
        return is_elsewhere and not self.may_live_on(name, file)

    def may_be_package(self, name: str, file: JavaFile) -> bool:
        """Returns whether a simple name is one with which packages are known to begin."""
        packages = (file.package, *(one.name for one in file.imports))
        return name in _TOP_PACKAGES or any(name == one.partition(".")[0] for one in packages)

    def _lacks_member_type(self, owner: TypeDeclaration, name: str) -> bool:
        # javadoc also finds a member type that is private to a supertype.
        is_above = any(name in one.types for one in self._names.ancestry(owner).types)
        return not is_above and self.sees_all_members(owner)

    def _is_absent_simple_name(self, name: str, place: Place) -> bool:
        file = place.file
        imports = self._names.imports(file)
        has_unseen_module = any(jdk.module_packages(one) is None for one in imports.modules)
        if has_unseen_module or self.may_be_package(name, file):
            return False
        for around in place.declaration.with_enclosing_types():
            if isinstance(around, TypeDeclaration) and not self._lacks_member_type(around, name):
                return False
        for imported in (*imports.on_demand, *imports.static.get("*", ())):
            if names_type(imported):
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
