"""Finds where else a comment names a parameter, so that a rename leaves no old name behind."""

from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from codeattn_hook.english.comment_words import DETERMINERS, PHRASE_ENDS, is_short_name
from codeattn_hook.english.words import split_name
from codeattn_hook.findings import Edit
from codeattn_hook.java.doc_parts import InlineTag, Part, Prose
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.lexer import decode, encode
from codeattn_hook.java.lines import Span
from codeattn_hook.java.records import Declaration
from codeattn_hook.lazy import lazy_pattern

_WORD = lazy_pattern(rb"[\w$\x80-\xff]+")
_LOOKS_LIKE_CODE = lazy_pattern(r"[a-z][A-Z]|[_$\d]")
_TESTED = lazy_pattern(rb"\s+(?:is|are)\b|\s*(?:[=!]=|&[lg]t;)")
_JOINS_BEFORE, _JOINS_AFTER = b".#/-'\"<&@=", b'(/-">'
_CONTEXT = 60


class _Place(Enum):
    PROSE = auto()
    CODE = auto()
    OTHER = auto()
    """An example, a string or a link, where the word may be anything."""


class _Mention(NamedTuple):
    span: Span
    place: _Place


class Mentions:
    """Every word of one comment, apart from the names of its tags."""

    def __init__(self, declaration: Declaration, doc: Doc) -> None:
        self._doc = doc
        self._fields = declaration.owner.fields if declaration.owner else {}
        self._by_word: dict[str, list[_Mention]] = defaultdict(list)
        for parts in (doc.parts, *(tag.parts for tag in doc.tags)):
            for part in parts:
                self._read(part)

    def edits(self, tag: Tag, new: str) -> list[Edit] | None:
        """Returns the edits for the tag's other mentions, or None if one of them is in doubt."""
        old, new = tag.argument.strip("<>"), new.strip("<>")
        edits = []
        for mention in self._by_word.get(old, ()) if old != new else ():
            if self._is_parameter(old, mention):
                edits.append(Edit(*mention.span, encode(new)))
            elif not self._is_plain_english(old, new, mention, tag):
                return None
        return edits

    def _read(self, part: Part) -> None:
        span, place = part.span, _Place.OTHER
        if isinstance(part, Prose):
            place = _Place.PROSE
        elif isinstance(part, InlineTag):
            if part.name in ("return", "summary"):
                for inner in part.parts:
                    self._read(inner)
                return
            span = part.text_span
            if part.name == "code" and '"' not in part.text and "\n" not in part.text.strip():
                place = _Place.CODE
        start = self._doc.start
        for word in _WORD.finditer(self._doc.content, span.start - start, span.end - start):
            found = Span(start + word.start(), start + word.end())
            self._by_word[decode(word[0])].append(_Mention(found, place))

    def _around(self, span: Span) -> tuple[bytes, bytes]:
        content, start, end = self._doc.content, *(at - self._doc.start for at in span)
        return content[max(0, start - _CONTEXT) : start], content[end : end + _CONTEXT]

    def _is_noun(self, span: Span) -> bool:
        """Returns whether the word stands as "size" does in "the size" and "the largest size"."""
        words_before = split_name(decode(self._around(span)[0]))[-2:]
        return (
            not DETERMINERS.isdisjoint(words_before)
            and words_before[-1] not in PHRASE_ENDS - DETERMINERS
        )

    def _is_parameter(self, old: str, mention: _Mention) -> bool:
        before, after = self._around(mention.span)
        is_whole_element = before.endswith((b"<code>", b"<tt>"))
        is_joined = before[-1] in _JOINS_BEFORE or (after[:1] and after[0] in _JOINS_AFTER)
        if mention.place == _Place.OTHER or old in self._fields:
            return False
        if is_joined and not (is_whole_element and after.startswith(b"</")):
            return False
        if mention.place == _Place.CODE or _LOOKS_LIKE_CODE.search(old) or is_short_name(old):
            return True
        # An ordinary word is the parameter in "if size is negative".
        is_condition = split_name(decode(before))[-1:] in (("if",), ("when",), ("or",))
        return is_condition and bool(_TESTED.match(after))

    def _is_plain_english(self, old: str, new: str, mention: _Mention, tag: Tag) -> bool:
        """Returns whether the word is a noun that stays true under the new name."""
        if mention.place != _Place.PROSE or _LOOKS_LIKE_CODE.search(old):
            return False
        is_in_own_tag = tag.start <= mention.span.start < tag.end
        is_noun = len(old) > 1 and self._is_noun(mention.span)
        is_in_new_name = old in split_name(new)
        return (is_noun or is_in_new_name) if is_in_own_tag else (is_noun and is_in_new_name)
