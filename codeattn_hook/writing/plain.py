"""Phrases that the code itself makes true. They need no model and no checker."""

import re
from collections.abc import Mapping

from codeattn_hook.english.inflection import uncapitalised
from codeattn_hook.english.words import LINKING_WORDS, split_name
from codeattn_hook.model.sketch import Sketch

_THROWN = {
    "IOException": "if an I/O error occurs",
    "SQLException": "if a database error occurs",
    "InterruptedException": "if the thread is interrupted",
    "TimeoutException": "if the operation times out",
}
_CONTAINERS = r"(?:List|Set|Collection|Iterable|Iterator|Stream|Queue|Deque)"


def readable(name: str, casing: Mapping[str, str]) -> str:
    return " ".join(casing.get(word, word) for word in split_name(name))


def simple_type(kind: str) -> str:
    return re.sub(r"<.*>", "", kind).rpartition(".")[2] if "..." not in kind else kind


def parameter_text(kind: str, name: str, casing: Mapping[str, str]) -> str:
    words = split_name(name)
    if not words or len(name) < 3 or not name.isascii() or words[-1] in LINKING_WORDS:
        return f"the `{simple_type(kind)}` value"
    if kind in ("boolean", "Boolean"):
        return f"the `{name}` flag"
    return f"the {readable(name, casing)}"


def return_text(method: Sketch, casing: Mapping[str, str]) -> str:
    if returns_this(method):
        return f"this `{method.owner}`"
    verb, *rest = split_name(method.name) or ("",)
    is_flag = method.returns in ("boolean", "Boolean")
    if (
        verb == "get"
        and rest
        and method.name.isascii()
        and not is_flag
        and LINKING_WORDS.isdisjoint(rest)
    ):
        return f"the {readable(' '.join(rest), casing)}"
    if is_flag:
        return "the result, true or false"
    return f"the resulting `{simple_type(method.returns)}`"


def returns_this(method: Sketch) -> bool:
    return method.body[-4:] == ["return", "this", ";", "}"] and method.body.count("return") == 1


def throws_text(exception: str) -> str:
    return _THROWN.get(exception.rpartition(".")[2], "if the operation fails")


def type_parameter_text(name: str, method: Sketch) -> str:
    variable = rf"(?:\? (?:extends|super) )?{re.escape(name)}"
    uses = [(kind, f"`{parameter}`") for kind, parameter in method.parameters]
    for kind, what in [*uses, (method.returns, "the result")]:
        for pattern, text in (
            (variable, f"the type of {what}"),
            (
                rf"{_CONTAINERS}<{variable}>|{variable}(?:\[\]|\.\.\.)",
                f"the element type of {what}",
            ),
            (rf"Class<{variable}>", f"the type that {what} represents"),
            (rf"\w*Map<{variable},.*>", f"the key type of {what}"),
            (rf"\w*Map<[^,]*, ?{variable}>", f"the value type of {what}"),
        ):
            if re.fullmatch(pattern, kind):
                return text
    used = (
        what
        for kind, what in [*uses, (method.returns, "the result")]
        if re.search(rf"\b{variable}\b", kind)
    )
    return next(
        (f"a type argument of {what}" for what in used), "a type that this method works with"
    )


def field_phrase(method: Sketch) -> str | None:
    """Returns the Javadoc of a plain accessor's field, if it reads as a noun or a question."""
    phrase = uncapitalised(method.field_doc)
    fits = re.match(r"(?:the|whether) ", phrase) and not re.search(
        r"\b(?:is|are) (?:a|an|the|used)\b", phrase
    )
    return phrase if fits and phrase.isascii() and len(phrase) < 160 else None


def last_resort(method: Sketch, casing: Mapping[str, str]) -> str:
    """A summary for when the model has offered nothing usable."""
    if method.is_constructor:
        return f"creates a new `{method.owner}`"
    verb, *rest = split_name(method.name) or ("",)
    if verb in ("get", "set") and rest:
        return f"{'returns' if verb == 'get' else 'sets'} the {readable(' '.join(rest), casing)}"
    return f"performs the {readable(method.name, casing) or 'requested'} operation"
