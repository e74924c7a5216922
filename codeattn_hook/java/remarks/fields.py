"""Remarks on a method that reads or writes one field."""

import re

from tree_sitter import Node

from codeattn_hook.java.records import TypeDeclaration
from codeattn_hook.java.remarks.body import Body, branch, returned, value
from codeattn_hook.java.syntax import children

_MAP = re.compile(r"(?:Concurrent|Sorted|Navigable|Tree|Enum|(?:Linked|Concurrent)?Hash)?Map<.*>")
_SET = re.compile(r"(?:Sorted|Navigable|Tree|Enum|(?:Linked)?Hash|CopyOnWriteArray)?Set<.*>")
_LIST = re.compile(r"(?:Array|Linked|CopyOnWriteArray)?List<.*>")
_OWN_CALL = re.compile(r"(?<![\w$.])(?!(?:if|for|while|switch|catch|super|this)\b)[a-z][\w$]* ?\(")
_THIS_ESCAPES = re.compile(r"\bthis ?(?:[,)]|::|\.[\w$]+ ?\()|\bsuper\.")


def lazy(body: Body) -> str | None:
    """Reads `if (x == null) x = ...; return x;`."""
    if len(body.steps) != 2 or (test := body.steps[0]).type != "if_statement":
        return None
    name = body.code(returned(body.steps[1]))
    if not body.field_type(name) or test.child_by_field_name("alternative"):
        return None
    field = rf"(?:this\.)?{re.escape(name.removeprefix('this.'))}"
    tested = re.fullmatch(rf"\( ?{field} ?== ?null ?\)", body.code(test, "condition"))
    then = branch(test.child_by_field_name("consequence"))
    if tested and any(re.match(rf"{field} ?= ?new\b", body.code(step)) for step in then):
        return "It is created when first needed, and then reused"
    return None


def shared_array(body: Body) -> str | None:
    field = body.accessed
    if not field or not body.field_type(f"this.{field}").endswith("[]"):
        return None
    return f"The array is {'stored' if body.parameters else 'returned'} without being copied"


def collection_call(body: Body) -> str | None:
    """Reads one call on a field that is a map, a set or a list."""
    call = body.action
    if not call or call.type != "method_invocation" or body.method.is_constructor:
        return None
    kind, arguments = body.field_type(body.code(call, "object")), body.arguments(call)
    if not arguments or (key := arguments[0]) not in body.parameters:
        return None
    is_index = ("int", key) in body.method.parameters
    match body.code(call, "name"), arguments[1:]:
        case "get", [] if (
            _MAP.fullmatch(kind) and body.result and not body.method.returns.islower()
        ):
            return f"Returns null if there is no entry for `{key}`"
        case "getOrDefault", [other] if _MAP.fullmatch(kind) and body.result and value(other):
            return f"Returns {value(other)} if there is no entry for `{key}`"
        case "put", [_] if _MAP.fullmatch(kind):
            return f"Replaces any earlier entry for `{key}`"
        case "add", [] if _SET.fullmatch(kind):
            return f"Does nothing if `{key}` is already present"
        case "add", [] if _LIST.fullmatch(kind):
            return "It goes at the end, even if it is already present"
        case "remove", [] if not is_index and any(k.fullmatch(kind) for k in (_MAP, _SET, _LIST)):
            return f"Does nothing if `{key}` is not present"
    return None


class InitialValues:
    """Finds the constant that an accessor's field starts with. Each class is read once."""

    def __init__(self) -> None:
        self._known: dict[TypeDeclaration, dict[str, str]] = {}

    def read(self, body: Body) -> str | None:
        field, owner = body.accessed, body.method.owner
        members = body.block.parent.parent if field and body.block.parent else None
        if members is None:
            return None
        if owner not in self._known:
            self._known[owner] = _initial_values(body, members)
        initial = self._known[owner].get(field or "")
        return f"The initial value is {initial}" if initial else None


def _initial_values(body: Body, members: Node) -> dict[str, str]:
    """Leaves out any field that the making of an object might set again."""
    found, setup = {}, []
    for member in children(members):
        if member.type == "field_declaration":
            for declarator in member.children_by_field_name("declarator"):
                setup.append(code := body.code(declarator, "value"))
                if code != "null" and not re.search(r"\bfinal\b", body.code(member.child(0))):
                    found[body.code(declarator, "name")] = value(code) or ""
        elif member.type in ("constructor_declaration", "block", "static_initializer"):
            setup.append(body.code(member, "body") or body.code(member))
    code = " ".join(setup)
    if _OWN_CALL.search(code) or _THIS_ESCAPES.search(code):
        return {}
    named = set(re.findall(r"[\w$]+", code))
    return {name: initial for name, initial in found.items() if name not in named}
