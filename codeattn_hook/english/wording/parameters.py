"""Words the facts about parameters, as clauses that follow the text of a `@param` tag."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english.statements import Statement, param_part
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.facts.records import (
    AcceptsNull,
    Change,
    Copy,
    Fact,
    Mutates,
    ReadAs,
    Role,
    Shared,
    Unit,
)

_ROLES = {
    Role.FORMAT: "in the syntax of `String.format`",
    Role.PATTERN: "as a regular expression",
    Role.CASE_IGNORED: "compared ignoring case",
}
_CHANGES = {
    Change.CONTENTS: "which is modified in place",
    Change.SORTED: "which is sorted in place",
    Change.CLOSED: "which is closed by this call",
}


def parameter_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    said = set()
    for fact in facts:
        clause = _clause(page, fact)
        if clause and (key := (clause[0], clause[1].split()[0])) not in said:
            said.add(key)  # Two clauses that both open with "which" would not read well.
            source = source_of(fact, "use of the argument")
            yield Statement(param_part(clause[0]), clause[1], source, is_addition=True)


def _clause(page: Page, fact: Fact) -> tuple[str, str] | None:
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
            substitute = fact.substitute and page.value(fact.substitute, fact.parameter)
            return fact.parameter, f"or null for {substitute}" if substitute else "may be null"
    return None
