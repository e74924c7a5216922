"""Posts confident fixes to a pull request as review suggestions."""

import json
import os
import urllib.request
from typing import Any, TextIO

from codeattn_hook.action.event import Event
from codeattn_hook.action.summary import fenced
from codeattn_hook.findings import FileResult, Finding
from codeattn_hook.report.base import Report, Tally
from codeattn_hook.report.diff import line_changes
from codeattn_hook.report.github import command
from codeattn_hook.scope.git import Repository

MAX_SUGGESTIONS = 30
_PAGE, _MAX_PAGES = 100, 30


class SuggestionReport(Report):
    def __init__(self, out: TextIO, event: Event, token: str) -> None:
        super().__init__(out)
        assert event.base is not None
        self._event, self._token = event, token
        self._repository = Repository(os.getcwd())
        commits = self._repository.fork_point(event.base, event.head)
        self._changes = {change.path: change for change in self._repository.changes(*commits)}
        self._commits = commits
        self._comments: list[dict[str, Any]] = []

    def add(self, result: FileResult) -> None:
        chosen = [finding for finding in result.findings if finding.selected]
        change = self._changes.get(os.path.abspath(result.path))
        if chosen and change:
            hunks = [one.new for one in self._repository.hunks(*self._commits, change, context=3)]
            path = os.path.relpath(change.path, self._repository.root).replace(os.sep, "/")
            comments = (_comment(path, result.original, finding, hunks) for finding in chosen)
            self._comments += filter(None, comments)

    def close(self, tally: Tally) -> None:
        if not self._comments:
            return
        try:
            posted = self._posted()
            fresh = [one for one in self._comments if (one["path"], one["body"]) not in posted]
            if fresh:
                review = {
                    "commit_id": self._event.head,
                    "event": "COMMENT",
                    "body": "Javadoc written by a model. Read each comment before you accept it.",
                    "comments": fresh[:MAX_SUGGESTIONS],
                }
                self._call("reviews", review)
        except (OSError, ValueError) as error:
            message = (
                f"Review suggestions were not posted ({error}). The token needs "
                "`pull-requests: write`, which forks never get. The step summary has them all."
            )
            self.out.write(command("notice", message))

    def _posted(self) -> set[tuple[str, str]]:
        posted: set[tuple[str, str]] = set()
        for page in range(1, _MAX_PAGES + 1):
            comments = self._call(f"comments?per_page={_PAGE}&page={page}", None)
            posted.update((comment["path"], comment["body"]) for comment in comments)
            if len(comments) < _PAGE:
                break
        return posted

    def _call(self, resource: str, body: object) -> Any:
        home = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}"
        request = urllib.request.Request(
            f"{home}/pulls/{self._event.pull_request}/{resource}",
            None if body is None else json.dumps(body).encode(),
            {"Accept": "application/vnd.github+json", "Content-Type": "application/json"},
        )
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        with urllib.request.urlopen(request, timeout=30) as response:
            return json.load(response)


def _comment(
    path: str, source: bytes, finding: Finding, hunks: list[range]
) -> dict[str, Any] | None:
    """Returns None where GitHub would refuse the anchor, or could not carry the bytes."""
    changes = line_changes(source, finding.edits)
    first, last = changes[0][0] + 1, changes[-1][1]
    if len(changes) > 1 or not any(first in hunk and last in hunk for hunk in hunks):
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
