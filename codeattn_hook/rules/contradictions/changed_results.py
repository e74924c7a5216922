"""The change alters a constant that a method returns or supplies; the comment has the old one."""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Passage
from codeattn_hook.english.claims.promises import word_in
from codeattn_hook.english.claims.topics import terms, words_with
from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import (
    FALSE,
    NULL,
    TRUE,
    Constant,
    Empty,
    Event,
    Expression,
    is_fixed,
    literal_of,
)
from codeattn_hook.facts.records import (
    AlwaysReturns,
    Default,
    Encoding,
    Fact,
    MayReturnNull,
    ReturnsWhen,
    StartsWith,
    Substitutes,
    Supplies,
    Throws,
)
from codeattn_hook.rules.conflicts import conflict
from codeattn_hook.rules.contradictions.changed_values import mention
from codeattn_hook.rules.contradictions.method_change import MethodChange
from codeattn_hook.rules.contradictions.versions import passages
from codeattn_hook.rules.rule import Fault

Stale = tuple[Passage | None, str, Fact]
"""The words for the old value if the comment has them, what happens now, and the fact of that."""


def check(change: MethodChange) -> Iterator[Fault]:
    for find in (_special_results, _only_result, _supplied_values, _substitutes, _charset):
        for words, objection, fact in find(change):
            if words and change.keeps(words):
                yield conflict(words, f"{objection}: {change.line_of(fact)}")


def _special_results(change: MethodChange) -> Iterator[Stale]:
    before, after = change.before(ReturnsWhen), change.after(ReturnsWhen)
    old_values, new_values = {one.value for one in before}, {one.value for one in after}
    if change.after(MayReturnNull):
        new_values.add(NULL)
    texts = change.result_passages
    for old in before:
        if old.value in new_values or old.value in (TRUE, FALSE) or not is_fixed(old.value):
            continue
        for new in after:
            if new.value not in old_values and _is_same_case(old.condition, new.condition):
                words = _mention(texts, old.value, new.value)
                yield words, "the change returns something else", new
        for thrown in change.after(Throws):
            if any(_is_same_case(old.condition, one.condition) for one in thrown.causes):
                yield _mention(texts, old.value, None), "the change throws in that case", thrown


def _is_same_case(one: Expression, other: Expression) -> bool:
    """The end of a search, or a missing entry, is told by its kind."""

    def tests(condition: Expression) -> list[object]:
        return [one.what if isinstance(one, Event) else one for one in logic.conjuncts(condition)]

    return tests(one) == tests(other)


def _only_result(change: MethodChange) -> Iterator[Stale]:
    for old in change.before(AlwaysReturns):
        for new in change.after(AlwaysReturns):
            if new != old:
                words = _mention(change.result_passages, old.value, new.value)
                yield words, "the change returns something else", new


def _supplied_values(change: MethodChange) -> Iterator[Stale]:
    def by_name(facts: list[Fact]) -> dict[str, Default | Supplies | StartsWith]:
        passed = {one.parameter: one for one in facts if isinstance(one, Default | Supplies)}
        return {**passed, **{one.name: one for one in facts if isinstance(one, StartsWith)}}

    before, after = by_name(change.before(Fact)), by_name(change.after(Fact))
    for name, old in before.items():
        new = after.get(name)
        if new and new.value != old.value and is_fixed(old.value) and is_fixed(new.value):
            texts = _about(name, old.value, change.reading.description)
            yield _mention(texts, old.value, new.value), f"the change alters `{name}`", new


def _about(name: str, value: Expression, description: Passage) -> list[Passage]:
    """Words such as "true" are too common to count unless they follow the name of their owner."""
    sentences = list(description.sentences())
    literal = literal_of(value)
    if literal is None or literal.value not in (None, 0, 1):
        return sentences
    return [
        one.quote(one.text.index(words_with(one, terms(name)).text))
        for one in sentences
        if set(terms(name)) <= set(terms(one.text))
    ]


def _substitutes(change: MethodChange) -> Iterator[Stale]:
    before, after = change.before(Substitutes), change.after(Substitutes)
    for old in (one for one in before if one.value not in [new.value for new in after]):
        for new in (one for one in after if one not in before and one.parameter == old.parameter):
            texts = [change.reading.parameter(old.parameter), change.reading.description]
            words = _mention(texts, old.value, new.value) if is_fixed(old.value) else None
            yield words, "the change uses another value", new


def _charset(change: MethodChange) -> Iterator[Stale]:
    texts = list(passages(change.reading))
    for old in change.before(Encoding):
        for new in change.after(Encoding):
            if not any(word_in(text, new.charset) for text in texts):
                for text in texts:
                    yield word_in(text, old.charset), f"the charset is now {new.charset}", new


def _mention(texts: list[Passage], old: Expression, new: Expression | None) -> Passage | None:
    """Finds the words for a constant, unless the comment has those for its successor too."""
    if new is None:
        return _words_for(old, texts)
    was, now = literal_of(old), literal_of(new)
    is_only_respelt = was is not None and now is not None and was.value == now.value
    return None if is_only_respelt or _words_for(new, texts) else _words_for(old, texts)


def _words_for(value: Expression, texts: list[Passage]) -> Passage | None:
    literal = literal_of(value)
    names = [value.declaration.name] if isinstance(value, Constant) else []
    if isinstance(value, Empty) or (literal and literal.value == ""):
        names.append("empty")
    found = [word_in(text, name) for text in texts for name in names]
    found += [mention(text, literal.value) for text in texts if literal]
    return next(filter(None, found), None)
