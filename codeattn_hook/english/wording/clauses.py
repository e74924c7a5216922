"""Words one test, such as `size < 0` or `name.isEmpty()`, as a clause."""

from typing import NamedTuple

from codeattn_hook.english.inflection import listed
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.vocabulary import (
    FAILURES,
    PART_STATES,
    article,
    is_adjective,
    is_plural,
    noun_phrase,
    readable_words,
)
from codeattn_hook.english.words import split_name
from codeattn_hook.facts.expressions import (
    NULL,
    NUMERIC_TYPES,
    THIS,
    Argument,
    Arithmetic,
    Comparison,
    Constant,
    Event,
    Expression,
    FieldValue,
    Happening,
    InstanceOf,
    Literal,
    Not,
    Query,
    arguments_in,
    is_fixed,
    literal_of,
    type_of,
)
from codeattn_hook.facts.logic import MIRRORED, OPPOSITE
from codeattn_hook.facts.names import is_same
from codeattn_hook.facts.nodes import source, unwrapped
from codeattn_hook.java.records import Field
from codeattn_hook.java.syntax import children


class Clause(NamedTuple):
    subject: str
    verb: str
    rest: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


SOME_ERROR = Clause("an error", "occurs")
NO_MATCH = Clause("there", "is", "no match")
NONE_THERE = Clause("there", "is", "none")
_RELATIONS = {
    "==": "",
    "!=": "not ",
    "<": "less than ",
    ">": "greater than ",
    "<=": "at most ",
    ">=": "at least ",
}
_RELATIONS_TO_VALUES = {
    **_RELATIONS,
    "==": "equal to ",
    "!=": "not equal to ",
    "<=": "less than or equal to ",
    ">=": "greater than or equal to ",
}
_SIGNS = {
    "<": "negative",
    ">": "positive",
    "<=": "not positive",
    ">=": "not negative",
    "==": "zero",
    "!=": "not zero",
}
_STATES = {
    "isEmpty": "empty",
    "isBlank": "blank",
    "isPresent": "present",
    "isNaN": "NaN",
    "isInfinite": "infinite",
    "isFinite": "finite",
    "isNegative": "negative",
    "isZero": "zero",
    "isDirectory": "a directory",
    "isFile": "a regular file",
    "canRead": "readable",
    "canWrite": "writable",
}
_VERBS = {
    "exists": ("exists", "does not exist"),
    "startsWith": ("starts with", "does not start with"),
    "endsWith": ("ends with", "does not end with"),
    "contains": ("contains", "does not contain"),
    "containsKey": ("has the key", "does not have the key"),
    "equals": ("equals", "does not equal"),
}


def clause_for(page: Page, test: Expression) -> Clause | None:
    holds = not isinstance(test, Not)
    test = test.operand if isinstance(test, Not) else test
    match test:
        case Argument():
            return Clause(f"`{test.name}`", "is", "true" if holds else "false")
        case Comparison():
            return _comparison(page, test, holds=holds)
        case Query():
            return (
                _project_query(page, test, holds=holds)
                if test.method
                else _query(page, test, holds=holds)
            )
        case FieldValue() if test.target == THIS:
            state = _state(page.this, test.declaration.name, holds=holds)
            return state or _by_getter(page, test.declaration, holds=holds)
        case InstanceOf():
            subject, kind = term(page, test.value), page.link_to_class(test.type)
            if subject and kind:
                return _is(subject, f"{article(test.type.simple_name)} {kind}", holds=holds)
        case Event():
            return _event(page, test, holds=holds)
    return None


def _by_getter(page: Page, flag: Field, *, holds: bool) -> Clause | None:
    """Names a flag by the visible method that does nothing but return it."""
    for method in flag.owner.methods:
        steps = children(method.body) if method.returns == "boolean" else []
        is_getter = len(steps) == 1 and source(unwrapped(steps[0])) in (
            flag.name,
            f"this.{flag.name}",
        )
        if is_getter and not method.parameters and not is_same(method, page.method):
            linked = page.link_to(method)
            return Clause(linked, "is", "true" if holds else "false") if linked else None
    return None


def _is(subject: str, quality: str, *, holds: bool) -> Clause:
    return Clause(subject, "is", quality if holds else f"not {quality}")


def term(page: Page, value: Expression) -> str | None:
    """Returns a noun for an argument, a part of the state, or a measure of one of them."""
    match value:
        case Argument():
            return f"`{value.name}`"
        case Query(name="size" | "length", arguments=(), method=None):
            if (noun := _own_noun(page, value.target)) and is_plural(noun):
                return f"the number of {noun}"
            whole = term(page, value.target)
            return whole and f"the {value.name} of {whole}"
        case Query(target=Argument(name), arguments=()) if noun := _property(page, value):
            return f"the {noun} of `{name}`"
        case Arithmetic(operator="+" | "-", left=Argument(first), right=Argument(second)):
            return f"`{first} {value.operator} {second}`"
    noun = _own_noun(page, value)
    return f"the {noun}" if noun and not is_plural(noun) else None


def _own_noun(page: Page, value: Expression) -> str | None:
    """Returns the English for a field or a property of this object."""
    if isinstance(value, FieldValue) and value.target == THIS:
        return page.noun_for(value.declaration)
    if isinstance(value, Query) and value.target == THIS and not value.arguments:
        return _getter_noun(value.name)
    return None


def _property(page: Page, query: Query) -> str | None:
    noun = _getter_noun(query.name) if query.method and page.can_see(query.method) else None
    return noun if noun and not is_plural(noun) else None


def _getter_noun(name: str) -> str | None:
    if name in ("size", "length"):
        return name
    return noun_phrase(readable_words(name[3:])) if split_name(name)[:1] == ("get",) else None


def _comparison(page: Page, test: Comparison, *, holds: bool) -> Clause | None:
    sign, left, right = test.operator, test.left, test.right
    if right == NULL:
        return _null_test(page, left, holds=holds)
    if not isinstance(left, Argument) and isinstance(right, Argument):
        sign, left, right = MIRRORED[sign], right, left
    sign = sign if holds else OPPOSITE[sign]
    number = literal.value if (literal := literal_of(right)) else None
    match left:
        case Query(name="size" | "length", arguments=()) if (sign, number) in _EMPTINESS:
            return _emptiness(page, left.target, holds=_EMPTINESS[sign, number])
        case Query(name="compareTo", arguments=[other_value], method=None) if number == 0:
            first, second = (
                term(page, left.target),
                page.value(other_value) or term(page, other_value),
            )
            return (
                Clause(first, "is", _RELATIONS_TO_VALUES[sign] + second)
                if first and second
                else None
            )
        case Query(name="signum", method=None) if number == 0:
            left = left.target
        case Arithmetic(operator="%", left=Argument(name), right=Literal(value=divisor)) if (
            number == 0
        ):
            quality = "even" if divisor == 2 else f"a multiple of {divisor}"
            is_test = sign in ("==", "!=")
            return _is(f"`{name}`", quality, holds=sign == "==") if is_test else None
    # A comparison within private state means little to a caller, unless it is with a named value.
    is_named_state = isinstance(right, Constant) and page.can_see(right.declaration)
    is_public_state = isinstance(left, Query) and left.method is not None
    subject = term(page, left)
    if not subject or not (arguments_in(test) or is_named_state or is_public_state):
        return None
    if right == THIS:
        return _is(subject, page.this, holds=holds)
    if isinstance(right, Literal) and number == 0:
        return Clause(subject, "is", _SIGNS[sign])
    if is_fixed(right):
        is_identity_of_text = type_of(right) == "String"
        other = None if is_identity_of_text else page.value(right, subject)
        return Clause(subject, "is", _RELATIONS[sign] + other) if other else None
    if not (other := term(page, right)):
        return None
    if type_of(left) not in NUMERIC_TYPES and sign in ("==", "!="):
        return _is(subject, f"the same as {other}", holds=holds)
    return Clause(subject, "is", _RELATIONS_TO_VALUES[sign] + other)


_EMPTINESS: dict[tuple[str, object], bool] = {
    ("==", 0): True,
    ("<=", 0): True,
    ("<", 1): True,
    ("!=", 0): False,
    (">", 0): False,
    (">=", 1): False,
}


def _null_test(page: Page, value: Expression, *, holds: bool) -> Clause | None:
    if isinstance(value, Argument):
        return _is(f"`{value.name}`", "null", holds=holds)
    if noun := _own_noun(page, value):
        is_setter = split_name(page.method.name)[:1] == ("set",) and noun.lower() in " ".join(
            split_name(page.method.name)
        )
        verb = "are" if is_plural(noun) and not noun.endswith("series") else "is"
        if holds:
            return Clause("there", verb, f"no {noun}")
        return Clause(f"the {noun}", verb, "already set" if is_setter else "set")
    subject = term(page, value)
    return _is(subject, "null", holds=holds) if subject else None


def _emptiness(page: Page, whole: Expression, *, holds: bool) -> Clause | None:
    if isinstance(whole, Query) and whole.name in ("trim", "strip") and whole.method is None:
        subject = term(page, whole.target)
        return _is(subject, "blank", holds=holds) if subject else None
    if (noun := _own_noun(page, whole)) and is_plural(noun):
        return Clause("there", "are", f"no {noun}" if holds else f"any {noun}")
    subject = page.this if whole == THIS else term(page, whole)
    return _is(subject, "empty", holds=holds) if subject else None


def _query(page: Page, query: Query, *, holds: bool) -> Clause | None:
    """Words a question that the JDK answers."""
    if query.name == "isEmpty":
        return _emptiness(page, query.target, holds=holds)
    subject, target = term(page, query.target), query.target
    is_own = isinstance(target, FieldValue) and target.target == THIS
    if is_own and query.arguments and isinstance(item := query.arguments[0], Argument):
        if query.name == "containsKey":
            return _entry(item, is_missing=not holds)
        changing_verb = ("add",) if holds else ("remove",)
        if query.name == "contains" and split_name(page.method.name)[:1] == changing_verb:
            return Clause(f"`{item.name}`", "is", "already present" if holds else "not present")
        if query.name == "contains" and (noun := _own_noun(page, target)) and is_plural(noun):
            return _is(f"`{item.name}`", f"among the {noun}", holds=holds)
    if subject and query.name in _STATES:
        return _is(subject, _STATES[query.name], holds=holds)
    objects = [page.value(one, subject or "") for one in query.arguments]
    if subject and query.name in _VERBS and None not in objects:
        verb = _VERBS[query.name][0 if holds else 1]
        return Clause(subject, verb, "".join(filter(None, objects)))
    return None


def _entry(key: Argument, *, is_missing: bool) -> Clause:
    return Clause("there", "is", f"{'no' if is_missing else 'an'} entry for `{key.name}`")


def _project_query(page: Page, query: Query, *, holds: bool) -> Clause | None:
    """Words a question that a method of the project answers."""
    assert query.method is not None
    is_about_argument = query.target in (THIS, NULL) and len(query.arguments) == 1
    if is_about_argument and isinstance(argument := query.arguments[0], Argument):
        words = split_name(query.name)
        if len(words) == 2 and words[0] == "is" and is_adjective(words[1]) and words[1] != "set":
            return _is(f"`{argument.name}`", words[1], holds=holds)
        return None
    subject = page.this if query.target == THIS else term(page, query.target)
    if query.arguments or not subject:
        return None
    is_own = query.target == THIS
    if clause := _state(subject, query.name, holds=holds, may_name_part=is_own):
        return clause
    if is_own and (linked := page.link_to(query.method)):
        return Clause(linked, "is", "true" if holds else "false")
    if isinstance(query.target, Argument) and page.can_see(query.method):
        return Clause(f"`{query.target.name}.{query.name}()`", "is", "true" if holds else "false")
    return None


def _state(subject: str, name: str, *, holds: bool, may_name_part: bool = True) -> Clause | None:
    """Words a boolean such as `closed`, `isCacheEnabled` or `hasChildren`."""
    words = readable_words(name)
    if words[:1] == ("has",):
        noun = noun_phrase(words[1:])
        if not noun or noun in ("next", "previous", "more", "run", "multiple", "many"):
            return None
        some = noun if is_plural(noun) else f"{article(noun)} {noun}"
        return Clause(subject, "has", some if holds else f"no {noun}")
    words = words[1:] if words[:1] == ("is",) else words
    if words == ("read", "only"):
        return _is(subject, "read-only", holds=holds)
    if len(words) == 1 and is_adjective(words[0]):
        return _is(subject, words[0], holds=holds)
    if may_name_part and words and words[-1] in PART_STATES and (noun := noun_phrase(words[:-1])):
        part = subject if subject == f"this {noun}" else f"the {noun}"
        is_switch = words[-1] in ("enabled", "disabled") and part != subject
        verb = "are" if is_plural(noun) else "is"
        return Clause(noun if is_switch else part, verb, words[-1] if holds else f"not {words[-1]}")
    return None


def _event(page: Page, event: Event, *, holds: bool) -> Clause | None:
    if event.what is Happening.NO_ENTRY:
        key = event.subject
        if isinstance(key, Argument):
            return _entry(key, is_missing=holds)
    if not holds:
        return None
    if event.what in (Happening.NO_ENTRY, Happening.ABSENT):
        return NONE_THERE
    if isinstance(event.subject, Argument):
        name = f"`{event.subject.name}`"
        return {
            Happening.OUT_OF_RANGE: Clause(name, "is", "out of range"),
            Happening.MALFORMED: Clause(name, "is", f"not a valid {event.detail}"),
            Happening.NULL_ELEMENT: Clause(name, "contains", "null"),
        }[event.what]
    if event.what not in (Happening.NO_MATCH, Happening.CAUGHT):
        return None
    if event.what is Happening.NO_MATCH:
        return NO_MATCH
    if len(event.exceptions) == 1 and (failure := FAILURES.get(event.exceptions[0].name)):
        return Clause(failure, "")
    if any(one.simple_name in ("Exception", "Throwable") for one in event.exceptions):
        return SOME_ERROR
    # An unchecked exception that is caught tells how a test is written, not what it finds.
    unchecked = page.names.class_named("java.lang.RuntimeException")
    if any(page.names.is_subclass(one, unchecked) for one in event.exceptions):
        return None
    names = [page.spelling(one) for one in event.exceptions]
    if None in names or len(names) > 2:
        return None
    kinds = listed([f"`{one.simple_name}`" for one in event.exceptions], "or")
    return Clause(f"{article(event.exceptions[0].simple_name)} {kinds}", "occurs")
