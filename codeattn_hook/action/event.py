"""Works out from a workflow's event which commits to compare."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from codeattn_hook.scope.git import Repository


@dataclass(frozen=True)
class Event:
    base: str | None = None
    """None where there is nothing to compare with, so that whole files are checked."""
    head: str = "HEAD"
    pull_request: int | None = None
    published: tuple[str, ...] = ()
    """Commits whose changes are not this event's, even where the branch has merged them."""


def read_event() -> Event:
    path = os.environ.get("GITHUB_EVENT_PATH")
    payload = json.loads(Path(path).read_bytes()) if path else {}
    if pull := payload.get("pull_request"):
        # The checkout is a merge commit, whose line numbers can differ from the branch's.
        return Event(pull["base"]["sha"], pull["head"]["sha"], int(pull["number"]))
    if group := payload.get("merge_group"):
        return Event(group["base_sha"], group["head_sha"])
    return _push(payload) if os.environ.get("GITHUB_EVENT_NAME") == "push" else Event()


def _push(payload: dict[str, Any]) -> Event:
    if payload.get("deleted"):
        return Event("HEAD")
    default, before = payload["repository"]["default_branch"], payload["before"]
    is_new, is_forced = not before.strip("0"), payload.get("forced")
    if payload["ref"] == f"refs/heads/{default}":
        is_lost = is_forced and Repository(os.getcwd()).commit(before) is None
        return Event() if is_new or is_lost else Event(before)
    # After a forced push the old tip is gone, or lies behind commits that came in by rebase.
    if is_new or is_forced:
        return Event(f"origin/{default}")
    default_tip = Repository(os.getcwd()).commit(f"refs/remotes/origin/{default}")
    return Event(before, published=(default_tip,) if default_tip else ())
