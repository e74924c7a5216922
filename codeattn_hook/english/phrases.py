"""Turns Javadoc into *phrases*, and phrases into words.

A phrase is plain English without its last full stop. Code stands between backticks, and a link to
a declaration is made with `link`.
"""

import html
import re

from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part, throws_part
from codeattn_hook.english.words import split_name
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.lazy import lazy_pattern

OPEN, CLOSE = "<id>", "</id>"
LITERALS = ("true", "false", "null")
LINK = lazy_pattern(r"\x02([\w$.]*(?:#[\w$]+(?:\([\w$., \[\]]*\))?)?)\x03", re.ASCII)
"""Matches what `link` returns. Group 1 is the reference."""

IDENTIFIER = lazy_pattern(r"[A-Za-z_$][\w$]*", re.ASCII)
_PIECE = lazy_pattern(r"`[^`]+`|(?<=\w)'(?:s|t)\b|[\w$]+|\S", re.ASCII)
_PARAGRAPH_END = lazy_pattern(r"(?i)\n\s*\n|</?(?:p|pre|ul|ol|br|table|dl|h\d|blockquote)\b")
_LEADING_BLOCK = lazy_pattern(r"(?i)^(?:\s|<p>)+")
_INLINE_TAG = lazy_pattern(r"\{@(\w+)\s*([^{}]*)\}")
_CODE_ELEMENT = lazy_pattern(r"(?is)<(code|tt)>([^<>]{0,200})</\1>")
_MARKDOWN_LINK = lazy_pattern(r"(?<![\w\]])\[([\w.#]+(?:\([^()]*\))?)\](?![(\[])")
_ELEMENT = lazy_pattern(r"(?i)</?(?:a|b|i|em|strong|u|span|var|code|tt|sup|sub|font|cite)\b[^<>]*>")
_SENTENCE_END = lazy_pattern(r"[.!](?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)[.!]*(?:\s|$)")
_BARE_IDENTIFIER = lazy_pattern(
    r"`[^`]*`|(?<![\w$])(?:[a-z][a-z\d]*[A-Z_]|[A-Z]+[a-z\d]+[A-Z]|[A-Z]{2,}[a-z]{2}|[A-Z]+_)"
    r"[\w$]*(?:\(\))?"
)
_PREAMBLE = lazy_pattern(r"(?i)^(?:this (?:method|function|routine) (?:will (?!be))?|[-:,\s]+)")


def link(reference: str) -> str:
    """Returns the piece of a phrase that becomes `{@link reference}`. It must resolve."""
    marked = f"\x02{reference}\x03"
    return marked if LINK.fullmatch(marked) else f"`{reference.lstrip('#')}`"


def as_text(phrase: str) -> str:
    """Returns a phrase for a report, with its links written as code."""
    return LINK.sub(r"`\1`", phrase)


def phrase(javadoc: str) -> str:
    """Returns the first sentence of some Javadoc or Markdown text."""
    text = _PARAGRAPH_END.split(_LEADING_BLOCK.sub("", javadoc[:1500]), maxsplit=1)[0]
    text = _MARKDOWN_LINK.sub(r"{@link \1}", " ".join(text.split()))
    text = re.sub(r"`([^`]*)`", lambda match: _code(match[1]), text)
    text = _CODE_ELEMENT.sub(lambda match: _code(match[2]), text)
    for _ in range(2):
        text = _INLINE_TAG.sub(_inline_tag, text)
    text = html.unescape(_ELEMENT.sub("", text))
    text = _SENTENCE_END.split(text, maxsplit=1)[0]
    text = _BARE_IDENTIFIER.sub(lambda match: _code(match[0].strip("`")), text)
    return _PREAMBLE.sub("", " ".join(text.split())).rstrip(" .,;:")


def comment_phrases(doc: Doc) -> dict[str, str]:
    """Returns the first sentence of a comment's description and of each of its tags, by part."""
    found = {SUMMARY: phrase(doc.description)}
    for tag in doc.tags:
        if tag.name == "return":
            found[RETURNS] = phrase(tag.text)
        elif tag.name == "param":
            found[param_part(tag.argument)] = phrase(tag.text)
        elif tag.name in ("throws", "exception"):
            found.setdefault(throws_part(tag.argument), phrase(tag.text))
    return {part: text for part, text in found.items() if text and "@" not in text}


def phrase_words(text: str) -> list[str]:
    """Returns lower-case words and punctuation, with OPEN and CLOSE around each identifier."""
    words: list[str] = []
    for piece in _PIECE.findall(text):
        if len(piece) > 2 and piece[0] == "`":
            words += (OPEN, *split_name(piece), CLOSE)
        else:
            words += split_name(piece) if piece[0].isalnum() else (piece,)
    return words


def _code(code: str) -> str:
    """Marks a lone identifier. Literals and expressions stay plain words."""
    name = code.strip().removesuffix("()")
    if name.lower() in LITERALS:
        return name.lower()
    return f"`{name}`" if IDENTIFIER.fullmatch(name) and split_name(name) else code


def _inline_tag(match: re.Match[str]) -> str:
    name, content = match[1], match[2].strip()
    if name in ("link", "linkplain", "value"):
        target, _, label = re.sub(r"\([^()]*\)", "", content).partition(" ")
        return label.strip() or _code(re.split(r"[.#]", target.partition("<")[0])[-1])
    if name == "return":
        return f"Returns {content}."
    if name == "code":
        return _code(content)
    return content if name in ("literal", "summary") else f"@{name}"
