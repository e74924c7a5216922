"""Decides whether a package surely has no type of some name, once no file is named after it.

A package may go on where it cannot be read: in a library, in generated code or in another
language. Any sign of that leaves the answer unknown.
"""

import os
from itertools import pairwise

from codeattn_hook.java.lexer import code_tokens, encode
from codeattn_hook.java.records import JavaFile, TypeDeclaration
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.project import jdk
from codeattn_hook.project.annotations import Annotations
from codeattn_hook.project.generators import is_made_by_build
from codeattn_hook.project.names import Names
from codeattn_hook.project.outside import Outside
from codeattn_hook.project.sources import MOST_FILES_SEARCHED, Sources

_MAY_ANNOTATE_TYPE = lazy_pattern(
    rb"(?m)(?:^|; )@(?!Deprecated|SuppressWarnings|FunctionalInterface|interface)"
)


class Absence:
    def __init__(self, sources: Sources, names: Names, annotations: Annotations) -> None:
        self._sources, self._names, self._annotations = sources, names, annotations
        self._outside = Outside(sources)
        self._tokens: dict[bytes, set[bytes]] = {}
        self._whole_packages: dict[tuple[str, ...], list[str]] = {}

    def lacks(self, package: str, name: str, asker: JavaFile) -> bool:
        if is_made_by_build(name) or not (paths := self._all_files(package, asker)):
            return False
        if self._sources.layout.has_folder_named(name):
            return False  # It may be part of a package's name.
        if self._imports_unseen_type(asker, package, paths):
            return False
        if package == asker.package and self._uses(asker, name):
            return False
        inputs = [path for path in paths if self._is_named_after(name, path)]
        has_own_file = any(os.path.basename(path) == f"{name}.java" for path in inputs)
        # A generator hardly writes a class whose name a nested class of the package has already.
        if has_own_file or (inputs and not any(self._nests(name, path) for path in paths)):
            return False
        return not any(self._hints_at(name, path) for path in paths if path != asker.path)

    def _all_files(self, package: str, asker: JavaFile) -> list[str]:
        """Returns the Java files of a package, or none unless they seem to be all of it."""
        sources = self._sources
        home, listing = sources.home(asker), sources.tree.listing
        if home.source_root is None or not listing.complete:
            return []
        folders = {
            *sources.layout.near_folders(package, home),
            *sources.layout.all_folders(package),
        }
        listed = sorted(folder for folder in folders if folder in listing.names)
        key = (package, *listed)
        if key not in self._whole_packages:
            paths = [
                os.path.join(folder, name)
                for folder in listed
                for name in listing.names[folder]
                if name.endswith(".java")
            ]
            is_whole = (
                len(paths) <= MOST_FILES_SEARCHED
                and not self._outside.may_add_to(package, listed)
                and not any(map(self._may_start_generator, paths))
            )
            self._whole_packages[key] = paths if is_whole else []
        return self._whole_packages[key]

    def _may_start_generator(self, path: str) -> bool:
        """Returns whether a file has an annotation whose processor could write any type at all."""
        if not _MAY_ANNOTATE_TYPE.search(self._sources.source(path) or b""):
            return False
        file = self._sources.file(path)
        return file is None or any(map(self._annotations.has_unfamiliar, file.types.values()))

    def _imports_unseen_type(self, file: JavaFile, package: str, paths: list[str]) -> bool:
        in_sight = {os.path.basename(path).removesuffix(".java") for path in paths}
        return any(
            qualified == f"{package}.{name}" and name not in in_sight
            for name, qualified in self._names.imports(file).single.items()
        )

    def _is_named_after(self, name: str, path: str) -> bool:
        """Annotation processors name their output after their input, as in `ShelfImpl`."""
        stem = os.path.basename(path).removesuffix(".java")
        if stem not in name:
            return False
        if stem == name:
            return True  # It is in a source root that the asking file was not allowed to see.
        file = self._sources.file(path)
        return file is None or any(
            not jdk.has_type("java.lang", annotation)
            for declaration in file.declarations
            for annotation in declaration.modifiers.annotations
        )

    def _nests(self, name: str, path: str) -> bool:
        """Returns whether a top-level class of the file has a member type of this name."""
        if encode(name) not in (self._sources.source(path) or b""):
            return False
        file = self._sources.file(path)
        return file is not None and any(name in one.types for one in file.types.values())

    def _hints_at(self, name: str, path: str) -> bool:
        """Returns whether a file of the package declares or uses the type."""
        source = self._sources.source(path)
        if source is None:
            return True
        if not self._is_in_code(name, source):
            return False
        file = self._sources.file(path)
        return file is None or name in file.types or self._uses(file, name)

    def _uses(self, file: JavaFile, name: str) -> bool:
        """Code that names the type is taken to compile, so the type must be somewhere."""
        if not self._is_in_code(name, file.source):
            return False
        declares_it = any(
            one.name == name or name in getattr(one, "type_parameters", ())
            for one in file.declarations
        )
        imports = self._names.imports(file)
        is_imported = name in imports.single or name in imports.static
        if declares_it or is_imported or self._names.in_file(name, file):
            return False
        types = (one for one in file.declarations if isinstance(one, TypeDeclaration))
        inherits_it = any(self._names.member_type(one, name) for one in types)
        return not inherits_it

    def _is_in_code(self, name: str, source: bytes) -> bool:
        """Returns whether a name stands outside the comments, and not after a dot."""
        if encode(name) not in source:
            return False
        if source not in self._tokens:
            pairs = pairwise([b"", *code_tokens(source)])
            self._tokens[source] = {token for before, token in pairs if before != b"."}
        return encode(name) in self._tokens[source]
