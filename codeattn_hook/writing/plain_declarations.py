"""Words the summary of a type, a field or an enum constant from its name and its type alone."""

from itertools import takewhile

from codeattn_hook.english import declaration_words as known
from codeattn_hook.english.labels import (
    constant_of,
    field_words,
    is_plural,
    many_of,
    one_of,
    reads_as_label,
    spelt,
    type_words,
)
from codeattn_hook.english.names import NameReader, simple_type
from codeattn_hook.english.words import LINKING_WORDS
from codeattn_hook.java.records import Kind
from codeattn_hook.model.sketch import Sketch


def type_summary(sketch: Sketch, names: NameReader) -> str | None:
    words, written = type_words(sketch.name), sketch.name
    if not words or not sketch.name.isascii() or sketch.kind == Kind.ANNOTATION:
        return None
    if sketch.owner and len(words) == 1 and words[0] in known.GENERIC_TYPE_NAMES:
        words, written = [*type_words(sketch.owner)[-2:], *words], sketch.owner
    *topic, last = words
    if sketch.kind == Kind.ENUM:
        if last in ("type", "kind") and topic:
            return f"the {last}s of {spelt(topic, names, written)}"
        return f"the possible {many_of(words, names, written)}"
    if "abstract" in sketch.modifiers:
        named = [word for word in words if word not in ("abstract", "base")]
        return f"a base class for {many_of(named, names, written)}" if named else None
    if last == "exception" and reads_as_label(topic, names):
        return f"signals {one_of([*topic, 'error'], names, written)}"
    if last in known.LISTENER_ENDINGS and reads_as_label(topic, names):
        events = topic if topic[-1] == "event" else [*topic, "event"]
        return f"{one_of([last], names)} for {many_of(events, names, written)}"
    if last.endswith(("able", "ible")) and last not in known.NOUNS_IN_ABLE:
        return f"something that is {spelt(words, names, written)}" if not topic else None
    return one_of(words, names, written)


def constant_summary(sketch: Sketch, names: NameReader) -> str | None:
    """Describes a constant that is one of a kind, which its enum, its type or a prefix names."""
    name, kind = sketch.name, simple_type(sketch.type)
    words, noun = field_words(name), type_words(kind)
    if not words or not name.isascii():
        return None
    noun = list(takewhile(lambda word: word not in LINKING_WORDS, noun))
    if sketch.kind == Kind.ENUM_CONSTANT:
        if noun and is_plural(noun[-1]) and not noun[-1].endswith("ies"):
            noun[-1] = noun[-1].removesuffix("s")
        if not noun:
            return None
        as_code = f"the `{name}` {spelt(noun[-2:], names, kind)}"
        return constant_of(name, words, noun, names, kind) or as_code
    if not name.isupper():
        return None
    is_class = kind[:1].isupper() and kind.isalnum() and kind not in known.PLAIN_VALUE_TYPES
    if is_class and noun and noun[-1] not in words and words != ["instance"]:
        return constant_of(name, words, noun[-2:], names, kind)
    family, *own = words
    if family not in known.FAMILIES or not own or "<" in sketch.type or is_plural(kind):
        return None
    # `KEY_SIZE` and `KEY_ALGORITHM` are no keys.
    is_about_it = own[-1] in known.QUANTITIES | known.NOT_NAMES
    if is_about_it and family not in known.CERTAIN_FAMILIES:
        return None
    return constant_of(name, own, known.FAMILIES[family].split(), names)


def reads_as_noun(name: str) -> bool:
    """Returns whether "the" can stand before a field's name."""
    words = field_words(name)
    is_sentence = not known.SENTENCE_WORDS.isdisjoint(
        set(words) - {"per", "all", "before", "after"}
    )
    return bool(words) and not is_sentence and words[0] not in LINKING_WORDS
