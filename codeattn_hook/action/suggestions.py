"""Posts confident fixes to a pull request as review suggestions."""

import os
import time
from collections import defaultdict
from typing import Any, TextIO

from codeattn_hook.action.api import ApiError, Failure, PullRequest
from codeattn_hook.action.event import Event
from codeattn_hook.action.summary import fenced
from codeattn_hook.findings import Edit, FileResult
from codeattn_hook.fix.place import splice
from codeattn_hook.report.base import Report, Tally, counted
from codeattn_hook.report.diff import line_changes
from codeattn_hook.report.github import command
from codeattn_hook.scope.git import Repository

MAX_SUGGESTIONS = 30
_PAUSES = (1, 4)
"""The seconds to wait before each further attempt, unless GitHub names a time."""
_LONGEST_PAUSE = 60
_REVIEW_TEXT = "Javadoc written by a model. Read each comment before you accept it."


class SuggestionReport(Report):
    def __init__(self, out: TextIO, event: Event, token: str) -> None:
        super().__init__(out)
        assert event.base is not None and event.pull_request is not None
        self._head, self._pull_request = event.head, PullRequest(event.pull_request, token)
        self._repository = Repository(os.getcwd())
        commits = self._repository.fork_point(event.base, event.head)
        self._changes = {change.path: change for change in self._repository.changes(*commits)}
        self._commits = commits
        self._comments: list[dict[str, Any]] = []
        """Those that have been neither posted nor refused."""
        self._refusals: list[ApiError] = []

    def add(self, result: FileResult) -> None:
        chosen = [finding for finding in result.findings if finding.selected]
        change = self._changes.get(os.path.abspath(result.path))
        if chosen and change:
            hunks = [one.new for one in self._repository.hunks(*self._commits, change, context=3)]
            path = os.path.relpath(change.path, self._repository.root).replace(os.sep, "/")
            # The fixes of one comment touch the same lines, so they are one suggestion.
            edits: dict[tuple[int, int], list[Edit]] = defaultdict(list)
            for finding in chosen:
                edits[finding.line, finding.column] += finding.edits
            comments = (_comment(path, result.original, some, hunks) for some in edits.values())
            self._comments += filter(None, comments)

    def close(self, tally: Tally) -> None:
        if not self._comments:
            return
        try:
            self._post_patiently()
        except ApiError as error:
            self._tell(len(self._comments), error)
        if self._refusals:
            self._tell(len(self._refusals), self._refusals[0])

    def _post_patiently(self) -> None:
        """Tries again after a failure that may pass."""
        for pause in _PAUSES:
            try:
                self._post_fresh()
            except ApiError as error:
                wait = pause if error.wait is None else error.wait
                if not error.may_pass or wait > _LONGEST_PAUSE:
                    raise
                time.sleep(wait)
            else:
                return
        self._post_fresh()

    def _post_fresh(self) -> None:
        """Looks first at what is there, since a call that failed may still have taken effect."""
        posted = {(one["path"], one["body"]) for one in self._pull_request.review_comments()}
        fresh = [one for one in self._comments if (one["path"], one["body"]) not in posted]
        self._comments = fresh[:MAX_SUGGESTIONS]
        if self._comments:
            self._post(self._comments)

    def _post(self, comments: list[dict[str, Any]]) -> None:
        """One bad comment fails a whole review, so a refused review is tried again in halves."""
        try:
            self._pull_request.post_review(self._head, _REVIEW_TEXT, comments)
        except ApiError as error:
            if error.failure is not Failure.REFUSED:
                raise
            if len(comments) > 1:
                middle = len(comments) // 2
                self._post(comments[:middle])
                self._post(comments[middle:])
                return
            self._refusals.append(error)
        self._comments = [one for one in self._comments if one not in comments]

    def _tell(self, lost: int, error: ApiError) -> None:
        message = (
            f"Review suggestions were not posted for {counted(lost, 'finding')} ({error}). "
            f"{error.failure.value} The step summary has them all."
        )
        self.out.write(command("notice", message))


def _comment(
    path: str, source: bytes, edits: list[Edit], hunks: list[range]
) -> dict[str, Any] | None:
    """Returns None where GitHub would refuse the anchor, or could not carry the bytes."""
    start, end = min(edit.start for edit in edits), max(edit.end for edit in edits)
    changes = line_changes(source, [Edit(start, end, splice(source[start:end], edits, start))])
    first, last = changes[0][0] + 1, changes[-1][1]
    if not any(first in hunk and last in hunk for hunk in hunks):
        return None
    try:
        text = b"".join(changes[0][2]).decode().replace("\r\n", "\n").removesuffix("\n")
    except UnicodeError:
        return None
    comment = {
        "path": path,
        "line": last,
        "side": "RIGHT",
        "body": fenced(text, "suggestion").strip(),
    }
    return comment | ({"start_line": first, "start_side": "RIGHT"} if first < last else {})
