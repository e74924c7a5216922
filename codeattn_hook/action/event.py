"""Works out from a workflow's event which commits to compare."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from codeattn_hook.scope.git import Repository


@dataclass(frozen=True)
class Event:
    base: str | None = None
    """None where there is nothing to compare with, so that whole files are checked."""
    head: str = "HEAD"
    pull_request: int | None = None


def read_event() -> Event:
    path = os.environ.get("GITHUB_EVENT_PATH")
    payload = json.loads(Path(path).read_bytes()) if path else {}
    if pull := payload.get("pull_request"):
        # The checkout is a merge commit, whose line numbers can differ from the branch's.
        return Event(pull["base"]["sha"], pull["head"]["sha"], int(pull["number"]))
    if group := payload.get("merge_group"):
        return Event(group["base_sha"], group["head_sha"])
    if os.environ.get("GITHUB_EVENT_NAME") != "push":
        return Event()
    if payload.get("deleted"):
        return Event("HEAD")
    default = payload["repository"]["default_branch"]
    on_default = payload["ref"] == f"refs/heads/{default}"
    before = payload["before"]
    if before.strip("0"):
        repository = Repository(os.getcwd())
        # After a forced push the old tip is gone, or lies behind commits that came in by rebase.
        if not payload.get("forced") or (on_default and repository.commit(before)):
            return Event(before)
    return Event() if on_default else Event(f"origin/{default}")
