"""Restates a callee's expressions in the terms of its caller, at the point of the call."""

from dataclasses import replace

from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import (
    NUMERIC_TYPES,
    AllOf,
    AnyOf,
    Argument,
    Arithmetic,
    Choice,
    Comparison,
    Concatenation,
    Event,
    Expression,
    FieldValue,
    Happening,
    InstanceOf,
    Made,
    Not,
    Query,
    This,
    Unknown,
    type_of,
)
from codeattn_hook.facts.questions import ask
from codeattn_hook.facts.state import State
from codeattn_hook.java.records import Method


class Substitution:
    def __init__(
        self, callee: Method, target: Expression, arguments: tuple[Expression, ...], state: State
    ) -> None:
        self._target, self._state = target, state
        self._values = bind(callee, arguments)
        self._done: dict[Expression, Expression] = {}

    def __call__(self, expression: Expression) -> Expression:
        """What is unknown in the callee becomes a new unknown, the same one within this call."""
        if (done := self._done.get(expression)) is None:
            done = self._done[expression] = logic.bounded(self._restate(expression))
        return done

    def condition(self, expression: Expression) -> Expression:
        return logic.as_condition(self(expression))

    def _restate(self, expression: Expression) -> Expression:
        match expression:
            case Argument():
                return self._values.get(expression.name) or Unknown()
            case This():
                return self._target
            case FieldValue():
                return self._state.read(self(expression.target), expression.declaration)
            case Query():
                target, *arguments = map(self, expression.parts)
                return ask(self._state, replace(expression, target=target, arguments=(*arguments,)))
            case Comparison():
                return logic.compare(expression.operator, *map(self, expression.parts))
            case Arithmetic():
                return arithmetic(expression.operator, *map(self, expression.parts))
            case InstanceOf():
                value = self(expression.value)
                # The caller's own type for the value may already rule the test out.
                is_as_open = isinstance(value, Argument) and value.type == type_of(expression.value)
                return InstanceOf(value, expression.type) if is_as_open else Unknown()
            case Not():
                return logic.negation(self.condition(expression.operand))
            case AllOf():
                return logic.all_of(map(self.condition, expression.operands))
            case AnyOf():
                return logic.any_of(map(self.condition, expression.operands))
            case Concatenation():
                return Concatenation(tuple(map(self, expression.operands)))
            case Choice():
                values = self(expression.if_true), self(expression.if_false)
                return logic.choice(self.condition(expression.condition), *values)
            case Made():
                return replace(expression, arguments=tuple(map(self, expression.arguments)))
            case Event(what=Happening.NO_ENTRY) if self._state.is_disturbed:
                return Unknown()
            case Event(what=Happening.NO_ENTRY):
                return no_entry(self(expression.subject))
            case Event():
                return replace(expression, subject=self(expression.subject))
            case Unknown():
                return replace(expression)
        return expression


def bind(callee: Method, arguments: tuple[Expression, ...]) -> dict[str, Expression]:
    """Returns the value of each parameter. One of variable arity has none unless passed on."""
    values = {name: value for (_, name), value in zip(callee.parameters, arguments, strict=False)}
    if callee.parameters and callee.parameters[-1].type.endswith("..."):
        kind, name = callee.parameters[-1]
        is_single = len(arguments) == len(callee.parameters)
        if not (is_single and type_of(arguments[-1]).replace("[]", "...") == kind):
            values.pop(name, None)
    return values


def no_entry(key: Expression) -> Event:
    return Event(Happening.NO_ENTRY, key) if logic.is_decided(key) else Event(Happening.ABSENT)


def arithmetic(sign: str, left: Expression, right: Expression) -> Expression:
    if {type_of(left), type_of(right)} <= NUMERIC_TYPES:
        return logic.bounded(Arithmetic(sign, left, right))
    return Unknown(is_non_null=True)
