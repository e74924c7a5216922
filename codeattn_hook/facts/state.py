"""What is known at one point of a method's body, and how two such points are joined."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import (
    FALSE,
    THIS,
    TRUE,
    Choice,
    Expression,
    FieldValue,
    Made,
    Unknown,
    own_field,
)
from codeattn_hook.java.records import Field

_MAX_KNOWN, _MAX_PATH = 60, 20


class Flow(Enum):
    RUNNING = auto()
    THROWN = auto()
    LEFT = auto()
    """By a `return` or a jump, or because this point cannot be reached."""


@dataclass(slots=True)
class State:
    variables: dict[str, Expression] = field(default_factory=dict)
    path: tuple[Expression, ...] = ()
    """If all of these hold on entry, a call gets here or throws before it does."""
    known: frozenset[Expression] = frozenset()
    """Conditions that hold in every call that gets here."""
    written: dict[FieldValue, Expression] = field(default_factory=dict)
    """The fields that were assigned in any object, each with the value that it has in `this`."""
    is_disturbed: bool = False
    """Whether code that was not read has run, and so may have changed any object."""
    is_idle: Expression = TRUE
    """If this holds on entry, nothing that outlasts the call has happened on the way here."""
    flow: Flow = Flow.RUNNING

    @property
    def is_running(self) -> bool:
        return self.flow is Flow.RUNNING

    @property
    def has_acted(self) -> bool:
        return self.is_idle != TRUE

    @property
    def is_untouched(self) -> bool:
        return not self.is_disturbed and not self.written

    def copy(self) -> "State":
        return State(
            dict(self.variables),
            self.path,
            self.known,
            dict(self.written),
            self.is_disturbed,
            self.is_idle,
            self.flow,
        )

    def branch(self, condition: Expression) -> "State":
        """Returns the state in a branch that is taken when the condition holds."""
        taken = self.copy()
        taken.require(condition)
        taken.learn(condition)
        if condition == FALSE:
            taken.flow = Flow.LEFT
        return taken

    def require(self, condition: Expression) -> None:
        self.path = (*self.path, condition if len(self.path) < _MAX_PATH else Unknown())

    def learn(self, condition: Expression) -> None:
        if len(self.known) < _MAX_KNOWN:
            self.known = self.known.union(logic.conjuncts(condition))

    def decide(self, value: Expression) -> Expression:
        """Returns a boolean value as a condition, simplified by what is known here."""
        return logic.assuming(logic.as_condition(value), self.known)

    def narrow(self, value: Expression) -> Expression:
        """Settles a choice whose condition is known here."""
        while isinstance(value, Choice):
            condition = logic.assuming(value.condition, self.known)
            if condition not in (TRUE, FALSE):
                break
            value = value.if_true if condition == TRUE else value.if_false
        return value

    def read(self, target: Expression, declared: Field) -> Expression:
        if self.written and (value := self.written.get(own_field(declared))):
            return value if target == THIS else Unknown()
        may_differ = self.is_disturbed and not declared.is_final
        if may_differ or isinstance(target, Unknown | Made | Choice):
            return Unknown()
        return logic.bounded(FieldValue(target, declared.qualified_key, declared))

    def write(self, target: Expression, declared: Field, value: Expression) -> None:
        self.written[own_field(declared)] = value if target == THIS else Unknown()
        self.is_idle = FALSE

    def disturb(self) -> None:
        self.is_disturbed, self.is_idle = True, FALSE
        written = self.written.items()
        self.written = {one: value for one, value in written if one.declaration.is_final}


def join(before: State, ends: Sequence[State], *, has_jumps: bool) -> State:
    """Returns the state after branches that all began at `before`.

    `has_jumps` says whether some of them may have gone elsewhere, by a `return` for example.
    """
    start = len(before.path)
    running = [end for end in ends if end.is_running]
    if not running:
        after = before.copy()
        after.flow = Flow.LEFT if has_jumps else Flow.THROWN
        return after
    after = running[-1].copy()
    for other in reversed(running[:-1]):
        _merge(after, other, logic.all_of(other.path[start:]))
    after.variables = {name: after.variables[name] for name in before.variables}
    after.path = before.path
    if has_jumps:
        # A branch that throws needs no mention, since the path only promises "here or a throw".
        thrown = [logic.all_of(end.path[start:]) for end in ends if end.flow is Flow.THROWN]
        passed = {part for one in thrown for part in logic.conjuncts(logic.negation(one))}
        reached = logic.any_of(logic.all_of(end.path[start:]) for end in running)
        after.require(logic.assuming(reached, passed))
    return after


def _merge(into: State, other: State, when_other: Expression) -> None:
    for name, value in into.variables.items():
        if (theirs := other.variables.get(name, value)) is not value:
            into.variables[name] = logic.choice(when_other, theirs, value)
    for one in {**into.written, **other.written}:
        declared = one.declaration
        theirs, ours = other.read(THIS, declared), into.read(THIS, declared)
        is_in_this = not declared.is_static
        into.written[one] = logic.choice(when_other, theirs, ours) if is_in_this else Unknown()
    into.known &= other.known
    into.is_disturbed |= other.is_disturbed
    into.is_idle = logic.as_condition(logic.choice(when_other, other.is_idle, into.is_idle))
