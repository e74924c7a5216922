"""Remarks on what a body of one statement, or none, gives back."""

import re

from codeattn_hook.java.guards import may_act
from codeattn_hook.java.remarks.body import Body, quotable, value

UNCHANGING, COPIED = "The result cannot be modified", "The result is a copy"
UNMODIFIABLE = re.compile(
    r"(?:Collections\.)?unmodifiable(?:List|Set|Map|Collection|SortedSet|SortedMap)"
    r"|(?:Immutable)?(?:List|Set|Map)\.copyOf"
)
_COPY = re.compile(
    r"new (?:ArrayList|LinkedList|(?:Linked)?Hash(?:Set|Map))(?:<[^()]*>)?\(((?:this\.)?\w+)\)"
    r"|((?:this\.)?\w+)\.clone\(\)|Arrays\.copyOf\(((?:this\.)?\w+), [^()]*\)"
)
_OPERATIONS = ("binary", "ternary", "instanceof", "unary")


def does_nothing(body: Body) -> str | None:
    return None if body.steps or body.method.is_constructor else f"{body.subject} does nothing"


def constant(body: Body) -> str | None:
    worded = value(body.code(body.result))
    return f"{body.subject} always returns {worded}" if worded else None


def view_or_copy(body: Body) -> str | None:
    if (result := body.result) is None:
        return None
    code = body.code(result)
    callee = code.removesuffix(body.code(result, "arguments"))
    if result.type == "method_invocation" and UNMODIFIABLE.fullmatch(callee):
        return UNCHANGING
    copied = _COPY.fullmatch(code)
    kind = body.field_type(copied[1] or copied[2] or copied[3]) if copied else ""
    # A number would be a capacity.
    return None if kind in ("", "int", "short", "Integer") else COPIED


def expression(body: Body) -> str | None:
    if (result := body.result) is None:
        return None
    if result.type == "ternary_expression" and (outcome := value(body.code(result, "consequence"))):
        return body.when(f"Returns {outcome}", result.child_by_field_name("condition"))
    fits = result.type.removesuffix("_expression") in _OPERATIONS and quotable(body.code(result))
    return f"Computed as `{body.code(result)}`" if fits else None


def new_object(body: Body) -> str | None:
    """Speaks only where the signature does not tell: of a subtype, or of a changed copy."""
    result, method = body.result, body.method
    if result is None or result.type != "object_creation_expression":
        return None
    if any(child.type == "class_body" for child in result.children):
        return None
    made, declared = (
        kind.partition("<")[0] for kind in (body.code(result, "type"), method.returns)
    )
    if made.rpartition(".")[2] != declared.rpartition(".")[2]:
        usual = made in ("ArrayList", "HashMap", "HashSet")
        return None if usual else f"{body.subject} returns a new `{made}`"
    untouched = not may_act(body.code(result, "arguments")) and "this" not in body.arguments(result)
    if made == method.owner.name and "static" not in method.modifiers.keywords and untouched:
        return f"The result is a new `{made}`; this one is not changed"
    return None
