"""Lists and reads the files of one version of a project. All paths are absolute.

Nothing here raises: a file that cannot be read is None, and a failed listing is not complete.
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import field
from functools import cached_property

from codeattn_hook.data_classes import mutable
from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.syntax import MAX_BYTES
from codeattn_hook.project.answers import ABSENT, UNKNOWN, Answer
from codeattn_hook.project.version import INDEX, WORKING_TREE, Version
from codeattn_hook.scope.target import read_file, relative, within

_FOLDERS_LISTED_SINGLY = 12
"""After starting git for this many folders, it is cheaper to list them all at once."""
_MOST_ENTRIES_WALKED = 200_000
"""A folder outside git may be a home folder or a whole disk."""


@mutable
class Listing:
    names: dict[str, list[str]] = field(default_factory=dict)
    """The names of the files in each folder, whether they are Java or not."""
    complete: bool = True


class Tree:
    def __init__(self, root: str) -> None:
        self.root = root

    def names(self, folder: str) -> frozenset[str]:
        """Returns the names of the files in one folder, without listing the rest."""
        raise NotImplementedError

    def read(self, path: str) -> bytes | None:
        raise NotImplementedError

    def has(self, path: str) -> bool:
        folder, name = os.path.split(path)
        return name in self.names(folder)

    @cached_property
    def listing(self) -> Listing:
        """Every file that is not ignored."""
        raise NotImplementedError

    def files_with(self, word: str, endings: tuple[str, ...]) -> list[str] | None:
        """Returns the files with one of these endings that hold a word, or None if it cannot."""
        raise NotImplementedError

    def _grep(self, word: str, endings: tuple[str, ...], where: str) -> list[str] | None:
        """`where` is a commit, or the option for the index or the working tree."""
        options = ("-lzFa", "--no-color", "--no-textconv", "--no-recurse-submodules", "-e", word)
        patterns = (f"*{ending}" for ending in endings)
        arguments = ("--no-literal-pathspecs", "grep", *options, where, "--", *patterns)
        output = _git(self.root, *arguments, worst_status=1)  # 1 means that nothing matches.
        if output is None:
            return None
        names = (one.removeprefix(f"{where}:") for one in os.fsdecode(output).split("\0")[:-1])
        return [os.path.normpath(os.path.join(self.root, name)) for name in names]

    def include(self, source_root: str) -> None:
        """Is told of each source root that a file's package leads to."""

    def close(self) -> None:
        """Ends any process that was started."""

    def _listing_of(self, output: bytes | None) -> Listing:
        """Groups git's list of paths by folder."""
        by_folder: dict[str, list[str]] = {}
        for path in os.fsdecode(output or b"").split("\0")[:-1]:
            folder, _, name = path.rpartition("/")
            by_folder.setdefault(folder, []).append(name)
        below_root = os.path.join(self.root, "")
        names = {
            below_root + folder.replace("/", os.sep) if folder else self.root: inside
            for folder, inside in by_folder.items()
        }
        return Listing(names, complete=output is not None)


def open_tree(version: Version) -> Tree:
    if version.tree == WORKING_TREE:
        return _WorkingTree(version.root)
    return _GitTree(version)


class _WorkingTree(Tree):
    def __init__(self, root: str) -> None:
        super().__init__(root)
        self._is_repository = os.path.exists(os.path.join(root, ".git"))
        self._names: dict[str, frozenset[str]] = {}

    def include(self, source_root: str) -> None:
        """Outside git, a command that runs among the package folders reaches their source root."""
        is_above = source_root != self.root and within(self.root, source_root)
        if is_above and not self._is_repository:
            self.root = source_root
            self._names.clear()
            self.__dict__.pop("listing", None)

    def names(self, folder: str) -> frozenset[str]:
        if folder not in self._names:
            found: list[str] = []
            if within(folder, self.root) and self._has_no_link(folder):
                found = [one.name for one in _entries(folder) if one.is_file(follow_symlinks=False)]
            self._names[folder] = frozenset(found)
        return self._names[folder]

    def _has_no_link(self, folder: str) -> bool:
        while folder != self.root:
            if os.path.islink(folder):
                return False
            folder = os.path.dirname(folder)
        return True

    def read(self, path: str) -> bytes | None:
        try:
            return read_file(path) if self.has(path) else None
        except UserError:
            return None

    @cached_property
    def listing(self) -> Listing:
        if self._is_repository:
            command = ("ls-files", "-z", "--cached", "--others", "--exclude-standard")
            return self._listing_of(_git(self.root, *command))
        return _walk(self.root)

    def files_with(self, word: str, endings: tuple[str, ...]) -> list[str] | None:
        if self._is_repository:
            return self._grep(word, endings, "--untracked")
        paths = (
            os.path.join(folder, name)
            for folder, names in self.listing.names.items()
            for name in names
            if name.endswith(endings)
        )
        found = [path for path in paths if encode(word) in (self.read(path) or b"")]
        return found if self.listing.complete else None


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except (OSError, ValueError):
        return []


def _walk(root: str) -> Listing:
    """Lists a folder outside git, leaving out hidden and ignored folders, and build output."""
    from pathspec import GitIgnoreSpec

    listing, seen = Listing(), 0

    ignores: dict[str, list[tuple[str, GitIgnoreSpec]]] = {}

    def note_failure(_: OSError) -> None:
        listing.complete = False

    for folder, subfolders, names in os.walk(root, onerror=note_failure):
        listing.names[folder] = names
        seen += len(subfolders) + len(names)
        if seen > _MOST_ENTRIES_WALKED:
            listing.complete = False
            break
        has_build_file = any(name.startswith(("pom.xml", "build.", "settings.")) for name in names)
        is_module = has_build_file or "src" in subfolders
        output = ("target", "build", "out", "bin", "node_modules") if is_module else ()
        rules = ignores[folder] = list(ignores.get(os.path.dirname(folder), ()))
        if ".gitignore" in names and not os.path.islink(own := os.path.join(folder, ".gitignore")):
            with suppress(UserError, ValueError):
                lines = read_file(own).decode("utf-8-sig", "replace").splitlines()
                rules.append((folder, GitIgnoreSpec.from_lines(lines)))
        subfolders[:] = [
            name
            for name in sorted(subfolders)
            if not name.startswith(".") and name not in output
            if not any(
                spec.match_file(relative(os.path.join(folder, name), home) + "/")
                for home, spec in rules
            )
        ]
    return listing


class _GitTree(Tree):
    """The index or a commit. The repository may be bare."""

    def __init__(self, version: Version) -> None:
        super().__init__(version.root)
        self._commit = None if version.tree == INDEX else version.tree
        self._names: dict[str, frozenset[str]] = {}
        self._reader: subprocess.Popen[bytes] | None = None

    def names(self, folder: str) -> frozenset[str]:
        if folder not in self._names:
            if not within(folder, self.root):
                return frozenset()
            if "listing" in self.__dict__ or len(self._names) >= _FOLDERS_LISTED_SINGLY:
                listing = self.listing
            else:
                listing = self._list(folder)
            self._names[folder] = frozenset(listing.names.get(folder, ()))
        return self._names[folder]

    @cached_property
    def listing(self) -> Listing:
        return self._list(None)

    def files_with(self, word: str, endings: tuple[str, ...]) -> list[str] | None:
        return self._grep(word, endings, self._commit or "--cached")

    def _list(self, folder: str | None) -> Listing:
        prefix = "" if folder is None or folder == self.root else relative(folder, self.root) + "/"
        if self._commit:
            which = ["-r", self._commit] if folder is None else [self._commit, "--", prefix or "."]
            output = _git(self.root, "--literal-pathspecs", "ls-tree", "-z", *which)
        else:
            literal = "".join("\\" + one if one in "*?[\\" else one for one in prefix)
            which = [] if folder is None else ["--", f":(glob){literal}*"]
            output = _git(self.root, "--no-literal-pathspecs", "ls-files", "-sz", *which)
        return self._listing_of(None if output is None else b"".join(_regular_files(output)))

    def has(self, path: str) -> bool:
        if "listing" in self.__dict__:
            return super().has(path)
        # Asking the reader that is already running saves starting git for each folder.
        return self._request(path) is not ABSENT

    def read(self, path: str) -> bytes | None:
        """For a symbolic link this gives the path that it points to, which is no Java."""
        content = self._request(path)
        return content if isinstance(content, bytes) else None

    def _request(self, path: str) -> Answer[bytes]:
        if not within(path, self.root):
            return ABSENT
        if "\n" in path:
            return UNKNOWN
        request = f"{self._commit or ':0'}:{relative(path, self.root)}\n"
        try:
            self._reader = self._reader or _start_git(self.root, "cat-file", "--batch")
            requests, answers = self._reader.stdin, self._reader.stdout
            assert requests and answers
            requests.write(os.fsencode(request))
            requests.flush()
            header = answers.readline().split()
            if header[-1:] == [b"missing"]:
                return ABSENT
            if header[1:2] == [b"blob"] and int(header[2]) <= MAX_BYTES:
                return answers.read(int(header[2]) + 1)[:-1]
        except (OSError, ValueError):
            pass
        # The next request starts a new reader, rather than wade through this answer.
        self.close()
        return UNKNOWN

    def close(self) -> None:
        reader, self._reader = self._reader, None
        if reader is not None:
            reader.kill()
            with suppress(OSError), reader:
                pass  # Leaving the block closes the pipes and waits for the process.


def _regular_files(listing: bytes) -> Iterator[bytes]:
    """Yields the paths of git's records, each with its NUL, but not links and submodules."""
    for record in listing.split(b"\0"):
        if record.startswith(b"100"):
            yield record.partition(b"\t")[2] + b"\0"


def _git(root: str, *arguments: str, worst_status: int = 0) -> bytes | None:
    try:
        process = _start_git(root, *arguments)
    except (OSError, ValueError):
        return None
    output, _ = process.communicate()
    return output if 0 <= process.returncode <= worst_status else None


def _start_git(root: str, *arguments: str) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        ["git", *arguments],
        cwd=root,
        # A partial clone would otherwise download each file that a name leads to.
        env=os.environ | {"GIT_NO_LAZY_FETCH": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
