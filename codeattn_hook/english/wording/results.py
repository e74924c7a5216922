"""Words the facts about a method's result, for its `@return` tag."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.statements import REMARK, RETURNS, Source, SourceKind, Statement
from codeattn_hook.english.verbs_of_code import LOOKUP_VERBS
from codeattn_hook.english.wording.clauses import NO_MATCH, NONE_THERE, Clause
from codeattn_hook.english.wording.conditions import Worded, if_any, is_short, merge, word_condition
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.english.wording.vocabulary import mentions, readable_words, unit_phrases
from codeattn_hook.english.words import split_name
from codeattn_hook.facts import logic
from codeattn_hook.facts.contracts import NOT_NULL_ANNOTATIONS
from codeattn_hook.facts.expressions import (
    FALSE,
    NULL,
    TRUE,
    Argument,
    Comparison,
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
    Throws,
    Unit,
    Unmodifiable,
)
from codeattn_hook.lazy import lazy_pattern

_NOTHING = (NULL, Empty("Optional"), Literal("int", -1))
_WITHOUT_RESULT = lazy_pattern(r"[\w.]*(Future|Stage|Promise|Task|Mono)<(?:java\.lang\.)?Void>")
_MAX_SPECIAL_RESULTS, _MAX_TABLE_ROWS, _MAX_TEXT = 2, 4, 140


def result_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    special = [fact for fact in facts if isinstance(fact, ReturnsWhen)]
    if page.method.returns == "boolean":
        yield from _boolean(page, special)
        return
    only = next((fact for fact in facts if isinstance(fact, ReturnsOnly)), None)
    if only and (table := _table(page, special, only, facts)):
        yield Statement(RETURNS, table, source_of(only, "results"))
        return
    yield from _completion(page, facts)
    additions = {}
    for fact in sorted(special, key=lambda fact: fact.value != NULL):
        is_exceptional = not only or fact.value == NULL
        if is_exceptional and (statement := _special(page, fact)):
            additions[fact.value] = statement
    for one in facts:
        match one:
            case ReturnsThis():
                yield Statement(RETURNS, f"{page.this}, for chaining", source_of(one, "result"))
            case ReturnsArgument():
                yield Statement(RETURNS, f"`{one.parameter}` itself", source_of(one, "result"))
            case Unit(parameter=None) if not mentions(page.method.name, one.unit):
                yield from (_addition(one, half) for half in unit_phrases(one.unit))
    yield from list(additions.values())[:_MAX_SPECIAL_RESULTS]
    for one in facts:
        if (
            isinstance(one, MayReturnNull)
            and NULL not in additions
            and AlwaysReturns("", 0, NULL) not in facts
        ):
            yield _addition(one, "which may be null")
        elif isinstance(one, NeverNull) and not additions and _might_be_null(page, facts):
            yield _addition(one, "never null")


def _completion(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    """Words a `Future<Void>` or its like, which only tells when the method's work is done."""
    method = page.method
    if not (found := _WITHOUT_RESULT.fullmatch(method.returns)):
        return
    noun, words = found[1].lower(), split_name(method.name)
    # `getCloseFuture` and `createTask` hand out an object, and start no work.
    is_handed_out = noun in words or words[:1] in (("get",), ("create",), ("new",))
    is_known = any(isinstance(one, ReturnsThis | ReturnsArgument | AlwaysReturns) for one in facts)
    if not is_handed_out and not is_known:
        shown = "`Mono`" if noun == "mono" else noun
        source = Source(SourceKind.SIGNATURE, method.file.path, method.line)
        yield Statement(RETURNS, f"a {shown} that completes when the operation is done", source)


def _addition(fact: Fact, phrase: str) -> Statement:
    return Statement(RETURNS, phrase, source_of(fact, "result"), is_addition=True)


def _might_be_null(page: Page, facts: Sequence[Fact]) -> bool:
    """Returns whether a caller would wonder, as of a collection, or of something asked for."""
    method = page.method
    settling = AlwaysReturns | Unmodifiable | Copy | ReturnsThis | ReturnsArgument
    if any(isinstance(fact, settling) for fact in facts):
        return False
    if page.is_null_marked or not NOT_NULL_ANNOTATIONS.isdisjoint(method.modifiers.annotations):
        return False
    is_asked_for = not LOOKUP_VERBS.isdisjoint(split_name(method.name)[:1])
    return bool(page.result_kind) or (is_asked_for and "Optional" not in method.returns)


def _special(page: Page, fact: ReturnsWhen) -> Statement | None:
    value = page.value(fact.value, is_result=True)
    has_event = any(isinstance(one, Event) for one in fact.condition.walk())
    if not value or (has_event and not _is_sentinel(fact.value)):
        return None
    worded = word_condition(page, fact.condition)
    if not worded.cases and fact.value in _NOTHING and _is_lack(page, fact.condition):
        worded = Worded([NONE_THERE], is_whole=True)
    elif _is_missing_property(page, fact.condition):
        is_default = fact.value not in _NOTHING
        worded = Worded([Clause("none", "is", "set") if is_default else NONE_THERE], is_whole=True)
    if isinstance(fact.value, Argument):
        if not _is_fallback(fact):
            return None
        value = f"{value} itself" if fact.value.name in arguments_in(fact.condition) else value
    is_nothing = fact.value in _NOTHING
    if NONE_THERE in worded.cases and not is_nothing and isinstance(fact.value, Constant | Empty):
        # What was not found may be something else than the result.
        worded = Worded([one for one in worded.cases if one != NONE_THERE], is_whole=False)
    if not worded.cases:
        return None
    text = f"{value} {if_any(worded.cases)}"
    if len(text) > _MAX_TEXT or not is_short(worded.cases):
        return None
    # After "or", a condition reads as the only one. A sentence of its own does not.
    covers_the_rest = is_nothing and not {NONE_THERE, NO_MATCH}.isdisjoint(worded.cases)
    if covers_the_rest or (worded.is_whole and fact.is_complete):
        return _addition(fact, f"or {text}")
    if all(len(logic.conjuncts(one)) > 1 for one in logic.alternatives(fact.condition)):
        return None  # One narrow case among several only puzzles a reader.
    return Statement(REMARK, f"Returns {text}", source_of(fact, "result"))


def _is_lack(page: Page, condition: Expression) -> bool:
    """Returns whether a getter finds a field null or empty, whatever the field is called."""
    match condition:
        case Comparison("==", FieldValue(), right):
            return right == NULL and not page.method.parameters
        case Query(FieldValue(), "isEmpty", method=None):
            return not page.method.parameters
    return False


def _is_missing_property(page: Page, condition: Expression) -> bool:
    """Returns whether it tests for null the very field that the method is named after."""
    match condition:
        case Comparison("==", FieldValue(declaration=declared), right) if right == NULL:
            words = readable_words(declared.name)
            return bool(words) and split_name(page.method.name) in (words, ("get", *words))
    return False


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


def _table(
    page: Page, special: list[ReturnsWhen], only: ReturnsOnly, facts: Sequence[Fact]
) -> str | None:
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
    causes = (cause for fact in facts if isinstance(fact, Throws) for cause in fact.causes)
    rejects_some = any(not names.isdisjoint(arguments_in(one.condition)) for one in causes)
    if rejects_some and len(names) > 1:
        return None
    if len(names) == 1 and (rejects_some or len(rows) > 1):
        rest = f"for any other {'valid ' if rejects_some else ''}`{names.pop()}`"
    else:
        rest = "otherwise"
    text = f"{'; '.join(rows)}; {last} {rest}" if rows[1:] else f"{rows[0]}, and {last} {rest}"
    return text if last and len(text) <= _MAX_TEXT else None


def _boolean(page: Page, special: list[ReturnsWhen]) -> Iterator[Statement]:
    for fact in special:
        worded = word_condition(page, fact.condition)
        is_named_already = isinstance(fact.condition, FieldValue) or (
            isinstance(fact.condition, Query) and fact.condition.method is not None
        )
        is_whole = worded.is_whole and fact.is_complete and not is_named_already
        is_whole = is_whole and NONE_THERE not in worded.cases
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
    """Returns whether it is a single test of an argument, or of a state such as being closed."""
    if len(logic.conjuncts(test)) != 1 or isinstance(test, Event):
        return False
    asked = test.operand if isinstance(test, Not) else test
    is_state = isinstance(asked, FieldValue) or (isinstance(asked, Query) and asked.method)
    return bool(is_state or arguments_in(test))
