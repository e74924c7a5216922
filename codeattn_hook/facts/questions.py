"""Turns a question to an object, such as `isEmpty()`, into an expression over the entry state."""

from dataclasses import replace

from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import (
    FALSE,
    TRUE,
    Choice,
    Expression,
    Literal,
    Query,
    Unknown,
    is_fixed,
    literal_of,
    type_of,
)
from codeattn_hook.facts.state import State

_NO_TEXT = Literal("String", "")


def ask(state: State, query: Query) -> Expression:
    """Returns the query if it has the same answer here as on entry, and otherwise what is known."""
    target = query.target
    if isinstance(target, Choice):
        if_true = ask(state, replace(query, target=target.if_true))
        if_false = ask(state, replace(query, target=target.if_false))
        return logic.choice(target.condition, if_true, if_false)
    is_equals = query.method is None and query.name == "equals"
    if is_equals and query.arguments == (_NO_TEXT,) and type_of(target) == "String":
        return ask(state, replace(query, name="isEmpty", arguments=()))
    unknown = Unknown(is_non_null=query.method is None)
    if is_equals and is_fixed(target):
        if is_fixed(query.arguments[0]):
            return unknown
        # Unlike `s.equals("a")`, this form is safe, and false, if `s` is null.
        other = query.arguments[0]
        if type_of(other) != "String":
            return unknown
        same = logic.as_condition(ask(state, replace(query, target=other, arguments=(target,))))
        return logic.all_of((logic.negation(logic.is_null(other)), same))
    if (literal := literal_of(target)) and isinstance(literal.value, str) and not query.arguments:
        return _about_text(literal.value, query.name) or unknown
    if isinstance(target, Literal) and query.method is None:
        return unknown
    # The project's own methods may read any field. The JDK's read only their own object.
    is_as_on_entry = state.is_untouched if query.method else not state.is_disturbed
    if logic.is_decided(query) and (query.is_stable or is_as_on_entry):
        return logic.bounded(query)
    return unknown


def _about_text(text: str, question: str) -> Expression | None:
    if question == "length" and text.isascii():
        return Literal("int", len(text), str(len(text)))
    if question == "isEmpty":
        return FALSE if text else TRUE
    return None
