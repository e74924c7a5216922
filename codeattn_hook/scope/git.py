"""Every git call. Only plumbing is used, so that users' diff settings change nothing."""

import glob
import os
import re
import subprocess
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from codeattn_hook.errors import UserError

_JAVA_FILES = ":(top,glob)**/*.java"


class Change(NamedTuple):
    path: str
    """Absolute."""
    old: str | None
    new: str | None
    """Blob ids; None where there is no regular file."""
    unmerged: bool
    names: tuple[str, str]
    """The old and the new path, as git spells them."""
    base: str
    """The commit that holds the old version, or the empty tree."""
    earlier_path: str
    """Absolute, like `path`, from which it differs if the file has moved."""


class Hunk(NamedTuple):
    """The line numbers that one part of a diff covers, before and after the change."""

    old: range
    new: range


class Repository:
    def __init__(self, folder: str) -> None:
        try:
            from git import Git
        except ImportError as error:
            raise UserError("git was not found; install it, or put it on PATH") from error
        # GitPython's object API misreads the index inside hooks; its command wrapper does not.
        self._git = Git(folder)
        status, output, problem = self._call(
            *("rev-parse", "--show-toplevel", "--is-shallow-repository"),
            *("--git-path", "MERGE_HEAD", "--git-path", "objects/pack"),
        )
        if status:
            raise _unreadable(folder, problem)
        root, shallow, merge_head, packs = os.fsdecode(output).splitlines()
        self.root = os.path.normpath(root)
        self._shallow = shallow == "true"
        self._merge_head = os.path.join(folder, merge_head)
        self._packs = os.path.join(folder, packs)

    def java_files(self) -> list[str]:
        """Returns the tracked and unignored files below the folder, relative to it."""
        listing = self._run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return [name for name in os.fsdecode(listing).split("\0") if name.endswith(".java")]

    def ignores_folder(self) -> bool:
        """Says whether the folder that this was opened on is itself ignored, as `build/` may be."""
        status, _, _ = self._call("check-ignore", "--quiet", "--no-index", ".")
        return status == 0

    def commit(self, ref: str) -> str | None:
        status, output, _ = self._call(
            "rev-parse", "-q", "--verify", "--end-of-options", f"{ref}^{{commit}}"
        )
        return None if status else output.decode().strip()

    def parents(self) -> list[str]:
        """Returns what the next commit is compared with: HEAD, and any commits being merged."""
        parents = [self.commit("HEAD") or self.empty_tree()]
        if os.path.exists(self._merge_head):
            with open(self._merge_head, encoding="ascii") as lines:
                parents += lines.read().split()
        return parents

    def empty_tree(self) -> str:
        return self._run("hash-object", "-t", "tree", os.devnull).decode().strip()

    def fork_point(self, base: str, head: str) -> tuple[str, str]:
        """Returns the ids of the merge base and of the head."""
        deepen = "this clone is shallow: run `git fetch --unshallow`, or set `fetch-depth: 0`"
        ids = []
        for ref in (base, head):
            if (found := self.commit(ref)) is None:
                cure = deepen if self._shallow else "check its spelling, or fetch it"
                raise UserError(f"{ref} is not a commit that git knows; {cure}")
            ids.append(found)
        status, output, _ = self._call("merge-base", *ids)
        if status:
            cure = deepen if self._shallow else "name a commit that this branch grew from"
            raise UserError(f"{base} and {head} have no history in common; {cure}")
        return output.decode().strip(), ids[1]

    def starting_points(self, head: str, known: Sequence[str]) -> list[str]:
        """Returns the newest commits of `head`'s history that the `known` commits also have.

        What lies between these and `head` is new. `known` is given to `git rev-list`, so it may
        hold an option such as `--remotes`. The list is empty if no history is shared.
        """
        listing = self._run("rev-list", "--boundary", head, "--not", *known, "--").decode().split()
        if not listing:
            return [head]
        boundary = [line.removeprefix("-") for line in listing if line.startswith("-")]
        if len(boundary) < 2:
            return boundary
        return self._run("merge-base", "--independent", *boundary).decode().split()

    def changes(self, base: str, head: str | None) -> list[Change]:
        """Lists the Java files that differ between `base` and `head`, or the index if None."""
        if head is None:
            command, versions = ["diff-index", "--cached", "--ita-invisible-in-index"], [base]
        else:
            command, versions = ["diff-tree", "-r"], [base, head]
        compared = [*versions, "--", _JAVA_FILES]
        if glob.glob("*.promisor", root_dir=self._packs):
            # A partial clone fetches each missing blob as it is read. To count the changed lines,
            # git fetches them all at once.
            self._run(*command, "--shortstat", *compared)
        fields = os.fsdecode(self._run(*command, "--raw", "-z", "-M", *compared)).split("\0")
        found, rest = [], iter(fields[:-1])
        for record in rest:
            old_mode, new_mode, old, new, status = record[1:].split()
            path = before = next(rest)
            if status[0] in "RC":
                path = next(rest)
            was = old if old_mode.startswith("100") else None
            now = new if new_mode.startswith("100") else None
            new_path, old_path = self._absolute(path), self._absolute(before)
            found.append(Change(new_path, was, now, status == "U", (before, path), base, old_path))
        return found

    def grep(self, pattern: str, commit: str | None) -> list[tuple[str, bytes]]:
        """Returns each line that matches in the Java files of a commit, or of the index if None.

        The pattern must mean the same in Perl's syntax and in POSIX's. Paths are absolute.
        """
        options = (
            *("-z", "--text", "--full-name", "--no-color", "--no-line-number", "--no-column"),
            *("--no-textconv", "--no-recurse-submodules", "-e", pattern, commit or "--cached"),
        )
        # In the C locale any bytes can be searched. A partial clone must not fetch every file.
        with self._git.custom_environment(LC_ALL="C", GIT_NO_LAZY_FETCH="1"):
            status, output, _ = self._call("grep", "-P", *options, "--", _JAVA_FILES)
            if status > 1:  # Perl's syntax is much faster, but git may be built without it.
                _, output, _ = self._call("grep", "-E", *options, "--", _JAVA_FILES)
        prefix = f"{commit}:" if commit else ""
        return [
            (self._absolute(os.fsdecode(name).removeprefix(prefix)), line)
            for name, line in re.findall(rb"([^\0]*)\0([^\n]*)\n", output)
            if b"\n" not in name
        ]

    def blob(self, blob_id: str) -> bytes:
        """Reads through one lasting process. GitPython's own reader rejects SHA-256 ids."""
        reader = self._reader
        reader.stdin.write(os.fsencode(f"{blob_id}\n"))
        reader.stdin.flush()
        header = reader.stdout.readline().split()
        if header[1:2] != [b"blob"]:
            raise UserError(f"git cannot read object {blob_id}; run `git fsck`")
        return bytes(reader.stdout.read(int(header[2]) + 1)[:-1])

    @cached_property
    def _reader(self) -> Any:
        return self._git.cat_file("--batch", as_process=True, istream=subprocess.PIPE)

    def hunks(self, base: str, head: str, change: Change, *, context: int) -> list[Hunk]:
        """Returns the parts of one file's diff, each with `context` unchanged lines around it."""
        names = (f":(top,literal){name}" for name in change.names)
        options = ("-r", "-M", f"-U{context}", "--text")
        patch = self._run("diff-tree", *options, base, head, "--", *names)
        headers = re.findall(rb"(?m)^@@ -(\S+) \+(\S+) @@", patch)
        return [Hunk(_line_numbers(old), _line_numbers(new)) for old, new in headers]

    def _absolute(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.root, name))

    def _run(self, *arguments: str) -> bytes:
        status, output, problem = self._call(*arguments)
        if status:
            raise UserError(
                f"git failed: {_first_line(problem)}; check the repository with `git status`"
            )
        return output

    def _call(self, *arguments: str) -> tuple[int, bytes, str]:
        status, output, problem = self._git.execute(
            [self._git.GIT_PYTHON_GIT_EXECUTABLE, "--no-literal-pathspecs", *arguments],
            with_extended_output=True,
            with_exceptions=False,
            stdout_as_string=False,
            strip_newline_in_stdout=False,
        )
        return status, output, problem


def _line_numbers(side: bytes) -> range:
    """Reads one side of a hunk's header: `7,2` is lines 7 and 8, and `7,0` the gap after line 7."""
    first, _, count = side.partition(b",")
    start = int(first) + 1 if count == b"0" else int(first)
    return range(start, start + int(count or 1))


def _first_line(problem: str) -> str:
    return problem.partition("\n")[0].removeprefix("fatal: ")


def _unreadable(folder: str, problem: str) -> UserError:
    """Passes on git's own cure where it refuses a repository that another user owns."""
    if cure := re.search(r"git config .*safe\.directory .*", problem):
        return UserError(f"git: {_first_line(problem)}; if you trust it, run `{cure[0]}`")
    return UserError(
        f"{folder} is not in a git repository that can be read ({_first_line(problem)}); "
        "run inside one, or name paths without --staged or --since"
    )
