"""The position and the findings of one walk through a method's body."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from tree_sitter import Node

from codeattn_hook.facts import logic
from codeattn_hook.facts.behaviour import Behaviour, Throw, Usage, Use
from codeattn_hook.facts.expressions import (
    FALSE,
    NULL,
    TRUE,
    Argument,
    ClassName,
    Comparison,
    Expression,
    FieldValue,
    Unknown,
    own_field,
)
from codeattn_hook.facts.names import Names
from codeattn_hook.facts.nodes import assignments, source
from codeattn_hook.facts.state import Flow, State, join
from codeattn_hook.java.records import Field, Method

MAX_STEPS, MAX_NESTING = 1500, 50


class TooComplexError(Exception):
    """The body is too long or too deeply nested to be worth reading."""


@dataclass(slots=True)
class Walk:
    method: Method
    names: Names
    follow: Callable[[Method], Behaviour | None]
    """Reads a callee, unless that would go too deep."""
    found: Behaviour
    state: State
    line: int = 0
    jumps: int = 0
    """How many returns, breaks and continues have been passed."""
    breaks: list[list[State]] = field(default_factory=list)
    """For each loop or switch around this point, the states in which `break` leaves it."""
    steps: int = 0
    nesting: int = 0

    def enter(self) -> None:
        self.steps += 1
        self.nesting += 1
        if self.steps > MAX_STEPS or self.nesting > MAX_NESTING:
            raise TooComplexError

    def leave(self) -> None:
        self.nesting -= 1

    def either(
        self, condition: Expression, if_true: Callable[[], object], if_false: Callable[[], object]
    ) -> None:
        """Walks both sides of a fork, and joins them."""
        before, jumps, ends = self.state, self.jumps, []
        for taken, run in ((condition, if_true), (logic.negation(condition), if_false)):
            self.state = before.branch(taken)
            if self.state.is_running:
                run()
            ends.append(self.state)
        self.state = join(before, ends, has_jumps=self.jumps > jumps)

    def throw_if(
        self,
        condition: Expression,
        exception: ClassName | None,
        message: Expression | None = None,
        *,
        supplier: Expression | None = None,
    ) -> None:
        where = self.method.file.path, self.line
        thrown = Throw(condition, exception, message, *where, has_acted=False)
        self.add_throws([replace(thrown, supplier=supplier)])

    def add_throws(self, throws: Sequence[Throw], earlier_uses: int | None = None) -> None:
        """Records throws whose conditions count from this point, and goes on past them.

        `earlier_uses` says how many of the recorded uses come before them, if not all do.
        """
        for one in throws:
            state = self.state
            condition = state.decide(one.condition)
            if condition == FALSE or not state.is_running:
                continue
            whole = logic.all_of((*state.path, condition))
            has_acted = one.has_acted or state.has_acted
            reachable = _after_dereferences(whole, self.found.uses[:earlier_uses])
            if reachable != FALSE or whole == FALSE:
                self.found.throws.append(replace(one, condition=reachable, has_acted=has_acted))
            state.learn(logic.negation(condition))
            if condition == TRUE:
                state.flow = Flow.THROWN

    def use(
        self, how: Usage, value: Expression, detail: str = "", stored_in: FieldValue | None = None
    ) -> None:
        is_certain = not self.state.path
        self.found.uses.append(Use(how, value, self.line, is_certain, detail, stored_in))

    def need(self, value: Expression) -> None:
        """Notes that an argument is used where it is not known to be other than null."""
        for one, condition in logic.cases(value):
            if isinstance(one, Argument):
                may_be_null = logic.all_of((condition, logic.is_null(one)))
                if self.state.decide(may_be_null) != FALSE:
                    self.use(Usage.NEEDED, one)
            elif one == NULL:
                self.need_tested(condition)

    def need_tested(self, condition: Expression) -> None:
        """Notes that code which may reject null gets the outcome of an argument's test for it."""
        for test in condition.walk():
            match test:
                case Comparison("==", Argument() as tested, right) if right == NULL:
                    self.need(tested)

    def dereference(self, value: Expression) -> None:
        if isinstance(value, Argument) and not self.state.path:
            self.use(Usage.DEREFERENCED, value)

    def act(self, unless: Expression = FALSE) -> None:
        self.found.actions += 1
        self.state.is_idle = logic.all_of((self.state.is_idle, unless))

    def write(self, target: Expression, declared: Field, value: Expression) -> None:
        self.found.actions += 1
        self.state.write(target, declared, value)
        self.found.written.add(own_field(declared))

    def run_unread_code(self) -> None:
        self.found.actions += 1
        self.state.disturb()
        self.found.runs_unread_code = True
        # Where an argument is null, such code may well be there to reject it.
        for known in self.state.known:
            if isinstance(known, Comparison) and known.right == NULL:
                self.need(known.left)

    def forget_assigned(self, node: Node) -> None:
        """Makes unknown each variable that is assigned somewhere inside the node."""
        variables = self.state.variables
        for target, _ in assignments(node):
            if (name := source(target)) in variables:
                self.need(variables[name])
                variables[name] = Unknown()


def _after_dereferences(condition: Expression, uses: Sequence[Use]) -> Expression:
    """Leaves out the cases in which a null argument has made the call fail already."""
    failed = {logic.is_null(use.value) for use in uses if use.how is Usage.DEREFERENCED}
    if failed.isdisjoint(condition.walk()):
        return condition
    return logic.assuming(condition, set(map(logic.negation, failed)))
