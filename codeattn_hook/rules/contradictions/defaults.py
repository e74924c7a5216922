"""The comment gives one default value, and the code another."""

import math
import re
from collections.abc import Iterator

from tree_sitter import Node

from codeattn_hook.english.claims.passages import Reading
from codeattn_hook.english.claims.quantities import SCALES, default_claim, stated_value
from codeattn_hook.english.claims.records import HasDefault
from codeattn_hook.english.claims.topics import is_hinted_at, terms
from codeattn_hook.facts.expressions import literal_of
from codeattn_hook.facts.names import Names
from codeattn_hook.facts.nodes import part, source, unwrapped
from codeattn_hook.facts.records import InitialValue
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.lexer import decode, encode
from codeattn_hook.java.records import Declaration, Field, Kind, Method
from codeattn_hook.project.project import Project
from codeattn_hook.rules.conflicts import code_at, code_of, conflict, declared
from codeattn_hook.rules.contradictions.lookups import facts_of
from codeattn_hook.rules.rule import Context, Fault

Value = bool | int | float | str | None
_STAND_INS = (None, -1, 0, "")
"""A field may start with one of these to mean that the real default is chosen later."""


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    claim = claimed_default(declaration, reading)
    if claim is None:
        return
    if isinstance(declaration, Method) and declaration.kind == Kind.ANNOTATION_ELEMENT:
        node = declaration.node.child_by_field_name("value")
        if node and differs(claim, value := value_of(node, declaration, context.project)):
            shown = code_at(declaration.file, node.start_byte)
            yield conflict(claim.quote, f"the default is {in_words(value)}: {shown}")
        return
    field = declaration if isinstance(declaration, Field) else None
    if isinstance(declaration, Method):
        field = field_behind(declaration, context)
    if field and differs(claim, value := starting_value(field, context)):
        # "Whether to validate" may be the denial of a field called `lenient`.
        text = decode(reading.doc.content)
        is_named = any(is_hinted_at(word, text) for word in terms(field.name))
        if is_named or not isinstance(value, bool):
            yield conflict(claim.quote, f"the value is {in_words(value)}: {declared(field)}")


def claimed_default(declaration: Declaration, reading: Reading) -> HasDefault | None:
    passages = [reading.description, reading.returns]
    if isinstance(declaration, Method) and len(declaration.parameters) == 1:
        passages.append(reading.parameter(declaration.parameters[0].name))
    claims = [claim for passage in passages if (claim := default_claim(passage))]
    if claims:
        return claims[0]
    is_default = isinstance(declaration, Field) and "default" in terms(declaration.name)
    return stated_value(reading.summary) if is_default else None


def field_behind(method: Method, context: Context) -> Field | None:
    """Returns the field that a getter returns or a setter assigns."""
    if name := accessed_field(method):
        return method.owner.fields.get(name)
    field = method.owner.fields.get(method.name[3:4].lower() + method.name[4:])
    may_be_guarded_setter = len(method.parameters) == 1 and field and field.value
    facts = facts_of(method, context.project, InitialValue) if may_be_guarded_setter else []
    return facts[0].declaration if facts else None


def starting_value(field: Field, context: Context) -> Value:
    """Returns None if the value is not known, or if making an object may change it."""
    if field.value is None or field.kind != Kind.FIELD:
        return None
    if field.is_final:
        is_default = "default" in terms(field.name)
        return value_of(field.value, field, context.project) if is_default else None
    return None if _is_assigned_elsewhere(field) else value_of(field.value, field, context.project)


def _is_assigned_elsewhere(field: Field) -> bool:
    """Returns whether a constructor gives the field a value that is not one of its arguments."""
    methods = field.owner.methods
    code = b" ".join(code_of(one) for one in methods if one.is_constructor and not one.parameters)
    code += b" ".join(code_of(one) for one in methods if encode(f" {one.name}();") in code)
    name = re.escape(encode(field.name))
    return re.search(rb"(?i)\b%s\s*=[^=]|\bset%s\(" % (name, name), code) is not None


def value_of(node: Node, inside: Declaration, project: Project) -> Value:
    """Works out a literal, a constant or a product such as `30 * 1000`."""
    factors, node = [], unwrapped(node)
    while node.type == "binary_expression" and source(part(node, "operator")) == "*":
        factors.append(part(node, "right"))
        node = unwrapped(part(node, "left"))
    values = []
    for one in (node, *factors):
        fixed = Names(project, inside).fixed_value(one)
        literal = literal_of(fixed) if fixed else None
        values.append(literal.value if literal and literal.type != "char" else None)
    if not factors:
        return values[0]
    numbers = [one for one in values if isinstance(one, int | float)]
    return math.prod(numbers) if len(numbers) == len(values) else None


def differs(claim: HasDefault, actual: Value) -> bool:
    """Returns whether the two are of one sort, so that they can be compared, and are not equal."""
    said = claim.value
    if isinstance(said, bool) or isinstance(actual, bool):
        is_comparable = isinstance(said, bool) and isinstance(actual, bool)
    elif isinstance(said, str):
        is_comparable = isinstance(actual, str) and actual != "" and {*"&\\"}.isdisjoint(said)
    else:
        is_comparable = not isinstance(actual, str) and actual not in _STAND_INS
    return is_comparable and not is_same_value(claim, actual)


def is_same_value(claim: HasDefault, actual: Value) -> bool:
    said = claim.value
    if isinstance(said, bool) or isinstance(actual, bool) or actual is None:
        return said is actual
    if isinstance(said, str) or isinstance(actual, str):
        return str(said).lower().split() == str(actual).lower().split()
    scales = SCALES if claim.has_unit else (1, 0.01, 1000)
    return any(math.isclose(said * scale, actual, rel_tol=0.005) for scale in scales)


def in_words(value: Value) -> str:
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "null"}[value]
    return f'"{value}"' if isinstance(value, str) else str(value)
