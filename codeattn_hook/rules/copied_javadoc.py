"""`copied-javadoc`: the text belongs to another declaration."""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import read
from codeattn_hook.java.records import Declaration
from codeattn_hook.rules import broken_link, stale_name
from codeattn_hook.rules.conflicts import not_yet_reported
from codeattn_hook.rules.rule import Context, Fault, Rule


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    if declaration.doc is None:
        return iter(())
    # A commit that touches no comment does not pay for these imports.
    from codeattn_hook.rules.copies import classes, parameters, siblings

    reading = read(declaration.doc)
    faults = list(classes.check(declaration, reading, context))
    faults = faults or list(siblings.check(declaration, reading, context))
    faults += parameters.check(declaration, reading, context)
    return not_yet_reported(faults, declaration, context, broken_link.RULE, stale_name.RULE)


RULE = Rule("copied-javadoc", "The text belongs to another declaration.", check)
