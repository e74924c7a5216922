"""`incomplete-javadoc`: a comment lacks a description, a tag or the text of a tag."""

from codeattn_hook.rules.rule import Rule

RULE = Rule(
    "incomplete-javadoc",
    "A comment lacks a description, a tag or the text of a tag.",
    lambda declaration, context: (),
    on_by_default=False,
)
