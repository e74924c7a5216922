"""Looks for signs that a package goes on outside the project's Java files."""

import os
import re
from functools import cached_property

from codeattn_hook.java.lexer import encode
from codeattn_hook.project import jdk
from codeattn_hook.project.generators import is_input_of_generator
from codeattn_hook.project.layout import module_of, source_root
from codeattn_hook.project.sources import MOST_FILES_SEARCHED, Sources

DOMAINS = frozenset("ch com de dev edu io net org".split())
"""How the names of most libraries' packages begin."""
_PLATFORMS = ("java.", "javax.", "jakarta.")
_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "build.xml")
_SMALLEST_OWN_SHARE = 0.2
"""An organisation with less of a project's files is taken to be a library that it patches."""


class Outside:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._tree = sources, sources.tree
        self._files_under: dict[str, int] = {}

    def may_add_to(self, package: str, folders: list[str]) -> bool:
        """Takes a package and all the folders that have its Java files."""
        roots = [source_root(folder, package) or folder for folder in folders]
        # A test often joins a library's package, to reach what is not public.
        is_only_in_tests = all(map(self._sources.layout.is_test, roots))
        is_platform = package.startswith(_PLATFORMS) or jdk.has_package(package)
        return (
            is_only_in_tests
            or is_platform
            or self._belongs_to_others(package)
            or any(self._build_generates(package, module_of(root)) for root in roots)
        )

    def _belongs_to_others(self, package: str) -> bool:
        """Returns whether the project's packages are mostly those of another organisation."""
        if not package:
            return False
        own = self._count_under(*package.split(".")[:2])
        return own < _SMALLEST_OWN_SHARE * sum(map(self._count_under, DOMAINS))

    def _count_under(self, *names: str) -> int:
        """Counts the Java files below any run of folders with these names, such as `org/acme`."""
        part = os.sep + os.sep.join(names) + os.sep
        if part not in self._files_under:
            counts = self._java_counts.items()
            self._files_under[part] = sum(count for folder, count in counts if part in folder)
        return self._files_under[part]

    @cached_property
    def _java_counts(self) -> dict[str, int]:
        return {
            folder.removeprefix(self._tree.root) + os.sep: sum(
                one.endswith(".java") for one in names
            )
            for folder, names in self._tree.listing.names.items()
        }

    def _build_generates(self, package: str, module: str) -> bool:
        """Returns whether a grammar, a schema or another language's source names the package."""
        inputs = self._generator_inputs.get(module, [])
        if not inputs:
            return False
        if not package or len(inputs) > MOST_FILES_SEARCHED:
            return True
        if any(source_root(os.path.dirname(path), package) for path in inputs):
            return True
        # For a schema, it is usually the build that says which package the classes go in.
        builds = filter(self._sources.has, (os.path.join(module, name) for name in _BUILD_FILES))
        mention = re.compile(re.escape(encode(package)) + rb"(?![\w.]|</groupId>)")
        contents = map(self._sources.source, (*inputs, *builds))
        return any(content is None or mention.search(content) for content in contents)

    @cached_property
    def _generator_inputs(self) -> dict[str, list[str]]:
        """The files that a build may turn into classes, by module."""
        found: dict[str, list[str]] = {}
        for folder, names in self._tree.listing.names.items():
            for name in filter(is_input_of_generator, names):
                for module in {module_of(folder), folder}:
                    found.setdefault(module, []).append(os.path.join(folder, name))
        return found
