"""One file to check."""

import os
from dataclasses import dataclass, field

from codeattn_hook.data_classes import mutable
from codeattn_hook.errors import UserError
from codeattn_hook.java.reader import read_java_once
from codeattn_hook.java.records import JavaFile
from codeattn_hook.java.syntax import refuse_oversize
from codeattn_hook.project.version import Version
from codeattn_hook.scope.removals import Removals
from codeattn_hook.settings import Settings


@dataclass(slots=True)
class Target:
    path: str
    """Absolute."""
    settings: Settings
    version: Version
    """The version of the project in which the file's names are looked up."""
    blob: bytes | None = None
    """The version that git holds; None for the working file."""
    earlier_blob: bytes | None = None
    """The file before the change; empty for a new file, and None when whole files are checked."""
    earlier_version: Version | None = None
    """The project before the change; None when whole files are checked."""
    earlier_path: str | None = None
    """Where the file was before the change, if it has moved."""
    only: frozenset[int] | None = None
    """The offsets of the names of the declarations in scope; None for all of them."""
    error: str | None = None
    removals: Removals = field(default_factory=Removals)
    """What the whole change removed or renamed."""
    bystanders: frozenset[int] = frozenset()
    """Like `only`, for declarations that are checked just for what the change broke in them."""
    is_untouched: bool = False
    """Whether the file is no part of the change, and only has a removed name in a comment."""

    @property
    def shown(self) -> str:
        return relative(self.path, os.getcwd())

    @property
    def in_project(self) -> str:
        return relative(self.path, str(self.settings.root))

    def parse(self, source: bytes) -> JavaFile:
        """Reads one version of this file, as its settings say."""
        return self._parse_at(self.path, source)

    def _parse_at(self, path: str, source: bytes) -> JavaFile:
        settings = self.settings
        return read_java_once(source, path, settings.reads_markdown, settings.reads_local)

    def earlier_file(self) -> JavaFile | None:
        """Reads the file as it was before the change, if there is a change and the file parsed."""
        if self.earlier_blob is None:
            return None
        try:
            return self._parse_at(self.earlier_path or self.path, self.earlier_blob)
        except UserError:
            return None


STAGED = "the staged change"


@mutable
class Scope:
    description: str
    targets: list[Target] = field(default_factory=list)


def relative(path: str, folder: str) -> str:
    """Returns the way from a folder to a path, with forward slashes."""
    if path.startswith(folder + os.sep):
        path = path[len(folder) + 1 :]
    elif os.path.splitdrive(path)[0].lower() == os.path.splitdrive(folder)[0].lower():
        path = os.path.relpath(path, folder)  # No relative path leads to another Windows drive.
    return path.replace(os.sep, "/")


def within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def read_file(path: str) -> bytes:
    try:
        if not os.path.isfile(path):
            raise UserError("is not a regular file in the working tree; check the path")
        refuse_oversize(os.path.getsize(path))
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise UserError(f"cannot be read: {error.strerror}; check its permissions") from error
