"""Words the facts that need a sentence of their own."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.statements import DEPRECATED, REMARK, Statement
from codeattn_hook.english.wording.conditions import if_any, merge, word_condition
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.english.wording.vocabulary import listed
from codeattn_hook.english.words import split_name
from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import NULL, TRUE, Argument, Query
from codeattn_hook.facts.names import is_same
from codeattn_hook.facts.records import (
    AlwaysReturns,
    Copy,
    CreatedOnce,
    Default,
    DoesNothing,
    Encoding,
    Fact,
    InitialValue,
    MayBlock,
    NotifiesListeners,
    Replacement,
    ReturnsNew,
    Shared,
    Substitutes,
    Suppresses,
    Unmodifiable,
    Update,
    UpdatesCollection,
)

_MAX_DEFAULTS = 3
_UPDATES = {
    Update.REPLACES_ENTRY: "Replaces any earlier entry for `{}`",
    Update.KEEPS_ENTRY: "Keeps any earlier entry for `{}`",
    Update.ADDS_ONCE: "Does nothing if `{}` is already present",
    Update.APPENDS: "It is added at the end, even if it is already present",
    Update.REMOVES_IF_PRESENT: "Does nothing if `{}` is not present",
    Update.REPLACES_ALL: "Replaces all earlier contents with those of `{}`",
}


def remark_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    defaults = [fact for fact in facts if isinstance(fact, Default)]
    if defaults and (sentence := _defaults(page, defaults)):
        yield Statement(REMARK, sentence, source_of(defaults[0], "call of an overload"))
    for fact in facts:
        if isinstance(fact, Replacement) and (linked := page.link_to(fact.method)):
            yield Statement(DEPRECATED, f"use {linked} instead", source_of(fact, "lone call"))
        elif sentence := _sentence(page, fact):
            yield Statement(REMARK, sentence, source_of(fact, "body"))


def _defaults(page: Page, defaults: list[Default]) -> str | None:
    linked = page.link_to(defaults[0].overload)
    if not linked or len(defaults) > _MAX_DEFAULTS:
        return None
    by_value: dict[str | None, list[str]] = {}
    for one in defaults:
        by_value.setdefault(_default(page, one), []).append(f"`{one.parameter}`")
    settings = [
        f"{listed(names, 'and')} set to {value}" if value else f"a default {listed(names, 'and')}"
        for value, names in by_value.items()
    ]
    opening = "Equivalent to" if defaults[0].passes_rest_on else "Calls"
    return f"{opening} {linked} with {listed(settings, 'and')}"


def _default(page: Page, default: Default) -> str | None:
    if isinstance(default.value, Query) and default.value.method:
        return page.link_to(default.value.method)
    return page.value(default.value, default.parameter)


def _sentence(page: Page, fact: Fact) -> str | None:
    subject = "This implementation" if page.method.can_be_overridden else "It"
    match fact:
        case DoesNothing() if fact.condition == TRUE:
            return f"{subject} does nothing"
        case DoesNothing():
            cases = merge(word_condition(page, fact.condition).cases, "or")[:2]
            return f"Does nothing {if_any(cases)}" if cases else None
        case AlwaysReturns():
            value = page.value(fact.value, is_result=True)
            is_formality = fact.value == NULL and page.method.returns == "Void"
            return f"{subject} always returns {value}" if value and not is_formality else None
        case Unmodifiable():
            return "The result cannot be modified"
        case Copy(parameter=None):
            return f"The result is a copy, so changing it does not affect {page.this}"
        case Shared(parameter=None):
            return "The array is returned without being copied"
        case CreatedOnce():
            return "It is created when first needed, and then reused"
        case InitialValue() if fact.value != NULL:
            value = page.value(fact.value, fact.declaration.name)
            return value and f"The initial value is {value}"
        case Encoding():
            return f"Uses the {fact.charset} charset"
        case UpdatesCollection():
            return _UPDATES[fact.update].format(fact.parameter)
        case Suppresses():
            if not all(map(page.spelling, fact.exceptions)):
                return None
            kinds = listed([f"`{one.simple_name}`" for one in fact.exceptions], "or")
            return f"Any {kinds} is {'logged and not rethrown' if fact.is_logged else 'ignored'}"
        case NotifiesListeners():
            is_its_name = split_name(page.method.name)[:1] in (("fire",), ("notify",))
            return None if is_its_name else "Notifies the registered listeners"
        case MayBlock():
            return "This call may block"
        case Substitutes() if fact.condition != logic.is_null(Argument(fact.parameter)):
            value, worded = (
                page.value(fact.value, fact.parameter),
                word_condition(page, fact.condition),
            )
            return f"Uses {value} {if_any(worded.cases)}" if value and worded.cases else None
        case ReturnsNew(changes_nothing=True) if not page.method.is_static:
            is_changed_copy = is_same(fact.type.declaration, page.method.owner)
            return (
                f"The result is a new instance; {page.this} is not changed"
                if is_changed_copy
                else None
            )
    return None
