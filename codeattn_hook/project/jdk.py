"""The JDK's public and protected API, from the table that `scripts/JdkTable.java` writes.

The table holds each type as Java without bodies, so its types are ordinary declarations.
"""

import io
import os
from functools import cache
from typing import TYPE_CHECKING

from codeattn_hook.java.reader import read_java
from codeattn_hook.java.records import JavaFile, TypeDeclaration

if TYPE_CHECKING:
    from zipfile import ZipFile

_TABLE = os.path.join(os.path.dirname(__file__), "jdk.zip")
_MODULES = "modules"
_stub_files: set[JavaFile] = set()


@cache
def top_level(package: str, name: str) -> TypeDeclaration | None:
    declaration = _entry(package).get(name.encode(errors="replace"))
    if declaration is None:
        return None
    file = read_java(b"package %s;%s" % (package.encode(), declaration))
    _stub_files.add(file)
    return file.types[name]


def is_stub(file: JavaFile) -> bool:
    return file in _stub_files


def has_type(package: str, name: str) -> bool:
    return has_package(package) and name.encode(errors="replace") in _entry(package)


@cache
def packages_with(name: str) -> list[str]:
    """Returns the `java.*` packages that have a top-level type of a name. It reads them all."""
    packages = (one for one in sorted(_exported_packages()) if one.startswith("java."))
    return [package for package in packages if has_type(package, name)]


def has_package(package: str) -> bool:
    return package in _packages()


def is_whole_package(package: str) -> bool:
    """Returns whether the table has all of a package's API.

    Packages that have left the JDK, such as `javax.annotation`, live on in libraries.
    """
    return package in _exported_packages()


def module_packages(module: str) -> list[str] | None:
    """Returns the packages that `import module` brings, or None if the JDK has no such module."""
    packages = _entry(_MODULES).get(module.encode(errors="replace"))
    return None if packages is None else packages.decode().split()


@cache
def _exported_packages() -> frozenset[str]:
    return frozenset(b" ".join(_entry(_MODULES).values()).decode().split())


@cache
def _packages() -> frozenset[str]:
    return frozenset(_archive().namelist()) - {_MODULES}


@cache
def _entry(name: str) -> dict[bytes, bytes]:
    lines = _archive().read(name).splitlines()
    return dict(line.partition(b"\t")[::2] for line in lines)


@cache
def _archive() -> "ZipFile":
    from zipfile import ZipFile

    # Forked workers would share an open file's position, so the archive is held in memory.
    with open(_TABLE, "rb") as table:
        return ZipFile(io.BytesIO(table.read()))
