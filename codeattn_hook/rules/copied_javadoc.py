"""`copied-javadoc`: the text belongs to another declaration."""

from codeattn_hook.rules.rule import Rule

RULE = Rule(
    "copied-javadoc",
    "The text belongs to another declaration.",
    lambda declaration, context: (),
    on_by_default=False,
)
