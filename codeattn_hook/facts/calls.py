"""Follows a call into the project's code, or allows for whatever it may do."""

from dataclasses import replace

from tree_sitter import Node

from codeattn_hook.english.words import split_name
from codeattn_hook.facts import logic
from codeattn_hook.facts.behaviour import Behaviour, Throw, Usage
from codeattn_hook.facts.contracts import ACCEPT_NULL_CAUSE, ILLEGAL_ARGUMENT, TRACING
from codeattn_hook.facts.expressions import (
    FALSE,
    NULL,
    THIS,
    TRUE,
    Argument,
    Event,
    Expression,
    Happening,
    Made,
    Making,
    Query,
    Unknown,
    arguments_in,
    is_fixed,
)
from codeattn_hook.facts.names import Names, is_same
from codeattn_hook.facts.nodes import part, source
from codeattn_hook.facts.outside import OutsideCall, apply_contract, create_outside, is_lookup
from codeattn_hook.facts.overriding import is_overridden
from codeattn_hook.facts.questions import ask
from codeattn_hook.facts.state import Flow
from codeattn_hook.facts.substitution import Substitution, bind
from codeattn_hook.facts.walk import Walk
from codeattn_hook.java.records import Method

_MAX_EXITS = 24
_ABOUT_THE_OBJECT = (Usage.STORED, Usage.NOTIFIED)
_ABOUT_THE_CALL = (Usage.CHARSET, Usage.WAITED_FOR)


def invoke(
    walk: Walk, call: Node, target: Expression | None, arguments: tuple[Expression, ...]
) -> Expression:
    """Evaluates a method call. `target` is None where no receiver is written."""
    callee = walk.names.callee(call)
    if target is not None and not (callee and callee.is_static):
        walk.dereference(target)
    if (callee is None or walk.names.project.is_jdk(callee)) and walk.names.only_reports(call):
        # Tracing is nothing to a caller, but a warning or a printed line is an effect.
        if source(part(call, "name")) not in TRACING:
            walk.act()
        return Unknown()
    if callee is None or walk.names.project.is_jdk(callee):
        owners = walk.names.outside_owners(call, callee)
        name = source(part(call, "name"))
        if callee is not None or not owners:
            _note_declared(walk, callee)
        return apply_contract(walk, OutsideCall(call, owners, name, target or NULL, arguments))
    if callee.name == "valueOf" and arguments and walk.names.project.is_implicit(callee):
        return _enum_constant_named(walk, arguments[0])
    if callee.is_static:
        target = NULL
    elif target is None:
        target = THIS if walk.names.is_own(callee) else Unknown()
    answer = _as_query(walk, callee, target, arguments)
    behaviour = walk.follow(callee)
    is_exact = source(call.child_by_field_name("object")) == "super"
    if behaviour is None or not (is_exact or _is_what_runs(walk, behaviour, target)):
        _run_unread(walk, callee, arguments)
        if _asks_about_state(callee):
            return answer
        return Unknown(is_looked_up=is_lookup(callee.name, arguments))
    result = _inline(walk, behaviour, target, arguments)
    # A caller knows `isOpen()` or `size()` better than the private state behind it.
    is_getter = not arguments and not callee.is_static and callee.access > callee.access.PRIVATE
    is_unreadable_test = callee.returns == "boolean" and not logic.is_decided(result)
    if isinstance(answer, Query) and not is_exact:
        if behaviour.is_harmless and not behaviour.runs_unread_code:
            return answer if is_unreadable_test or (is_getter and _is_state(result)) else result
        if is_unreadable_test and _asks_about_state(callee):
            walk.state.disturb()  # Asking again may give another answer.
            return answer
    if isinstance(result, Unknown) and is_lookup(callee.name, arguments):
        return replace(result, is_looked_up=True)
    return result


def _enum_constant_named(walk: Walk, name: Expression) -> Expression:
    walk.need(name)
    walk.dereference(name)
    is_given = isinstance(name, Argument)
    unknown = Event(Happening.MALFORMED, name, detail="constant name") if is_given else Unknown()
    walk.throw_if(unknown, walk.names.class_named(ILLEGAL_ARGUMENT))
    return Unknown(is_non_null=True)


def create(walk: Walk, node: Node, arguments: tuple[Expression, ...]) -> Expression:
    made = walk.names.class_named(source(part(node, "type")))
    is_thrown = node.parent is not None and node.parent.type == "throw_statement"
    if is_thrown:
        return Made(Making.NEW, made, arguments)
    callee = walk.names.callee(node)
    if made.declaration is None or walk.names.project.is_jdk(made.declaration):
        _note_declared(walk, callee)
        return create_outside(walk, node, made, arguments)
    if behaviour := callee and walk.follow(callee):
        _inline(walk, behaviour, Unknown(is_non_null=True), arguments)
    else:
        _run_unread(walk, callee, arguments)
    walk.run_unread_code()  # Initialisers and implicit constructors are not read.
    return Made(Making.NEW, made, arguments)


def construct_this(walk: Walk, node: Node, arguments: tuple[Expression, ...]) -> None:
    """Evaluates `this(...)` or `super(...)`."""
    callee = walk.names.callee(node)
    is_readable = callee is not None and not walk.names.project.is_jdk(callee)
    if callee and is_readable and (behaviour := walk.follow(callee)):
        _inline(walk, behaviour, THIS, arguments)
    elif callee and callee.owner.qualified_key in ACCEPT_NULL_CAUSE:
        for (kind, _), argument in zip(callee.parameters, arguments, strict=False):
            if kind.endswith("Throwable"):
                walk.use(Usage.NULL_TESTED, argument)
        walk.run_unread_code()
    else:
        _run_unread(walk, callee, arguments)


def _note_declared(walk: Walk, callee: Method | None) -> None:
    if callee is None:
        walk.found.unread_throws.append(None)
    elif callee.throws:
        walk.found.unread_throws += map(
            Names(walk.names.project, callee).class_named, callee.throws
        )


def _run_unread(walk: Walk, callee: Method | None, arguments: tuple[Expression, ...]) -> None:
    _note_declared(walk, callee)
    for argument in arguments:
        walk.need(argument)
    walk.run_unread_code()


def _as_query(
    walk: Walk, callee: Method, target: Expression, arguments: tuple[Expression, ...]
) -> Expression:
    if not callee.returns or (walk.method.is_constructor and target == THIS):
        return Unknown()
    query = Query(target, callee.name, arguments, callee.returns, callee)
    return query if isinstance(ask(walk.state, query), Query) else Unknown()


def _is_state(result: Expression) -> bool:
    """Returns whether a getter's result tells nothing but the object's state."""
    return logic.is_decided(result) and not is_fixed(result) and result != THIS


def _asks_about_state(callee: Method) -> bool:
    """Such a call is not taken to be harmless, but its first answer describes the entry state."""
    return callee.returns == "boolean" and split_name(callee.name)[:1] in (("is",), ("has",))


def _is_what_runs(walk: Walk, behaviour: Behaviour, target: Expression) -> bool:
    """Returns whether to trust the body of a callee that a subclass might replace.

    A body that is a placeholder, that is an interface's default for other objects, or that a
    nearby class overrides, says nothing about the call.
    """
    callee = behaviour.method
    if not callee.can_be_overridden:
        return True
    values = [one.value for one in behaviour.returns]
    is_inert = behaviour.is_harmless and not behaviour.throws and len(values) == 1
    is_trivial = is_inert and (
        values[0] is None or is_fixed(values[0]) or isinstance(values[0], Argument)
    )
    is_overload = target == THIS and callee.name == walk.method.name
    if not values or is_trivial or (callee.owner.is_interface and not is_overload):
        return False
    return not is_overridden(callee, walk.names.project)


def _inline(
    walk: Walk, behaviour: Behaviour, target: Expression, arguments: tuple[Expression, ...]
) -> Expression:
    """Takes over a callee's throws, uses and effects, and returns its result."""
    if len(behaviour.returns) + len(behaviour.throws) > _MAX_EXITS:
        _run_unread(walk, behaviour.method, arguments)
        return Unknown()
    restate = Substitution(behaviour.method, target, arguments, walk.state)
    result = _result(behaviour, restate)
    stays_idle: Expression = TRUE
    if not behaviour.is_harmless:
        idle = (logic.all_of((one.condition, one.is_idle)) for one in behaviour.returns)
        stays_idle = restate.condition(logic.any_of(idle))
    earlier_uses = len(walk.found.uses)
    _take_over_uses(walk, behaviour, restate, target, arguments)
    is_check = _is_check(walk, behaviour, target, arguments)
    throws = [_restated(one, restate, is_check=is_check) for one in behaviour.throws]
    if any(walk.state.decide(one.condition) == TRUE for one in throws):
        # A certain throw ends the walk, but a handler that stands after it may run before it.
        throws.sort(key=lambda one: not _may_be_in_handler(one))
    walk.add_throws(throws, earlier_uses)
    was_idle = walk.state.is_idle
    for changed in behaviour.written:
        walk.write(Unknown(), changed.declaration, Unknown())
    walk.found.unread_throws += set(behaviour.unread_throws)
    walk.found.runs_unread_code |= behaviour.runs_unread_code
    if any(one.is_disturbed for one in behaviour.returns):
        walk.state.disturb()
    if behaviour.actions:
        walk.state.is_idle = was_idle
        walk.act(unless=stays_idle)
    if not behaviour.returns and walk.state.is_running:
        walk.throw_if(TRUE, None)
        walk.state.flow = Flow.THROWN
    return result


def _may_be_in_handler(throw: Throw) -> bool:
    return any(isinstance(test, Event | Unknown) for test in throw.condition.walk())


def _restated(throw: Throw, restate: Substitution, *, is_check: bool) -> Throw:
    exception, message = throw.type, throw.message and restate(throw.message)
    supplier = throw.supplier and restate(throw.supplier)
    if isinstance(supplier, Unknown) and supplier.supplies:
        exception, message, supplier = supplier.supplies.type, supplier.supplies.message, None
    return replace(
        throw,
        condition=restate.condition(throw.condition),
        type=exception,
        message=message,
        depth=throw.depth if is_check else throw.depth + 1,
        supplier=supplier,
    )


def _take_over_uses(
    walk: Walk,
    behaviour: Behaviour,
    restate: Substitution,
    target: Expression,
    arguments: tuple[Expression, ...],
) -> None:
    callee = behaviour.method
    for argument in arguments[len(bind(callee, arguments)) :]:
        walk.need(argument)
    is_part_of_caller = target == THIS or is_same(callee.owner, walk.method.owner)
    for use in behaviour.uses:
        if use.how is Usage.NEEDED:
            walk.need(restate(use.value))
        elif use.how is Usage.DEREFERENCED:
            walk.dereference(restate(use.value))
        elif use.how is Usage.NULL_TESTED and _may_hand_back_null(behaviour, use.value):
            walk.need(restate(use.value))
        elif use.how is Usage.NULL_TESTED and not is_part_of_caller and _may_mind_null(behaviour):
            continue
        elif use.how in _ABOUT_THE_OBJECT and target != THIS:
            if use.how is Usage.STORED and use.is_certain and arguments:
                walk.use(Usage.FILLED, target)
        elif is_part_of_caller or use.how not in _ABOUT_THE_CALL:
            value = restate(use.value)
            if use.how in (*_ABOUT_THE_OBJECT, *_ABOUT_THE_CALL) or arguments_in(value):
                is_certain = use.is_certain and not walk.state.path
                walk.found.uses.append(
                    replace(use, value=value, line=walk.line, is_certain=is_certain, is_own=False)
                )


def _may_hand_back_null(behaviour: Behaviour, tested: Expression) -> bool:
    """Returns whether a callee may answer null with null, for code further on that minds it."""
    return any(
        logic.all_of((logic.is_null(tested), one.condition, condition)) != FALSE
        for one in behaviour.returns
        for value, condition in logic.cases(one.value or TRUE)
        if value in (NULL, tested)
    )


def _may_mind_null(behaviour: Behaviour) -> bool:
    """Returns whether another class's test for null is no sign that null is welcome.

    Its method may test in order to reject null, or may keep null for code that minds.
    """
    return behaviour.method.is_constructor or bool(behaviour.throws)


def _is_check(
    walk: Walk, behaviour: Behaviour, target: Expression, arguments: tuple[Expression, ...]
) -> bool:
    """Returns whether the callee's guards are as good as the caller's own.

    That is so if it is about this object, or is an overload, and gets only the caller's arguments:
    then no guard is ruled out by the way that it is called.
    """
    callee = behaviour.method
    is_validator = target == NULL and behaviour.is_harmless and not callee.returns
    if is_validator and all(logic.is_decided(one.condition) for one in behaviour.throws):
        return True
    is_own = target == THIS or is_same(callee.owner, walk.method.owner)
    is_related = not callee.returns or callee.name == walk.method.name
    return is_own and is_related and all(isinstance(one, Argument) for one in arguments)


def _result(behaviour: Behaviour, restate: Substitution) -> Expression:
    result: Expression | None = None
    for one in reversed(behaviour.returns):
        value = Unknown() if one.value is None or one.is_doubtful else restate(one.value)
        result = logic.choice(restate.condition(one.condition), value, result) if result else value
    return result or Unknown()
