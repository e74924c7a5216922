"""The change alters a method's result or effect, and the comment still promises the old one."""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Passage
from codeattn_hook.english.claims.promises import Promise, promise_in, word_in
from codeattn_hook.facts import logic, records
from codeattn_hook.facts.behaviour import Usage
from codeattn_hook.facts.expressions import (
    FALSE,
    NULL,
    TRUE,
    Argument,
    Constant,
    Empty,
    Expression,
    is_fixed,
    literal_of,
)
from codeattn_hook.facts.subject import read_subject
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.rules.conflicts import code_at, code_of, conflict, declared
from codeattn_hook.rules.contradictions.changed_values import mention
from codeattn_hook.rules.contradictions.method_change import MethodChange
from codeattn_hook.rules.rule import Fault

Broken = tuple[Promise, list[Passage], str]
"""A promise that the code no longer keeps, where the comment might make it, and the objection."""


def check(change: MethodChange) -> Iterator[Fault]:
    for words, objection in (*_special_results(change), *_supplied_values(change)):
        if words and change.keeps(words):
            yield conflict(words, objection)
    for promise, texts, objection in (*_about_result(change), *_about_effects(change)):
        words = next(filter(None, (promise_in(text, promise) for text in texts)), None)
        if words and change.keeps(words):
            yield conflict(words, objection)


def _mention(
    texts: list[Passage], value: Expression, successor: Expression | None
) -> Passage | None:
    """Finds the words for a constant, unless the comment has those for its successor too."""

    def find(one: Expression) -> Passage | None:
        literal = literal_of(one)
        names = [one.declaration.name] if isinstance(one, Constant) else []
        if isinstance(one, Empty) or (literal and literal.value == ""):
            names.append("empty")
        found = [word_in(text, name) for text in texts for name in names]
        found += [mention(text, literal.value) for text in texts if literal]
        return next(filter(None, found), None)

    old, new = literal_of(value), literal_of(successor) if successor else None
    is_only_respelt = old is not None and new is not None and old.value == new.value
    return None if is_only_respelt or (successor and find(successor)) else find(value)


def _special_results(change: MethodChange) -> Iterator[tuple[Passage | None, str]]:
    before, after = change.before(records.ReturnsWhen), change.after(records.ReturnsWhen)
    old_values, new_values = ({one.value for one in facts} for facts in (before, after))
    old_throws = {one.type for one in change.before(records.Throws)}
    for old in before:
        may_remain = old.value == NULL and change.after(records.MayReturnNull)
        if old.value in new_values or may_remain or not is_fixed(old.value):
            continue
        if old.value in (TRUE, FALSE):
            continue
        for new in after:
            if new.value not in old_values and _is_same_case(old.condition, new.condition):
                words = _mention(change.result_passages, old.value, new.value)
                yield words, f"the change returns something else: {change.line_of(new)}"
        for thrown in change.after(records.Throws):
            cases = [cause.condition for cause in thrown.causes]
            if thrown.type not in old_throws and any(
                _is_same_case(old.condition, one) for one in cases
            ):
                words = _mention(change.result_passages, old.value, None)
                yield words, f"the change throws in that case: {change.line_of(thrown)}"
    for always in change.before(records.AlwaysReturns):
        for now in change.after(records.AlwaysReturns):
            if now != always:
                words = _mention(change.result_passages, always.value, now.value)
                yield words, f"the change returns something else: {change.line_of(now)}"


def _is_same_case(one: Expression, other: Expression) -> bool:
    """The end of a search, or a missing entry, is told by its kind."""
    from codeattn_hook.facts.expressions import Event

    def kinds(condition: Expression) -> list[object]:
        return [
            part.what if isinstance(part, Event) else part for part in logic.conjuncts(condition)
        ]

    return kinds(one) == kinds(other)


def _supplied_values(change: MethodChange) -> Iterator[tuple[Passage | None, str]]:
    reading = change.reading
    everywhere = [
        reading.description,
        reading.returns,
        *map(reading.parameter, reading.parameter_tags),
    ]
    for old in change.before(records.Default):
        for new in change.after(records.Default):
            is_altered = new.parameter == old.parameter and new.value != old.value
            if is_altered and is_fixed(old.value) and is_fixed(new.value):
                texts = _about_default(old, reading.description)
                words = _mention(texts, old.value, new.value)
                yield words, f"the change passes another `{new.parameter}`: {change.line_of(new)}"
    for old_null in change.before(records.AcceptsNull):
        for new_null in change.after(records.AcceptsNull):
            was, now = old_null.substitute, new_null.substitute
            if new_null.parameter == old_null.parameter and was and now and was != now:
                words = _mention([reading.parameter(old_null.parameter)], was, now)
                yield words, f"null now stands for another value: {change.line_of(new_null)}"
    for old_charset in change.before(records.Encoding):
        for charset in change.after(records.Encoding):
            if not any(word_in(text, charset.charset) for text in everywhere):
                for text in everywhere:
                    objection = f"the charset is now {charset.charset}: {change.line_of(charset)}"
                    yield word_in(text, old_charset.charset), objection


def _about_default(default: records.Default, description: Passage) -> list[Passage]:
    """Words such as "true" are too common to count unless they follow the parameter's name."""
    sentences = list(description.sentences())
    named = [
        one.quote(one.text.index(default.parameter))
        for one in sentences
        if word_in(one, default.parameter)
    ]
    literal = literal_of(default.value)
    is_common = literal is not None and literal.value in (None, 0, 1)
    return named if named or is_common else sentences


def _about_result(change: MethodChange) -> Iterator[Broken]:
    method, texts = change.method, change.result_passages
    here = declared(method)
    gives_own_field = not method.parameters and accessed_field(method) is not None
    if gives_own_field and method.body:
        objection = f"the field itself is now returned: {code_at(method.file, method.body.named_children[-1].start_byte)}"
        field = method.owner.fields.get(accessed_field(method) or "")
        is_made_changeable = (
            field is not None
            and field.value is not None
            and field.value.type == "object_creation_expression"
        )
        if records.Copy("", 0) in change.before(records.Copy):
            yield Promise.COPIED, texts, objection
        if change.before(records.Unmodifiable) and is_made_changeable:
            yield Promise.UNMODIFIABLE, texts, objection
    for copy in change.after(records.Copy):
        if copy.parameter is None and change.before(records.Unmodifiable):
            yield (
                Promise.UNMODIFIABLE,
                texts,
                f"the result can now be changed: {change.line_of(copy)}",
            )
        shared = [one for one in change.before(records.Shared) if one.parameter == copy.parameter]
        where = [change.reading.parameter(copy.parameter)] if copy.parameter else texts
        if shared:
            yield Promise.SHARED, where, f"it is now copied: {change.line_of(copy)}"
    for this in change.after(records.ReturnsThis) if change.before(records.ReturnsNew) else ():
        yield Promise.NEW_OBJECT, texts, f"the result is now this object: {change.line_of(this)}"
    for made in change.after(records.ReturnsNew) if change.before(records.ReturnsThis) else ():
        yield Promise.THIS, texts[:1], f"the result is now a new object: {change.line_of(made)}"
    subject = read_subject(method, change.context.project)
    returns = subject.behaviour.returns if subject else []
    if change.before(records.AlwaysThrows) and returns:
        thrown = [change.reading.of_tag(tag) for tag in change.reading.doc.named("throws")]
        yield Promise.ALWAYS, [change.reading.summary, *thrown], f"it can now return: {here}"
    if change.before(records.AlwaysReturns) and change.after(records.ReturnsWhen):
        yield Promise.ALWAYS, texts, f"it now has several results: {here}"


def _about_effects(change: MethodChange) -> Iterator[Broken]:
    method, reading = change.method, change.reading
    subject = read_subject(method, change.context.project)
    if subject is None:
        return
    for copy in change.before(records.Copy):
        for use in subject.behaviour.uses if copy.parameter else ():
            if use.how is Usage.STORED and use.value == Argument(copy.parameter or ""):
                objection = f"`{copy.parameter}` is now stored as it is: {change.line_of(records.Fact(subject.path, use.line))}"
                yield (
                    Promise.COPIED,
                    [reading.parameter(copy.parameter or ""), reading.description],
                    objection,
                )
    for idle in change.before(records.DoesNothing):
        if idle.condition == TRUE and subject.behaviour.written:
            yield (
                Promise.DOES_NOTHING,
                [reading.description],
                f"it now has an effect: {declared(method)}",
            )
        for thrown in change.after(records.Throws):
            if not set(logic.alternatives(thrown.condition)).isdisjoint(
                logic.alternatives(idle.condition)
            ):
                yield (
                    Promise.DOES_NOTHING,
                    [reading.description],
                    f"the change throws in that case: {change.line_of(thrown)}",
                )
    for role in change.before(records.ReadAs):
        code = code_of(method)
        is_now_exact = b".equals(" in code and b"case" not in code.lower()
        if role.role is records.Role.CASE_IGNORED and is_now_exact:
            texts = [reading.parameter(role.parameter), reading.description, reading.returns]
            yield (
                Promise.IGNORES_CASE,
                texts,
                f"case now matters: {code_at(method.file, method.start + code.index(b'.equals('))}",
            )
    for old in change.before(records.UpdatesCollection):
        for new in change.after(records.UpdatesCollection):
            if new.update is not old.update and old.update.name in Promise.__members__:
                yield (
                    Promise[old.update.name],
                    [reading.description],
                    f"the change does otherwise: {change.line_of(new)}",
                )
