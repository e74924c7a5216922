"""Words what a method takes for granted of an argument, where no `@throws` tag says it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codeattn_hook.english.inflection import listed
from codeattn_hook.english.statements import Statement, param_part
from codeattn_hook.english.wording.clauses import clause_for
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.parameters import parameter_statements
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import Argument, Expression, Not
from codeattn_hook.facts.nodes import parameter_annotations
from codeattn_hook.facts.records import AcceptsNull, Asserts, Fact, RejectsNull, Throws

_MAX_PARAMETERS = 3
"""With more than this, the same clause on every tag is only noise."""


class _Demand(NamedTuple):
    is_denial: bool
    quality: str


def precondition_statements(page: Page, facts: Sequence[Fact]) -> Iterator[Statement]:
    guards = {part for one in facts if isinstance(one, Throws) for part in one.condition.walk()}
    described = {one.part for one in parameter_statements(page, facts)}
    annotations = parameter_annotations(page.method)
    statements = []
    for kind, name in page.method.parameters:
        is_null = logic.is_null(Argument(name))
        is_null_settled = is_null in guards or AcceptsNull("", 0, name) in facts
        # An annotation says so already, or shows that a framework supplies the argument.
        is_null_settled |= kind.endswith("...") or bool(annotations.get(name))
        demands: dict[_Demand, Fact] = {}
        for fact in facts:
            if not isinstance(fact, RejectsNull | Asserts) or fact.parameter != name:
                continue
            condition = fact.condition if isinstance(fact, Asserts) else Not(is_null)
            if condition == Not(is_null) and (is_null_settled or page.is_null_marked):
                continue
            if demand := _demand(page, name, condition):
                demands.setdefault(demand, fact)
        if demands and param_part(name) not in described:
            source = source_of(next(iter(demands.values())), "use of the argument")
            text = _worded(list(demands)[:2])
            statements.append(Statement(param_part(name), text, source, is_addition=True))
    yield from statements if len(statements) <= _MAX_PARAMETERS else ()


def _demand(page: Page, name: str, condition: Expression) -> _Demand | None:
    clause = clause_for(page, condition)
    if clause is None or (clause.subject, clause.verb) != (f"`{name}`", "is"):
        return None
    return _Demand(clause.rest.startswith("not "), clause.rest.removeprefix("not "))


def _worded(demands: Sequence[_Demand]) -> str:
    denied = [one.quality for one in demands if one.is_denial]
    wanted = [one.quality for one in demands if not one.is_denial]
    texts = [f"must not be {listed(denied, 'or')}"] if denied else []
    texts += [f"must be {listed(wanted, 'and')}"] if wanted else []
    return listed(texts, "and")
