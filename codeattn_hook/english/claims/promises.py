"""Finds the words with which a comment states a value or a property of the code."""

import math
import re
from enum import Enum

from codeattn_hook.english.claims.passages import Passage
from codeattn_hook.english.claims.quantities import NUMBER, SCALES, number_in, units_in
from codeattn_hook.lazy import lazy_pattern

_NUMBER_IN_PROSE = lazy_pattern(rf"(?<![\w.#/^-]){NUMBER}(?P<unit> ?%| [A-Za-z]+)?")
_DENIAL = lazy_pattern(r"(?i)\b(?:not|never|no|without|non)[ -](?:\w+ ){0,2}$")
_EXAMPLE = lazy_pattern(r"(?i)\b(?:e\.g\.|example|such as|like|since|version|was|until)\b")


class Promise(Enum):
    """Each value is the pattern of the words that make the promise."""

    COPIED = r"\b(?:an? (?:\w+ )?(?:copy|snapshot)|(?:is|are) (?:\w+ )?(?:copied|cloned))\b"
    SHARED = r"\bwithout being copied|\b(?:is|are) not (?:copied|a copy)"
    UNMODIFIABLE = r"\b(?:unmodifiable|immutable|read-only|cannot be modified)\b"
    NEW_OBJECT = r"\ba new \w+"
    THIS = r"^this \w+|^this$|\bfor (?:\w+ )?chaining"
    DOES_NOTHING = r"\b(?:does nothing|has no effect|no-op|is ignored)\b"
    ALWAYS = r"\balways\b(?: throws \w+| returns \S+)?"
    IGNORES_CASE = r"\b(?:ignor\w+ case|case[- ]insensitive(?:ly)?)\b"
    REPLACES_ENTRY = r"\b(?:replac|overwrit)\w+ any\b"
    KEEPS_ENTRY = r"\bkeeps any\b"


def promise_in(passage: Passage, promise: Promise) -> Passage | None:
    return _affirmed(passage, promise.value)


def word_in(passage: Passage, word: str) -> Passage | None:
    """Finds a word such as "null" or `UTF-8`, unless a "not" or a "never" comes before it."""
    return _affirmed(passage, rf"(?<![\w-]){re.escape(word)}(?![\w-])")


def _affirmed(passage: Passage, pattern: str) -> Passage | None:
    for match in re.finditer(pattern, passage.text, re.IGNORECASE):
        if not _DENIAL.search(passage.text, max(0, match.start() - 60), match.start()):
            return passage.quote(*match.span())
    return None


def number_mentioned(passage: Passage, number: float) -> Passage | None:
    """Finds a number, also in another unit: "30 seconds" mentions 30000. Examples do not count."""
    for sentence in passage.sentences():
        for match in _NUMBER_IN_PROSE.finditer(sentence.text):
            unit = match["unit"] or ""
            has_unit = "%" in unit or bool(units_in(unit))
            said = number_in(match[0].removesuffix(unit))
            is_it = any(math.isclose(said * one, number) for one in (SCALES if has_unit else (1,)))
            if is_it and not _EXAMPLE.search(sentence.text, 0, match.start()):
                return sentence.quote(match.start(), match.end() - (0 if has_unit else len(unit)))
    return None
