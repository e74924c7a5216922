"""The last lines of a run, which say how to go on from each kind of thing that it left."""

import os
from collections.abc import Sequence

from codeattn_hook.report.base import Tally, counted, printable
from codeattn_hook.scope.target import STAGED
from codeattn_hook.shell import own_command

_MOST_FILES_NAMED = 5


def next_steps(tally: Tally, *, suggested: bool, stops: bool, flags: Sequence[str]) -> list[str]:
    """`stops` says whether the run fails, and `flags` are those that another run has to repeat."""
    in_hook, steps = "PRE_COMMIT" in os.environ, []
    pushing = "PRE_COMMIT_REMOTE_NAME" in os.environ

    def again(flag: str) -> str:
        if not in_hook:
            return f"run again with {flag}"
        # The command is in the hook's own environment, not on the user's PATH.
        return f"run `{own_command(flag, *_same_scope(tally), *flags)}`"

    if tally.changed_files:
        files = counted(tally.changed_files, "file")
        then = "commit them and push again" if pushing else "`git add` them"
        steps.append(f"Changed {files}: read the comments with `git diff`, then {then}.")
    if tally.fixable:
        steps.append(f"R{again('--fix')[1:]} to apply {counted(tally.fixable, 'suggestion')}.")
    if rest := tally.findings - tally.fixed - tally.fixable - tally.drafts:
        hint = "" if suggested else ", or run without --no-suggest"
        steps.append(f"Mend {counted(rest, 'finding')} by hand{hint}.")
    drafts = counted(tally.drafts, "draft")
    if tally.drafts and not (stops and tally.failing_drafts):
        steps.append(f"R{again('--interactive')[1:]} to review {drafts}, or edit by hand.")
    elif tally.drafts:
        where = "the hook's args" if in_hook else "the command"
        steps += [
            f"{drafts} {'was' if tally.drafts == 1 else 'were'} not inserted. To go on, do one of:",
            "  write:    put in a comment of your own",
            "  ignore:   put `// codeattn: ignore` above the declaration",
            f"  warn:     add `--warn drafts` to {where}, and drafts will not fail the run",
        ]
        if in_hook:
            steps.append(f"  skip:     {_skip_once(pushing=pushing)}")
        steps.append(f"  review:   {again('--interactive')}")
    return list(map(printable, steps))


def _same_scope(tally: Tally) -> list[str]:
    """Returns the arguments that check by hand what the hook has checked."""
    if tally.scope == STAGED:
        return ["--staged"]
    base, head = (os.environ.get(f"PRE_COMMIT_{end}_REF") for end in ("FROM", "TO"))
    paths = tally.files_left if len(tally.files_left) <= _MOST_FILES_NAMED else []
    if base and head:
        is_commit_id = len(base) in (40, 64) and base.isalnum()
        return ["--since", base[:12] if is_commit_id else base, *paths]
    return paths or ["."]


def _skip_once(*, pushing: bool) -> str:
    """Names both hooks, since pre-commit does not tell a hook its own id."""
    command = "git push" if pushing else "git commit"
    return f"`SKIP=codeattn,codeattn-fix {command}` leaves this hook out once"
