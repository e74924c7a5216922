"""A method's body, with what every kind of remark needs to read and quote it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.guards import describe_condition
from codeattn_hook.java.headers import text
from codeattn_hook.java.records import Method
from codeattn_hook.java.syntax import children

_MAX_CODE = 70
_CONSTANT = re.compile(
    r"null|true|false|-?\d[\w.]*|\"[^\"\\]{0,30}\"|'[^'\\]'|(?:[A-Z]\w*\.)*(?:[A-Z][A-Z\d_]+|class)"
)
_EMPTY = re.compile(
    r"(?:Collections\.(?:<.*>)?empty(List|Set|Map)|(List|Set|Map)\.of|(Optional|Stream)\.empty)\(\)"
)


@dataclass
class Body:
    method: Method
    block: Node
    steps: list[Node]
    source: bytes
    private_names: set[str]
    """Of the file's methods. A reader of the Javadoc cannot call these."""

    def code(self, node: Node | None, child: str = "") -> str:
        """Returns the text of a node, or of its named child."""
        return text(self.source, node.child_by_field_name(child) if node and child else node)

    def arguments(self, call: Node) -> list[str]:
        return [self.code(one) for one in children(call.child_by_field_name("arguments"))]

    @cached_property
    def parameters(self) -> set[str]:
        return {parameter.name for parameter in self.method.parameters}

    @cached_property
    def subject(self) -> str:
        """A method that can be overridden speaks only for itself."""
        fixed = not self.method.modifiers.keywords.isdisjoint(("static", "final", "private"))
        sealed = "final" in self.method.owner.modifiers.keywords
        return "It" if fixed or sealed else "This implementation"

    @cached_property
    def result(self) -> Node | None:
        """The value of a body that is one `return`."""
        return returned(self.steps[0]) if len(self.steps) == 1 else None

    @cached_property
    def action(self) -> Node | None:
        """The expression of a body that is one statement, perhaps before `return this`."""
        match self.steps:
            case [only] if only.type in ("return_statement", "expression_statement"):
                return inside(only)
            case [first, last] if self.code(returned(last)) == "this":
                return inside(first) if first.type == "expression_statement" else None
        return None

    @cached_property
    def accessed(self) -> str | None:
        """The field of a plain accessor."""
        return accessed_field(self.method)

    def field_type(self, name: str) -> str:
        """Returns the type of the field that `name` or `this.name` means, or nothing."""
        field = self.method.owner.fields.get(name.removeprefix("this."))
        return field.type if field and name not in self.parameters else ""

    def when(self, outcome: str, condition: Node | None, negated: bool = False) -> str | None:
        code = self.code(inside(condition)) if condition else ""
        if not code or not quotable(code):
            return None
        return f"{outcome} {describe_condition(code, negated)}"


def inside(node: Node) -> Node | None:
    """Returns the expression of a simple statement, without its brackets."""
    while node.type in ("return_statement", "expression_statement", "parenthesized_expression"):
        if not (parts := children(node)):
            return None
        node = parts[0]
    return node


def returned(statement: Node) -> Node | None:
    return inside(statement) if statement.type == "return_statement" else None


def branch(node: Node | None) -> list[Node]:
    """Returns the statements of a branch, whether or not it has braces."""
    return [node] if node and node.type != "block" else children(node)


def own_nodes(root: Node, kind: str) -> Iterator[Node]:
    """Yields the nodes of a kind, less those in lambdas and inner classes."""
    stack = [root]
    while stack:
        node = stack.pop()
        if node.type == kind:
            yield node
        elif node.type not in ("lambda_expression", "class_body"):
            stack += node.named_children


def quotable(code: str) -> bool:
    return len(code) <= _MAX_CODE and not re.search(r"`|->|\+\+|--|[^=!<>]=[^=]|[{\\]", code)


def value(code: str) -> str | None:
    """Words a constant, and nothing else."""
    if empty := _EMPTY.fullmatch(code):
        return f"an empty {(empty[1] or empty[2] or empty[3]).lower()}"
    if code in ("null", "true", "false"):
        return code
    return f"`{code}`" if _CONSTANT.fullmatch(code) and quotable(code) else None
