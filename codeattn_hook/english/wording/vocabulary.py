"""The words that facts are told in, and the tests of whether a name reads as English."""

import re

from codeattn_hook.english.abbreviations import spelt_out
from codeattn_hook.english.inflection import with_article
from codeattn_hook.english.words import LINKING_WORDS, split_name
from codeattn_hook.lazy import lazy_pattern

SECRET_WORDS = frozenset(
    "password passwords passwd pass pwd pw passphrase passcode secret secrets token key keys "
    "apikey credential credentials auth pin salt signature cipher seed nonce otp license licence "
    "login bearer private admin user username".split()
)
ADJECTIVES = frozenset(
    "empty blank open active alive ready valid dirty done busy idle full mutable immutable visible "
    "frozen static final abstract public present absent finite infinite negative positive zero "
    "constant numeric secure online offline complete stale broken unknown set built hidden "
    "anonymous optional primitive persistent virtual null native local remote shut".split()
)
PART_STATES = frozenset(
    "enabled disabled closed started stopped initialized loaded running".split()
)
"""The last word of a name such as `streamClosed`, whose other words say what it is about."""
ACRONYMS = frozenset(
    "id url uri xml json html http sql ssl tls ip api jdbc uuid csr ttl dns".split()
)
VAGUE_NOUNS = frozenset(
    "impl base support util utils helper abstract default value val instance delegate obj object "
    "tmp temp data var ref ptr ctx buf str num len idx cur res ret inner wrapped internal flag "
    "info self".split()
)
AMOUNTS = frozenset(
    "size length width height depth count limit capacity timeout delay interval period duration "
    "port priority weight scale factor precision radius angle offset index position level "
    "threshold tolerance rate ratio speed version margin padding spacing gap step maximum minimum "
    "quality opacity alpha probability radix resolution frequency distance multiplier".split()
)
"""The nouns that read well in "a size of 48"."""
COMPOUND_NOUNS = frozenset({"file system", "class loader", "data source", "result set"})
"""Nouns whose last word alone would mean something else."""
OBJECT_STATES = frozenset(
    "closed open started stopped running initialized initialised connected authenticated disposed "
    "built frozen ready finished".split()
)
NOT_NOUNS = frozenset(
    "is are not no must to be of in for with and or can cannot has have was this that it you "
    "already been after before from as at on by because but any all only if when".split()
)
"""Words that end the noun in a message such as "Invalid size for a list"."""
PARTICIPLES = {
    **{verb: f"{verb}ed" for verb in "load open convert start connect access extract".split()},
    **{
        verb: f"{verb}d"
        for verb in "parse create delete resolve initialize instantiate close decode encode "
        "determine generate serialize deserialize save update remove retrieve".split()
    },
    "read": "read",
    "write": "written",
    "find": "found",
    "build": "built",
    "send": "sent",
}
"""The verbs of messages such as "Could not read the file"."""
IMPOSSIBLE = lazy_pattern(
    r"(?i)\b(?:happen|impossible|unreachable|unexpected|internal|bug|never|todo|shouldn|can't be)"
)
"""Marks the message of an exception that its author does not expect to be thrown."""
FAILURES = {
    "java.io.IOException": "an I/O error occurs",
    "java.sql.SQLException": "a database error occurs",
    "java.lang.InterruptedException": "the thread is interrupted",
    "java.lang.IndexOutOfBoundsException": "the index is out of range",
    "java.lang.NumberFormatException": "a number cannot be parsed",
}
"""What it means that an exception was caught."""
NEVER_EXPECTED = frozenset(
    "NoSuchAlgorithmException UnsupportedEncodingException CloneNotSupportedException".split()
)
"""Exceptions that code catches only because the compiler insists."""
IN_MEMORY_STREAMS = (b"ByteArray", b"StringWriter", b"StringReader", b"StringBuilder")


def is_secret(*names: str) -> bool:
    return any(word in SECRET_WORDS for name in names for word in split_name(name))


def is_adjective(word: str) -> bool:
    is_participle = len(word) > 4 and word.endswith(("ed", "ing", "able", "ible"))
    return word in ADJECTIVES or (is_participle and not word.endswith(("eed", "string", "table")))


def is_plural(noun: str) -> bool:
    return noun.endswith("children") or (
        noun.endswith("s") and not noun.endswith(("ss", "us", "is"))
    )


def in_full(word: str) -> str:
    return word if len(spelt_out(word)) < len(word) + 2 else spelt_out(word)


def readable_words(name: str) -> tuple[str, ...]:
    """Returns the words of a name, less a prefix such as `m`, if they all look like English."""
    words = split_name(name)
    words = words[1:] if len(words) > 1 and words[0] in ("m", "s", "f", "the", "my") else words
    words = tuple(map(in_full, words))
    is_english = all(
        word in ("is", *ACRONYMS) or (len(word) > 2 and re.search("[aeiouy]", word))
        for word in words
    )
    return words if is_english and len(words) <= 4 else ()


def noun_phrase(words: tuple[str, ...]) -> str | None:
    """Returns the words as a noun that a reader would understand, without an article."""
    if not 1 <= len(words) <= 3 or not (LINKING_WORDS | NOT_NOUNS).isdisjoint(words):
        return None
    if not VAGUE_NOUNS.isdisjoint(words) or is_adjective(words[-1]):
        return None
    return " ".join(word.upper() if word in ACRONYMS else word for word in words)


def article(word: str) -> str:
    return with_article(word).partition(" ")[0]


def unit_phrases(unit: str) -> list[str]:
    """Splits "in seconds since the epoch", so that a half which is said already can be left out."""
    return re.split(" (?=since )", f"in {unit}")


def mentions(name: str, unit: str) -> bool:
    """Returns whether a name such as `toMillis` already gives the whole unit."""
    return unit in map(spelt_out, split_name(name))
