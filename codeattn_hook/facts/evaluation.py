"""Evaluates Java expressions to expression trees, noting their effects on the way."""

from collections.abc import Callable

from tree_sitter import Node

from codeattn_hook.facts import calls, logic
from codeattn_hook.facts.behaviour import Usage
from codeattn_hook.facts.expressions import (
    FALSE,
    NULL,
    PRIMITIVE_TYPES,
    THIS,
    TRUE,
    Argument,
    Choice,
    Concatenation,
    Empty,
    Expression,
    InstanceOf,
    Made,
    Making,
    Query,
    Unknown,
    own_field,
    type_of,
)
from codeattn_hook.facts.nodes import (
    LITERAL_NODES,
    arguments_of,
    descendants,
    part,
    source,
    unwrapped,
)
from codeattn_hook.facts.outside import note_index
from codeattn_hook.facts.substitution import arithmetic
from codeattn_hook.facts.walk import Walk
from codeattn_hook.java.records import Field
from codeattn_hook.java.syntax import children


def evaluate(walk: Walk, node: Node) -> Expression:
    """Evaluates an expression whose value is then used in a way that may not bear null."""
    value = evaluate_nullable(walk, node)
    walk.need(value)
    return value


def evaluate_nullable(walk: Walk, node: Node) -> Expression:
    if node.type in LITERAL_NODES:
        return walk.names.literal(node) or Unknown(is_non_null=True)
    walk.enter()
    value = _EVALUATORS.get(node.type, skip)(walk, node)
    walk.leave()
    return value


def evaluate_condition(walk: Walk, node: Node) -> Expression:
    value = evaluate(walk, node)
    return walk.state.decide(value)


def skip(walk: Walk, node: Node) -> Expression:
    """Passes over code that is not read, allowing for all that it may do."""
    _capture(walk, node)
    walk.forget_assigned(node)
    walk.run_unread_code()
    for statement in descendants(node, ("throw_statement",)):
        thrown = unwrapped(children(statement)[0])
        written = source(thrown.child_by_field_name("type"))
        walk.throw_if(Unknown(), walk.names.class_named(written) if written else None)
    return Unknown()


def _capture(walk: Walk, node: Node) -> Expression:
    """Evaluates code that runs later, such as a lambda."""
    for name in descendants(node, ("identifier",), skip=()):
        if (value := walk.state.variables.get(source(name))) is not None:
            walk.need(value)
    return Unknown(is_non_null=True)


def _function(walk: Walk, node: Node) -> Expression:
    """Evaluates a lambda or a method reference, noting the object that it only creates."""
    _capture(walk, node)
    made = None
    if node.type == "method_reference" and node.children[-1].type == "new":
        made = Made(Making.NEW, walk.names.class_named(source(node.children[0])))
    elif (body := node.child_by_field_name("body")) and body.type == "object_creation_expression":
        texts = tuple(_text_of(walk, one) for one in arguments_of(body))
        made = Made(Making.NEW, walk.names.class_named(source(part(body, "type"))), texts)
    return Unknown(is_non_null=True, supplies=made)


def _text_of(walk: Walk, node: Node) -> Expression:
    """Returns the literal words of a message that is put together later."""
    pieces = tuple(walk.names.literal(term) or Unknown() for term in _terms(node))
    return Concatenation(pieces) if "String" in map(type_of, pieces) else Unknown()


def _name(walk: Walk, node: Node) -> Expression:
    if (value := walk.state.variables.get(source(node))) is not None:
        return walk.state.narrow(value)
    declared = walk.names.field(node)
    return _read(walk, _implicit_target(walk, declared), declared) if declared else Unknown()


def _implicit_target(walk: Walk, declared: Field) -> Expression:
    if declared.is_static:
        return NULL
    return THIS if walk.names.is_own(declared) else Unknown()


def _field_access(walk: Walk, node: Node) -> Expression:
    target = evaluate(walk, part(node, "object"))
    is_array = type_of(target).endswith(("[]", "..."))
    if is_array and source(part(node, "field")) == "length":
        walk.dereference(target)
        return Query(target, "length", type="int", is_stable=True)
    declared = walk.names.field(node)
    if declared and not declared.is_static:
        walk.dereference(target)
    return _read(walk, target, declared) if declared else Unknown()


def _read(walk: Walk, target: Expression, declared: Field) -> Expression:
    if declared.is_static and declared.is_final:
        return walk.names.constant(declared)
    return walk.state.narrow(walk.state.read(NULL if declared.is_static else target, declared))


def _assignment(walk: Walk, node: Node) -> Expression:
    """Evaluates `=`, a compound assignment, `++` or `--`. Only `=` gives a known value."""
    place = unwrapped(children(node)[0])
    is_plain = source(node.child_by_field_name("operator")) == "="
    target: Expression | None = None
    if place.type == "field_access":
        target = evaluate(walk, part(place, "object"))
    elif place.type == "array_access":
        target = evaluate(walk, part(place, "array"))
        note_index(walk, target, evaluate(walk, part(place, "index")))
    elif not is_plain:
        evaluate(walk, place)
    value: Expression = Unknown()
    if is_plain:
        value = evaluate_nullable(walk, part(node, "right"))
    elif right := node.child_by_field_name("right"):
        evaluate(walk, right)
    _store(walk, place, target, value)
    return value


def _store(walk: Walk, place: Node, target: Expression | None, value: Expression) -> None:
    if place.type == "identifier" and source(place) in walk.state.variables:
        walk.state.variables[source(place)] = value
    elif place.type == "array_access" and target is not None:
        walk.use(Usage.FILLED, target)
        walk.act()
    elif declared := walk.names.field(place):
        if target is None or declared.is_static:
            target = _implicit_target(walk, declared)
        if declared.type in PRIMITIVE_TYPES:
            walk.need(value)
        walk.write(target, declared, value)
        if target == THIS:
            walk.use(Usage.STORED, value, stored_in=own_field(declared))
        else:
            walk.use(Usage.FILLED, target)
    else:
        walk.run_unread_code()


def _binary(walk: Walk, node: Node) -> Expression:
    sign, left, right = source(part(node, "operator")), part(node, "left"), part(node, "right")
    if sign in ("&&", "||"):
        return _short_circuit(walk, sign, left, right)
    if sign == "+":
        return _sum(walk, node)
    is_null_test = sign in ("==", "!=") and "null_literal" in (left.type, right.type)
    read = evaluate_nullable if is_null_test else evaluate
    first, second = read(walk, left), read(walk, right)
    if is_null_test:
        walk.use(Usage.NULL_TESTED, second if first == NULL else first)
    if sign == "!=" or sign in logic.COMPARISONS:
        return logic.compare(sign, first, second)
    return arithmetic(sign, first, second) if sign in "-%" else Unknown(is_non_null=True)


def _terms(node: Node) -> list[Node]:
    """Splits a chain of `+` without recursion, since messages make long ones."""
    terms = []
    while node.type == "binary_expression" and source(part(node, "operator")) == "+":
        terms.append(part(node, "right"))
        node = part(node, "left")
    return [node, *reversed(terms)]


def _sum(walk: Walk, node: Node) -> Expression:
    values = [evaluate(walk, term) for term in _terms(node)]
    if any(type_of(value) == "String" for value in values):
        return logic.bounded(Concatenation(tuple(values)))
    total = values[0]
    for value in values[1:]:
        total = arithmetic("+", total, value)
    return total


def _short_circuit(walk: Walk, sign: str, left: Node, right: Node) -> Expression:
    first = evaluate_condition(walk, left)
    second: list[Expression] = []
    goes_on = first if sign == "&&" else logic.negation(first)
    walk.either(goes_on, lambda: second.append(evaluate_condition(walk, right)), lambda: None)
    return (logic.all_of if sign == "&&" else logic.any_of)((first, *second))


def _ternary(walk: Walk, node: Node) -> Expression:
    condition = evaluate_condition(walk, part(node, "condition"))
    values: dict[str, Expression] = {"consequence": FALSE, "alternative": FALSE}

    def side(name: str) -> Callable[[], None]:
        return lambda: values.update({name: evaluate(walk, part(node, name))})

    walk.either(condition, side("consequence"), side("alternative"))
    return logic.choice(condition, *values.values())


def _unary(walk: Walk, node: Node) -> Expression:
    if source(part(node, "operator")) == "!":
        return logic.negation(evaluate_condition(walk, part(node, "operand")))
    evaluate(walk, part(node, "operand"))
    return walk.names.literal(node) or Unknown(is_non_null=True)


def _cast(walk: Walk, node: Node) -> Expression:
    value, wanted = evaluate(walk, part(node, "value")), source(part(node, "type"))
    may_change_value = wanted in PRIMITIVE_TYPES and wanted != type_of(value)
    return Unknown(is_non_null=True) if may_change_value else value


def _instance_of(walk: Walk, node: Node) -> Expression:
    value = evaluate_nullable(walk, part(node, "left"))
    if name := node.child_by_field_name("name"):
        walk.state.variables[source(name)] = Unknown()
    wanted = node.child_by_field_name("right")
    if wanted is None or not isinstance(value, Argument):
        return Unknown()
    return InstanceOf(value, walk.names.class_named(source(wanted)))


def _element(walk: Walk, node: Node) -> Expression:
    array = evaluate(walk, part(node, "array"))
    note_index(walk, array, evaluate(walk, part(node, "index")))
    return Unknown()


def _new_array(walk: Walk, node: Node) -> Expression:
    initializer = node if node.type == "array_initializer" else node.child_by_field_name("value")
    sizes = [children(one)[-1] for one in children(node) if one.type == "dimensions_expr"]
    for operand in (*sizes, *children(initializer)):
        evaluate(walk, operand)
    is_empty = source(sizes[0]) == "0" if sizes else not children(initializer)
    return Empty("array") if is_empty else Made(Making.NEW)


def _call(walk: Walk, node: Node) -> Expression:
    receiver = node.child_by_field_name("object")
    target = evaluate(walk, receiver) if receiver else None
    arguments = tuple(evaluate_nullable(walk, one) for one in arguments_of(node))
    if not walk.state.is_running:
        return Unknown()
    for argument in arguments:
        if not isinstance(argument, Choice | Concatenation | Made):
            walk.need_tested(argument)
    if node.type == "method_invocation":
        return calls.invoke(walk, node, target, arguments)
    if node.type == "explicit_constructor_invocation":
        calls.construct_this(walk, node, arguments)
        return TRUE
    if any(child.type == "class_body" for child in node.children):
        _capture(walk, node)
        walk.run_unread_code()
        return Unknown(is_non_null=True)
    if node.children[0].type != "new":
        skip(walk, node.children[0])
    return calls.create(walk, node, arguments)


_EVALUATORS: dict[str, Callable[[Walk, Node], Expression]] = {
    "identifier": _name,
    "this": lambda walk, node: THIS,
    "super": lambda walk, node: THIS,
    "class_literal": lambda walk, node: Unknown(is_non_null=True),
    "parenthesized_expression": lambda walk, node: evaluate_nullable(walk, children(node)[0]),
    "field_access": _field_access,
    "assignment_expression": _assignment,
    "update_expression": _assignment,
    "binary_expression": _binary,
    "ternary_expression": _ternary,
    "unary_expression": _unary,
    "cast_expression": _cast,
    "instanceof_expression": _instance_of,
    "array_access": _element,
    "array_creation_expression": _new_array,
    "array_initializer": _new_array,
    "lambda_expression": _function,
    "method_reference": _function,
    "method_invocation": _call,
    "object_creation_expression": _call,
    "explicit_constructor_invocation": _call,
}
