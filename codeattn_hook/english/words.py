"""Splits names into words, and tells words that carry meaning from those that do not."""

import re
from functools import lru_cache

from Stemmer import Stemmer

from codeattn_hook.english.abbreviations import spelt_out
from codeattn_hook.lazy import lazy_pattern

ARTICLES = frozenset({"a", "an", "the"})
LINKING_WORDS = frozenset("to from by for with of in on at as or and if up out".split())
"""Words that join two parts of a name, as in `findByTitle`."""
STOP_WORDS = ARTICLES | frozenset(
    "of to for this that which is are be been being was has have in on at as by with from "
    "into its it s and or if whether given specified provided supplied passed returns gets "
    "retrieves obtains new creates constructs constructor instance object value current currently "
    "method used using true false otherwise checks tests determines indicates associated "
    "corresponding representing representation containing result resulting called should will "
    "when there".split()
)
"""Words that Javadoc uses of any code at all, and that therefore claim nothing."""

_WORD = lazy_pattern(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", re.ASCII)
_STEMMER = Stemmer("english")


@lru_cache(maxsize=100_000)
def split_name(name: str) -> tuple[str, ...]:
    """Splits an identifier, or any text, into lower-case words: `maxURLs` gives max, urls."""
    return tuple(map(str.lower, _WORD.findall(name)))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Returns what the forms of a lower-case word share: `closes` and `closing` give `close`."""
    return str(_STEMMER.stemWord(spelt_out(word)))


def stems(text: str) -> set[str]:
    return {stem(word) for word in split_name(text)}


STOP_STEMS = frozenset(map(stem, STOP_WORDS))


def content_stems(text: str) -> set[str]:
    """Returns the stems of the words that carry meaning."""
    return stems(text) - STOP_STEMS
