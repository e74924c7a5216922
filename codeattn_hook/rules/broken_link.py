"""`broken-link`: a `{@link}`, `@see` or `{@value}` names something that does not exist."""

from codeattn_hook.rules.rule import Rule

RULE = Rule(
    "broken-link",
    "A `{@link}`, `@see` or `{@value}` names something that does not exist.",
    lambda declaration, context: (),
    on_by_default=False,
)
