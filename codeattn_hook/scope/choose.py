"""Picks the scope from the flags or, under pre-commit, from how it was started."""

import os
from collections.abc import Sequence

from codeattn_hook.config import Configuration, excluded
from codeattn_hook.errors import UserError
from codeattn_hook.project.version import INDEX, Version
from codeattn_hook.scope.bystanders import untouched_files
from codeattn_hook.scope.changes import changed_declarations
from codeattn_hook.scope.git import Change, Repository
from codeattn_hook.scope.paths import whole_files
from codeattn_hook.scope.resources import resources_folder
from codeattn_hook.scope.target import STAGED, Scope, Target, within

_WHOLE_FILES = "whole files"
_ON_ANY_REMOTE = "--remotes"


def choose_scope(
    paths: Sequence[str], staged: bool, since: str | None, configuration: Configuration
) -> Scope:
    """Returns the files and declarations that this run is about."""
    if since is not None:
        return range_scope(paths, since, "HEAD", configuration)
    if staged:
        repository = Repository(os.getcwd())
        return _changed(STAGED, paths, repository, _staged_changes(repository), configuration)
    if not os.environ.get("PRE_COMMIT"):
        return files_scope(paths, configuration)
    return _hook_scope(paths, configuration)


def _hook_scope(paths: Sequence[str], configuration: Configuration) -> Scope:
    """Works out from its variables what pre-commit was asked to do."""
    base, head = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    pushing = "PRE_COMMIT_REMOTE_NAME" in os.environ
    if base and head:
        published = [_ON_ANY_REMOTE] if pushing else []
        return range_scope(paths, base, head, configuration, published=published)
    repository = Repository(os.getcwd())
    if pushing:
        # This remote has none of the history, but another may: the one that was forked.
        pushed = repository.commit(head or os.environ.get("PRE_COMMIT_LOCAL_BRANCH", "HEAD"))
        if pushed and (starts := repository.starting_points(pushed, [_ON_ANY_REMOTE])):
            return range_scope(paths, starts[0], pushed, configuration, published=starts)
    else:
        # `pre-commit run` gives no sign of itself, except that it passes only staged files.
        sides = _staged_changes(repository)
        passed = {os.path.realpath(path) for path in paths}
        all_staged = bool(passed) and passed <= {change.path for change in sides[0]}
        if all_staged or "GIT_INDEX_FILE" in os.environ:
            return _changed(STAGED, paths, repository, sides, configuration)
    return Scope(_WHOLE_FILES, _without_resources(_included(whole_files(paths, configuration))))


def files_scope(paths: Sequence[str], configuration: Configuration) -> Scope:
    """Returns whole working files. A resource is among them only if a path leads straight to it."""
    named = {os.path.realpath(path) for path in paths or ["."]}

    def is_wanted(target: Target) -> bool:
        home = resources_folder(target)
        return home is None or any(
            place in named and within(place, home) for place in _ancestry(target.path)
        )

    targets = _included(whole_files(paths, configuration))
    return Scope(_WHOLE_FILES, [target for target in targets if is_wanted(target)])


def range_scope(
    paths: Sequence[str],
    base: str,
    head: str,
    configuration: Configuration,
    *,
    published: Sequence[str] = (),
) -> Scope:
    """Returns what `head` changed since it forked from `base`.

    What it took from the `published` commits, by a merge or a rebase, is other people's work and
    is left out.
    """
    repository = Repository(os.getcwd())
    fork, tip = repository.fork_point(base, head)
    starts = repository.starting_points(tip, [fork, *published]) if published else [fork]
    sides = [repository.changes(start, tip) for start in starts]
    name = base[:12] if len(base) in (40, 64) and base.isalnum() else base
    return _changed(f"the changes since {name}", paths, repository, sides, configuration, tip)


def _staged_changes(repository: Repository) -> list[list[Change]]:
    return [repository.changes(parent, None) for parent in repository.parents()]


def _changed(
    description: str,
    paths: Sequence[str],
    repository: Repository,
    sides: list[list[Change]],
    configuration: Configuration,
    tree: str = INDEX,
) -> Scope:
    """Compares the whole change, so that moves are seen, and then keeps to the paths."""
    version = Version(repository.root, tree)
    targets, removals = changed_declarations(repository, sides, version, configuration)
    wanted = {os.path.realpath(path): path for path in paths}
    changed = {place for side in sides for change in side for place in _ancestry(change.path)}
    for real, given in wanted.items():
        if real not in changed and not os.path.lexists(given):
            raise UserError(f"{given} does not exist; check the path")

    def is_wanted(path: str) -> bool:
        return not wanted or not wanted.keys().isdisjoint(_ancestry(path))

    # pre-commit passes only the changed files, so there the paths choose the causes, not the
    # effects. A file that was deleted is never passed.
    in_hook = bool(os.environ.get("PRE_COMMIT"))
    causes = [one for one in sides[0] if not (in_hook and one.new) or is_wanted(one.path)]
    checked = {target.path for target in targets}
    others = untouched_files(repository, causes, removals, version, configuration)
    targets = [target for target in targets if is_wanted(target.path)]
    targets += (t for t in others if t.path not in checked and (in_hook or is_wanted(t.path)))
    return Scope(description, _without_resources(_included(targets)))


def _ancestry(path: str) -> list[str]:
    places = [path]
    while (parent := os.path.dirname(places[-1])) != places[-1]:
        places.append(parent)
    return places


def _included(targets: list[Target]) -> list[Target]:
    return [t for t in targets if not (t.settings.exclude and excluded(t.settings, t.in_project))]


def _without_resources(targets: list[Target]) -> list[Target]:
    return [target for target in targets if resources_folder(target) is None]
