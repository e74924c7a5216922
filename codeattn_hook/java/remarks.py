"""One sentence about a method that its body proves, and that its callers would want to know."""

import re

from tree_sitter import Node

from codeattn_hook.java.bodies import statements
from codeattn_hook.java.declarations import text
from codeattn_hook.java.guards import describe_condition, thrown_by
from codeattn_hook.java.records import Method

_MAX_CODE = 70
_CONSTANT = re.compile(
    r"null|true|false|-?\d[\w.]*|\"[^\"\\]{0,30}\"|'[^'\\]'|(?:[A-Z]\w*\.)*(?:[A-Z][A-Z\d_]+|class)"
)
_EMPTY = re.compile(
    r"(?:Collections\.(?:<.*>)?empty(List|Set|Map)|(List|Set|Map)\.of|(Optional|Stream)\.empty)\(\)"
)
_UNMODIFIABLE = re.compile(
    r"(?:Collections\.)?unmodifiable(?:List|Set|Map|Collection|SortedSet|SortedMap)"
    r"|(?:Immutable)?(?:List|Set|Map)\.copyOf"
)
_COPY = re.compile(
    r"new (?:ArrayList|LinkedList|(?:Linked)?Hash(?:Set|Map))(?:<[^()]*>)?\((?:this\.)?(\w+)\)"
    r"|(?:this\.)?(\w+)\.clone\(\)|Arrays\.copyOf\((?:this\.)?(\w+), .*\)"
)
_OPERATIONS = ("binary_expression", "ternary_expression", "instanceof_expression")


def remark(method: Method, source: bytes, private_names: set[str]) -> str | None:
    """Returns a phrase such as "Does nothing if `name` is null", if a known shape fits."""
    body = method.body
    if body is None or body.has_error or body.start_byte != method.header_end:
        return None
    steps = statements(body)
    fixed = not method.modifiers.keywords.isdisjoint(("static", "final", "private"))
    subject = "It" if fixed or "final" in method.owner.modifiers.keywords else "This implementation"
    if not steps:
        return None if method.is_constructor else f"{subject} does nothing"
    found = _early_exit(steps, source)
    if not found and len(steps) == 1:
        only = steps[0]
        value = only if only.type == "explicit_constructor_invocation" else _inside(only)
        if value is not None and only.type != "throw_statement":
            found = _shorthand(method, value, source, private_names)
            if not found and only.type == "return_statement":
                found = _result(method, value, source, subject)
    return found


def _inside(node: Node) -> Node | None:
    """Returns the expression of a simple statement, without its brackets."""
    while node.type in ("return_statement", "expression_statement", "parenthesized_expression"):
        if not (parts := statements(node)):
            return None
        node = parts[0]
    return node


def _quotable(code: str) -> bool:
    return len(code) <= _MAX_CODE and not re.search(r"`|->|\+\+|--|[^=!<>]=[^=]|[{\\]", code)


def _value(code: str) -> str | None:
    if empty := _EMPTY.fullmatch(code):
        return f"an empty {(empty[1] or empty[2] or empty[3]).lower()}"
    if code in ("null", "true", "false"):
        return code
    return f"`{code}`" if _CONSTANT.fullmatch(code) and _quotable(code) else None


def _when(outcome: str, condition: Node | None, source: bytes) -> str | None:
    code = text(source, _inside(condition)) if condition else ""
    return f"{outcome} {describe_condition(code)}" if code and _quotable(code) else None


def _early_exit(steps: list[Node], source: bytes) -> str | None:
    """Reads a first `if` that returns at once. Only guards that throw may come before it."""
    for step in steps:
        branch = step.child_by_field_name("consequence")
        if step.type != "if_statement" or branch is None:
            return None
        if thrown_by(branch, source) and step.child_by_field_name("alternative") is None:
            continue
        inner = statements(branch) if branch.type == "block" else [branch]
        if [node.type for node in inner] != ["return_statement"]:
            return None
        result, condition = _inside(inner[0]), step.child_by_field_name("condition")
        if result is None:
            # A call in the condition might itself do something.
            acts = re.search(
                r"\b(?!is|has|contains|equals|size|length|get)\w+\(", text(source, condition)
            )
            return None if acts else _when("Does nothing", condition, source)
        value = _value(text(source, result))
        return _when(f"Returns {value}", condition, source) if value else None
    return None


def _shorthand(method: Method, call: Node, source: bytes, private_names: set[str]) -> str | None:
    """Reads a body that only calls another method or constructor of the same object."""
    code = text(source, call).removesuffix(";").removeprefix("this.")
    if call.type == "explicit_constructor_invocation" and code.startswith("this"):
        name, code = method.name, f"new {method.name}{code.removeprefix('this')}"
    elif (
        call.type == "method_invocation"
        and not method.is_constructor
        and re.match(r"[\w$]+\(", code)
    ):
        name = text(source, call.child_by_field_name("name"))
        if text(source, call.child_by_field_name("object")) not in ("", "this"):
            return None
    else:
        return None
    names = {parameter.name for parameter in method.parameters}
    arguments = [text(source, one) for one in statements(call.child_by_field_name("arguments"))]
    plain = name == method.name or all(one in names or _value(one) for one in arguments)
    hidden = name in private_names and not (
        name == method.name and "private" in method.modifiers.keywords
    )
    usable = plain and not hidden and _quotable(code) and not _UNMODIFIABLE.match(code)
    return f"Same as `{code}`" if usable else None


def _result(method: Method, value: Node, source: bytes, subject: str) -> str | None:
    code = text(source, value)
    if constant := _value(code):
        return f"{subject} always returns {constant}"
    is_call = value.type == "method_invocation"
    callee = code.removesuffix(text(source, value.child_by_field_name("arguments")))
    if is_call and _UNMODIFIABLE.fullmatch(callee):
        return "The result cannot be modified"
    copied = _COPY.fullmatch(code)
    field = method.owner.fields.get(copied[1] or copied[2] or copied[3]) if copied else None
    if field and field.type not in ("int", "short", "Integer"):  # A number would be a capacity.
        return "The result is a copy"
    if value.type == "ternary_expression":
        outcome = _value(text(source, value.child_by_field_name("consequence")))
        if outcome and (
            found := _when(f"Returns {outcome}", value.child_by_field_name("condition"), source)
        ):
            return found
    if value.type in _OPERATIONS and _quotable(code):
        return f"Computed as `{code}`"
    return None
