"""Words the values that a method or a constructor chooses on its caller's behalf."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.inflection import listed
from codeattn_hook.english.statements import REMARK, Statement
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.english.wording.vocabulary import (
    AMOUNTS,
    article,
    is_plural,
    noun_phrase,
    readable_words,
)
from codeattn_hook.facts.expressions import (
    NUMERIC_TYPES,
    THIS,
    Constant,
    Expression,
    Literal,
    Made,
    Query,
    type_of,
)
from codeattn_hook.facts.records import Default, Fact, StartsWith, Supplies

_MAX_VALUES = 3


def default_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    supplied = [fact for fact in facts if isinstance(fact, Default | Supplies)]
    if supplied and (sentence := _equivalence(page, supplied) or _choices(page, supplied)):
        yield Statement(REMARK, sentence, source_of(supplied[0], "lone call"))
        return
    starts = [fact for fact in facts if isinstance(fact, StartsWith)]
    if starts and (sentence := _starting_values(page, starts)):
        yield Statement(REMARK, sentence, source_of(starts[0], "field"))


def _equivalence(page: Page, supplied: list[Default | Supplies]) -> str | None:
    """Points to the fuller overload, if a caller could call that and every value can be named."""
    first = supplied[0]
    if not isinstance(first, Default) or not first.passes_rest_on or len(supplied) > _MAX_VALUES:
        return None
    callee = first.overload
    # The names of the JDK's parameters are not known.
    if callee.visibility < page.method.visibility or page.names.project.is_jdk(callee):
        return None
    by_value: dict[str, list[str]] = {}
    for one in supplied:
        if not (value := _value(page, one.value, one.parameter)):
            return None
        by_value.setdefault(value, []).append(f"`{one.parameter}`")
    settings = [f"{listed(names, 'and')} set to {value}" for value, names in by_value.items()]
    linked = page.link_to(callee)
    return linked and f"Equivalent to {linked} with {listed(settings, 'and')}"


def _choices(page: Page, supplied: list[Default | Supplies]) -> str | None:
    """Names the values that mean something even to a reader who does not see the callee."""
    choices = []
    for one in supplied:
        callee = one.overload if isinstance(one, Default) else one.callee
        if callee.is_constructor or isinstance(one, Default):
            choices.append(_choice(page, one.parameter, one.value))
        # To name some of a set of like constants, and not the others, would mislead.
        is_named_value = isinstance(one.value, Constant) and page.can_see(one.value.declaration)
        if is_named_value and choices[-1:] == [None]:
            return None
    known = [choice for choice in choices if choice]
    return f"Uses {listed(known, 'and')}" if 0 < len(known) <= _MAX_VALUES else None


def _choice(page: Page, name: str, value: Expression) -> str | None:
    noun, text = noun_phrase(readable_words(name)), _value(page, value, name)
    if not noun or not text:
        return None
    if isinstance(value, Constant) and page.can_see(value.declaration):
        return f"{text} as the {noun}"
    # 0 and -1 often stand for "none", which only the callee's comment can explain.
    is_amount = type_of(value) in NUMERIC_TYPES and text not in ("0", "-1")
    is_english = noun.split()[-1] in AMOUNTS
    return f"{article(noun)} {noun} of {text}" if is_amount and is_english else None


def _starting_values(page: Page, starts: list[StartsWith]) -> str | None:
    settings = []
    for one in starts:
        text, noun = page.setting(one.value, one.name), noun_phrase(readable_words(one.name))
        is_switch = isinstance(one.value, Literal) and one.value.type == "boolean"
        if text:
            is_readable = noun and not is_switch and not is_plural(noun)
            settings.append(f"the {noun} is {text}" if is_readable else f"`{one.name}` is {text}")
    return f"By default, {listed(settings, 'and')}" if 0 < len(settings) <= _MAX_VALUES else None


def _value(page: Page, value: Expression, parameter: str) -> str | None:
    if isinstance(value, Query) and value.method:
        return page.link_to(value.method)
    if isinstance(value, Made) and value.type:
        kind = page.link_to_class(value.type)
        return kind and f"a new {kind}"
    return page.this if value == THIS else page.value(value, parameter)
