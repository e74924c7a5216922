"""The registry of rules. Each rule is one module, whose `RULE` is listed here."""

from functools import cache

from codeattn_hook.rules import (
    broken_link,
    contradicted_javadoc,
    copied_javadoc,
    incomplete_javadoc,
    misplaced_javadoc,
    missing_javadoc,
    stale_name,
    stale_tag,
)
from codeattn_hook.rules.rule import Rule
from codeattn_hook.settings import Settings

RULES: dict[str, Rule] = {
    module.RULE.name: module.RULE
    for module in (
        missing_javadoc,
        stale_tag,
        misplaced_javadoc,
        broken_link,
        stale_name,
        copied_javadoc,
        contradicted_javadoc,
        incomplete_javadoc,
    )
}


def enabled_rules(settings: Settings) -> list[Rule]:
    return _rules_named(settings.rules)


@cache
def _rules_named(names: tuple[str, ...] | None) -> list[Rule]:
    if names is None:
        return [rule for rule in RULES.values() if rule.on_by_default]
    return [rule for rule in RULES.values() if rule.name in names]
