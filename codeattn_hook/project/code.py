"""What the code of one method, field or initialiser declares: variables and local classes."""

from dataclasses import field
from typing import NamedTuple

from tree_sitter import Node

from codeattn_hook.data_classes import mutable
from codeattn_hook.java.headers import parameter_nodes, text, type_text
from codeattn_hook.java.syntax import children

_CLASSES = frozenset(
    {"class_declaration", "interface_declaration", "enum_declaration", "record_declaration"}
)
_BLOCKS = frozenset({"block", "constructor_body", "switch_block", "for_statement"})
_CONDITIONAL_PARTS = {
    "if_statement": "consequence",
    "ternary_expression": "consequence",
    "while_statement": "body",
}


class Local(NamedTuple):
    """A local variable, a parameter or the variable of a pattern."""

    type: str
    """As it is written; empty for a lambda's bare parameter or a choice of exceptions."""
    start: int
    end: int
    """It is in scope from `start` to here."""
    value: Node | None = None
    """What `var` takes its type from."""
    is_element: bool = False
    """Whether it runs over the elements of `value`."""
    possible_end: int = 0
    """How far a pattern's variable may reach, depending on how the code flows."""


@mutable
class Code:
    source: bytes
    locals: dict[str, list[Local]] = field(default_factory=dict)
    classes: list[Node] = field(default_factory=list)
    """The local classes and the bodies of anonymous ones. Their own code is not read."""
    named_classes: dict[str, list[tuple[Node, int]]] = field(default_factory=dict)
    """Each local class, with the end of its scope."""

    def read(self, root: Node) -> None:
        # Each node comes with the end of its block, and with the end of the code that runs only
        # if the node is true.
        stack = [(root, root.end_byte, 0)]
        while stack:
            node, block_end, true_until = stack.pop()
            kind = node.type
            if kind == "class_body" or kind in _CLASSES:
                self._add_class(node, block_end)
                continue
            if kind in _BLOCKS:
                block_end = node.end_byte
            self._add_variables(node, block_end, true_until)
            for place, child in enumerate(node.named_children):
                if child.named_child_count or child.type == "class_body":
                    stack.append((child, block_end, _true_until(node, place, true_until)))

    def _add_class(self, node: Node, block_end: int) -> None:
        self.classes.append(node)
        if name := text(self.source, node.child_by_field_name("name")):
            self.named_classes.setdefault(name, []).append((node, block_end))

    def _add_variables(self, node: Node, block_end: int, true_until: int) -> None:
        part, end = node.child_by_field_name, node.end_byte
        match node.type:
            case "local_variable_declaration":
                for declarator in node.children_by_field_name("declarator"):
                    self._add_declared(node, declarator, declarator.start_byte, block_end)
            case "enhanced_for_statement" if body := part("body"):
                self._add_declared(node, node, body.start_byte, end, is_element=True)
            case "try_with_resources_statement" if body := part("body"):
                for resource in children(part("resources")):
                    self._add_declared(resource, resource, resource.start_byte, body.end_byte)
            case "catch_clause":
                self._add_caught(children(node)[0], end)
            case "lambda_expression" if parameters := part("parameters"):
                self._add_lambda_parameters(parameters, end)
            case "instanceof_expression":
                self._add_binding(part("right"), part("name"), true_until, block_end)
            case "type_pattern" | "record_pattern_component" if len(both := children(node)) > 1:
                self._add_binding(both[-2], both[-1], true_until, block_end)

    def _add(self, name: Node | None, local: Local) -> None:
        if name is not None:
            self.locals.setdefault(text(self.source, name), []).append(local)

    def _add_declared(
        self, typed: Node, named: Node, start: int, end: int, *, is_element: bool = False
    ) -> None:
        part = named.child_by_field_name
        kind = type_text(self.source, typed.child_by_field_name("type"))
        kind += type_text(self.source, part("dimensions"))
        self._add(part("name"), Local(kind, start, end, part("value"), is_element))

    def _add_caught(self, parameter: Node, end: int) -> None:
        caught = [children(one) for one in children(parameter) if one.type == "catch_type"]
        kind = type_text(self.source, caught[0][0]) if caught and len(caught[0]) == 1 else ""
        self._add(parameter.child_by_field_name("name"), Local(kind, parameter.start_byte, end))

    def _add_lambda_parameters(self, parameters: Node, end: int) -> None:
        start = parameters.start_byte
        if parameters.type == "formal_parameters":
            for parameter, _, name in parameter_nodes(self.source, parameters):
                self._add(name, Local(parameter.type, start, end))
        else:
            for name in children(parameters) or [parameters]:
                self._add(name, Local("", start, end))

    def _add_binding(
        self, kind: Node | None, name: Node | None, true_until: int, block_end: int
    ) -> None:
        if name is not None:
            end = max(true_until, name.end_byte)
            written = type_text(self.source, kind)
            self._add(name, Local(written, name.start_byte, end, possible_end=block_end))


def _true_until(parent: Node, place: int, inherited: int) -> int:
    """Returns how far the code runs that depends on one child of a node being true."""
    kind = parent.type
    if kind in _CONDITIONAL_PARTS:
        dependent = parent.child_by_field_name(_CONDITIONAL_PARTS[kind])
        return dependent.end_byte if dependent and place == 0 else 0
    if kind == "binary_expression":
        operator = parent.child_by_field_name("operator")
        return max(inherited, parent.end_byte) if operator and operator.type == "&&" else 0
    if kind in ("switch_rule", "switch_block_statement_group"):
        return parent.end_byte if place == 0 else 0
    passes_on = kind in ("parenthesized_expression", "instanceof_expression", "switch_label")
    return inherited if passes_on or kind == "guard" or "pattern" in kind else 0
