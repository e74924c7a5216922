"""Builds conditions, keeping them small and in one normal form."""

import operator
from collections.abc import Callable, Iterable, Iterator, Set
from typing import Any

from codeattn_hook.facts.expressions import (
    FALSE,
    INTEGRAL_TYPES,
    NULL,
    PRIMITIVE_TYPES,
    TRUE,
    AllOf,
    AnyOf,
    Argument,
    Choice,
    Comparison,
    Concatenation,
    Constant,
    Empty,
    Expression,
    InstanceOf,
    Literal,
    Made,
    Not,
    Query,
    This,
    Unknown,
    is_fixed,
    literal_of,
    type_of,
)
from codeattn_hook.java.records import Kind

MAX_SIZE = 90
"""A larger expression becomes unknown, which bounds the cost of everything built on it."""

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
MIRRORED = {"==": "==", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
OPPOSITE = {"==": "!=", "<": ">=", ">": "<=", "<=": ">", ">=": "<"}


def bounded(expression: Expression) -> Expression:
    return expression if expression.size <= MAX_SIZE else Unknown()


def negation(condition: Expression) -> Expression:
    match condition:
        case Literal():
            return FALSE if condition.value else TRUE
        case Not():
            return condition.operand
        case AllOf():
            return AnyOf(tuple(map(negation, condition.operands)))
        case AnyOf():
            return AllOf(tuple(map(negation, condition.operands)))
    return Not(condition)


def conjuncts(condition: Expression) -> tuple[Expression, ...]:
    if isinstance(condition, AllOf):
        return condition.operands
    return () if condition == TRUE else (condition,)


def alternatives(condition: Expression) -> tuple[Expression, ...]:
    if isinstance(condition, AnyOf):
        return condition.operands
    return () if condition == FALSE else (condition,)


def all_of(conditions: Iterable[Expression]) -> Expression:
    """Joins with `&&`. Each condition is simplified by those before it."""
    kept: dict[Expression, None] = {}
    for condition in conditions:
        simpler = assuming(condition, kept.keys())
        if simpler == FALSE:
            return FALSE
        kept.update(dict.fromkeys(conjuncts(simpler)))
    if len(kept) > 1:
        return bounded(AllOf(tuple(kept)))
    return next(iter(kept), TRUE)


def any_of(conditions: Iterable[Expression]) -> Expression:
    """Joins with `||`, so that `a || (!a && b)` becomes `a || b`."""
    return negation(all_of(map(negation, conditions)))


def assuming(condition: Expression, known: Set[Expression]) -> Expression:
    """Simplifies a condition, given others that are known to hold."""
    if not known or isinstance(condition, Literal):
        return condition
    if condition in known:
        return TRUE
    if negation(condition) in known:
        return FALSE
    if not isinstance(condition, AllOf | AnyOf):
        return _by_range(condition, known) or _by_type_test(condition, known) or condition
    operands = tuple(assuming(operand, known) for operand in condition.operands)
    if all(map(operator.is_, operands, condition.operands)):
        return condition
    return all_of(operands) if isinstance(condition, AllOf) else any_of(operands)


def _by_range(condition: Expression, known: Set[Expression]) -> Literal | None:
    """Settles a comparison with a constant from another, as `n > 5` settles `n < 0`."""
    test = condition.operand if isinstance(condition, Not) else condition
    if not isinstance(test, Comparison) or not is_fixed(test.right) or test.right == NULL:
        return None
    for other in known:
        given = other.operand if isinstance(other, Not) else other
        if not isinstance(given, Comparison) or given.left != test.left:
            continue
        if other is given and given.operator == "==" and is_fixed(given.right):
            answers = {_compare_constants(test.operator, given.right, test.right)}
        else:
            answers = _answers_in_range(test, given, holds=other is given)
        if answers in ({TRUE}, {FALSE}):
            return TRUE if (TRUE in answers) == (condition is test) else FALSE
    return None


def _by_type_test(condition: Expression, known: Set[Expression]) -> Literal | None:
    """Settles `a == null` from `a instanceof B`, and the other way round."""
    test = condition.operand if isinstance(condition, Not) else condition
    if isinstance(test, InstanceOf):
        is_ruled_out = Comparison("==", test.value, NULL) in known
    elif isinstance(test, Comparison) and test.right == NULL:
        is_ruled_out = any(isinstance(one, InstanceOf) and one.value == test.left for one in known)
    else:
        return None
    if not is_ruled_out:
        return None
    return FALSE if condition is test else TRUE


def _answers_in_range(test: Comparison, given: Comparison, *, holds: bool) -> set[Expression]:
    """Tries the integers around both bounds, since nothing changes further out."""
    bounds = [one.value for one in map(literal_of, (test.right, given.right)) if one]
    numbers = [bound for bound in bounds if isinstance(bound, int)]
    if len(numbers) < 2 or type_of(test.left) not in INTEGRAL_TYPES:
        return set()
    return {
        TRUE if COMPARISONS[test.operator](tried, numbers[0]) else FALSE
        for bound in numbers
        for tried in (bound - 1, bound, bound + 1)
        if COMPARISONS[given.operator](tried, numbers[1]) == holds
    }


def as_condition(value: Expression) -> Expression:
    """Turns a boolean value, which may be a choice or a constant, into a condition."""
    if isinstance(value, Choice):
        return _either_way(value, as_condition)
    if isinstance(value, Literal):
        return value if value.type == "boolean" else Unknown()
    return value


def choice(condition: Expression, if_true: Expression, if_false: Expression) -> Expression:
    if condition == TRUE or if_true == if_false:
        return if_true
    if condition == FALSE:
        return if_false
    return bounded(Choice(condition, if_true, if_false))


def cases(value: Expression, given: Expression = TRUE) -> Iterator[tuple[Expression, Expression]]:
    """Yields each value that a choice can come to, with its condition."""
    if given == FALSE:
        return
    if isinstance(value, Choice):
        yield from cases(value.if_true, all_of((given, value.condition)))
        yield from cases(value.if_false, all_of((given, negation(value.condition))))
    else:
        yield value, given


def is_null(value: Expression) -> Expression:
    if isinstance(value, Choice):
        return _either_way(value, is_null)
    if value == NULL:
        return TRUE
    return FALSE if is_never_null(value) else Comparison("==", value, NULL)


def is_never_null(value: Expression) -> bool:
    match value:
        case Literal():
            return value != NULL
        case Unknown():
            return value.is_non_null
        case Constant():
            is_enum_constant = value.declaration.kind == Kind.ENUM_CONSTANT
            return is_enum_constant or value.value not in (None, NULL)
        case This() | Made() | Empty() | Concatenation():
            return True
    return type_of(value) in PRIMITIVE_TYPES


def compare(sign: str, left: Expression, right: Expression) -> Expression:
    if sign == "!=":
        return negation(compare("==", left, right))
    if is_fixed(left) and (not is_fixed(right) or left == NULL):
        sign, left, right = MIRRORED[sign], right, left
    if right == NULL:
        return is_null(left) if sign == "==" else Unknown()
    if isinstance(left, Choice) and is_fixed(right):
        return _either_way(left, lambda value: compare(sign, value, right))
    if sign == "==" and right in (TRUE, FALSE):
        return as_condition(left) if right == TRUE else negation(as_condition(left))
    if is_fixed(left):
        return _compare_constants(sign, left, right)
    if isinstance(left, Argument) and left == right and left.type in INTEGRAL_TYPES:
        return TRUE if COMPARISONS[sign](0, 0) else FALSE
    is_size = isinstance(left, Query) and left.name in ("length", "size") and left.method is None
    if is_size and sign in ("<", ">=") and right == Literal("int", 0):
        return FALSE if sign == "<" else TRUE
    # With floating point, NaN makes `a >= b` differ from `!(a < b)`.
    if sign in ("<=", ">=") and {type_of(left), type_of(right)} <= INTEGRAL_TYPES:
        return negation(compare(OPPOSITE[sign], left, right))
    return bounded(Comparison(sign, left, right))


def is_decided(expression: Expression) -> bool:
    """Returns whether nothing in it is unknown."""
    return not any(isinstance(part, Unknown | Made | Choice) for part in expression.walk())


def sufficient(
    condition: Expression, is_usable: Callable[[Expression], bool] = is_decided
) -> Expression:
    """Returns a condition that implies this one, and is made only of usable tests."""
    if isinstance(condition, AllOf | AnyOf):
        operands = (sufficient(operand, is_usable) for operand in condition.operands)
        return all_of(operands) if isinstance(condition, AllOf) else any_of(operands)
    return condition if isinstance(condition, Literal) or is_usable(condition) else FALSE


def dereferenced(condition: Expression) -> set[Expression]:
    """Returns the values that a single test can only be made of if they are not null."""
    return {part.target for part in condition.walk() if isinstance(part, Query)}


def _either_way(value: Choice, test: Callable[[Expression], Expression]) -> Expression:
    when, if_true, if_false = value.condition, test(value.if_true), test(value.if_false)
    if if_true == if_false:
        return if_true
    if if_false == TRUE:
        return any_of((negation(when), if_true))
    return any_of((all_of((when, if_true)), all_of((negation(when), if_false))))


def _compare_constants(sign: str, left: Expression, right: Expression) -> Expression:
    first, second = literal_of(left), literal_of(right)
    types = {first.type, second.type} if first and second else set()
    # A float and a double of the same digits are different numbers.
    if first and second and (types <= {"int", "long", "double"} or types <= {"int", "float"}):
        return TRUE if COMPARISONS[sign](first.value, second.value) else FALSE
    are_enum_constants = all(
        isinstance(one, Constant) and one.declaration.kind == Kind.ENUM_CONSTANT
        for one in (left, right)
    )
    if are_enum_constants:
        return TRUE if left == right else FALSE
    return Unknown()
