"""Words the facts about parameters, as clauses that follow the text of a `@param` tag."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.statements import Statement, param_part
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.english.wording.vocabulary import unit_phrases
from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import Argument, Comparison
from codeattn_hook.facts.records import (
    AcceptsNull,
    AlwaysReturns,
    AlwaysThrows,
    Change,
    Copy,
    DoesNothing,
    Fact,
    Mutates,
    ReadAs,
    ReturnsWhen,
    Role,
    Shared,
    Substitutes,
    Unit,
    Unused,
)

_ROLES = {
    Role.FORMAT: "in the syntax of `String.format`",
    Role.PATTERN: "as a regular expression",
    Role.CASE_IGNORED: "ignoring case",
    Role.TRIMMED: "ignoring leading and trailing whitespace",
}
_CHANGES = {
    Change.CONTENTS: "modified by this call",
    Change.APPENDED_TO: "to which text is appended",
    Change.SORTED: "sorted in place",
    Change.CLOSED: "closed by this call",
}
_PLACEHOLDERS = (AlwaysThrows, AlwaysReturns, DoesNothing)


def parameter_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    """A parameter gets one clause, and perhaps another about null."""
    said = set()
    for fact in facts:
        clause = _clause(page, fact, facts)
        if clause and (key := (clause[0], isinstance(fact, AcceptsNull))) not in said:
            said.add(key)
            source = source_of(fact, "use of the argument")
            for phrase in unit_phrases(fact.unit) if isinstance(fact, Unit) else [clause[1]]:
                yield Statement(param_part(clause[0]), phrase, source, is_addition=True)


def _clause(page: Page, fact: Fact, facts: Sequence[Fact]) -> tuple[str, str] | None:
    """Returns a parameter's name and the clause about it."""
    match fact:
        case Unit(parameter=str(name)):
            return name, f"in {fact.unit}"
        case ReadAs():
            return fact.parameter, _ROLES[fact.role]
        case Mutates(change=Change.APPENDED_TO) if page.method.name.startswith("append"):
            return None
        case Mutates():
            return fact.parameter, _CHANGES[fact.change]
        case Copy(parameter=str(name)):
            return name, "stored as a copy"
        case Shared(parameter=str(name)):
            return name, "stored without being copied"
        case AcceptsNull():
            return _null_clause(page, fact.parameter, facts)
        case Unused() if not any(isinstance(one, _PLACEHOLDERS) for one in facts):
            where = " by this implementation" if page.method.can_be_overridden else ""
            return fact.parameter, f"not used{where}"
        case Substitutes() if limits := clamped_range(page, fact.parameter, facts):
            return fact.parameter, f"clamped to the range {limits[0]} to {limits[1]}"
    return None


def clamped_range(page: Page, name: str, facts: Sequence[Fact]) -> tuple[str, str] | None:
    """Returns the limits, if an argument beyond either is replaced by that limit."""
    limits = {}
    for fact in facts:
        if isinstance(fact, Substitutes) and fact.parameter == name:
            match logic.conjuncts(fact.condition)[-1]:
                case Comparison(sign, Argument(), limit) if limit == fact.value:
                    limits[sign] = page.value(limit, name)
    lower, upper = limits.get("<"), limits.get(">")
    return (lower, upper) if lower and upper else None


def _null_clause(page: Page, name: str, facts: Sequence[Fact]) -> tuple[str, str] | None:
    """Says nothing where another statement already tells what happens for null."""
    is_null = logic.is_null(Argument(name))
    for fact in facts:
        if isinstance(fact, Substitutes) and fact.condition == is_null:
            value = page.value(fact.value, name)
            return name, f"or null for {value or 'the default'}"
        if isinstance(fact, DoesNothing | ReturnsWhen):
            is_told = isinstance(fact, DoesNothing) or page.value(fact.value, is_result=True)
            if is_told and is_null in logic.alternatives(fact.condition):
                return None
    is_variadic = any(own == name and kind.endswith("...") for kind, own in page.method.parameters)
    return None if is_variadic else (name, "may be null")
