"""The comment gives one unit, and the name or the code another."""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Passage, Reading
from codeattn_hook.english.claims.quantities import (
    UNIT_HINT,
    are_rival_units,
    unit_claim,
    unit_of_name,
    units_in,
)
from codeattn_hook.english.claims.records import Shape
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import Declaration, Field, Method
from codeattn_hook.rules.conflicts import code_of, code_on_line, conflict, declared, guard_on
from codeattn_hook.rules.contradictions.lookups import facts_of
from codeattn_hook.rules.contradictions.types import shape_of
from codeattn_hook.rules.copies.siblings import own_passages
from codeattn_hook.rules.rule import Context, Fault


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    if not UNIT_HINT.search(reading.lowered):
        return
    if isinstance(declaration, Field):
        yield from _against_name(declaration.name, reading.description, declaration)
    if not isinstance(declaration, Method):
        return
    method = declaration
    field = accessed_field(method)
    for passage in own_passages(method, reading):
        yield from _against_name(method.name, passage, method)
        if field and not units_in(method.signature):
            yield from _against_name(field, passage, method)
    for kind, name in method.parameters:
        if shape_of(kind) is Shape.NUMBER:
            yield from _against_name(name, reading.parameter(name), method)
            yield from _against_use(name, reading.parameter(name), method, context)
    if shape_of(method.returns) is Shape.NUMBER:
        yield from _against_use(None, reading.returns or reading.description, method, context)


def _against_name(name: str, passage: Passage, declaration: Declaration) -> Iterator[Fault]:
    unit = unit_of_name(name)
    claim = unit_claim(passage) if unit else None
    if not unit or not claim or not are_rival_units(unit, claim.unit):
        return
    # `toMillis(long seconds)` may well speak of seconds.
    converts = name == declaration.name and claim.unit in units_in(declaration.signature)
    if not converts:
        yield conflict(claim.quote, f"`{name}` is in {unit}: {declared(declaration)}")


def _against_use(
    parameter: str | None, passage: Passage, method: Method, context: Context
) -> Iterator[Fault]:
    claim = unit_claim(passage)
    if claim is None or method.body is None:
        return
    code = decode(code_of(method))
    used = units_in(code) | ({"milliseconds"} if "sleep(" in code else set())
    if claim.unit in used or not any(are_rival_units(claim.unit, one) for one in used):
        return
    from codeattn_hook.facts.records import Unit

    for fact in facts_of(method, context.project, Unit):
        if fact.parameter == parameter and are_rival_units(fact.unit, claim.unit):
            shown = (
                guard_on(parameter, method) if parameter else code_on_line(method.file, fact.line)
            )
            yield conflict(claim.quote, f"the code works in {fact.unit}: {shown}")
