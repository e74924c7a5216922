"""Words to ids and back. Code and comments share the ids, so that a word can be copied."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from sentencepiece import SentencePieceProcessor

from codeattn_hook.english.inflection import third_person
from codeattn_hook.english.phrases import CLOSE, OPEN, phrase_words
from codeattn_hook.model.ordering import MARKERS

SPECIALS = ("<pad>", "<start>", "<end>", OPEN, CLOSE, "<code>", "<doc>", "<field>", *MARKERS)
PAD, START, END = 0, 1, 2
_SPACE = "\u2581"


@dataclass
class Lexicon:
    symbols: list[str]
    """Java's operators and separators, and other punctuation; each is one token."""
    keywords: list[str]
    verbs: list[str]
    """Verbs that open summaries, in their base form."""
    casing: dict[str, str] = field(default_factory=dict)
    """The usual spelling of words that are not written in lower case, such as URL."""


class Vocabulary:
    def __init__(self, subwords: bytes, lexicon: Lexicon) -> None:
        self.subwords, self.lexicon = subwords, lexicon
        self._pieces = SentencePieceProcessor(model_proto=subwords)
        self._fixed = [*SPECIALS, *lexicon.symbols]
        self._ids: dict[str, list[int]] = {word: [i] for i, word in enumerate(self._fixed)}
        self.size: int = len(self._fixed) + self._pieces.get_piece_size()
        self.dictionary: Mapping[str, int] = {
            token: i for i, token in enumerate([*MARKERS, *lexicon.symbols, *lexicon.keywords])
        }
        """Token Encoding's dictionary. Every token outside it is a variable."""
        self.conjugated = {verb: third_person(verb) for verb in lexicon.verbs}

    @classmethod
    def load(cls, folder: Path) -> Self:
        lexicon = Lexicon(**json.loads((folder / "lexicon.json").read_bytes()))
        return cls((folder / "subwords.model").read_bytes(), lexicon)

    def save(self, folder: Path) -> None:
        (folder / "subwords.model").write_bytes(self.subwords)
        (folder / "lexicon.json").write_text(json.dumps(asdict(self.lexicon)) + "\n")

    def word(self, word: str) -> list[int]:
        ids = self._ids.get(word)
        if ids is None:
            pieces = self._pieces.encode(word) if word.isascii() and word.isalnum() else []
            ids = self._ids[word] = [len(self._fixed) + piece for piece in pieces]
        return ids

    def encode(self, words: Iterable[str]) -> list[int]:
        return [token for word in words for token in self.word(word)]

    def voiced(self, text: str, is_summary: bool) -> list[str]:
        """Returns a phrase's words in the model's one voice: "Returns the", not "Return the"."""
        words = phrase_words(text)
        if is_summary and words:
            words[0] = self.conjugated.get(words[0], words[0])
        elif words[1:] and words[0] in ("returns", "return") and words[1] != "value":
            del words[0]
        return words

    def phrase(self, text: str, is_summary: bool) -> list[int]:
        return self.encode(self.voiced(text, is_summary))

    def decode(self, ids: Sequence[int]) -> list[str]:
        return [word for word, _ in self.spans(ids)]

    def spans(self, ids: Sequence[int]) -> list[tuple[str, slice]]:
        """Joins subwords into words, each with the place of its tokens."""
        words: list[tuple[str, slice]] = []
        for i, token in enumerate(ids):
            place = token - len(self._fixed)
            piece = self._pieces.id_to_piece(place) if place >= 0 else _SPACE + self._fixed[token]
            if piece.startswith(_SPACE) or not words or not (words[-1][0] + "a").isalnum():
                words.append((piece.lstrip(_SPACE), slice(i, i + 1)))
            else:
                words[-1] = (words[-1][0] + piece, slice(words[-1][1].start, i + 1))
        return [(word, span) for word, span in words if word]
