"""Walks through the statements of a body once, taking every branch, to find its behaviour."""

from collections.abc import Callable
from dataclasses import replace

from tree_sitter import Node

from codeattn_hook.facts import logic
from codeattn_hook.facts.behaviour import Behaviour, Return, Usage
from codeattn_hook.facts.contracts import NULL_POINTER
from codeattn_hook.facts.evaluation import evaluate, evaluate_condition, evaluate_nullable, skip
from codeattn_hook.facts.expressions import (
    FALSE,
    NULL,
    PRIMITIVE_TYPES,
    TRUE,
    Argument,
    ClassName,
    Event,
    Expression,
    Happening,
    Literal,
    Made,
    Query,
    Unknown,
    is_fixed,
    own_field,
    type_of,
)
from codeattn_hook.facts.names import Names
from codeattn_hook.facts.nodes import (
    descendants,
    parameter_annotations,
    part,
    read_literal,
    source,
    unwrapped,
)
from codeattn_hook.facts.state import Flow, State, join
from codeattn_hook.facts.walk import TooComplexError, Walk
from codeattn_hook.java.records import Method
from codeattn_hook.java.syntax import children
from codeattn_hook.project.project import Project

_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_JUMPS = ("return_statement", "break_statement", "continue_statement", "yield_statement")


def read_behaviour(
    method: Method, project: Project, follow: Callable[[Method], Behaviour | None]
) -> Behaviour | None:
    """Returns what the method does, or None if it has no body or one that cannot be read."""
    body = method.readable_body
    if body is None:
        return None
    state = State({name: Argument(name, kind) for kind, name in method.parameters})
    if method.is_constructor:
        # An object under construction has no state on entry to speak of.
        fields = method.owner.fields.values()
        state.written = {own_field(one): Unknown() for one in fields if not one.is_static}
    walk = Walk(method, Names(project, method), follow, Behaviour(method), state)
    try:
        _check_annotated_arguments(walk)
        execute(walk, body)
    except TooComplexError:
        return None
    if walk.state.is_running and not method.returns:
        walk.line = body.end_point[0] + 1
        _add_return(walk, None)
    return walk.found


def _check_annotated_arguments(walk: Walk) -> None:
    """Adds the null checks that Lombok writes for parameters with its `@NonNull`."""
    if not any(one.name == "lombok.NonNull" for one in walk.method.file.imports):
        return
    walk.line = walk.method.line
    for name, annotations in parameter_annotations(walk.method).items():
        if "NonNull" in annotations:
            is_null = logic.is_null(walk.state.variables[name])
            walk.throw_if(is_null, walk.names.class_named(NULL_POINTER))


def execute(walk: Walk, node: Node | None) -> None:
    if node is None or not node.is_named or not walk.state.is_running:
        return
    walk.enter()
    walk.line = node.start_point[0] + 1
    _STATEMENTS.get(node.type, evaluate_nullable)(walk, node)
    walk.leave()


def _block(walk: Walk, node: Node) -> None:
    outer = list(walk.state.variables)
    for statement in children(node):
        execute(walk, statement)
    walk.state.variables = {name: walk.state.variables[name] for name in outer}


def _declaration(walk: Walk, node: Node) -> None:
    for declarator in node.children_by_field_name("declarator"):
        initializer = declarator.child_by_field_name("value")
        read = evaluate if source(part(node, "type")) in PRIMITIVE_TYPES else evaluate_nullable
        value = read(walk, initializer) if initializer else Unknown()
        walk.state.variables[source(part(declarator, "name"))] = value


def _if(walk: Walk, node: Node) -> None:
    walk.either(
        evaluate_condition(walk, part(node, "condition")),
        lambda: execute(walk, part(node, "consequence")),
        lambda: execute(walk, node.child_by_field_name("alternative")),
    )


def _return(walk: Walk, node: Node) -> None:
    if not children(node):
        _add_return(walk, None)
        return
    result = unwrapped(node)
    if result.type == "switch_expression" and not any(descendants(result, ("yield_statement",))):
        _switch(walk, result, is_returned=True)
        walk.state.flow = Flow.LEFT
        return
    read = evaluate if walk.method.returns in PRIMITIVE_TYPES else evaluate_nullable
    value = read(walk, result)
    sides = children(result)[1:] if result.type == "ternary_expression" else [result]
    is_plain_null = any(side.type == "null_literal" for side in sides)
    _add_return(walk, value, is_plain_null=is_plain_null, is_doubtful=_follows_call(walk, node))


def _follows_call(walk: Walk, statement: Node) -> bool:
    """Returns whether the statement comes right after a call that may be there to throw."""
    before = statement.prev_named_sibling
    while before is not None and before.is_extra:
        before = before.prev_named_sibling
    if before is None or before.type != "expression_statement":
        return False
    call = unwrapped(before)
    return call.type == "method_invocation" and not walk.names.only_reports(call)


def _add_return(
    walk: Walk, value: Expression | None, *, is_plain_null: bool = False, is_doubtful: bool = False
) -> None:
    state = walk.state
    if not state.is_running:
        return
    if value is not None and not isinstance(value, Literal):
        is_vouched_for = state.decide(logic.is_null(value)) == FALSE
        if is_vouched_for and isinstance(value, Unknown):
            value = Unknown(is_non_null=True, unit=value.unit)
    found = Return(
        logic.all_of(state.path),
        value,
        walk.line,
        state.is_idle,
        state.is_disturbed,
        is_doubtful,
        is_plain_null,
    )
    walk.found.returns.append(found)
    _jump(walk)


def _jump(walk: Walk) -> None:
    walk.jumps += 1
    walk.state.flow = Flow.LEFT


def _break(walk: Walk, node: Node) -> None:
    if walk.breaks and not children(node):
        walk.breaks[-1].append(walk.state.copy())
    _jump(walk)


def _throw(walk: Walk, node: Node) -> None:
    line, was_idle, made = walk.line, walk.state.is_idle, unwrapped(children(node)[0])
    thrown = evaluate(walk, made)
    walk.line, walk.state.is_idle = line, was_idle
    if isinstance(thrown, Made):
        walk.throw_if(TRUE, thrown.type, thrown.message)
        return
    is_supplied = made.type == "method_invocation" and source(part(made, "name")) == "get"
    receiver = source(made.child_by_field_name("object")) if is_supplied else ""
    walk.throw_if(TRUE, None, supplier=walk.state.variables.get(receiver))


def _assert(walk: Walk, node: Node) -> None:
    """An assertion may be switched off, so it is no guard, but it may have effects."""
    tested: list[Expression] = []
    walk.either(
        Unknown(), lambda: tested.append(evaluate_condition(walk, children(node)[0])), lambda: None
    )
    for condition in tested:
        walk.use(Usage.ASSERTED, condition)
    for name in descendants(node, ("identifier",)):
        walk.need(walk.state.variables.get(source(name), NULL))


def _synchronized(walk: Walk, node: Node) -> None:
    lock, body = children(node)
    evaluate(walk, lock)
    execute(walk, body)


def _loop(walk: Walk, node: Node) -> None:
    """Walks one arbitrary round of a loop, or a labelled statement, which can be left anywhere."""
    outer = list(walk.state.variables)
    elements: Expression = Unknown()
    for initializer in node.children_by_field_name("init"):
        execute(walk, initializer)
    if node.type == "enhanced_for_statement":
        elements = evaluate(walk, part(node, "value"))
        walk.dereference(elements)
        if _calls_each_listener(node):
            walk.use(Usage.NOTIFIED, NULL)
        if not walk.names.is_array_or_collection(part(node, "value")):
            walk.run_unread_code()
    if not walk.state.is_running:
        return
    walk.forget_assigned(node)
    after, actions, found = walk.state, walk.found.actions, walk.found
    first_return, jumps = len(found.returns), walk.jumps
    first_throw, element = len(found.throws), Unknown()
    breaks = _one_round(walk, node, element)
    if walk.jumps == jumps and isinstance(elements, Argument) and not after.is_disturbed:
        _name_null_elements(walk, after, elements, element, first_throw)
    walk.state = after
    after.variables = {name: after.variables[name] for name in outer}
    returns = found.returns[first_return:]
    if walk.found.actions > actions:
        after.disturb()
    else:
        found.returns[first_return:] = [
            replace(one, is_idle=after.is_idle, is_disturbed=after.is_disturbed) for one in returns
        ]
    has_labelled_jump = any(map(children, descendants(node, _JUMPS[1:3])))
    if returns or has_labelled_jump:
        is_search = not breaks and not has_labelled_jump and all(map(_is_find, returns))
        after.require(Event(Happening.NO_MATCH) if is_search else Unknown())
    else:
        walk.jumps = jumps
    condition = node.child_by_field_name("condition")
    is_endless = node.type in _LOOPS and node.type != "enhanced_for_statement"
    is_endless = is_endless and (condition is None or read_literal(unwrapped(condition)) == TRUE)
    if is_endless and not breaks and not has_labelled_jump:
        after.flow = Flow.LEFT
        walk.jumps += 1


def _calls_each_listener(loop: Node) -> bool:
    body = part(loop, "body")
    steps = [unwrapped(one) for one in (children(body) if body.type == "block" else [body])]
    receivers = [source(one.child_by_field_name("object")) for one in steps]
    return "Listener" in source(part(loop, "type")) and receivers == [source(part(loop, "name"))]


def _name_null_elements(
    walk: Walk, before: State, elements: Argument, element: Expression, first_throw: int
) -> None:
    """Restates a guard that rejects a null in every round as a guard on the whole collection."""
    throws, is_null = walk.found.throws, logic.is_null(element)
    wanted = logic.all_of((*before.path, *walk.state.path[len(before.path) :][:2], is_null))
    for place in range(first_throw, len(throws)):
        if throws[place].condition == wanted:
            condition = logic.all_of((*before.path, Event(Happening.NULL_ELEMENT, elements)))
            throws[place] = replace(throws[place], condition=condition)


def _one_round(walk: Walk, node: Node, element: Expression) -> list[State]:
    """Returns the states in which `break` leaves the loop."""
    start = walk.state.branch(Unknown())
    start.disturb()
    if node.type == "enhanced_for_statement":
        start.variables[source(part(node, "name"))] = element
    if node.type == "labeled_statement":
        walk.state = start
        execute(walk, children(node)[-1])
        return []
    walk.breaks.append([])
    header = (*node.children_by_field_name("condition"), *node.children_by_field_name("update"))
    for piece in (*header, part(node, "body")):
        walk.state = start.branch(Unknown())
        execute(walk, piece)
    return walk.breaks.pop()


def _is_find(found: Return) -> bool:
    """Returns whether a return inside a loop gives what was looked for, not a verdict."""
    values = [value for value, _ in logic.cases(found.value or NULL)]
    return all(isinstance(value, Unknown | Made) for value in values)


def _switch(walk: Walk, node: Node, *, is_returned: bool = False) -> None:
    selector = evaluate(walk, part(node, "condition"))
    if not walk.state.is_running:
        return
    groups = children(part(node, "body"))
    tests = [_label_tests(walk, selector, group) for group in groups]
    unmatched = logic.negation(logic.any_of(one for group in tests for one in group if one))
    for declarator in descendants(node, ("variable_declarator",), skip=("block", "class_body")):
        walk.state.variables.setdefault(source(part(declarator, "name")), Unknown())
    before, jumps = walk.state, walk.jumps
    ends: list[State] = []
    falling: State | None = None
    walk.breaks.append([])
    for group, labels in zip(groups, tests, strict=True):
        entry = before.branch(before.decide(logic.any_of(one or unmatched for one in labels)))
        walk.state = join(before, [falling, entry], has_jumps=True) if falling else entry
        for statement in children(group):
            if is_returned and group.type == "switch_rule" and _is_value(statement):
                _return(walk, statement)
            elif statement.type != "switch_label":
                execute(walk, statement)
        falls_through = walk.state.is_running and group.type != "switch_rule"
        falling = walk.state if falls_through else None
        if not falls_through:
            ends.append(walk.state)
    breaks = walk.breaks.pop()
    walk.jumps -= len(breaks)
    ends += [*breaks, falling] if falling else breaks
    if not any(None in labels for labels in tests):
        ends.append(before.branch(before.decide(unmatched)))
    walk.state = join(before, ends, has_jumps=walk.jumps > jumps)


def _is_value(statement: Node) -> bool:
    return statement.type == "expression_statement"


def _label_tests(walk: Walk, selector: Expression, group: Node) -> list[Expression | None]:
    """Returns the test that each label of a group makes, with None for `default`."""
    tests: list[Expression | None] = []
    for label in children(group):
        if label.type != "switch_label":
            continue
        if not children(label) or source(label).endswith("default"):
            tests.append(None)
        if any(one.type in ("pattern", "guard") for one in children(label)):
            skip(walk, label)
            tests.append(Unknown())
            continue
        for one in children(label):
            value = _label_value(walk, selector, one)
            if type_of(value) == "String" and is_fixed(value) and logic.is_decided(selector):
                tests.append(Query(selector, "equals", (value,), "boolean", is_stable=True))
            else:
                is_known = is_fixed(value) and type_of(value) != "String"
                tests.append(logic.compare("==", selector, value) if is_known else Unknown())
    return tests


def _label_value(walk: Walk, selector: Expression, label: Node) -> Expression:
    """A bare name is a constant of the enum, if the switch is on one, whatever is in scope."""
    if label.type == "identifier" and type_of(selector) not in (*PRIMITIVE_TYPES, "String"):
        return walk.names.enum_constant(selector, source(label)) or Unknown()
    return evaluate(walk, label)


def _try(walk: Walk, node: Node) -> None:
    before, jumps, actions, found = walk.state, walk.jumps, walk.found.actions, walk.found
    first_return, first_throw = len(found.returns), len(found.throws)
    clauses = [one for one in children(node) if one.type == "catch_clause"]
    final = next((children(one)[0] for one in children(node) if one.type == "finally_clause"), None)
    resources = children(node.child_by_field_name("resources"))
    if final is not None and any(descendants(final, _JUMPS)):
        raise TooComplexError
    walk.state, first_use = before.copy(), len(found.uses)
    for resource in resources:
        _open_resource(walk, resource)
    first_unread = len(found.unread_throws)
    execute(walk, part(node, "body"))
    if clauses:
        caught = [one for clause in clauses for one in caught_types(walk.names, clause)]
        found.unread_throws[first_unread:] = [
            one
            for one in found.unread_throws[first_unread:]
            if not any(walk.names.is_subclass(one, kind) for kind in caught)
        ]
        if not all(map(walk.names.is_checked, caught)):
            found.uses[first_use:] = [
                use for use in found.uses[first_use:] if use.how is not Usage.DEREFERENCED
            ]
        found.uses[first_use:] = [
            replace(use, is_certain=False) if use.how is Usage.STORED else use
            for use in found.uses[first_use:]
        ]
        has_acted = walk.found.actions > actions
        _catch(walk, node, before, jumps, first_return, first_throw, body_has_acted=has_acted)
    if resources:
        after = walk.state
        walk.run_unread_code()
        after.variables = {name: after.variables[name] for name in before.variables}
    if final is not None:
        _finally(walk, node, final, before)
    if resources or final is not None:
        found.returns[first_return:] = [
            replace(one, is_idle=FALSE, is_disturbed=True) for one in found.returns[first_return:]
        ]


def _open_resource(walk: Walk, resource: Node) -> None:
    value = evaluate(walk, resource.child_by_field_name("value") or children(resource)[0])
    walk.use(Usage.CLOSED, value)
    if name := resource.child_by_field_name("name"):
        walk.state.variables[source(name)] = value


def _finally(walk: Walk, node: Node, block: Node, before: State) -> None:
    """Walks the block once for all the ways into it, knowing nothing of what came before."""
    if any(descendants(block, ("assignment_expression", "update_expression"))) and walk.breaks:
        raise TooComplexError  # It would change the state that a `break` has already saved.
    after, first_throw = walk.state, len(walk.found.throws)
    walk.state = before.copy()
    walk.forget_assigned(node)
    walk.state.disturb()
    execute(walk, block)
    throws = walk.found.throws
    throws[first_throw:] = [replace(one, condition=Unknown()) for one in throws[first_throw:]]
    walk.state = after
    walk.forget_assigned(block)
    for state in (after, *(saved for enclosing in walk.breaks for saved in enclosing)):
        state.disturb()


def _catch(
    walk: Walk,
    node: Node,
    before: State,
    jumps: int,
    first_return: int,
    first_throw: int,
    *,
    body_has_acted: bool,
) -> None:
    """Walks the handlers of a `try` whose body has been walked, and corrects the body's exits."""
    found, names, body_end = walk.found, walk.names, walk.state
    clauses = [one for one in children(node) if one.type == "catch_clause"]
    caught = [caught_types(names, clause) for clause in clauses]
    every_type = [one for types in caught for one in types]
    thrown, last_return = found.throws[first_throw:], len(found.returns)
    del found.throws[first_throw:]
    has_inner_handler = any(descendants(part(node, "body"), ("catch_clause",)))
    events, ends, jumps_in_body = list[Expression](), list[State](), walk.jumps
    for clause, types in zip(clauses, caught, strict=True):
        # An inner or an earlier handler may take some of the same exceptions.
        earlier = every_type[: every_type.index(types[0])]
        overlaps = any(names.is_subclass(a, b) is not False for a in earlier for b in types)
        is_clear = not has_inner_handler and not overlaps
        events.append(Event(Happening.CAUGHT, exceptions=types) if is_clear else Unknown())
        walk.state = before.branch(events[-1])
        walk.forget_assigned(part(node, "body"))
        if body_has_acted or thrown:
            walk.state.disturb()
        walk.state.variables[source(part(children(clause)[0], "name"))] = Unknown(is_non_null=True)
        execute(walk, part(clause, "body"))
        ends.append(walk.state)
    recovers = walk.jumps > jumps_in_body or any(end.is_running for end in ends)
    nothing_caught = logic.all_of(map(logic.negation, events)) if recovers else TRUE
    verdicts = [[names.is_subclass(one.type, kind) for kind in every_type] for one in thrown]
    catches_own = any(verdict is not False for row in verdicts for verdict in row)
    catches_anywhere = catches_own or not all(map(names.is_checked, every_type))

    def corrected(condition: Expression, *, has_acted: bool) -> Expression:
        is_at_risk = has_acted or catches_anywhere
        return logic.all_of((condition, nothing_caught)) if is_at_risk else condition

    found.returns[first_return:last_return] = [
        replace(one, condition=corrected(one.condition, has_acted=one.has_acted))
        for one in found.returns[first_return:last_return]
    ]
    escaping = []
    for one, row in zip(thrown, verdicts, strict=True):
        if True not in row:
            condition = corrected(one.condition, has_acted=one.has_acted)
            escaping.append(replace(one, condition=Unknown() if None in row else condition))
    found.throws[first_throw:first_throw] = escaping
    if recovers:
        body_end.require(nothing_caught)
        if not body_end.is_running:
            body_end.flow = Flow.LEFT
        if walk.breaks and any(descendants(node, ("break_statement",))):
            raise TooComplexError  # The state that the `break` saved allows for no handler.
    walk.state = join(before, [*ends, body_end], has_jumps=walk.jumps > jumps)


def caught_types(names: Names, clause: Node) -> tuple[ClassName, ...]:
    listed = next(one for one in children(children(clause)[0]) if one.type == "catch_type")
    return tuple(names.class_named(source(one)) for one in children(listed))


_STATEMENTS: dict[str, Callable[[Walk, Node], object]] = {
    "block": _block,
    "constructor_body": _block,
    "expression_statement": lambda walk, node: evaluate_nullable(walk, children(node)[0]),
    "local_variable_declaration": _declaration,
    "if_statement": _if,
    "return_statement": _return,
    "throw_statement": _throw,
    "break_statement": _break,
    "continue_statement": lambda walk, node: _jump(walk),
    "assert_statement": _assert,
    "synchronized_statement": _synchronized,
    "switch_expression": _switch,
    "try_statement": _try,
    "try_with_resources_statement": _try,
    "labeled_statement": _loop,
    **dict.fromkeys(_LOOPS, _loop),
}
