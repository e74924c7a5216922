"""`misplaced-javadoc`: documentation stands where javadoc ignores it."""

from collections.abc import Iterator

from codeattn_hook.fix.fixes import MoveComment
from codeattn_hook.java.records import Declaration
from codeattn_hook.rules.rule import Context, Fault, Rule
from codeattn_hook.rules.stale_tag import tag_faults

_MESSAGE = "the Javadoc stands after an annotation or modifier, where it is ignored"
_SUBJECT = "after a modifier"


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    doc = declaration.misplaced_doc
    if doc is None:
        return
    if declaration.documented:
        yield Fault(f"{_MESSAGE}; merge it into the comment above by hand", doc.span, _SUBJECT)
        return
    # Its tags are mended as it moves, so that a second run has nothing left to do.
    tag_fixes = [fault.fix for fault in tag_faults(declaration, doc, context) if fault.fix]
    yield Fault(_MESSAGE, doc.span, _SUBJECT, MoveComment(declaration, doc, tag_fixes))


RULE = Rule("misplaced-javadoc", "Documentation stands where javadoc ignores it.", check)
