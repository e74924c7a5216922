"""Decides whether a package surely has no type of some name, once no file is named after it.

A package may go on where it cannot be read: in a library, in generated code or in another
language. Any sign of that leaves the answer unknown.
"""

import os
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from codeattn_hook.java.lexer import code_tokens, encode
from codeattn_hook.java.records import JavaFile
from codeattn_hook.project import jdk
from codeattn_hook.project.generators import is_input_of_generator, is_made_by_build
from codeattn_hook.project.layout import module_of, source_root
from codeattn_hook.project.sources import MOST_FILES_SEARCHED, Sources

DOMAINS = frozenset("ch com de dev edu io net org".split())
"""How the names of most libraries' packages begin."""
_SMALLEST_OWN_SHARE = 0.2
"""An organisation with less of a project's files is taken to be a library that it patches."""


class Absence:
    def __init__(
        self,
        sources: Sources,
        *,
        is_explained: Callable[[str, JavaFile], bool],
        may_feed_processor: Callable[[JavaFile], bool],
    ) -> None:
        """`is_explained` says whether a name in a file means something outside its package."""
        self._sources, self._layout = sources, sources.layout
        self._is_explained, self._may_feed_processor = is_explained, may_feed_processor
        self._tokens: dict[bytes, set[bytes]] = {}
        self._shares: dict[str, float] = {}

    def lacks(self, package: str, name: str, asker: JavaFile) -> bool:
        home, listing = self._sources.home(asker), self._sources.tree.listing
        if home.source_root is None or not listing.complete or is_made_by_build(name):
            return False
        near = self._layout.near_folders(package, home)
        folders = sorted({*near, *self._layout.all_folders(package)} & listing.names.keys())
        if sum(len(listing.names[folder]) for folder in folders) > MOST_FILES_SEARCHED:
            return False
        paths = [
            os.path.join(folder, one)
            for folder in folders
            for one in listing.names[folder]
            if one.endswith(".java")
        ]
        if not paths or self._may_go_on_elsewhere(package, folders, asker):
            return False
        if package == asker.package and self._uses(asker, name):
            return False
        if any(self._is_named_after(name, path) for path in paths):
            return False
        return not any(self._hints_at(name, path) for path in paths if path != asker.path)

    def _may_go_on_elsewhere(self, package: str, folders: list[str], asker: JavaFile) -> bool:
        roots = [source_root(folder, package) or folder for folder in folders]
        # A test often joins a library's package, to reach what is not public.
        is_only_in_tests = all(map(self._layout.is_test, roots))
        is_platform = package.startswith(("java.", "javax.", "jakarta.")) or jdk.has_package(
            package
        )
        sees_tests = self._sources.home(asker).is_test
        has_generator = any(
            (module_of(root), is_test) in self._modules_with_generators
            for root in roots
            for is_test in {False, sees_tests}
        )
        return (
            is_only_in_tests
            or is_platform
            or has_generator
            or self._share_of_organisation(package) < _SMALLEST_OWN_SHARE
            or self._imports_unseen_type(asker, package, folders)
        )

    @cached_property
    def _modules_with_generators(self) -> set[tuple[str, bool]]:
        """Each module that has grammars, schemas or another language, and whether only in tests."""
        found = set()
        for folder, names in self._sources.tree.listing.names.items():
            if any(map(is_input_of_generator, names)):
                is_test = self._layout.is_test(folder)
                found |= {(module_of(folder), is_test), (folder, is_test)}
        return found

    def _share_of_organisation(self, package: str) -> float:
        """Returns the share of the Java files that lie under `org/acme`, for `org.acme.x`."""
        if package.partition(".")[0] not in DOMAINS:
            return 1.0
        part = os.sep + os.sep.join(package.split(".")[:2]) + os.sep
        if part not in self._shares:
            inside = total = 0
            for folder, names in self._sources.tree.listing.names.items():
                count = sum(name.endswith(".java") for name in names)
                total += count
                inside += count if part in folder + os.sep else 0
            self._shares[part] = inside / max(1, total)
        return self._shares[part]

    def _imports_unseen_type(self, file: JavaFile, package: str, folders: list[str]) -> bool:
        for imported in file.imports:
            from_package, _, name = imported.name.rpartition(".")
            if from_package == package and name != "*":
                listed = (self._sources.tree.names(folder) for folder in folders)
                if not any(f"{name}.java" in names for names in listed):
                    return True
        return False

    def _hints_at(self, name: str, path: str) -> bool:
        """Returns whether a file of the package declares or uses the type."""
        source = self._sources.source(path)
        if source is None:
            return True
        if encode(name) not in source or encode(name) not in self._names_in_code(source):
            return False
        file = self._sources.file(path)
        return file is None or name in file.types or self._uses(file, name)

    def _is_named_after(self, name: str, path: str) -> bool:
        """Annotation processors name their output after their input, as in `AutoValue_Shelf`."""
        stem = os.path.basename(path).removesuffix(".java")
        if stem not in name:
            return False
        if stem == name:
            return True  # It is in a source root that the asking file was not allowed to see.
        file = self._sources.file(path)
        return file is None or self._may_feed_processor(file)

    def _uses(self, file: JavaFile, name: str) -> bool:
        """Code that names the type is taken to compile, so the type must be somewhere."""
        is_used = encode(name) in self._names_in_code(file.source)
        return is_used and not self._is_explained(name, file)

    def _names_in_code(self, source: bytes) -> set[bytes]:
        """Returns the tokens outside comments, except those that follow a dot."""
        if source not in self._tokens:
            pairs = pairwise([b"", *code_tokens(source)])
            self._tokens[source] = {token for before, token in pairs if before != b"."}
        return self._tokens[source]
