"""Remarks on the ways out of a method other than the main one."""

import re

from tree_sitter import Node

from codeattn_hook.java.guards import may_act, thrown_by
from codeattn_hook.java.remarks.body import Body, branch, inside, own_nodes, returned, value
from codeattn_hook.java.syntax import children


def early_exit(body: Body) -> str | None:
    """Reads a first `if` that returns at once. Only guards that throw may come before it."""
    for step in body.steps:
        if step.type != "if_statement":
            return None
        condition, then = (step.child_by_field_name(n) for n in ("condition", "consequence"))
        if thrown_by(then, body.source) and step.child_by_field_name("alternative") is None:
            if may_act(body.code(condition)):
                return None
            continue
        inner = branch(then)
        if [node.type for node in inner] != ["return_statement"]:
            return None
        result = body.code(inside(inner[0]))
        if constant := value(result):
            return body.when(f"Returns {constant}", condition)
        if may_act(body.code(condition)) or body.method.is_constructor:
            return None
        if result in body.parameters:
            return body.when(f"Returns `{result}` itself", condition)
        return None if result else body.when("Does nothing", condition)
    return None


def sole_condition(body: Body) -> str | None:
    """Reads a body that is one `if` with no `else`."""
    match body.steps:
        case [only] if only.type == "if_statement" and not body.method.is_constructor:
            condition, then = (only.child_by_field_name(n) for n in ("condition", "consequence"))
            other = only.child_by_field_name("alternative") or thrown_by(then, body.source)
            if not other and not may_act(body.code(condition)):
                return body.when("Does nothing", condition, negated=True)
    return None


def caught(body: Body) -> str | None:
    """Reads what a `try` around the whole body does with its first kind of exception."""
    if len(body.steps) != 1 or not body.steps[0].type.startswith("try_"):
        return None
    clauses = [n for n in children(body.steps[0]) if n.type.endswith("_clause")]
    if not clauses or clauses[-1].type == "finally_clause":
        return None
    declared = children(clauses[0])[0]
    kinds = next(body.code(n) for n in children(declared) if n.type == "catch_type")
    handler = children(clauses[0].child_by_field_name("body"))
    if not re.fullmatch(r"[\w.]+", kinds) or any(
        step.type != "expression_statement" for step in handler[:-1]
    ):
        return None
    if not handler:
        return f"Ignores any `{kinds}`"
    # An earlier call in the handler might throw, unless it only reports.
    if not all(re.match(r"(?i)\w*log|\w+\.printStackTrace", body.code(s)) for s in handler[:-1]):
        return None
    if constant := value(body.code(returned(handler[-1]))):
        return f"Returns {constant} on any `{kinds}`"
    wrapper = thrown_by(handler[-1], body.source)
    return f"Turns any `{kinds}` into `{wrapper}`" if wrapper and wrapper != kinds else None


def fallback(body: Body) -> str | None:
    """Reads the constant that a search or a `switch` ends with."""
    last = body.steps[-1] if body.steps else None
    if last is None or body.method.returns in ("", "boolean", "Boolean"):
        return None
    result, ending = returned(last), None
    if len(body.steps) == 2 and result and _is_search(body, body.steps[0]):
        ending = body.code(result)
    elif body.result and re.search(r"\.find(?:First|Any)\(\) ?\.orElse\(", body.code(result)):
        is_last_call = body.code(result, "name") == "orElse"
        ending = body.arguments(body.result)[0] if is_last_call else None
    if ending and (constant := value(ending)):
        return f"Returns {constant} if there is no match"
    if last.type == "switch_expression" and len(body.steps) == 1:
        switched = body.code(last, "condition")[1:-1].strip()
        default = re.search(r"(?<!:) default ?: return ([^;]+); }$", body.code(last))
        if default and switched in body.parameters and (constant := value(default[1])):
            return f"Returns {constant} for an unknown `{switched}`"
    return None


def _is_search(body: Body, loop: Node) -> bool:
    """Is it a loop whose only work is to return what passes one test?"""
    if loop.type not in ("for_statement", "enhanced_for_statement"):
        return False
    match branch(loop.child_by_field_name("body")):
        case [test] if test.type == "if_statement" and not test.child_by_field_name("alternative"):
            then = branch(test.child_by_field_name("consequence"))
            return len(then) == 1 and not value(body.code(returned(then[0])) or "null")
    return False


def may_be_null(body: Body) -> str | None:
    # `Void` and annotated results promise what the body's `return null` cannot add to.
    promised = re.search(r"(?i)null", " ".join(body.method.modifiers.annotations))
    if promised or body.method.returns == "Void" or b"null" not in (body.block.text or b""):
        return None
    for statement in own_nodes(body.block, "return_statement"):
        before = statement.prev_named_sibling
        # After a call, it may only be there for the compiler: the call may always throw.
        reached = before is None or before.type != "expression_statement"
        if reached and body.code(inside(statement)) == "null":
            return "May return null"
    return None
