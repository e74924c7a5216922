"""The change breaks a promise such as "a copy" or "does nothing", which the code kept before."""

from collections.abc import Iterator
from typing import NamedTuple

from codeattn_hook.english.claims.passages import Passage
from codeattn_hook.english.claims.promises import Promise, promise_in
from codeattn_hook.facts import logic, records
from codeattn_hook.facts.expressions import TRUE
from codeattn_hook.facts.fields import holds_ordinary_collection
from codeattn_hook.facts.subject import read_subject
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.rules.conflicts import code_at, code_of, conflict, declared, last_statement
from codeattn_hook.rules.contradictions.method_change import MethodChange
from codeattn_hook.rules.rule import Fault


class Broken(NamedTuple):
    promise: Promise
    texts: list[Passage]
    """Where the comment might make the promise."""
    objection: str
    code: str


def check(change: MethodChange) -> Iterator[Fault]:
    for find in (_own_field, _copies, _identity, _constancy, _idleness, _letter_case, _entries):
        for promise, texts, objection, code in find(change):
            words = next(filter(None, (promise_in(text, promise) for text in texts)), None)
            if words and change.keeps(words):
                yield conflict(words, f"{objection}: {code}")


def _own_field(change: MethodChange) -> Iterator[Broken]:
    method, texts = change.method, change.result_passages
    field = method.owner.fields.get(accessed_field(method) or "")
    # If the field now holds something that cannot be changed, it is as good as a copy.
    if method.parameters or not field:
        return
    if not (field.type.endswith("]") or holds_ordinary_collection(field, change.context.project)):
        return
    objection, code = "the field itself is now returned", last_statement(method)
    if any(one.parameter is None for one in change.before(records.Copy)):
        yield Broken(Promise.COPIED, texts, objection, code)
    if change.before(records.Unmodifiable):
        yield Broken(Promise.UNMODIFIABLE, texts, objection, code)


def _copies(change: MethodChange) -> Iterator[Broken]:
    def texts(parameter: str | None) -> list[Passage]:
        return [change.reading.parameter(parameter)] if parameter else change.result_passages

    for copy in change.after(records.Copy):
        code = change.line_of(copy)
        if copy.parameter is None and change.before(records.Unmodifiable):
            yield Broken(Promise.UNMODIFIABLE, texts(None), "the result can now be changed", code)
        if any(one.parameter == copy.parameter for one in change.before(records.Shared)):
            yield Broken(Promise.SHARED, texts(copy.parameter), "it is now copied", code)
    for shared in change.after(records.Shared):
        if any(one.parameter == shared.parameter for one in change.before(records.Copy)):
            code = change.line_of(shared)
            yield Broken(Promise.COPIED, texts(shared.parameter), "it is no longer copied", code)


def _identity(change: MethodChange) -> Iterator[Broken]:
    texts = change.result_passages
    for this in change.after(records.ReturnsThis) if change.before(records.ReturnsNew) else ():
        yield Broken(Promise.NEW_OBJECT, texts, "it now returns itself", change.line_of(this))
    for made in change.after(records.ReturnsNew) if change.before(records.ReturnsThis) else ():
        yield Broken(Promise.THIS, texts[:1], "it now returns a new object", change.line_of(made))


def _constancy(change: MethodChange) -> Iterator[Broken]:
    reading, code = change.reading, declared(change.method)
    subject = read_subject(change.method, change.context.project)
    if change.before(records.AlwaysThrows) and subject and subject.behaviour.returns:
        tags = map(reading.of_tag, reading.doc.named("throws"))
        yield Broken(Promise.ALWAYS, [reading.summary, *tags], "it can now return", code)
    special_results = change.after(records.ReturnsWhen)
    if change.before(records.AlwaysReturns) and special_results:
        yield Broken(Promise.ALWAYS, change.result_passages, "it now has several results", code)


def _idleness(change: MethodChange) -> Iterator[Broken]:
    texts = [change.reading.description]
    subject = read_subject(change.method, change.context.project)
    for idle in change.before(records.DoesNothing):
        if idle.condition == TRUE and subject and subject.behaviour.written:
            code = last_statement(change.method)
            yield Broken(Promise.DOES_NOTHING, texts, "it now has an effect", code)
        cases = set(logic.alternatives(idle.condition))
        for thrown in change.after(records.Throws):
            if not cases.isdisjoint(logic.alternatives(thrown.condition)):
                code = change.line_of(thrown)
                yield Broken(Promise.DOES_NOTHING, texts, "the change throws in that case", code)


def _letter_case(change: MethodChange) -> Iterator[Broken]:
    method = change.method
    comparison = code_of(method).find(b".equals(")
    if (
        comparison < 0
        or b"case(" in code_of(method).lower()
        or change.has_other_new_calls("equals")
    ):
        return
    for role in change.before(records.ReadAs):
        if role.role is records.Role.CASE_IGNORED:
            texts = [change.reading.parameter(role.parameter), *change.result_passages]
            code = code_at(method.file, method.start + comparison)
            yield Broken(Promise.IGNORES_CASE, texts, "case now matters", code)


def _entries(change: MethodChange) -> Iterator[Broken]:
    promises = {
        records.Update.REPLACES_ENTRY: Promise.REPLACES_ENTRY,
        records.Update.KEEPS_ENTRY: Promise.KEEPS_ENTRY,
    }
    for old in change.before(records.UpdatesCollection):
        for new in change.after(records.UpdatesCollection):
            if new.update is not old.update and {old.update, new.update} <= promises.keys():
                texts, code = [change.reading.description], change.line_of(new)
                yield Broken(promises[old.update], texts, "the change does the opposite", code)
