"""Reads from a method's guard clauses when it throws."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codeattn_hook.java.headers import text
from codeattn_hook.java.lexer import code_tokens, decode
from codeattn_hook.java.records import Method
from codeattn_hook.java.syntax import COMMENTS, children

_MAX_CONDITION, _MAX_CONDITIONS = 80, 4
_CHECKS = {
    "requireNonNull": ("java.util.Objects", "NullPointerException"),
    "checkNotNull": ("com.google.common.base.Preconditions", "NullPointerException"),
    "checkArgument": ("com.google.common.base.Preconditions", "IllegalArgumentException"),
    "checkState": ("com.google.common.base.Preconditions", "IllegalStateException"),
}
_ASSIGNED = re.compile(
    r"(?<![\w$.])((?:this\.)?[\w$]+) ?(?:[-+*/%&|^]?=(?!=)|\+\+|--)|(?:\+\+|--)([\w$]+)"
)
_ACTING_CALL = re.compile(
    r"(?<![\w$])(?!(?:(?:is|has|get(?!And))(?:[A-Z]\w*)?|contains\w*|equals\w*|size|length"
    r"|startsWith|endsWith|compareTo|signum|indexOf|trim|exists) ?\()[\w$]+ ?\("
)
_NULL_TEST = re.compile(r"(?:this\.)?([\w$]+) ?([!=]=) ?null|null ?([!=]=) ?([\w$]+)")


def thrown_when(method: Method, source: bytes, imports: list[str]) -> dict[str, str]:
    """Returns a phrase for each exception that a guard throws, such as "if `id` is null".

    A guard counts only while every call reaches it, and only if it tests what the caller can
    see: parameters and fields as they were on entry, not local variables.
    """
    if method.body is None or method.body.has_error or method.body.start_byte != method.header_end:
        return {}
    conditions: dict[str, list[str]] = {}
    changed: set[str] = set()
    parameters = {parameter.name for parameter in method.parameters}
    acted = False
    for statement in children(method.body):
        code = text(source, statement)
        guards = list(_guards(statement, source, imports))
        for exception, condition, negated in guards:
            names = set(re.findall(r"[\w$]+", condition))
            plain = len(condition) <= _MAX_CONDITION and "`" not in condition
            on_entry = names.isdisjoint(changed) and (
                not acted or _only_reads(condition, parameters)
            )
            if plain and on_entry and not _ASSIGNED.search(condition):
                conditions.setdefault(exception, []).extend(_describe(condition, negated))
        if re.search(r"\breturn\b", code):
            break
        assigned = {first or second for first, second in _ASSIGNED.findall(code)}
        acted = acted or (_acts_when_passed(statement, code, source) if guards else "(" in code)
        changed |= {
            n.removeprefix("this.") for n in assigned if n[5:] not in parameters or "." not in n
        }
        if statement.type == "local_variable_declaration":
            declarators = statement.children_by_field_name("declarator")
            changed |= {text(source, one.child_by_field_name("name")) for one in declarators}
    return {
        exception: "if " + _either(list(dict.fromkeys(found)))
        for exception, found in conditions.items()
        if len(set(found)) <= _MAX_CONDITIONS
        and (exception in method.throws or "." not in exception)
    }


def may_act(code: str) -> bool:
    """Might evaluating this change anything? Calls that are named as questions do not."""
    return bool(_ACTING_CALL.search(code) or _ASSIGNED.search(code))


def _acts_when_passed(guard: Node, code: str, source: bytes) -> bool:
    """A guard's throwing branch does not count, since no later guard follows it."""
    if guard.type == "if_statement":
        condition, other = map(guard.child_by_field_name, ("condition", "alternative"))
        return may_act(text(source, condition)) or "(" in text(source, other)
    return may_act(code.partition("(")[2])


def _only_reads(condition: str, parameters: set[str]) -> bool:
    """After a call, only the parameters' own values and constants are sure to be unchanged."""
    names = re.findall(r"(?<![\w$])[a-z_$][\w$]*", condition)
    return set(names) <= {*parameters, "null", "length", "instanceof"}


def always_throws(method: Method, source: bytes) -> str | None:
    """Returns the exception of a body that does nothing but throw it."""
    body = method.body
    usable = body is not None and body.start_byte == method.header_end
    return thrown_by(body, source) if usable and len(children(body)) == 1 else None


def _guards(statement: Node, source: bytes, imports: list[str]) -> Iterator[tuple[str, str, bool]]:
    """Yields the exception, the condition, and whether it is thrown when that is false."""
    if statement.type == "if_statement":
        condition = statement.child_by_field_name("condition")
        if exception := thrown_by(statement.child_by_field_name("consequence"), source):
            yield exception, text(source, condition)[1:-1].strip(), False
        return
    call = statement.named_child(0) if statement.type == "expression_statement" else None
    if call is not None and call.type == "assignment_expression":
        call = call.child_by_field_name("right")
    if call is None or call.type != "method_invocation":
        return
    name = text(source, call.child_by_field_name("name"))
    arguments = call.child_by_field_name("arguments")
    if name in _CHECKS and arguments and (given := children(arguments)):
        home, exception = _CHECKS[name]
        qualifier = text(source, call.child_by_field_name("object"))
        imported = home if qualifier else f"{home}.{name}"
        if qualifier == home or (
            qualifier in ("", home.rpartition(".")[2]) and imported in imports
        ):
            null_check = exception == "NullPointerException"
            if not null_check or given[0].type == "identifier":
                yield exception, text(source, given[0]) + " == null" * null_check, not null_check


def describe_condition(condition: str, negated: bool) -> str:
    if negated and (test := _NULL_TEST.fullmatch(condition)):
        condition = f"{test[1] or test[4]} {'!=' if '==' in condition else '=='} null"
    elif negated:
        flag = re.fullmatch(r"! ?([\w$.]+(?:\([^()]*\))?)", condition)
        return f"if `{flag[1]}`" if flag else f"unless `{condition}`"
    return "if " + _either(_describe(condition, negated=False))


def thrown_by(node: Node | None, source: bytes) -> str | None:
    """Returns the exception that a branch is sure to end by throwing."""
    if node is not None and node.type in ("block", "constructor_body"):
        inner = children(node)
        simple = all(one.type == "expression_statement" for one in inner[:-1])
        node = inner[-1] if inner and simple else None
    if node is None or node.type != "throw_statement":
        return None
    value = next(child for child in node.named_children if child.type not in COMMENTS)
    if value.type != "object_creation_expression":
        return None
    return text(source, value.child_by_field_name("type"))


def _describe(condition: str, negated: bool) -> list[str]:
    if negated:
        return [f"`{condition}` is false"]
    alternatives = [part.strip() for part in condition.split("||")]
    tests = [_NULL_TEST.fullmatch(part) for part in alternatives]
    if all(tests):
        return [
            f"`{test[1] or test[4]}` is {'null' if '==' in (test[2], test[3]) else 'not null'}"
            for test in tests
            if test
        ]
    shape = [decode(token) for token in code_tokens(condition.encode(errors="replace"))]
    if len(shape) == 3 and shape[0].isidentifier() and shape[1:] == ["<", "0"]:
        return [f"`{shape[0]}` is negative"]
    return [f"`{condition}`"]


def _either(conditions: list[str]) -> str:
    nulls = [one.removesuffix(" is null") for one in conditions if one.endswith("` is null")]
    if len(nulls) > 1:
        others = [one for one in conditions if not one.endswith("` is null")]
        conditions = [f"{', '.join(nulls[:-1])} or {nulls[-1]} is null", *others]
    return ", or ".join(conditions)
