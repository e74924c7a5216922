"""`copied-javadoc`: the text belongs to another declaration."""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import read
from codeattn_hook.java.records import Declaration
from codeattn_hook.rules.copies import classes, parameters, siblings
from codeattn_hook.rules.rule import Context, Fault, Rule


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    if declaration.doc is None:
        return
    reading = read(declaration.doc)
    named_wrongly = list(classes.check(declaration, reading, context))
    yield from named_wrongly or siblings.check(declaration, reading, context)
    yield from parameters.check(declaration, reading, context)


RULE = Rule("copied-javadoc", "The text belongs to another declaration.", check)
