"""`contradicted-javadoc`: the code contradicts something that the comment says."""

from codeattn_hook.rules.rule import Rule

RULE = Rule(
    "contradicted-javadoc",
    "The code contradicts something that the comment says.",
    lambda declaration, context: (),
    on_by_default=False,
)
