"""Turns the decoder's lower-case words back into a phrase, spelt as the code spells them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from codeattn_hook.english.phrases import CLOSE, IDENTIFIER, OPEN, phrase_words
from codeattn_hook.english.words import split_name
from codeattn_hook.model.sketch import Sketch

_ARTICLES = frozenset({"a", "an", "new", "this"})
_CAPITALS = re.compile(r"[A-Z]{2,}(?![a-z])")
_COMPOUND = re.compile(
    r"(?<![\w`])(?:[A-Z]+-?\d+|\d+[A-Za-z]{1,2}|[A-Z][a-z]+\d+|[ei]\.[ge]\.|I/O)(?![\w`])"
)
_COMMON = ("I/O", "e.g.", "i.e.", "2D", "3D", "Base64", "UTF-8", "UTF-16", "MD5", "IPv4", "IPv6")


class Speller:
    def __init__(self, method: Sketch, phrases: Iterable[str], casing: Mapping[str, str]) -> None:
        """`phrases` are what the model was shown of the file's other comments."""
        declared = " ".join([method.owner, method.type, method.supertypes, *method.throws])
        names = [name for _, name in method.parameters] + IDENTIFIER.findall(declared)
        names += IDENTIFIER.findall(" ".join(kind for kind, _ in method.parameters))
        names += [method.name, *(token for token in method.body if IDENTIFIER.fullmatch(token))]
        shown = " ".join(phrases)
        names.sort(key=lambda name: f"`{name}`" not in shown)
        self._identifiers: dict[tuple[str, ...], list[str]] = {}
        for name in names:
            self._identifiers.setdefault(split_name(name), []).append(name)
        mixed = " ".join(name for name in names if not name.isupper())
        capitals = _CAPITALS.findall(f"{mixed} {re.sub('`[^`]*`', '', shown)}")
        self._capitals = {word.lower(): word for word in capitals if len(word) > 2}
        self._casing = casing
        self._compounds = {
            tuple(phrase_words(word)): word for word in (*_COMMON, *_COMPOUND.findall(shown))
        }

    def spell(self, words: Sequence[str]) -> str | None:
        """Returns None if the words name an identifier that the method's code does not have."""
        pieces: list[str] = []
        at = 0
        while at < len(words):
            word, used = words[at], 1
            if word == OPEN:
                if CLOSE not in words[at:]:
                    return None
                used = words[at:].index(CLOSE) + 1
                inner = words[at + 1 : at + used - 1]
                if not (names := self._identifiers.get(tuple(inner))):
                    # Part of a name in the code can still be said in plain words.
                    if len(inner) < 2 or not any(
                        f" {' '.join(inner)} " in f" {' '.join(known)} "
                        for known in self._identifiers
                    ):
                        return None
                    words = [*words[:at], *inner, *words[at + used :]]
                    continue
                types = [
                    n for n in names if n[0].isupper() and pieces[-1:] and pieces[-1] in _ARTICLES
                ]
                word = f"`{(types or names)[0]}`"
            elif len(word) > 1 and not word.islower() and not word.isdigit() and word[0].isalpha():
                return None  # An ordering marker is no word.
            elif (word[0] == "<" and word[-1] == ">") or word == "`":
                return None
            else:
                for length in (4, 3, 2):
                    if compound := self._compounds.get(tuple(words[at : at + length])):
                        word, used = compound, length
                        break
                else:
                    word = self._casing.get(word) or self._capitals.get(word, word)
            pieces.append(word)
            at += used
        return _join(pieces)


def _join(pieces: list[str]) -> str:
    text = re.sub(r"(?<=`) ' s\b", "'s", " ".join(pieces))
    text = re.sub(r"(?<=[\w`]) ([-/]) (?=[\w`])", r"\1", text)
    text = re.sub(r"(?<=[<>=!]) =", "=", text)
    text = re.sub(r"(?<=\w) \. (?=\w)", ".", text)
    text = re.sub(r"(?<![\w`)])- (?=\d)", "-", text)
    text = re.sub(r"\b(returns?|or|is|to|of)-(?=\d)", r"\1 -", text)
    text = re.sub(r" (?=[,;:)\]%.]|'[st]\b|\(s\)|\( s \))|(?<=[(\[]) ", "", text)
    text = re.sub(r"(?<!\S)([\"']) ([^\"']*?) \1", r"\1\2\1", text)
    text = re.sub(
        r"\ba (?=`?(?:[aeio](?!ne\b|u)[a-z]|[AEIO][a-z]))(?!and\b|or\b|is\b|in\b)", "an ", text
    )
    return re.sub(r"\ban (?=`?[b-df-gj-np-tv-zB-DF-GJ-NP-TV-Z][a-z]*[aeiouy])", "a ", text)
