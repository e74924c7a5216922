"""Finds the project's top-level types in their files."""

import os
from collections.abc import Iterator, Sequence
from itertools import takewhile

from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.reader import read_java_once
from codeattn_hook.java.records import JavaFile, TypeDeclaration
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.project.answers import ABSENT, UNKNOWN, Answer
from codeattn_hook.project.layout import Home, Layout
from codeattn_hook.project.sorted_names import SortedNames
from codeattn_hook.project.trees import Tree

MOST_FILES_SEARCHED = 500
"""How many files of one folder are searched for something that no file is named after."""
_MOST_FILES_SAMPLED = 200
_MOST_NAMESAKES = 5
_TYPE_AT_MARGIN = lazy_pattern(
    rb"[\n;}](?:(?<!\n) )?(?:[a-z-]+ )*(?:class|@?interface|enum|record)\s+([\w$]+)"
)


class Sources:
    """Here ABSENT only means that the place searched does not have the type."""

    def __init__(self, tree: Tree, layout: Layout) -> None:
        self.tree, self.layout = tree, layout
        self.bytes_held = 0
        self._present: dict[str, bool] = {}
        self._sorted_names: dict[str, SortedNames] = {}
        self._sources: dict[str, bytes | None] = {}
        self._files: dict[str, JavaFile | None] = {}
        self._homes: dict[JavaFile, Home] = {}
        self._declared: dict[str, dict[bytes, list[str]]] = {}

    def home(self, file: JavaFile) -> Home:
        if file not in self._homes:
            self._homes[file] = self.layout.home(file)
        return self._homes[file]

    def has(self, path: str) -> bool:
        if path not in self._present:
            self._present[path] = self.tree.has(path)
        return self._present[path]

    def source(self, path: str) -> bytes | None:
        if path not in self._sources:
            source = self._sources[path] = self.tree.read(path)
            # Text takes far less memory than the syntax tree that `file` adds.
            self.bytes_held += len(source or b"") // 16
        return self._sources[path]

    def file(self, path: str) -> JavaFile | None:
        if path not in self._files:
            source = self.source(path)
            self.bytes_held += len(source or b"")
            try:
                parsed = None if source is None else read_java_once(source, path, True, False)
            except UserError:
                parsed = None
            self._files[path] = parsed
        return self._files[path]

    def _java_names(self, folder: str) -> SortedNames:
        if folder not in self._sorted_names:
            names = (name for name in self.tree.names(folder) if name.endswith(".java"))
            self._sorted_names[folder] = SortedNames(names)
        return self._sorted_names[folder]

    def near(self, package: str, name: str, asker: JavaFile) -> Answer[TypeDeclaration]:
        """Looks in the file's own source root, and then in its module's main one."""
        for folder in self.layout.near_folders(package, self.home(asker)):
            if (found := self._named_file([folder], package, name)) is not ABSENT:
                return found
        return ABSENT

    def far(self, package: str, name: str, asker: JavaFile) -> Answer[TypeDeclaration]:
        """Looks in the rest of the project, which takes a listing of it."""
        for folders in self.layout.far_folders(package, self.home(asker)):
            if (found := self._named_file(folders, package, name)) is not ABSENT:
                return found
        return ABSENT

    def types_named(self, name: str, asker: JavaFile) -> list[str]:
        """Returns the qualified names of the types that have a file of this name."""
        paths = [path for path in self.layout.files_named(name) if path.endswith(".java")]
        files = filter(None, map(self.file, paths[:_MOST_NAMESAKES]))
        seen = (file for file in files if self.home(asker).is_test or not self.home(file).is_test)
        return sorted({file.types[name].qualified_key for file in seen if name in file.types})

    def secondary(self, name: str, asker: JavaFile) -> Answer[TypeDeclaration]:
        """Looks in the file's package for a top-level type in a file of another name."""
        for folder in self.layout.near_folders(asker.package, self.home(asker)):
            paths = self._types_at_margin(folder).get(encode(name), ())
            others = [path for path in paths if path != asker.path]
            if (found := self._only_type(others, asker.package, name)) is not ABSENT:
                return found
        return ABSENT

    def _types_at_margin(self, folder: str) -> dict[bytes, list[str]]:
        """Returns the files that seem to declare each name, so that the rest need no parsing."""
        if folder not in self._declared:
            declared = self._declared[folder] = {}
            for file_name in self._java_names(folder).forwards[:MOST_FILES_SEARCHED]:
                path = os.path.join(folder, file_name)
                for name in set(_names_at_margin(self.source(path) or b"")):
                    declared.setdefault(name, []).append(path)
        return self._declared[folder]

    def _named_file(self, folders: list[str], package: str, name: str) -> Answer[TypeDeclaration]:
        paths = (os.path.join(folder, f"{name}.java") for folder in folders)
        return self._only_type(list(filter(self.has, paths)), package, name)

    def _only_type(self, paths: Sequence[str], package: str, name: str) -> Answer[TypeDeclaration]:
        found: Answer[TypeDeclaration] = ABSENT
        for path in paths:
            file = self.file(path)
            if file is None or not file.types:
                return UNKNOWN
            if file.package == package and name in file.types:
                if found:
                    return UNKNOWN
                found = file.types[name]
        return found

    def package_files(self, file: JavaFile, containing: bytes) -> Iterator[JavaFile]:
        """Yields the files beside this one that hold some bytes, the most alike in name first."""
        folder, own_name = os.path.split(file.path)
        alike = self._java_names(folder).near(own_name, _MOST_FILES_SAMPLED)

        def distance(name: str) -> tuple[int, str]:
            return -_shared_start(name, own_name) - _shared_start(name[::-1], own_name[::-1]), name

        for name in sorted(alike - {own_name}, key=distance)[:_MOST_FILES_SAMPLED]:
            path = os.path.join(folder, name)
            if containing in (self.source(path) or b""):
                other = self.file(path)
                if other is not None and other.package == file.package:
                    yield other


def _names_at_margin(source: bytes) -> list[bytes]:
    return _TYPE_AT_MARGIN.findall(b"\n" + source)


def _shared_start(one: str, other: str) -> int:
    """Counts the letters with which both names begin."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))
