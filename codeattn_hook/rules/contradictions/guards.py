"""Reads a method's guards in the terms in which comments describe them."""

from collections.abc import Iterator
from typing import NamedTuple

from codeattn_hook.english.claims.conditions import complement
from codeattn_hook.english.claims.records import Limit
from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import (
    INTEGRAL_TYPES,
    Argument,
    Comparison,
    Expression,
    Not,
    literal_of,
    type_of,
)
from codeattn_hook.facts.records import Throws
from codeattn_hook.java.records import Method
from codeattn_hook.project.project import Project
from codeattn_hook.rules.contradictions.lookups import facts_of

_WHOLE_NUMBERS = INTEGRAL_TYPES | {"Byte", "Short", "Integer", "Long"}


class Bound(NamedTuple):
    """A test of one value against a number."""

    subject: Expression
    limit: Limit


def guards(method: Method, project: Project) -> Iterator[tuple[Expression, Throws]]:
    """Yields each test that is enough to make the method throw, with what it throws."""
    for fact in facts_of(method, project, Throws):
        for test in logic.alternatives(fact.condition):
            yield test, fact


def thrown_for_null(parameter: str, method: Method, project: Project) -> Throws | None:
    is_null = logic.is_null(Argument(parameter))
    return next((fact for test, fact in guards(method, project) if test == is_null), None)


def as_bound(test: Expression) -> Bound | None:
    comparison = test.operand if isinstance(test, Not) else test
    if not isinstance(comparison, Comparison) or comparison.operator == "==":
        return None
    literal = literal_of(comparison.right)
    if literal is None or not isinstance(literal.value, int | float):
        return None
    limit = Limit(comparison.operator, literal.value)
    return Bound(comparison.left, complement(limit) if isinstance(test, Not) else limit)


def is_other_bound(bound: Bound, other: Limit) -> bool:
    """Returns whether two limits lie on the same side, and take in different values."""
    one = bound.limit
    if type_of(bound.subject) in _WHOLE_NUMBERS:
        one, other = _inclusive(one), _inclusive(other)
    return one.operator[0] == other.operator[0] and one != other


def _inclusive(limit: Limit) -> Limit:
    step = {"<": -1, ">": 1}.get(limit.operator)
    return Limit(f"{limit.operator}=", limit.bound + step) if step else limit
