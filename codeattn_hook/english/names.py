"""Reads the names in code as English: `maxWaitMs` is "the maximum wait in milliseconds"."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from codeattn_hook.data_classes import frozen
from codeattn_hook.english.abbreviations import UNITS, in_prose, spelt_out
from codeattn_hook.english.words import LINKING_WORDS
from codeattn_hook.lazy import lazy_pattern

_AUXILIARIES = ("is", "has", "can", "was")
_ADJECTIVE = lazy_pattern(r".{2,}(?:ed|able|ible|ive|ent|ous)")
_ADJECTIVES = frozenset(
    "open empty valid ready null dirty strict public private static final local optional secure "
    "verbose hidden shown unique vertical horizontal lazy safe internal external virtual busy "
    "running sensitive abstract ascending descending default full".split()
)
_NOT_ADJECTIVES = frozenset(
    "speed seed feed need table variable archive drive receive event client content parent "
    "element comment document component argument agent indent percent segment".split()
)
_QUANTITIES = frozenset(
    "timeout time timestamp delay interval duration period size length width height angle distance "
    "age wait offset limit latency threshold radius ttl expiry expiration backoff".split()
)
"""The nouns after which a unit says how they are measured, as in `timeoutMillis`."""


def simple_type(kind: str) -> str:
    """Drops a type's package and its arguments: `java.util.List<A>` gives `List`."""
    return re.sub(r"<.*>", "", kind).rpartition(".")[2] if "..." not in kind else kind


@frozen
class NameReader:
    """Its methods take the lower-case words of a name, as `split_name` gives them."""

    verbs: Mapping[str, str]
    """The verbs that open summaries, each with its third person."""
    casing: Mapping[str, str]
    """The usual spelling of words that are not written in lower case, such as URL."""

    @cached_property
    def base_forms(self) -> dict[str, str]:
        return {third_person: verb for verb, third_person in self.verbs.items()}

    def words(self, words: Sequence[str]) -> str:
        """Returns the words with their usual spelling, and with abbreviations spelt out."""
        text = " ".join(self.casing.get(word, word) for word in map(in_prose, words))
        return re.sub(r"\b(\d) ([dD])\b", r"\1D", text)

    def is_readable(self, words: Sequence[str]) -> bool:
        """Returns False for a name such as `bw` or `tmpl`, which is no word and no known one."""
        return all(
            word.isdigit()
            or word in self.casing
            or spelt_out(word) in UNITS
            or re.search("[aeiouy]|^[xz]$", in_prose(word))
            for word in words
        )

    def noun_phrase(self, words: Sequence[str]) -> str:
        if words[0] in ("num", "n", "nb", "nr") and words[1:] and words[1] != "of":
            return f"the number of {self.words(words[1:])}"
        unit = spelt_out(words[-1])
        is_quantity = len(words) > 1 and words[-2] in _QUANTITIES
        if unit in UNITS and (is_quantity or [*words[-2:-1]] == ["in"]):
            quantity = words[:-2] if words[-2] == "in" and words[:-2] else words[:-1]
            return f"the {self.words(quantity)} in {unit}"
        return self.words(words) if words[0] == "all" else f"the {self.words(words)}"

    def question(self, words: Sequence[str]) -> str | None:
        """Reads a boolean's name: "whether to include headers", "whether caching is enabled"."""
        first, *rest = words
        if not self.is_readable(words):
            return None
        if first in ("should", "do") and rest:
            return f"whether to {self.words(rest)}"
        if first == "is" and rest[1:] and _is_adjective(rest[-1]):
            return self.question(rest)
        if first in _AUXILIARIES and rest:
            is_noun = first == "is" and not _is_adjective(rest[-1])
            return None if is_noun else f"whether it {first} {self.words(rest)}"
        if first in self.verbs and rest and not _is_adjective(rest[-1]):
            return f"whether to {self.words(words)}"
        if _is_adjective(words[-1]) and LINKING_WORDS.isdisjoint(words):
            if not rest:
                return f"whether it is {first}"
            if first not in self.verbs or words[-1] in ("enabled", "disabled"):
                is_plural = words[-2].endswith("s") and not words[-2].endswith("ss")
                return (
                    f"whether {self.words(words[:-1])} {'are' if is_plural else 'is'} {words[-1]}"
                )
        return None


def _is_adjective(word: str) -> bool:
    return word in _ADJECTIVES or (bool(_ADJECTIVE.fullmatch(word)) and word not in _NOT_ADJECTIVES)
