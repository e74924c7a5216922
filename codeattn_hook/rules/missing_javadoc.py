"""`missing-javadoc`: a declaration needs a comment and has none."""

from collections.abc import Iterator

from codeattn_hook.fix.fixes import NewComment
from codeattn_hook.java.records import Declaration
from codeattn_hook.rules.exemptions import needs_comment
from codeattn_hook.rules.rule import Context, Fault, Rule


def is_described(declaration: Declaration, context: Context) -> bool:
    """Returns whether the declaration has a comment that says something. Coverage counts these."""
    return declaration.documented


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    if declaration.misplaced_doc or is_described(declaration, context):
        return
    if needs_comment(declaration, context):
        yield Fault("no Javadoc", declaration.name_span, fix=NewComment(declaration))


RULE = Rule("missing-javadoc", "A declaration has no doc comment, or an empty one.", check)
