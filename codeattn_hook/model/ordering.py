"""Identifier Ordering, the paper's first step: numbers `for` and `if` by depth and closes them."""

from tree_sitter import Node

from codeattn_hook.java.lexer import decode
from codeattn_hook.java.syntax import COMMENTS

MAX_DEPTH = 4
MARKERS = tuple(
    f"{end}{word}{depth}"
    for end in ("", "END")
    for word in ("FOR", "IF")
    for depth in range(1, MAX_DEPTH + 1)
)

_ORDERED = {"for_statement": "FOR", "enhanced_for_statement": "FOR", "if_statement": "IF"}
_WHOLE = frozenset({"string_literal", "character_literal"})


def ordered_tokens(body: Node, limit: int) -> list[str]:
    """Returns the first tokens of a block, with `FOR1 ... ENDFOR1` in place of `for ...`.

    Each keyword has a count of its own, as in the paper's Figure 7: the first `if` inside two
    loops is IF1. Depths past MAX_DEPTH share its marker.
    """
    tokens: list[str] = []
    depth = {"FOR": 0, "IF": 0}
    stack: list[Node | str] = [body]
    while stack and len(tokens) < limit:
        node = stack.pop()
        if isinstance(node, str):
            tokens.append(f"END{node}{min(depth[node], MAX_DEPTH)}")
            depth[node] -= 1
        elif word := _ORDERED.get(node.type):
            depth[word] += 1
            tokens.append(f"{word}{min(depth[word], MAX_DEPTH)}")
            stack += (word, *node.children[:0:-1])
        elif node.child_count and node.type not in _WHOLE:
            stack += reversed(node.children)
        elif node.type not in COMMENTS and node.text:
            tokens.append(decode(node.text[:200]))
    return tokens
