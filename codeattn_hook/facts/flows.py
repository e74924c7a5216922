"""Follows values that pass through a method unchanged, to fields and to other methods.

A comment at the far end of such a flow describes the same value, and so can be reused.
"""

from collections import Counter, defaultdict
from dataclasses import field

from tree_sitter import Node

from codeattn_hook.data_classes import frozen, mutable
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import Field, Kind, Method
from codeattn_hook.java.syntax import children
from codeattn_hook.project.project import Project

_LONGEST_BODY = 2000
_CALLS = ("method_invocation", "object_creation_expression", "explicit_constructor_invocation")
_NULL_CHECKS = ("requireNonNull", "checkNotNull")
_NESTED_CODE = ("lambda_expression", "class_body")


@frozen
class Argument:
    """A parameter of the callee that receives the value."""

    callee: Method
    name: str


@mutable
class Flows:
    stored_in: dict[str, Field] = field(default_factory=dict)
    """By parameter, the field that it is assigned to."""
    passed_as: dict[str, Argument] = field(default_factory=dict)
    """By parameter, the one call that it is used for."""
    returned: Field | Method | None = None
    """The field whose value, or the method whose result, is all that is ever returned."""
    delegate: Method | None = None
    """The method that is called by the body's only statement."""


def read_flows(method: Method, project: Project) -> Flows:
    flows, body = Flows(), method.readable_body
    if method.kind == Kind.COMPACT_CONSTRUCTOR or body is None:
        return flows
    if body.end_byte - body.start_byte > _LONGEST_BODY:
        return flows  # In a long body no single use tells what a value is for.
    uses, results = _uses_and_results(method, body)
    for name, places in uses.items():
        if not any(map(_is_written, places)):
            _follow_parameter(name, places, method, project, flows)
    if len(results) == 1:
        flows.returned = _origin(results[0], method, project)
    steps = children(body)
    if len(steps) == 1:
        inner = steps[0] if steps[0].type in _CALLS else next(iter(children(steps[0])), None)
        is_simple = steps[0].type in (*_CALLS, "return_statement", "expression_statement")
        if is_simple and inner is not None and inner.type in _CALLS:
            callee = project.callee(inner, method)
            flows.delegate = callee if isinstance(callee, Method) else None
    return flows


def _uses_and_results(method: Method, body: Node) -> tuple[dict[str, list[Node]], list[Node]]:
    """Returns where each parameter is named, and the expression of each `return`."""
    names = {parameter.name for parameter in method.parameters}
    uses: dict[str, list[Node]] = defaultdict(list)
    results: list[Node] = []
    stack = [(body, False)]
    while stack:
        node, is_nested = stack.pop()
        if node.type == "identifier":
            if (name := decode(node.text or b"")) in names and not _is_member_name(node):
                uses[name].append(node)
            continue
        if node.type == "return_statement" and not is_nested:
            results += children(node)
        is_nested = is_nested or node.type in _NESTED_CODE
        stack += ((child, is_nested) for child in node.named_children)
    return uses, results


def _is_member_name(identifier: Node) -> bool:
    parent = identifier.parent
    assert parent is not None
    return identifier in (parent.child_by_field_name("field"), parent.child_by_field_name("name"))


def _is_written(use: Node) -> bool:
    parent = use.parent
    assert parent is not None
    is_target = parent.type == "assignment_expression" and parent.child_by_field_name("left") == use
    return is_target or parent.type == "update_expression"


def _follow_parameter(
    name: str, uses: list[Node], method: Method, project: Project, flows: Flows
) -> None:
    """Records a parameter's flow. Comparisons, which guards make, are no use of its value."""
    values = [_through_null_check(use) for use in uses]
    kinds = Counter(value.parent.type for value in values if value.parent)
    for value in values:
        parent = value.parent
        assert parent is not None
        if parent.type == "assignment_expression" and kinds[parent.type] == 1:
            target, operator = map(parent.child_by_field_name, ("left", "operator"))
            if target is not None and operator is not None and operator.type == "=":
                stored = project.accessed_field(target, method)
                if isinstance(stored, Field):
                    flows.stored_in[name] = stored
        elif parent.type == "argument_list" and kinds[parent.type] == 1:
            is_only_use = set(kinds) <= {
                "argument_list",
                "binary_expression",
                "expression_statement",
            }
            if is_only_use and (argument := _argument(value, parent, method, project)):
                flows.passed_as[name] = argument


def _through_null_check(use: Node) -> Node:
    """Returns the call in `requireNonNull(use)`, whose value is the same, or else the use."""
    arguments = use.parent
    call = arguments.parent if arguments and arguments.type == "argument_list" else None
    name = call.child_by_field_name("name") if call else None
    is_check = name is not None and decode(name.text or b"") in _NULL_CHECKS
    return call if call and is_check and children(arguments)[0] == use else use


def _argument(value: Node, arguments: Node, method: Method, project: Project) -> Argument | None:
    call = arguments.parent
    callee = project.callee(call, method) if call is not None and call.type in _CALLS else None
    if not isinstance(callee, Method) or callee is method or project.is_jdk(callee):
        return None
    place = children(arguments).index(value)
    if place >= len(callee.parameters):
        return None
    return Argument(callee, callee.parameters[place].name)


def _origin(result: Node, method: Method, project: Project) -> Field | Method | None:
    found: object = None
    if result.type == "method_invocation":
        found = project.callee(result, method)
    elif result.type in ("identifier", "field_access"):
        found = project.accessed_field(result, method)
    if isinstance(found, Field | Method) and found is not method and not project.is_jdk(found):
        return found
    return None
