"""Small questions about syntax nodes, and the values of literals."""

import re
from collections.abc import Container, Iterator
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from codeattn_hook.facts.expressions import FALSE, NULL, TRUE, Literal
from codeattn_hook.java.headers import modifiers, parameter_nodes
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import Method
from codeattn_hook.java.syntax import JAVA, children
from codeattn_hook.lazy import lazy_pattern

DEFERRED = frozenset({"lambda_expression", "class_body"})
"""Code that is written in a method, but does not run where it stands."""

_WORDS = {"null_literal": NULL, "true": TRUE, "false": FALSE}
_RADIXES = {
    "decimal_integer_literal": 10,
    "hex_integer_literal": 16,
    "octal_integer_literal": 8,
    "binary_integer_literal": 2,
}
_QUOTED = {"string_literal": "String", "character_literal": "char"}
LITERAL_NODES = frozenset({*_WORDS, *_RADIXES, *_QUOTED, "decimal_floating_point_literal"})
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", '"': '"', "'": "'"}
_SIMPLE_TEXT = lazy_pattern(r"""(?:[^\\\n]|\\[ntr\\"'])*""")


def source(node: Node | None) -> str:
    return decode(node.text or b"") if node else ""


def part(node: Node, name: str) -> Node:
    """Returns a child that the grammar requires."""
    child = node.child_by_field_name(name)
    assert child is not None, f"{node.type} has no {name}"
    return child


def arguments_of(call: Node) -> list[Node]:
    return children(call.child_by_field_name("arguments"))


def unwrapped(node: Node) -> Node:
    """Returns the expression inside brackets, a `return` or an expression statement."""
    wrappers = ("parenthesized_expression", "return_statement", "expression_statement")
    while node.type in wrappers and (inner := children(node)):
        node = inner[0]
    return node


def descendants(
    root: Node, kinds: Container[str], skip: Container[str] = DEFERRED
) -> Iterator[Node]:
    """Yields the nodes of these kinds, in the order of the source."""
    stack = [root]
    while stack:
        node = stack.pop()
        kind = node.type
        if kind in kinds:
            yield node
        if kind not in skip:
            stack += reversed(node.named_children)


def captured(pattern: str, root: Node) -> list[Node]:
    """Returns the nodes that a query marks as `@found`. On a class it is quicker than a walk."""
    return QueryCursor(_query(pattern)).captures(root).get("found", [])


@cache
def _query(pattern: str) -> Query:
    return Query(JAVA, pattern)


def assignments(root: Node) -> Iterator[tuple[Node, Node | None]]:
    """Yields each target that is written, with its new value if a plain `=` gives it."""
    for node in captured("[(assignment_expression) (update_expression)] @found", root):
        is_plain = source(node.child_by_field_name("operator")) == "="
        yield unwrapped(children(node)[0]), part(node, "right") if is_plain else None


def read_literal(node: Node) -> Literal | None:
    """Returns the value of a literal, perhaps negated, unless it is of a rare form."""
    kind, spelling = node.type, source(node)
    if kind in _WORDS:
        return _WORDS[kind]
    if kind == "unary_expression" and spelling.startswith("-"):
        operand = part(node, "operand")
        inner = read_literal(operand) if operand.type.startswith("decimal") else None
        if inner and isinstance(inner.value, int | float):
            return Literal(inner.type, -inner.value, f"-{inner.spelling}")
    if kind in _QUOTED and _SIMPLE_TEXT.fullmatch(spelling):
        text = re.sub(r"\\(.)", lambda escape: _ESCAPES[escape[1]], spelling[1:-1])
        return Literal(_QUOTED[kind], text, spelling)
    digits = spelling.replace("_", "").lower()
    if kind == "decimal_floating_point_literal":
        precision = "float" if digits.endswith("f") else "double"
        return Literal(precision, float(digits.rstrip("fd")), spelling)
    if kind in _RADIXES and len(digits) < 70:
        width, bits = ("long", 64) if digits.endswith("l") else ("int", 32)
        number = int(digits.rstrip("l"), _RADIXES[kind])
        has_sign_bit = _RADIXES[kind] != 10 and number >= 2 ** (bits - 1)
        return Literal(width, number - 2**bits if has_sign_bit else number, spelling)
    return None


def parameter_annotations(method: Method) -> dict[str, set[str]]:
    """Returns the simple names of each parameter's annotations."""
    listed, text = method.node.child_by_field_name("parameters"), method.file.source
    if listed is None or b"@" not in (listed.text or b""):
        return {}
    return {
        parameter.name: set(modifiers(text, node).annotations)
        for parameter, node, _ in parameter_nodes(text, listed)
    }
