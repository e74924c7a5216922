"""`stale-name`: the text names a parameter, a member or a type that is not there."""

from codeattn_hook.rules.rule import Rule

RULE = Rule(
    "stale-name",
    "The text names a parameter, a member or a type that is not there.",
    lambda declaration, context: (),
    on_by_default=False,
)
