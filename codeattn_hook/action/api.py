"""The calls to GitHub about one pull request, and what their failures mean."""

import json
import os
import urllib.request
from enum import Enum
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError

_PAGE_SIZE, _MAX_PAGES = 100, 30
_TIMEOUT_SECONDS = 30


class Failure(Enum):
    """Each value tells the user the cause and the cure."""

    BAD_TOKEN = "The token is wrong or has expired; check the input `token`."
    FORBIDDEN = "The token needs `pull-requests: write`, which forks never get."
    NOT_FOUND = "The token cannot see this pull request; give it access to the repository."
    REFUSED = "GitHub refused them, as it does for lines that its diff no longer shows."
    RATE_LIMITED = "GitHub's rate limit was reached; run the job again later."
    UNAVAILABLE = "GitHub failed or could not be reached; run the job again."


_BY_STATUS: dict[int, Failure] = {
    HTTPStatus.UNAUTHORIZED: Failure.BAD_TOKEN,
    HTTPStatus.FORBIDDEN: Failure.FORBIDDEN,
    HTTPStatus.NOT_FOUND: Failure.NOT_FOUND,
    HTTPStatus.UNPROCESSABLE_ENTITY: Failure.REFUSED,
    HTTPStatus.TOO_MANY_REQUESTS: Failure.RATE_LIMITED,
}


class ApiError(Exception):
    """A call that failed. `wait` is the number of seconds to wait that GitHub asked for."""

    def __init__(self, failure: Failure, detail: str, wait: int | None = None) -> None:
        super().__init__(detail)
        self.failure, self.wait = failure, wait

    @property
    def may_pass(self) -> bool:
        """Says whether the same call may work a little later."""
        ends_soon = self.failure is Failure.RATE_LIMITED and self.wait is not None
        return ends_soon or self.failure is Failure.UNAVAILABLE


class PullRequest:
    def __init__(self, number: int, token: str) -> None:
        home = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}"
        self._url, self._token = f"{home}/pulls/{number}", token

    def review_comments(self) -> list[dict[str, Any]]:
        """Returns the comments on lines that the pull request already has."""
        comments = []
        for number in range(1, _MAX_PAGES + 1):
            page = self._call(f"comments?per_page={_PAGE_SIZE}&page={number}", None)
            comments += page
            if len(page) < _PAGE_SIZE:
                break
        return comments

    def post_review(self, commit: str, text: str, comments: list[dict[str, Any]]) -> None:
        """Posts all of the comments, or none if GitHub refuses any."""
        review = {"commit_id": commit, "event": "COMMENT", "body": text, "comments": comments}
        self._call("reviews", review)

    def _call(self, resource: str, body: object) -> Any:
        request = urllib.request.Request(
            f"{self._url}/{resource}",
            None if body is None else json.dumps(body).encode(),
            {"Accept": "application/vnd.github+json", "Content-Type": "application/json"},
        )
        if not (self._token.isascii() and self._token.isprintable()):
            # The error that the HTTP library would raise quotes the token.
            raise ApiError(Failure.BAD_TOKEN, "it holds a character that no token has")
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
                return json.load(response)
        except HTTPError as error:
            raise _from_reply(error) from error
        except (OSError, HTTPException, ValueError) as error:
            raise ApiError(Failure.UNAVAILABLE, str(error)) from error


def _from_reply(reply: HTTPError) -> ApiError:
    try:
        said = str(json.load(reply)["message"])
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        said = reply.reason
    failure = _BY_STATUS.get(reply.code, Failure.UNAVAILABLE)
    retry_after = reply.headers.get("Retry-After", "")
    wait = int(retry_after) if retry_after.isdecimal() else None
    # A rate limit can come under the same status as a missing permission.
    is_used_up = reply.headers.get("X-RateLimit-Remaining") == "0"
    names_limit = wait is not None or is_used_up or "rate limit" in said.lower()
    if failure is Failure.FORBIDDEN and names_limit:
        failure = Failure.RATE_LIMITED
    return ApiError(failure, f"HTTP {reply.code}: {said}", wait)
