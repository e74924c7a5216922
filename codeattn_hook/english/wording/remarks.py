"""Words the facts that need a sentence of their own."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.inflection import capitalised, listed
from codeattn_hook.english.statements import DEPRECATED, REMARK, Statement
from codeattn_hook.english.wording.clauses import NONE_THERE, Clause
from codeattn_hook.english.wording.conditions import if_any, merge, word_condition
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.parameters import clamped_range
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.english.words import split_name, stem, stems
from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import (
    NULL,
    PRIMITIVE_TYPES,
    THIS,
    TRUE,
    Argument,
    Comparison,
    Constant,
    Expression,
    FieldValue,
    Query,
)
from codeattn_hook.facts.names import is_same
from codeattn_hook.facts.records import (
    AlwaysReturns,
    Copy,
    CreatedOnce,
    DoesNothing,
    Encoding,
    Fact,
    InitialValue,
    MayBlock,
    NotifiesListeners,
    Replacement,
    ReturnsNew,
    RunsLater,
    Shared,
    Substitutes,
    Suppresses,
    Unmodifiable,
    Update,
    UpdatesCollection,
)

_UPDATES = {
    Update.REPLACES_ENTRY: "Replaces any earlier entry for `{}`",
    Update.KEEPS_ENTRY: "Keeps any earlier entry for `{}`",
    Update.ADDS_ONCE: "Does nothing if `{}` is already present",
    Update.APPENDS: "Duplicates are allowed",
    Update.REMOVES_IF_PRESENT: "Does nothing if `{}` is not present",
    Update.REPLACES_ALL: "Replaces all earlier contents with those of `{}`",
}


def remark_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    for fact in facts:
        if isinstance(fact, Replacement) and (linked := page.link_to(fact.method)):
            yield Statement(DEPRECATED, f"use {linked} instead", source_of(fact, "lone call"))
        elif isinstance(fact, Substitutes) and clamped_range(page, fact.parameter, facts):
            continue
        elif sentence := _sentence(page, fact):
            yield Statement(REMARK, sentence, source_of(fact, "body"))


def _sentence(page: Page, fact: Fact) -> str | None:
    subject = page.this_code
    result = f"The returned {page.result_kind}" if page.result_kind else "The result"
    match fact:
        case DoesNothing() if fact.condition == TRUE:
            return f"{subject} does nothing"
        case DoesNothing() if _is_unchanged_value(page, fact.condition):
            return "Does nothing if the value is unchanged"
        case DoesNothing():
            worded = word_condition(page, fact.condition).cases
            cases = merge([_already(page, one) for one in worded if one != NONE_THERE], "or")[:2]
            return f"Does nothing {if_any(cases)}" if cases else None
        case AlwaysReturns():
            value = page.value(fact.value, is_result=True)
            if not value and isinstance(fact.value, Constant) and _is_object(fact.value):
                return f"{subject} always returns the same instance"
            is_formality = fact.value == NULL and page.method.returns == "Void"
            return f"{subject} always returns {value}" if value and not is_formality else None
        case Unmodifiable():
            return f"{result} is {'an unmodifiable view' if fact.is_view else 'unmodifiable'}"
        case Copy(parameter=None):
            return f"{result} is a copy, so changing it does not affect {page.this}"
        case Shared(parameter=None):
            return "The returned array is not a copy"
        case CreatedOnce():
            return f"{result} is initialized lazily, on first use"
        case InitialValue():
            value = page.setting(fact.value, fact.declaration.name)
            return (
                value
                and f"The {'default' if page.method.parameters else 'initial value'} is {value}"
            )
        case Encoding() if not page.method.is_constructor:
            return f"Uses the {fact.charset} charset"
        case UpdatesCollection():
            return _UPDATES[fact.update].format(fact.parameter)
        case Suppresses():
            if not all(map(page.spelling, fact.exceptions)):
                return None
            kinds = listed([f"`{one.simple_name}`" for one in fact.exceptions], "or")
            return f"Any {kinds} is {'logged and not rethrown' if fact.is_logged else 'ignored'}"
        case NotifiesListeners() if not page.method.is_constructor:
            is_its_name = split_name(page.method.name)[:1] in (("fire",), ("notify",))
            return None if is_its_name else "Notifies the registered listeners"
        case RunsLater():
            return "The work is done asynchronously"
        case MayBlock():
            return "This call may block"
        case Substitutes() if fact.condition != logic.is_null(Argument(fact.parameter)):
            return _substitution(page, fact)
        case ReturnsNew(changes_nothing=True) if not page.method.is_static:
            is_changed_copy = is_same(fact.type.declaration, page.method.owner)
            return (
                f"{capitalised(page.this)} is not modified; a new instance is returned"
                if is_changed_copy
                else None
            )
    return None


def _is_unchanged_value(page: Page, condition: Expression) -> bool:
    """Returns whether a setter finds its argument equal to a field of this object."""
    is_setter = split_name(page.method.name)[:1] == ("set",) and len(page.method.parameters) == 1
    for test in logic.alternatives(condition) if is_setter else ():
        match test:
            case Comparison("==", first, second) | Query(first, "equals", [second]):
                sides = (first, second)
                has_field = any(isinstance(one, FieldValue) and one.target == THIS for one in sides)
                if has_field and any(isinstance(one, Argument) for one in sides):
                    return True
    return False


def _already(page: Page, clause: Clause) -> Clause:
    """Says "already closed" in a method that closes."""
    is_its_effect = clause.verb == "is" and stem(clause.rest) in stems(page.method.name)
    return clause._replace(rest=f"already {clause.rest}") if is_its_effect else clause


def _is_object(constant: Constant) -> bool:
    return constant.value is None and constant.declaration.type not in (*PRIMITIVE_TYPES, "String")


def _substitution(page: Page, fact: Substitutes) -> str | None:
    value, cases = (
        page.setting(fact.value, fact.parameter),
        word_condition(page, fact.condition).cases,
    )
    if not value or not cases:
        return None
    return f"Uses {value} instead {if_any(cases)}"
