"""Reads what a project's build says about layout: Checkstyle's line length, and its formatter."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from codeattn_hook.lazy import lazy_pattern

SUN_WIDTH = 80
"""The limit of `sun_checks.xml`, and of a `LineLength` check that sets none."""

_CHECKSTYLE_TAB_WIDTH = 8
_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", ".pre-commit-config.yaml")
_USUAL_FOLDERS = ("", "config/checkstyle", "config", "checkstyle", "src/checkstyle", "etc")
_BUILT_IN_WIDTHS = {"sun_checks.xml": SUN_WIDTH, "google_checks.xml": 100}
_FORMATTER = lazy_pattern(rb"(?i)google-?java-?format|fmt-maven-plugin")
_NAMED_CONFIGURATION = lazy_pattern(
    rb"""(?:config\.?[lL]ocation>|configFile\b[^"'\n]{0,40}["'])\s*(?:\$[^/<"']*/)?([\w./-]+\.xml)"""
)
_LARGEST_FILE = 2**20


class LineLimit(NamedTuple):
    width: int
    tab_width: int = _CHECKSTYLE_TAB_WIDTH


class Build(NamedTuple):
    line_limit: LineLimit | None = None
    uses_google_format: bool = False


@lru_cache(maxsize=1024)
def read_build(folder: Path, root: Path) -> Build:
    """Looks in the folder and in those above it, as far as `root`. The nearest limit holds."""
    above = read_build(folder.parent, root) if root in folder.parents else Build()
    build = b"\n".join(_read(folder / name) for name in _BUILD_FILES)
    limit = next(filter(None, _line_limits(folder, root, build)), above.line_limit)
    return Build(limit, above.uses_google_format or bool(_FORMATTER.search(build)))


def _line_limits(folder: Path, root: Path, build: bytes) -> Iterator[LineLimit | None]:
    for name in map(bytes.decode, _NAMED_CONFIGURATION.findall(build)):
        yield _line_limit(folder / name) or _line_limit(root / name)
        if name in _BUILT_IN_WIDTHS:
            yield LineLimit(_BUILT_IN_WIDTHS[name])
    yield _line_limit(folder / "pom.xml")  # Maven allows the rules to be written in place.
    for usual in _USUAL_FOLDERS:
        yield _line_limit(folder / usual / "checkstyle.xml")


def _line_limit(path: Path) -> LineLimit | None:
    """A file that cannot be read sets no limit: that is for the build itself to report."""
    text = _read(path)
    if b"LineLength" not in text:
        return None
    from xml.etree import ElementTree

    try:
        modules = ElementTree.fromstring(text).iterfind(".//{*}module[@name='LineLength']/..")
    except (ElementTree.ParseError, ValueError, LookupError):
        return None
    for parent in modules:
        properties = [
            *parent.iterfind("{*}property[@name='tabWidth']"),
            *parent.iterfind("{*}module[@name='LineLength']/{*}property"),
        ]
        values = {one.get("name"): one.get("value", "") for one in properties}
        width = values.get("max", str(SUN_WIDTH))
        tab_width = values.get("tabWidth", str(_CHECKSTYLE_TAB_WIDTH))
        if width.isdecimal() and tab_width.isdecimal():
            return LineLimit(int(width), int(tab_width))
    return None


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size < _LARGEST_FILE else b""
    except OSError:
        return b""
