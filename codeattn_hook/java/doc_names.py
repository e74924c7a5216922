"""Finds the words of a doc comment that are written as code, apart from those in its links."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from codeattn_hook.data_classes import frozen
from codeattn_hook.java.doc_parts import InlineTag, Part, Prose
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.lines import Span
from codeattn_hook.java.references import Name
from codeattn_hook.lazy import lazy_pattern

_CHAIN = lazy_pattern(rb"(?<![\w$\x80-\xff])[A-Za-z_][\w$]*+(?>(?:(?:\.|#|::)[A-Za-z_][\w$]*+)*)")
_WORD = lazy_pattern(rb"[\w$]+")
_HUMP = lazy_pattern(rb"[a-z\d][A-Z]|[A-Z\d]_[A-Z\d]")
_SIGN_OF_CODE = lazy_pattern(rb"[(#_A-Z](?<![^a-z\d][A-Z])")
"""Each name that counts in prose has one of these in it, or right after it."""
# Quotations, addresses, HTML elements and entities, and links inside an example.
_NOT_NAMES = lazy_pattern(
    rb'"[^"\n]{0,200}"|&quot;[^\n]{0,200}?&quot;|\b\w{1,10}://\S+|</?[a-z][^<>]{0,300}>|&\w{1,10};'
    rb"|\{@(?:link|value)[^{}]{0,300}\}"
)
_COMPARISON = lazy_pattern(rb"[<>]=?\s*[\d-]|[=!]=")
_JOINS_BEFORE, _JOINS_AFTER = b"./\\@$%-:*?_", b"/\\*@_$"
_TAGS_ABOUT_THE_CODE = ("param", "return", "throws", "exception", "apiNote", "implSpec", "implNote")
_CONTEXT = 60


class Setting(Enum):
    PROSE = auto()
    ALONE = auto()
    """It is all of a code span, as in `{@code size}` and `{@code clear()}`."""
    EXPRESSION = auto()
    """It is part of a code span of one line, as in `{@code size < 0}`."""
    EXAMPLE = auto()


@frozen
class CodeName:
    """A name such as `maxSize`, or a chain of them such as `Shelf.open`."""

    words: tuple[Name, ...]
    setting: Setting
    is_call: bool
    opens_comparison: bool
    """Whether a code span begins with it as `{@code size < 0}` does."""
    tag: str
    """The block tag that it is in; empty in the description."""
    before: str
    after: str
    """With `before`, the text around it, or around its code span."""

    @property
    def text(self) -> str:
        return ".".join(word.text for word in self.words)

    @property
    def span(self) -> Span:
        return Span(self.words[0].span.start, self.words[-1].span.end)


def has_hump(word: str) -> bool:
    """Returns whether a word is spelt as only code spells it: `maxSize`, or `MAX_SIZE`."""
    return bool(_HUMP.search(word.encode(errors="replace")))


def code_names(doc: Doc) -> Iterator[CodeName]:
    """In prose, only a word with a hump or with parentheses counts, and `Type#member`."""
    yield from _in_parts(doc, doc.parts, "")
    for tag in doc.named(*_TAGS_ABOUT_THE_CODE, "deprecated"):
        yield from _in_parts(doc, tag.parts, tag.name)


def _in_parts(doc: Doc, parts: Sequence[Part], tag: str) -> Iterator[CodeName]:
    for part in parts:
        if isinstance(part, Prose):
            yield from _in_text(doc, part.span, part.span, Setting.PROSE, tag)
        elif not isinstance(part, InlineTag):
            if not doc.content.startswith(b"<!--", part.span.start - doc.start):
                yield from _in_text(doc, part.span, part.span, Setting.EXAMPLE, tag)
        elif part.name in ("return", "summary"):
            yield from _in_parts(doc, part.parts, tag)
        elif part.name in ("code", "snippet"):
            is_example = part.name == "snippet" or "\n" in part.text.strip()
            setting = Setting.EXAMPLE if is_example else Setting.EXPRESSION
            yield from _in_text(doc, part.text_span, part.span, setting, tag)


def _chains_in_prose(text: bytes) -> Iterator[re.Match[bytes]]:
    """Passes over the ordinary words, which are nearly all of it."""
    end = 0
    while sign := _SIGN_OF_CODE.search(text, end):
        start, space = text.rfind(b" ", end, sign.start()) + 1, text.find(b" ", sign.start())
        end = space if space >= 0 else len(text)
        yield from _CHAIN.finditer(text, start, end)


def _in_text(doc: Doc, inner: Span, outer: Span, setting: Setting, tag: str) -> Iterator[CodeName]:
    text = doc.content[inner.start - doc.start : inner.end - doc.start]
    if setting is Setting.PROSE and not _SIGN_OF_CODE.search(text):
        return
    text = _NOT_NAMES.sub(lambda match: b"\0" * len(match[0]), text)
    for chain in _chains_in_prose(text) if setting is Setting.PROSE else _CHAIN.finditer(text):
        start, end = chain.span()
        sign_before, sign_after = text[max(0, start - 1) : start], text[end : end + 1]
        is_call = sign_after == b"(" and not text.startswith((b"(s)", b"(es)"), end)
        is_code = is_call or b"#" in chain[0] or _HUMP.search(chain[0])
        is_joined = (sign_before and sign_before in _JOINS_BEFORE) or (
            sign_after and (sign_after in _JOINS_AFTER or sign_after >= b"\x80")
        )
        if is_joined or (setting is Setting.PROSE and not is_code):
            continue
        rest = text[end:].strip() if setting is Setting.EXPRESSION else b""
        is_whole_call = is_call and rest.endswith(b")") and rest.count(b"(") == 1
        is_alone = (
            setting is Setting.EXPRESSION
            and not text[:start].strip(b" #")
            and (not rest or is_whole_call)
        )
        span = Span(inner.start + start, inner.start + end)
        around = outer if setting is Setting.EXPRESSION else span
        first, last = around.start - doc.start, around.end - doc.start
        yield CodeName(
            words=tuple(
                Name(decode(word[0]), Span(span.start + word.start(), span.start + word.end()))
                for word in _WORD.finditer(chain[0])
            ),
            setting=Setting.ALONE if is_alone else setting,
            is_call=is_call,
            opens_comparison=start == 0 and bool(_COMPARISON.match(rest)),
            tag=tag,
            before=decode(doc.content[max(0, first - _CONTEXT) : first]),
            after=decode(doc.content[last : last + _CONTEXT]),
        )
