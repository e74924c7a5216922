"""Words the facts about a method's result, for its `@return` tag."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.statements import REMARK, RETURNS, Statement
from codeattn_hook.english.wording.conditions import if_any, merge, word_condition
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.english.wording.vocabulary import mentions
from codeattn_hook.facts import logic
from codeattn_hook.facts.contracts import COLLECTION, MAP
from codeattn_hook.facts.expressions import (
    FALSE,
    NULL,
    TRUE,
    Argument,
    Constant,
    Empty,
    Event,
    Expression,
    FieldValue,
    Literal,
    Not,
    Query,
    arguments_in,
    literal_of,
)
from codeattn_hook.facts.records import (
    AlwaysReturns,
    Copy,
    Fact,
    MayReturnNull,
    NeverNull,
    ReturnsArgument,
    ReturnsOnly,
    ReturnsThis,
    ReturnsWhen,
    Unit,
    Unmodifiable,
)

_MAX_SPECIAL_RESULTS, _MAX_TABLE_ROWS, _MAX_TEXT = 2, 4, 140


def result_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    special = [fact for fact in facts if isinstance(fact, ReturnsWhen)]
    if page.method.returns == "boolean":
        yield from _boolean(page, special)
        return
    only = next((fact for fact in facts if isinstance(fact, ReturnsOnly)), None)
    if only and (table := _table(page, special, only)):
        yield Statement(RETURNS, table, source_of(only, "results"))
        return
    additions = {}
    for fact in sorted(special, key=lambda fact: fact.value != NULL):
        is_exceptional = not only or fact.value == NULL
        if is_exceptional and (text := _special(page, fact)):
            additions[fact.value] = _addition(fact, text)
    for one in facts:
        match one:
            case ReturnsThis():
                yield Statement(RETURNS, f"{page.this}, for chaining", source_of(one, "result"))
            case ReturnsArgument():
                yield Statement(RETURNS, f"`{one.parameter}` itself", source_of(one, "result"))
            case Unit(parameter=None) if not mentions(page.method.name, one.unit):
                yield _addition(one, f"in {one.unit}")
    yield from list(additions.values())[:_MAX_SPECIAL_RESULTS]
    is_told = any(isinstance(fact, AlwaysReturns | Unmodifiable | Copy) for fact in facts)
    for one in facts:
        if (
            isinstance(one, MayReturnNull)
            and NULL not in additions
            and AlwaysReturns("", 0, NULL) not in facts
        ):
            yield _addition(one, "which may be null")
        elif isinstance(one, NeverNull) and _is_container(page) and not additions and not is_told:
            yield _addition(one, "never null")


def _addition(fact: Fact, phrase: str) -> Statement:
    return Statement(RETURNS, phrase, source_of(fact, "result"), is_addition=True)


def _is_container(page: Page) -> bool:
    """Callers wonder whether an absent collection is null or empty."""
    lineage = page.names.jdk_lineage(page.names.class_named(page.method.returns).declaration)
    return not page.method.returns.endswith("]") and (COLLECTION in lineage or MAP in lineage)


def _special(page: Page, fact: ReturnsWhen) -> str | None:
    value = page.value(fact.value, is_result=True)
    has_event = any(isinstance(one, Event) for one in fact.condition.walk())
    if not value or (has_event and not _is_sentinel(fact.value)):
        return None
    worded = word_condition(page, fact.condition)
    if isinstance(fact.value, Argument):
        if not _is_fallback(fact):
            return None
        value = f"{value} itself" if fact.value.name in arguments_in(fact.condition) else value
    if not worded.cases:
        return None
    text = f"or {value} {if_any(worded.cases, is_whole=worded.is_whole and fact.is_complete)}"
    return text if len(text) <= _MAX_TEXT else None


def _is_fallback(fact: ReturnsWhen) -> bool:
    """An argument that is returned whenever it is present is the main result, not a fallback."""
    assert isinstance(fact.value, Argument)
    tests = logic.conjuncts(fact.condition)
    is_about_itself = fact.value.name in arguments_in(fact.condition)
    return not is_about_itself or not any(isinstance(test, Not) for test in tests)


def _is_sentinel(value: Expression) -> bool:
    """Returns whether a value can stand for "nothing", which "ok" or 31 cannot."""
    literal = literal_of(value)
    is_nothing = literal is not None and literal.value in (None, -1, 0, "")
    return is_nothing or isinstance(value, Empty | Argument | Constant)


def _table(page: Page, special: list[ReturnsWhen], only: ReturnsOnly) -> str | None:
    """Words a method that picks one of a few constants by its arguments."""
    if not len(special) == len(only.values) <= _MAX_TABLE_ROWS:
        return None
    rows = []
    for fact in special[:-1]:
        value, worded = page.value(fact.value, is_result=True), word_condition(page, fact.condition)
        if not (
            value and worded.is_whole and fact.is_complete and len(merge(worded.cases, "or")) == 1
        ):
            return None
        rows.append(f"{value} {if_any(worded.cases)}")
    last = page.value(special[-1].value, is_result=True)
    names = {name for fact in special for name in arguments_in(fact.condition)}
    is_switch = len(names) == 1 and len(rows) > 1
    rest = f"for any other `{names.pop()}`" if is_switch else "otherwise"
    text = f"{'; '.join(rows)}; {last} {rest}" if rows[1:] else f"{rows[0]}, and {last} {rest}"
    return text if last and len(text) <= _MAX_TEXT else None


def _boolean(page: Page, special: list[ReturnsWhen]) -> Iterator[Statement]:
    for fact in special:
        worded = word_condition(page, fact.condition)
        is_named_already = isinstance(fact.condition, FieldValue) or (
            isinstance(fact.condition, Query) and fact.condition.method is not None
        )
        is_whole = worded.is_whole and fact.is_complete and not is_named_already
        if fact.value == TRUE and is_whole and len(merge(worded.cases, "or")) <= 2:
            yield Statement(RETURNS, f"true {if_any(worded.cases)}", source_of(fact, "result"))
            return
    for fact in special:
        edge_cases = [one for one in logic.alternatives(fact.condition) if _is_edge_case(one)]
        worded = word_condition(page, logic.any_of(edge_cases))
        if worded.cases and isinstance(fact.value, Literal):
            text = f"Returns {'false' if fact.value == FALSE else 'true'} {if_any(worded.cases)}"
            yield Statement(REMARK, text, source_of(fact, "result"))
            return


def _is_edge_case(test: Expression) -> bool:
    """Returns whether it is a single test, other than the end of a search."""
    return len(logic.conjuncts(test)) == 1 and not (isinstance(test, Event) and not test.exceptions)
