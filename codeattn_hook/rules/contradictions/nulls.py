"""The comment allows null where the code does not, or rules it out where the code returns it."""

import re
from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Reading
from codeattn_hook.english.claims.records import Nullness, Shape
from codeattn_hook.english.claims.values import nullness_claim, object_of_summary
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Declaration, Method
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.rules.conflicts import code_of, code_on_line, conflict, declared, guard_on
from codeattn_hook.rules.contradictions.lookups import facts_of
from codeattn_hook.rules.contradictions.types import PRIMITIVES, shape_of
from codeattn_hook.rules.rule import Context, Fault

_NOT_NULL = frozenset({"NonNull", "Nonnull", "NotNull"})
_YIELDS_NULL = lazy_pattern(
    rb"(?:return|\?|:|[^=!]=)\s*null\b|orElse\(null|@Nullable|@CheckForNull"
)
_YIELDS_NOTHING_ELSE = lazy_pattern(rb'throw\s|\bempty\w*\(|EMPTY|""|\[0\]|\.of\(\)')


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    if b"null" not in reading.lowered or not isinstance(declaration, Method):
        return
    method = declaration
    if method.returns:
        claim = nullness_claim(reading.returns) or nullness_claim(object_of_summary(reading))
        if claim and (objection := _about_result(claim, method, context)):
            yield conflict(claim.quote, objection)
    for kind, name in method.parameters:
        claim = nullness_claim(reading.parameter(name))
        if "return" in reading.parameter(name).text:
            continue  # It may be a function that returns null.
        if not claim or not claim.may_be_null:
            continue
        if claim.quote.text.endswith("be null if"):
            continue  # The guard may be for the other case.
        if kind in PRIMITIVES:
            yield conflict(claim.quote, f"`{name}` is `{kind}`: {declared(method)}")
        elif shown := _guard_against_null(name, method, context):
            yield conflict(claim.quote, f"null is rejected: {shown}")


def _about_result(claim: Nullness, method: Method, context: Context) -> str | None:
    code = code_of(method)
    if not claim.may_be_null:
        if method.returns in PRIMITIVES or not _YIELDS_NULL.search(code):
            return None
        from codeattn_hook.facts.records import MayReturnNull

        for fact in facts_of(method, context.project, MayReturnNull):
            return f"the result can be null: {code_on_line(method.file, fact.line)}"
        return None
    if method.returns in PRIMITIVES:
        return f"the result is `{method.returns}`: {declared(method)}"
    if _YIELDS_NULL.search(code):
        return None
    if "<" in method.returns and shape_of(method.returns) is None:
        return None  # A future or a supplier may hold null.
    if marks := _NOT_NULL.intersection(method.modifiers.annotations):
        return f"the result is `@{min(marks)}`: {declared(method)}"
    if shape_of(method.returns) is Shape.OPTIONAL:
        return f"the result is an `Optional`: {declared(method)}"
    # A bare "may be null" leaves the method free, and is not made false by its never being so.
    names_a_case = claim.quote.text.endswith((" if", " when", "otherwise"))
    if not names_a_case or not _YIELDS_NOTHING_ELSE.search(code):
        return None
    from codeattn_hook.facts.records import AlwaysReturns, NeverNull

    is_stub = method.can_be_overridden and facts_of(method, context.project, AlwaysReturns)
    if facts_of(method, context.project, NeverNull) and not is_stub:
        return f"the code never returns null: {declared(method)}"
    return None


def _guard_against_null(name: str, method: Method, context: Context) -> str | None:
    word = re.escape(encode(name))
    guard = (
        rb"(?i)(?:no[nt]null\w*|checkArgument)\((?:\"\w*\",\s*)?%s\b|\b%s\s*==\s*null[^;]*\bthrow\s"
    )
    if not re.search(guard % (word, word), code_of(method)):
        return None
    from codeattn_hook.rules.contradictions.guards import thrown_for_null

    thrown = thrown_for_null(name, method, context.project)
    return guard_on(name, method) if thrown else None
