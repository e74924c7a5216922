"""The comment of a class, or of its constructor, gives the class another's name."""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Reading
from codeattn_hook.english.claims.values import introduced_class, made_class
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Declaration, Method, TypeDeclaration
from codeattn_hook.rules.conflicts import code_of, conflict, declared
from codeattn_hook.rules.contradictions.types import is_written_as_code
from codeattn_hook.rules.rule import Context, Fault


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    if isinstance(declaration, TypeDeclaration):
        home, claim = declaration, introduced_class(reading.summary)
    elif isinstance(declaration, Method) and declaration.is_constructor:
        home, claim = declaration.owner, made_class(reading.summary)
    else:
        return
    if claim is None or not is_written_as_code(claim.name, declaration):
        return
    names = [one.name for one in home.with_enclosing_types()]
    own = " ".join(("".join(reversed(names)), home.superclass, *home.interfaces))
    if claim.name.lower() in own.lower():
        return
    if declaration is home and encode(home.name) in reading.doc.raw:
        return
    if declaration is not home and encode(claim.name) in code_of(declaration):
        return  # The constructor may well make one of those.
    named = context.project.find_type(claim.name, declaration)
    if named and context.project.is_subtype(home, named.qualified_key):
        return
    yield conflict(claim.quote, f"this is {declared(home)}")
