"""Words the facts about parameters, as clauses that follow the text of a `@param` tag."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.statements import Statement, param_part
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import Argument
from codeattn_hook.facts.records import (
    AcceptsNull,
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
)

_ROLES = {
    Role.FORMAT: "in the syntax of `String.format`",
    Role.PATTERN: "as a regular expression",
    Role.CASE_IGNORED: "compared ignoring case",
}
_CHANGES = {
    Change.CONTENTS: "which is modified",
    Change.APPENDED_TO: "to which text is appended",
    Change.SORTED: "which is sorted in place",
    Change.CLOSED: "which is closed by this call",
}


def parameter_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    said = set()
    for fact in facts:
        clause = _clause(page, fact, facts)
        if clause and (key := (clause[0], clause[1].split()[0])) not in said:
            said.add(key)  # Two clauses that both open with "which" would not read well.
            source = source_of(fact, "use of the argument")
            yield Statement(param_part(clause[0]), clause[1], source, is_addition=True)


def _clause(page: Page, fact: Fact, facts: Sequence[Fact]) -> tuple[str, str] | None:
    """Returns a parameter's name and the clause about it."""
    match fact:
        case Unit(parameter=str(name)):
            return name, f"in {fact.unit}"
        case ReadAs():
            return fact.parameter, _ROLES[fact.role]
        case Mutates():
            return fact.parameter, _CHANGES[fact.change]
        case Copy(parameter=str(name)):
            return name, "which is copied"
        case Shared(parameter=str(name)):
            return name, "which is stored without being copied"
        case AcceptsNull():
            return _null_clause(page, fact.parameter, facts)
    return None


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
    return name, "may be null"
