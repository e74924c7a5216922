"""The comment promises a new object where the method returns `this` or its own field."""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Reading
from codeattn_hook.english.claims.records import Shape
from codeattn_hook.english.claims.values import freshness_claim, result_phrases
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.records import Declaration, Method
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.rules.conflicts import code_of, code_on_line, conflict, last_statement
from codeattn_hook.rules.contradictions.lookups import facts_of
from codeattn_hook.rules.contradictions.types import shape_of
from codeattn_hook.rules.rule import Context, Fault

_CHANGES_THIS = lazy_pattern(rb"(?s);.*\breturn\s+this\s*;")
_CHANGEABLE = (Shape.ARRAY, Shape.LIST, Shape.SET, Shape.MAP, Shape.COLLECTION)


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    if not isinstance(declaration, Method) or not declaration.returns or not declaration.body:
        return
    method = declaration
    for phrase in result_phrases(reading):
        if claim := freshness_claim(phrase):
            if objection := _not_fresh(method, "copy" in claim.quote.text, context):
                yield conflict(claim.quote, objection)
            return


def _not_fresh(method: Method, is_copy: bool, context: Context) -> str | None:
    # An unchangeable object is as good as its copy, so only a method that does more counts.
    if _CHANGES_THIS.search(code_of(method)):
        from codeattn_hook.facts.records import ReturnsThis

        for fact in facts_of(method, context.project, ReturnsThis):
            return f"the result is this object: {code_on_line(method.file, fact.line)}"
    is_changeable = shape_of(method.returns) in _CHANGEABLE and not method.parameters
    if is_copy and is_changeable and accessed_field(method):
        return f"the field itself is returned: {last_statement(method)}"
    return None
