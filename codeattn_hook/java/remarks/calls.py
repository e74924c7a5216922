"""Remarks on the calls that do a method's work."""

import re

from codeattn_hook.java.remarks.body import Body, branch, quotable, value
from codeattn_hook.java.remarks.results import UNMODIFIABLE

_JDK_HOLDER = re.compile(r"\w*(?:List|Set|Map|Collection|Queue|Deque|Stack|Vector)|Atomic\w+|.")


def shorthand(body: Body) -> str | None:
    """Reads a body that only calls another method or constructor of the same object."""
    method, call = body.method, body.action
    if [step.type for step in body.steps] == ["explicit_constructor_invocation"]:
        call = body.steps[0]
        code = body.code(call).removesuffix(";")
        if not code.startswith("this"):
            return None
        name, code = method.name, f"new {method.name}{code.removeprefix('this')}"
    elif call and call.type == "method_invocation" and not method.is_constructor:
        name, code = body.code(call, "name"), body.code(call).removeprefix("this.")
        if body.code(call, "object") not in ("", "this") or not code.startswith(name):
            return None
    else:
        return None
    plain = name == method.name or _passed_on(body, body.arguments(call))
    hidden = name in body.private_names and not (
        name == method.name and "private" in method.modifiers.keywords
    )
    if not plain or hidden or not quotable(code) or UNMODIFIABLE.match(code):
        return None
    return f"Same as `{code}`" if len(body.steps) == 1 else f"Calls `{code}`"


def delegation(body: Body) -> str | None:
    """Reads a body that only passes its arguments to a field, a parameter or another class."""
    call = body.action
    if not call or call.type != "method_invocation" or body.method.is_constructor:
        return None
    name, receiver, code = body.code(call, "name"), body.code(call, "object"), body.code(call)
    if not _passed_on(body, body.arguments(call)) or name in body.private_names:
        return None
    if kind := body.field_type(receiver).partition("<")[0]:
        telling = not _JDK_HOLDER.fullmatch(kind) and "[" not in kind and kind != "String"
        return f"Delegates to `{kind}.{name}`" if telling else None
    outside = receiver in body.parameters or re.fullmatch(r"[A-Z]\w*[a-z]\w*", receiver)
    return f"Same as `{code}`" if outside and len(body.steps) == 1 and quotable(code) else None


def listeners(body: Body) -> str | None:
    """Reads a loop over listeners that every call reaches."""
    for step in body.steps:
        if step.type == "enhanced_for_statement" and "Listener" in body.code(step, "type"):
            told = [body.code(one) for one in branch(step.child_by_field_name("body"))]
            call = re.fullmatch(r"([\w$]+)\.([\w$]+)\(.*\);", told[0]) if len(told) == 1 else None
            if call and call[1] == body.code(step, "name"):
                return f"Calls `{call[2]}` on each `{body.code(step, 'type').partition('<')[0]}`"
        if re.search(r"\breturn\b", body.code(step)):
            break
    return None


def _passed_on(body: Body, arguments: list[str]) -> bool:
    return all(one in body.parameters or value(one) for one in arguments)
