"""Reads the names of types, fields and constants as noun phrases."""

import re
from collections.abc import Sequence

from codeattn_hook.english import declaration_words as known
from codeattn_hook.english.inflection import plural, with_article
from codeattn_hook.english.names import NameReader, simple_type
from codeattn_hook.english.words import LINKING_WORDS, split_name

_LONGEST_LABEL = 4


def type_words(name: str) -> list[str]:
    """Returns a type's words without the marks of its kind: `IEventEnum` gives "event"."""
    words = list(split_name(simple_type(name)))
    if words[1:] and words[0] == "i" and name[1].isupper():
        del words[0]
    if words[1:] and words[-1] in known.EMPTY_TYPE_ENDINGS:
        del words[-1]
    return words


def field_words(name: str) -> list[str]:
    words = list(split_name(name))
    return (
        words[1:]
        if words[1:] and words[0] in known.MEMBER_PREFIXES and not name.isupper()
        else words
    )


def is_plural(noun: str) -> bool:
    return (
        noun.endswith("s") and not noun.endswith(("ss", "us", "is", "as", "os")) and len(noun) > 3
    )


def reads_as_label(words: Sequence[str], names: NameReader) -> bool:
    """Returns whether the words can stand before a noun, as "bottom left" does before "corner"."""
    return (
        0 < len(words) <= _LONGEST_LABEL
        and names.is_readable(words)
        and LINKING_WORDS.isdisjoint(words)
        and known.SENTENCE_WORDS.isdisjoint(words)
        and all(len(word) > 2 or word in names.casing or word == "id" for word in words)
    )


def one_of(words: Sequence[str], names: NameReader, written: str = "") -> str:
    """Returns "a block cipher", or "the statistics" for what cannot be counted."""
    text = spelt(words, names, written)
    is_counted = not is_plural(words[-1]) and words[-1] not in known.MASS_NOUNS
    return with_article(text) if is_counted else f"the {text}"


def many_of(words: Sequence[str], names: NameReader, written: str = "") -> str:
    text = spelt(words, names, written)
    if is_plural(words[-1]) or words[-1] in known.MASS_NOUNS:
        return text
    return text + "s" if text[-1].isupper() else plural(text)


def spelt(words: Sequence[str], names: NameReader, written: str = "") -> str:
    """Like `NameReader.words`, but keeps the acronyms and codes of `written`, such as MP4."""
    shown: list[str] = []
    for word in words:
        is_in_capitals = word.upper() in written and word not in names.casing
        is_no_word = not names.is_readable([word]) or (len(word) == 1 and word != "a")
        is_acronym = is_in_capitals and (is_no_word or (not written.isupper() and len(word) > 1))
        if word.isdigit() and shown and shown[-1].isupper() and shown[-1] + word in written.upper():
            shown[-1] += word
        else:
            shown.append(word.upper() if is_acronym or word == "id" else names.words([word]))
    return " ".join(shown)


def constant_of(
    name: str, words: Sequence[str], noun: Sequence[str], names: NameReader, written: str = ""
) -> str | None:
    """Describes one of a kind: "bottom left" of "corner" gives "the bottom left corner".

    `words` are those that tell the constant `name` from the others. They must read as a label.
    """
    own = [word for word in words if word not in noun[-1:]]
    # `PROJECT_USER` of "project role" is the project user role.
    rest = [word for word in noun[-2:-1] if word not in words] + list(noun[-1:])
    real_words = [word for word in own if len(word) > 2 and names.is_readable([word])]
    has_small_word = not (LINKING_WORDS | known.SENTENCE_WORDS).isdisjoint(own)
    numbered = re.findall(r"([a-z]+)\d", name.lower())
    is_glued_to_number = any(word not in names.casing for word in numbered)
    is_label = reads_as_label(real_words or own, names) and len(own) <= _LONGEST_LABEL + 1
    if is_label and not has_small_word and not is_glued_to_number:
        return f"the {spelt(own, names, name)} {spelt(rest, names, written)}"
    return None
