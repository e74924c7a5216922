"""Every git call. Only plumbing is used, so that users' diff settings change nothing."""

import os
import re
import subprocess
from functools import cached_property
from typing import Any, NamedTuple

from codeattn_hook.errors import UserError


class Change(NamedTuple):
    path: str
    """Absolute."""
    old: str | None
    new: str | None
    """Blob ids; None where there is no regular file."""
    unmerged: bool
    names: tuple[str, str]
    """The old and the new path, as git spells them."""


class Repository:
    def __init__(self, folder: str) -> None:
        try:
            from git import Git
        except ImportError as error:
            raise UserError("git was not found; install it, or put it on PATH") from error
        # GitPython's object API misreads the index inside hooks; its command wrapper does not.
        self._git = Git(folder)
        status, output, problem = self._call(
            "rev-parse", "--show-toplevel", "--git-path", "MERGE_HEAD", "--is-shallow-repository"
        )
        if status:
            raise UserError(
                f"{folder} is not in a git repository that can be read ({problem}); "
                "run inside one, or name paths without --staged or --since"
            )
        root, merge_head, shallow = os.fsdecode(output).splitlines()
        self.root = os.path.normpath(root)
        self._merge_head, self._shallow = os.path.join(folder, merge_head), shallow == "true"

    def java_files(self) -> list[str]:
        """Returns the tracked and unignored files below the folder, relative to it."""
        listing = self._run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return [name for name in os.fsdecode(listing).split("\0") if name.endswith(".java")]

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

    def changes(self, base: str, head: str | None) -> list[Change]:
        """Lists the Java files that differ between `base` and `head`, or the index if None."""
        if head is None:
            command = ["diff-index", "--cached", "--ita-invisible-in-index", base]
        else:
            command = ["diff-tree", "-r", base, head]
        fields = os.fsdecode(self._run(command[0], "--raw", "-z", "-M", *command[1:], "--")).split(
            "\0"
        )
        found, rest = [], iter(fields[:-1])
        for record in rest:
            old_mode, new_mode, old, new, status = record[1:].split()
            path = before = next(rest)
            if status[0] in "RC":
                path = next(rest)
            was = old if old_mode.startswith("100") and before.endswith(".java") else None
            now = new if new_mode.startswith("100") and path.endswith(".java") else None
            if was or path.endswith(".java"):
                absolute = os.path.normpath(os.path.join(self.root, path))
                found.append(Change(absolute, was, now, status == "U", (before, path)))
        return found

    def blob(self, blob_id: str) -> bytes:
        """Reads through one lasting process. GitPython's own reader rejects SHA-256 ids."""
        reader = self._reader
        reader.stdin.write(f"{blob_id}\n".encode())
        reader.stdin.flush()
        header = reader.stdout.readline().split()
        if header[1:2] != [b"blob"]:
            raise UserError(f"git cannot read object {blob_id}; run `git fsck`")
        return bytes(reader.stdout.read(int(header[2]) + 1)[:-1])

    @cached_property
    def _reader(self) -> Any:
        return self._git.cat_file("--batch", as_process=True, istream=subprocess.PIPE)

    def hunks(self, base: str, head: str, change: Change) -> list[range]:
        """Returns the line numbers that the diff of one file shows, on its new side."""
        names = (f":(top,literal){name}" for name in change.names)
        patch = self._run("diff-tree", "-r", "-M", "-U3", "--text", base, head, "--", *names)
        headers = re.findall(rb"(?m)^@@ -\S+ \+(\d+)(?:,(\d+))? @@", patch)
        return [range(int(first), int(first) + int(count or 1)) for first, count in headers]

    def _run(self, *arguments: str) -> bytes:
        status, output, problem = self._call(*arguments)
        if status:
            raise UserError(f"git failed: {problem}; check the repository with `git status`")
        return output

    def _call(self, *arguments: str) -> tuple[int, bytes, str]:
        status, output, problem = self._git.execute(
            [self._git.GIT_PYTHON_GIT_EXECUTABLE, *arguments],
            with_extended_output=True,
            with_exceptions=False,
            stdout_as_string=False,
            strip_newline_in_stdout=False,
        )
        return status, output, problem.partition("\n")[0].removeprefix("fatal: ")
