"""Recognises simple shapes of method body."""

from tree_sitter import Node

from codeattn_hook.java.lexer import code_tokens, decode
from codeattn_hook.java.records import Method
from codeattn_hook.java.syntax import COMMENTS


def statements(block: Node | None) -> list[Node]:
    return [node for node in block.named_children if node.type not in COMMENTS] if block else []


def accessed_field(method: Method) -> str | None:
    """Returns the field that a plain accessor reads or writes, or None for other methods."""
    if method.is_constructor or method.body is None or len(statements(method.body)) > 2:
        return None
    names = [parameter.name for parameter in method.parameters]
    if len(names) > 1:
        return None
    tokens = [decode(token) for token in code_tokens(method.body.text or b"")[1:-1]]
    match tokens:
        case ["return", "this", ".", name, ";"] | ["return", name, ";"] if not names:
            pass
        case ["this", ".", name, "=", value, ";", *rest] if names == [value]:
            if rest not in ([], ["return", "this", ";"]):
                return None
        case [name, "=", value, ";", *rest] if names == [value] and name != value:
            if rest not in ([], ["return", "this", ";"]):
                return None
        case _:
            return None
    is_literal = name in ("this", "null", "true", "false") or name[0] in "0123456789\"'"
    return None if is_literal else name
