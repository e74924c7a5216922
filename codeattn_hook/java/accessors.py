"""Recognises plain getters and setters."""

from tree_sitter import Node

from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import Method
from codeattn_hook.java.syntax import children


def accessed_field(method: Method) -> str | None:
    """Returns the field that a plain accessor reads or writes, or None for any other method.

    A getter only returns a field. A setter only assigns its parameter to one, and may then return
    `this`.
    """
    if method.is_constructor or len(method.parameters) > 1:
        return None
    steps = children(method.readable_body)
    if not 1 <= len(steps) <= 2:
        return None
    if not method.parameters:
        return _field_name(_returned(steps[0]), "") if len(steps) == 1 else None
    parameter = method.parameters[0].name
    if len(steps) == 2 and _source(_returned(steps[1])) != "this":
        return None
    if steps[0].type != "expression_statement":
        return None
    part = children(steps[0])[0].child_by_field_name
    if _source(part("operator")) != "=" or _source(part("right")) != parameter:
        return None
    return _field_name(part("left"), parameter)


def _returned(statement: Node) -> Node | None:
    values = children(statement) if statement.type == "return_statement" else []
    return values[0] if values else None


def _field_name(expression: Node | None, parameter: str) -> str | None:
    """Returns the name in `name` or `this.name`, unless it means the parameter."""
    if expression is None:
        return None
    if expression.type == "identifier":
        return None if _source(expression) == parameter else _source(expression)
    part = expression.child_by_field_name
    if expression.type == "field_access" and _source(part("object")) == "this":
        return _source(part("field"))
    return None


def _source(node: Node | None) -> str:
    return decode(node.text or b"") if node else ""
