"""Finds the code that a declaration leans on, and shows declarations as text."""

import re
from collections.abc import Iterator

from codeattn_hook.facts.nodes import captured
from codeattn_hook.java.records import Declaration, Field, Method, TypeDeclaration
from codeattn_hook.llm.redaction import Redaction
from codeattn_hook.project.project import Project

_CALLS = (
    "[(method_invocation) (object_creation_expression) (explicit_constructor_invocation)] @found"
)
_MOST_CALLS, _MOST_FIELDS, _MOST_MEMBERS = 12, 8, 30


def used_by(declaration: Declaration, project: Project) -> list[Declaration]:
    """Returns the fields of its own types that it names, and the project's methods it calls."""
    if isinstance(declaration, TypeDeclaration):
        return []
    found: dict[str, Declaration] = {}
    for one in (*_named_fields(declaration), *_callees(declaration, project)):
        found.setdefault(one.qualified_key, one)
    found.pop(declaration.qualified_key, None)
    return list(found.values())


def _named_fields(declaration: Declaration) -> list[Field]:
    names = {node.text for node in captured("(identifier) @found", declaration.node)}
    owners = (one for one in declaration.with_enclosing_types() if isinstance(one, TypeDeclaration))
    fields = (field for owner in owners for field in owner.fields.values())
    return [one for one in fields if one.name.encode(errors="replace") in names][:_MOST_FIELDS]


def _callees(declaration: Declaration, project: Project) -> Iterator[Method]:
    calls = sorted(captured(_CALLS, declaration.node), key=lambda call: call.start_byte)
    for call in calls[:_MOST_CALLS]:
        callee = project.callee(call, declaration)
        if isinstance(callee, Method) and not (
            project.is_jdk(callee) or project.is_implicit(callee)
        ):
            yield callee


def code_of(declaration: Declaration, redaction: Redaction) -> str:
    """Returns a member's whole code, or a type's header and the headers of its members."""
    if not isinstance(declaration, TypeDeclaration):
        return _shown(declaration, declaration.end, redaction)
    members = [*declaration.fields.values(), *declaration.methods][:_MOST_MEMBERS]
    lines = [f" {member.signature};" for member in members]
    return "\n".join([f"{header_of(declaration, redaction)} {{", *lines, "}"])


def header_of(declaration: Declaration, redaction: Redaction) -> str:
    if isinstance(declaration, Field):
        return declaration.signature
    return " ".join(_shown(declaration, declaration.header_end, redaction).split())


def _shown(declaration: Declaration, end: int, redaction: Redaction) -> str:
    code = redaction.code(declaration.file.source[declaration.start : end], declaration.name)
    return compact(code)


def compact(text: str) -> str:
    """Leaves out blank lines and most indentation, which cost tokens and tell nothing."""
    return "\n".join(re.sub(r"^\s+", " ", one.rstrip()) for one in text.splitlines() if one.strip())
