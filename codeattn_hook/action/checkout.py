"""The job's checkout: where it is, and where a line of a pull request's head stands in it."""

import os
from bisect import bisect_right
from collections.abc import Sequence

from codeattn_hook.errors import UserError
from codeattn_hook.scope.git import Hunk, Repository
from codeattn_hook.scope.paths import repository_root
from codeattn_hook.scope.target import within
from codeattn_hook.shell import enter_folder


def enter_checkout(folder: str) -> str:
    """Moves to the root of the repository that holds `folder`, and returns the folder's real path.

    GitHub wants every path in a report to start from that root.
    """
    if not os.path.isdir(folder):
        raise UserError(
            f"the working-directory {folder} does not exist; give the `path` of the checkout step"
        )
    enter_folder(folder)
    real = os.getcwd()
    root = repository_root(real) or real
    enter_folder(root)
    workspace = os.environ.get("GITHUB_WORKSPACE")
    if workspace and within(root, os.path.realpath(workspace)):
        _trust(root)
    return real


def _trust(root: str) -> None:
    """Lets this process's git read the checkout, which in a container job another user owns.

    actions/checkout does the same, but only for as long as its own step lasts.
    """
    count = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    os.environ[f"GIT_CONFIG_KEY_{count}"] = "safe.directory"
    os.environ[f"GIT_CONFIG_VALUE_{count}"] = root.replace(os.sep, "/")
    os.environ["GIT_CONFIG_COUNT"] = str(count + 1)


class CheckedOutLines:
    """Follows lines from the commit that was checked to the one that is checked out.

    On a pull request these are its head and GitHub's merge commit, and `upload-sarif` files a
    report under the second.
    """

    def __init__(self, head: str) -> None:
        self._repository, self._head = Repository(os.getcwd()), head
        changes = self._repository.changes(head, "HEAD")
        self._changes = {change.names[0]: change for change in changes if change.old and change.new}
        self._hunks: dict[str, list[Hunk]] = {}

    def locate(self, path: str, line: int) -> tuple[str, int]:
        """Takes and returns a path from the repository's root, and a line in that file."""
        change = self._changes.get(path)
        if change is None:
            return path, line
        if path not in self._hunks:
            self._hunks[path] = self._repository.hunks(self._head, "HEAD", change, context=0)
        return change.names[1], _moved(line, self._hunks[path])


def _moved(line: int, hunks: Sequence[Hunk]) -> int:
    """Returns a line's new number. A line that was rewritten stays within what replaced it."""
    above = bisect_right(hunks, line, key=lambda hunk: hunk.old.start)
    if above == 0:
        return line
    old, new = hunks[above - 1]
    if line in old:
        return max(1, min(new.start + line - old.start, new.stop - 1))
    return line + new.stop - old.stop
