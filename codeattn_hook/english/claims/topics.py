"""Compares the words of a name with the words of a text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse, permutations

from codeattn_hook.english.claims.passages import Passage
from codeattn_hook.english.comment_words import meaning
from codeattn_hook.english.opposites import NEAR_SYNONYMS, OPPOSITE_VERBS, OPPOSITE_WORDS
from codeattn_hook.english.words import ARTICLES, LINKING_WORDS, STOP_STEMS, split_name, stem
from codeattn_hook.lazy import lazy_pattern

_NOT_ITS_OWN = lazy_pattern(r"\bno[nt][- ]\w+|(?<=.{12})\b[a-z]+[A-Z]\w*|\bfloating[- ]point")
_EMPTY_WORDS = (
    ARTICLES
    | (LINKING_WORDS - {"up", "out"})
    | frozenset("get gets set sets is has this s m return returns".split())
)


@lru_cache(maxsize=50_000)
def term(word: str) -> str:
    """Returns what all forms and short forms of a lower-case word share."""
    return stem(meaning(word))


def _by_term(groups: Iterable[Sequence[str]]) -> dict[str, set[str]]:
    """Gives each term the others of its groups."""
    found: dict[str, set[str]] = {}
    for group in groups:
        for one, other in permutations(map(term, group), 2):
            found.setdefault(one, set()).add(other)
    return found


_SYNONYMS = _by_term(NEAR_SYNONYMS)
OPPOSED_WORDS, OPPOSED_VERBS = _by_term(OPPOSITE_WORDS), _by_term(OPPOSITE_VERBS)


def opposites_of(word: str) -> set[str]:
    return OPPOSED_WORDS.get(word, set()) | OPPOSED_VERBS.get(word, set())


@lru_cache(maxsize=20_000)
def terms(text: str) -> tuple[str, ...]:
    """Returns the words of a name or a text that say what it is about, in order."""
    return tuple(map(term, filterfalse(_EMPTY_WORDS.__contains__, split_name(text))))


def is_hinted_at(word: str, text: str, apart_from: Sequence[str] = ()) -> bool:
    """Returns whether the text has the term in any form, even as initials or inside a word.

    The terms in `apart_from` are known to stand for something else.
    """
    words = [one for one in split_name(text) if term(one) not in apart_from]
    others = terms(" ".join(words))
    if word in others or not _SYNONYMS.get(word, set()).isdisjoint(others):
        return True
    if len(word) > 2 and word[:5] in "".join(words):
        return True
    if len(word) > 1 and word in "".join(other[0] for other in terms(text)):
        return True
    return any(_is_short_for(word, other) or _is_short_for(other, word) for other in others)


def _is_short_for(short: str, full: str) -> bool:
    """`btn` may be short for "button", and `x` is short for nothing."""
    if not 1 < len(short) < len(full) or short[0] != full[0]:
        return False
    letters = iter(full)
    return full.startswith(short) or (len(short) < 6 and all(one in letters for one in short))


def without_filler(words: tuple[str, ...]) -> tuple[str, ...]:
    """Drops terms such as "given" and "current", which could stand in any comment."""
    return tuple(word for word in words if word not in STOP_STEMS)


def in_own_words(sentence: Passage) -> str:
    """Drops what is denied ("non-negative"), names referred to, and "floating point"."""
    return _NOT_ITS_OWN.sub("", sentence.text)


def are_variants(one: str, other: str) -> bool:
    """Returns whether two terms may mean the same, as "created" and "creation" do."""
    return one[:5] == other[:5] or one[1:] == other or other in _SYNONYMS.get(one, ())


def is_elliptical(text: Passage) -> bool:
    """Returns whether a tag's text has no subject of its own, as in "of the counter"."""
    first, second, *_ = (*text.text.lower().lstrip("- ").split(), "", "")
    is_participle_phrase = first.endswith("ing") and second in ARTICLES
    return first == "see" or first in LINKING_WORDS or is_participle_phrase


def is_participle(word: str) -> bool:
    return (word.endswith("ed") and not word.endswith("eed")) or word in ("read", "written")


def has_run(words: tuple[str, ...], run: tuple[str, ...]) -> bool:
    return any(words[at : at + len(run)] == run for at in range(len(words)))


def words_with(passage: Passage, wanted: Iterable[str]) -> Passage:
    """Returns the stretch from the first to the last of these terms, or the whole passage."""
    left, places = set(wanted), list[int]()
    for word in re.finditer(r"\w+", passage.text):
        if not left.isdisjoint(terms(word[0])):
            left -= set(terms(word[0]))
            places += word.span()
    return passage.quote(places[0], places[-1]) if places else passage
