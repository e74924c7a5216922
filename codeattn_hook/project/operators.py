"""The types of literals, and of what operators give."""

from tree_sitter import Node

from codeattn_hook.project.conversions import NUMBERS
from codeattn_hook.project.types import BOOLEAN, INT, NO_TYPE, NULL, Primitive, Type, unboxed

COMPARISONS = frozenset({"==", "!=", "<", ">", "<=", ">=", "&&", "||"})
SHIFTS = frozenset({"<<", ">>", ">>>"})
_FIXED_TYPES = {
    "true": BOOLEAN,
    "false": BOOLEAN,
    "instanceof_expression": BOOLEAN,
    "null_literal": NULL,
    "character_literal": Primitive("char"),
}


def primitive_literal(node: Node, source: bytes) -> Type | None:
    """Returns the type of a node that has a primitive one whatever its parts are."""
    kind = node.type
    suffix = source[node.end_byte - 1 : node.end_byte].lower()
    if kind.endswith("_integer_literal"):
        return Primitive("long") if suffix == b"l" else INT
    if kind.endswith("_floating_point_literal"):
        return Primitive("float" if suffix == b"f" else "double")
    return _FIXED_TYPES.get(kind)


def promoted(*operands: Type) -> Type:
    """Returns the type of arithmetic or logic on some operands: `int` for two `short`s."""
    widest = NUMBERS.index("int")
    for operand in map(unboxed, operands):
        if operand == BOOLEAN:
            return BOOLEAN
        if not isinstance(operand, Primitive) or operand.name not in (*NUMBERS, "char"):
            return NO_TYPE
        if operand.name != "char":
            widest = max(widest, NUMBERS.index(operand.name))
    return Primitive(NUMBERS[widest])


def either(one: Type, other: Type) -> Type:
    """Returns the type of `condition ? one : other`, where the two decide it alone."""
    if one == other:
        return one
    if NULL in (one, other):
        value = other if one == NULL else one
        return NO_TYPE if isinstance(value, Primitive) else value
    if unboxed(one) == unboxed(other):
        return unboxed(one)
    # With a constant, as in `c ? 'a' : 0`, a type narrower than `int` may be kept.
    result = promoted(one, other)
    return NO_TYPE if result == INT else result
