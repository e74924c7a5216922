"""A phrase describes a kind of value that the declared type cannot hold."""

import re
from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Passage, Reading
from codeattn_hook.english.claims.records import HasShape, IsOfClass, Shape
from codeattn_hook.english.claims.values import class_claim, result_phrases, shape_claim
from codeattn_hook.english.names import simple_type
from codeattn_hook.english.words import split_name, stems
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Declaration, Method
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.rules.conflicts import code_of, conflict, declared
from codeattn_hook.rules.contradictions.versions import is_left_as_it_was
from codeattn_hook.rules.rule import Context, Fault

PRIMITIVES = frozenset("boolean byte short char int long float double".split())
_SHAPE_OF_TYPE = {
    name: shape
    for shape, names in {
        Shape.TRUTH: "boolean Boolean",
        Shape.NUMBER: "short int long float double Short Integer Long Float Double",
        Shape.TEXT: "String",
        Shape.LIST: "List ArrayList LinkedList",
        Shape.SET: "Set HashSet LinkedHashSet SortedSet TreeSet NavigableSet EnumSet",
        Shape.MAP: "Map HashMap LinkedHashMap SortedMap TreeMap NavigableMap ConcurrentMap",
        Shape.COLLECTION: "Collection",
        Shape.OPTIONAL: "Optional",
    }.items()
    for name in names.split()
}
_SCALARS = {Shape.TRUTH, Shape.NUMBER}
_COLLECTIONS = {Shape.LIST, Shape.SET, Shape.MAP, Shape.COLLECTION}
_RULED_OUT = {
    Shape.TRUTH: {Shape.NUMBER, *_COLLECTIONS},
    Shape.NUMBER: {Shape.TRUTH, Shape.SET},
    Shape.TEXT: _SCALARS,
    Shape.THIS: {*_SCALARS, Shape.TEXT},
    Shape.LIST: {*_SCALARS, Shape.SET, Shape.MAP, Shape.ARRAY},
    Shape.SET: {Shape.TRUTH, Shape.LIST, Shape.MAP, Shape.ARRAY},
    Shape.MAP: {*_SCALARS, Shape.LIST, Shape.SET},
    Shape.ARRAY: {*_SCALARS, *_COLLECTIONS},
    Shape.COLLECTION: _SCALARS,
}
"""The shapes of type that each shape of phrase cannot describe."""
_CONTAINER_WORDS = ("list", "map", "array")
_NO_TRUTH_VALUES = frozenset(
    "Date LocalDate LocalDateTime Instant Duration File Path URL URI BigDecimal BigInteger".split()
)
_PACKED = lazy_pattern(
    r"(?i)\b(?:flags?|options|resources?|bits?|masks?|length|size|count|offset|index|pointer)\b"
)


def shape_of(written_type: str) -> Shape | None:
    if written_type.endswith(("]", "...")):
        return Shape.ARRAY
    return _SHAPE_OF_TYPE.get(simple_type(written_type))


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    if not isinstance(declaration, Method):
        return
    method = declaration
    phrases = result_phrases(reading) if method.returns else []
    # A method with parameters may "get" one thing into them, and return another.
    for phrase in phrases[:1] if method.parameters else phrases:
        claim = _misfit(phrase, method.returns, method, context)
        if claim and not _repeats_name(claim, method.name):
            yield conflict(claim.quote, f"the result is `{method.returns}`: {declared(method)}")
            break
    for kind, name in method.parameters if b"@param" in reading.lowered else ():
        phrase = reading.parameter(name).first_sentence
        claim = _misfit(phrase, kind, method, context)
        # A number may serve as a flag, and "this" on a parameter does not mean the object.
        may_be_figurative = isinstance(claim, HasShape) and claim.shape in (Shape.TRUTH, Shape.THIS)
        if claim and not may_be_figurative and not _repeats_name(claim, name):
            yield conflict(claim.quote, f"`{name}` is `{kind}`: {declared(method)}")


def _repeats_name(claim: HasShape | IsOfClass, name: str) -> bool:
    """An `int list` is a handle or an offset, and a comment may call it what the code does."""
    is_container = isinstance(claim, HasShape) and claim.shape in (
        Shape.LIST,
        Shape.MAP,
        Shape.ARRAY,
    )
    return is_container and not set(split_name(name)).isdisjoint(_CONTAINER_WORDS)


def check_change(method: Method, earlier: Method, reading: Reading) -> Iterator[Fault]:
    """Even "a list of" means the type, if the result was a `List` until this change."""
    was, now = shape_of(earlier.returns), shape_of(method.returns)
    for phrase in result_phrases(reading) if was is not now else ():
        claim = shape_claim(phrase)
        is_stale = claim and claim.shape is was and now in _RULED_OUT[claim.shape]
        if claim and is_stale and is_left_as_it_was(claim.quote, earlier):
            yield conflict(claim.quote, f"the result is now `{method.returns}`: {declared(method)}")
            return


def _misfit(
    phrase: Passage, kind: str, method: Method, context: Context
) -> HasShape | IsOfClass | None:
    if (shape := shape_claim(phrase)) and _rules_out(shape, kind, phrase, method, context):
        return shape
    named = class_claim(phrase)
    return named if named and _is_other_class(named, kind, phrase, method, context) else None


def _rules_out(
    claim: HasShape, kind: str, phrase: Passage, method: Method, context: Context
) -> bool:
    shape = shape_of(kind)
    if claim.shape is Shape.TRUTH and kind in _NO_TRUTH_VALUES:
        shape = Shape.NUMBER
    if shape not in _RULED_OUT[claim.shape] or _PACKED.search(phrase.text):
        return False
    if claim.is_loose and claim.shape is Shape.TRUTH:
        return False  # "Whether" may have more answers than two.
    is_no_sequence = claim.shape is Shape.ARRAY and shape is Shape.MAP
    if claim.is_loose and shape not in _SCALARS and not is_no_sequence:
        return False
    is_of_elements = "<" in kind and (
        claim.shape in (Shape.TRUTH, Shape.MAP) or (claim.shape is Shape.ARRAY and "[" in kind)
    )
    if is_of_elements and re.search(r"Boolean|Map|Entry|Pair|\[", kind.partition("<")[2]):
        return False
    if kind in PRIMITIVES or shape is Shape.ARRAY:
        return True
    found = context.project.find_type(kind, method)
    return bool(found and context.project.is_jdk(found))


def _is_other_class(
    claim: IsOfClass, kind: str, phrase: Passage, method: Method, context: Context
) -> bool:
    """Returns whether the phrase names a class that no value of the type can have."""
    name = claim.name
    if name.lower() in kind.lower() or (name, kind) in (("Integer", "int"), ("int", "Integer")):
        return False
    is_whole_text = len(claim.quote.text) == len(phrase.text)
    if name in _SHAPE_OF_TYPE and kind in _SHAPE_OF_TYPE:
        may_be_spelt_out = kind == "String"
        return (
            is_whole_text
            and not may_be_spelt_out
            and _SHAPE_OF_TYPE[name] is not _SHAPE_OF_TYPE[kind]
        )
    is_plain_class = kind.isidentifier() and kind[0].isupper() and shape_of(kind) is None
    is_related = kind.lower() in name.lower() or stems(name) <= stems(method.name)
    if not is_plain_class or is_related or not is_written_as_code(name, method):
        return False
    if kind != method.returns and encode(name) in code_of(method):
        return False  # The argument may be the key of such an object, or be turned into one.
    project = context.project
    said, actual = project.find_type(name, method), project.find_type(kind, method)
    if not said or not actual:
        return False
    return (
        project.is_subtype(said, actual.qualified_key) is False
        and project.is_subtype(actual, said.qualified_key) is False
    )


def is_written_as_code(name: str, declaration: Declaration) -> bool:
    """Tells the class `Shelf` from the word "Shelf": it has a second hump, or is marked up."""
    assert declaration.doc is not None
    if re.search(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}", name):
        return True
    marked = rb"(?:@link |@code |<code>|[`\[])(?:[\w.]*\.)?%s\b" % re.escape(encode(name))
    return re.search(marked, declaration.doc.raw) is not None
