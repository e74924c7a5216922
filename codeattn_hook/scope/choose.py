"""Picks the scope from the flags or, under pre-commit, from how it was started."""

import os
from collections.abc import Sequence

from codeattn_hook.config import Configuration, excluded
from codeattn_hook.errors import UserError
from codeattn_hook.scope.changes import changed_methods
from codeattn_hook.scope.git import Change, Repository
from codeattn_hook.scope.paths import whole_files
from codeattn_hook.scope.target import STAGED, Scope, Target


def choose_scope(
    paths: Sequence[str], staged: bool, since: str | None, configuration: Configuration
) -> Scope:
    if since is not None:
        return range_scope(paths, since, "HEAD", configuration)
    under_hook = bool(os.environ.get("PRE_COMMIT")) and not staged
    base, head = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    if under_hook and base and head:
        return range_scope(paths, base, head, configuration)
    if staged or (under_hook and "PRE_COMMIT_REMOTE_NAME" not in os.environ):
        repository = Repository(os.getcwd())
        sides = [repository.changes(parent, None) for parent in repository.parents()]
        # `pre-commit run` gives no sign of itself, except that it passes only staged files.
        passed = {os.path.realpath(path) for path in paths}
        committing = "GIT_INDEX_FILE" in os.environ
        if staged or committing or (passed and passed <= {change.path for change in sides[0]}):
            return _changed(STAGED, paths, repository, sides, configuration)
    return files_scope(paths, configuration)


def files_scope(paths: Sequence[str], configuration: Configuration) -> Scope:
    return Scope("whole files", _included(whole_files(paths, configuration)))


def range_scope(paths: Sequence[str], base: str, head: str, configuration: Configuration) -> Scope:
    repository = Repository(os.getcwd())
    changes = repository.changes(*repository.fork_point(base, head))
    name = base[:12] if len(base) in (40, 64) and base.isalnum() else base
    return _changed(f"the changes since {name}", paths, repository, [changes], configuration)


def _changed(
    description: str,
    paths: Sequence[str],
    repository: Repository,
    sides: list[list[Change]],
    configuration: Configuration,
) -> Scope:
    """Compares the whole change, so that moves are seen, and then keeps to the paths."""
    targets = changed_methods(repository, sides, configuration)
    if paths:
        wanted = {os.path.realpath(path): path for path in paths}
        changed = {place for side in sides for change in side for place in _ancestry(change.path)}
        for real, given in wanted.items():
            if real not in changed and not os.path.lexists(given):
                raise UserError(f"{given} does not exist; check the path")
        targets = [t for t in targets if not wanted.keys().isdisjoint(_ancestry(t.path))]
    return Scope(description, _included(targets))


def _ancestry(path: str) -> list[str]:
    places = [path]
    while (parent := os.path.dirname(places[-1])) != places[-1]:
        places.append(parent)
    return places


def _included(targets: list[Target]) -> list[Target]:
    return [t for t in targets if not (t.settings.exclude and excluded(t.settings, t.in_project))]
