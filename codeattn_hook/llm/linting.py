"""Puts comments into a copy of their file, and has every rule read them there."""

from collections.abc import Mapping
from pathlib import Path

from codeattn_hook.errors import UserError
from codeattn_hook.findings import Comment
from codeattn_hook.fix.place import insertion, place, splice
from codeattn_hook.fix.render import Style, render_javadoc
from codeattn_hook.java.reader import read_java
from codeattn_hook.java.records import Declaration, JavaFile
from codeattn_hook.project.project import Project
from codeattn_hook.rules import enabled_rules
from codeattn_hook.rules.rule import Context
from codeattn_hook.settings import Settings

_STYLE = Style(markdown=False, width=100, tab_width=4)


def rules_broken(
    file: JavaFile, comments: Mapping[Declaration, Comment], project: Project
) -> dict[Declaration, str]:
    """Names the first rule that each comment breaks. The project's settings turn none off."""
    edits = [
        insertion(place(declaration, markdown=False), render_javadoc(comment, _STYLE, b""))
        for declaration, comment in comments.items()
    ]
    is_local = any(one.is_in_code for one in file.declarations)
    try:
        trial = read_java(splice(file.source, edits), file.path, local=is_local)
        twins = dict(zip(file.declarations, trial.declarations, strict=True))
    except (UserError, ValueError):
        return dict.fromkeys(comments, "the file's syntax")
    settings = Settings(Path())
    context, broken = Context(settings, project), dict[Declaration, str]()
    for declaration in comments:
        twin = twins[declaration]
        for rule in enabled_rules(settings):
            faults = rule.check(twin, context) if twin.doc else ()
            # A fault outside the comment, such as a stranded one above it, was there before.
            if any(twin.doc and one.span.start >= twin.doc.start for one in faults):
                broken.setdefault(declaration, rule.name)
    return broken
