"""The inputs of a call, and what an expression of a fact comes to for them."""

import random
from typing import NamedTuple

from codeattn_hook.facts import expressions as x
from codeattn_hook.facts.logic import COMPARISONS


class Entry(NamedTuple):
    """The arguments, and then the fields. A list is a string of its elements, with `-` for null."""

    n: int
    m: int
    s: str | None
    b: bool
    a: int | None
    l: str | None  # noqa: E741
    count: int
    own_m: int
    closed: bool
    own_s: str | None
    mode: str
    items: str
    table: str


class NoValueError(Exception):
    """The expression has no value for these inputs, so the fact claims nothing about them."""


def entries(seed, count):
    pick = random.Random(seed).choice
    numbers, texts, flags = (
        (-2, -1, 0, 0, 1, 1, 2, 3, 4),
        (None, "", " ", "x", "y", "7"),
        (True, False),
    )
    choices = (
        *(numbers, numbers, texts, flags, (None, 0, 1, 2, 3), (None, "", "x", "x-", "xy")),
        *(numbers, numbers, flags, texts, ("ON", "OFF", "AUTO"), ("", "x", "xy"), ("", "x", "xy")),
    )
    return [Entry(*map(pick, choices)) for _ in range(count)]


def holds(condition, entry):
    """Returns None where the inputs do not settle it."""
    if isinstance(condition, x.AllOf | x.AnyOf):
        deciding = isinstance(condition, x.AnyOf)
        answers = [holds(operand, entry) for operand in condition.operands]
        return deciding if deciding in answers else None if None in answers else not deciding
    try:
        return value_of(condition, entry)
    except NoValueError:
        return None


def value_of(expression, entry):
    match expression:
        case x.Literal():
            return expression.value
        case x.Constant():
            return expression.value.value if expression.value else expression.declaration.name
        case x.Argument():
            return _as_value(expression.name, getattr(entry, expression.name))
        case x.FieldValue():
            return _field(expression.declaration.name, entry)
        case x.Not():
            return not value_of(expression.operand, entry)
        case x.Comparison():
            left, right = (value_of(side, entry) for side in expression.parts)
            return COMPARISONS[expression.operator](left, right)
        case x.Arithmetic():
            return _arithmetic(expression, entry)
        case x.Query():
            return _answer(expression, entry)
        case x.Empty():
            return []
        case x.Event(x.Happening.NO_ENTRY):
            return value_of(expression.subject, entry) not in _field("table", entry)
        case x.Event(x.Happening.NULL_ELEMENT):
            return None in (value_of(expression.subject, entry) or ())
        case x.Event(x.Happening.MALFORMED):
            return not (value_of(expression.subject, entry) or "").isdigit()
    raise NoValueError


def _as_value(name, given):
    if given is not None and name in ("l", "items", "table"):
        return [None if letter == "-" else letter for letter in given]
    return [0] * given if given is not None and name == "a" else given


def _field(name, entry):
    fixed = {"spare": 3, "hits": 0, "slots": [0, 0]}
    if name in fixed:
        return fixed[name]
    return _as_value(name, getattr(entry, f"own_{name}" if name in ("m", "s") else name))


def _arithmetic(expression, entry):
    left, right = (value_of(side, entry) for side in expression.parts)
    if expression.operator != "%":
        return left + right if expression.operator == "+" else left - right
    if not right:
        raise NoValueError
    return left - right * int(left / right)


def _answer(query, entry):
    if query.method and query.arguments:
        raise NoValueError
    if query.method:
        return {
            "getCount": entry.count,
            "next": entry.count,
            "isClosed": entry.closed,
            "hasItems": bool(entry.items),
            "isNextEven": entry.count % 2 == 0,
        }[query.name]
    target = value_of(query.target, entry)
    if target is None:
        raise NoValueError
    arguments = [value_of(argument, entry) for argument in query.arguments]
    match query.name:
        case "size" | "length":
            return len(target)
        case "isEmpty":
            return not target
        case "trim":
            return target.strip()
        case "equals":
            return target == arguments[0]
        case "contains" | "containsKey":
            return arguments[0] in target
    raise AssertionError(f"the grammar asks no {query.name}")
