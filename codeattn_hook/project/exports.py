"""Reads which packages a module exports."""

import os

from codeattn_hook.java import syntax
from codeattn_hook.java.headers import text
from codeattn_hook.java.records import JavaFile
from codeattn_hook.project.layout import main_roots
from codeattn_hook.project.sources import Sources

_DESCRIPTOR = "module-info.java"
_RELEASES = (9, 11, 17, 21, 25)
_OTHER_PLACES = (
    *(f"main/java{release}" for release in _RELEASES),
    *(f"main/java-{release}" for release in _RELEASES),
    *(f"java{release}/java" for release in _RELEASES),
    *("main/module", "main/module-info", "main/moditect", "moditect"),
)
"""Where, below `src`, builds that still support Java 8 keep the descriptor."""


class Exports:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._exported: dict[str, frozenset[str] | None] = {}

    def is_unexported(self, file: JavaFile) -> bool:
        root = self._sources.home(file).source_root
        if root is None or not file.package:
            return False
        if root not in self._exported:
            self._exported[root] = self._read(root)
        exported = self._exported[root]
        return exported is not None and file.package not in exported

    def _read(self, root: str) -> frozenset[str] | None:
        folders = [root]
        is_main = os.path.basename(os.path.dirname(root)) == "main"
        if is_main and (mains := main_roots(root)):
            src = os.path.dirname(os.path.dirname(root))
            folders += [*mains, *(os.path.join(src, *one.split("/")) for one in _OTHER_PLACES)]
        paths = (os.path.join(folder, _DESCRIPTOR) for folder in folders)
        path = next(filter(self._sources.has, paths), None)
        source = self._sources.source(path) if path else None
        return None if source is None else exported_packages(source)


def exported_packages(source: bytes) -> frozenset[str] | None:
    """Returns the packages that are exported to every module, or None if that cannot be read."""
    root = syntax.parse_as_written(source)
    module = next((node for node in root.children if node.type == "module_declaration"), None)
    if module is None or root.has_error:
        return None
    return frozenset(
        "".join(text(source, directive.child_by_field_name("package")).split())
        for directive in syntax.children(module.child_by_field_name("body"))
        if directive.type == "exports_module_directive"
        and directive.child_by_field_name("modules") is None
    )
