"""The change gives a field another value, and a comment still states the old one."""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Passage, Reading, read
from codeattn_hook.english.claims.promises import number_mentioned, word_in
from codeattn_hook.english.claims.quantities import default_claim
from codeattn_hook.english.claims.topics import has_run, terms
from codeattn_hook.facts.nodes import descendants, source
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Declaration, Field, Kind
from codeattn_hook.rules.conflicts import code_of, conflict, declared
from codeattn_hook.rules.contradictions.defaults import Value, in_words, is_same_value, value_of
from codeattn_hook.rules.contradictions.versions import is_left_as_it_was, passages
from codeattn_hook.rules.rule import Context, Fault

_EVERYDAY_VALUES = (-1, 0, 1, 2, "")
"""A comment may have these for many reasons, so they count only when given as a default."""


def check(field: Field, earlier: Field, context: Context) -> Iterator[Fault]:
    if not field.value or not earlier.value or field.kind != Kind.FIELD:
        return
    assert context.earlier_project is not None
    old = value_of(earlier.value, earlier, context.earlier_project)
    new = value_of(field.value, field, context.project)
    if old is None or new is None or old == new:
        return
    objection = f"the value has changed from {in_words(old)}: {declared(field)}"
    for holder in (field, *_users(field, context)):
        before = earlier if holder is field else context.earlier_declarations[holder.key]
        words = holder.doc and _stale_words(read(holder.doc), old, new, is_own=holder is field)
        has_other_source = holder is not field and encode(in_words(old)) in code_of(holder)
        if words and is_left_as_it_was(words, before) and not has_other_source:
            yield conflict(words, objection, holder if holder is not field else None)


def _users(field: Field, context: Context) -> list[Declaration]:
    """Returns the untouched members that use the field, or a field that starts with its value."""
    names = {field.name}
    names |= {one.name for one in field.owner.fields.values() if source(one.value) == field.name}
    members: list[Declaration] = [*field.owner.fields.values(), *field.owner.methods]
    return [
        one
        for one in members
        if one is not field
        and one.doc
        and (before := context.earlier_declarations.get(one.key))
        and (before.doc and before.doc.raw, code_of(before)) == (one.doc.raw, code_of(one))
        and _depends_on(one, names)
    ]


def _depends_on(member: Declaration, fields: set[str]) -> bool:
    """A constructor leaves a field as it starts without naming it, but its comment may."""
    if member.doc and member.kind == Kind.CONSTRUCTOR:
        said = terms(read(member.doc).description.text)
        if any(has_run(said, terms(name)) for name in fields):
            return True
    return any(source(name) in fields for name in descendants(member.node, ("identifier",)))


def _stale_words(reading: Reading, old: Value, new: Value, *, is_own: bool) -> Passage | None:
    texts = list(passages(reading))
    for passage in texts:
        claim = default_claim(passage)
        if claim and is_same_value(claim, old) and not is_same_value(claim, new):
            return claim.quote
    if old in _EVERYDAY_VALUES or any(mention(passage, new) for passage in texts):
        return None
    is_small = isinstance(old, int | float) and abs(old) < 10
    if is_small and not is_own:
        # Elsewhere "3" is too likely to be about something else, unless it limits an argument.
        texts = [reading.of_tag(tag) for tag in reading.doc.named("param", "throws")]
    return next(filter(None, (mention(passage, old) for passage in texts)), None)


def mention(passage: Passage, value: Value) -> Passage | None:
    """Finds the words that state a value. A string counts only between quotation marks."""
    if isinstance(value, bool | str) or value is None:
        return word_in(passage, in_words(value))
    return number_mentioned(passage, value)
