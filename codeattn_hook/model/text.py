"""Turns Javadoc into *phrases*, and phrases and code into words.

A phrase is one plain sentence without its full stop, with identifiers between backticks.
"""

import html
import re
from functools import lru_cache

OPEN, CLOSE = "<id>", "</id>"
LITERALS = ("true", "false", "null")

IDENTIFIER = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII)
_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", re.ASCII)
_PIECE = re.compile(r"`[^`]+`|(?<=\w)'(?:s|t)\b|[\w$]+|\S", re.ASCII)
_PARAGRAPH_END = re.compile(r"(?i)\n\s*\n|</?(?:p|pre|ul|ol|br|table|dl|h\d|blockquote)\b")
_LEADING_BLOCK = re.compile(r"(?i)^(?:\s|<p>)+")
_INLINE_TAG = re.compile(r"\{@(\w+)\s*([^{}]*)\}")
_CODE_ELEMENT = re.compile(r"(?is)<(code|tt)>([^<>]{0,200})</\1>")
_MARKDOWN_LINK = re.compile(r"(?<![\w\]])\[([\w.#]+(?:\([^()]*\))?)\](?![(\[])")
_ELEMENT = re.compile(r"(?i)</?(?:a|b|i|em|strong|u|span|var|code|tt|sup|sub|font|cite)\b[^<>]*>")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!]+(?:\s|$)")
_BARE_IDENTIFIER = re.compile(
    r"`[^`]*`|(?<![\w$])(?:[a-z][a-z\d]*[A-Z_]|[A-Z]+[a-z\d]+[A-Z]|[A-Z]{2,}[a-z]{2}|[A-Z]+_)"
    r"[\w$]*(?:\(\))?"
)
_PREAMBLE = re.compile(r"(?i)^(?:this (?:method|function|routine) (?:will (?!be))?|[-:,\s]+)")


@lru_cache(maxsize=100_000)
def split_name(name: str) -> tuple[str, ...]:
    """Splits an identifier, or any text, into lower-case words."""
    return tuple(word.lower() for word in _WORD.findall(name))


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


def phrase_words(text: str) -> list[str]:
    """Returns lower-case words and punctuation, with OPEN and CLOSE around each identifier."""
    words: list[str] = []
    for piece in _PIECE.findall(text):
        if len(piece) > 2 and piece[0] == "`":
            words += (OPEN, *split_name(piece), CLOSE)
        else:
            words += split_name(piece) if piece[0].isalnum() else (piece,)
    return words


def third_person(verb: str) -> str:
    if verb in ("have", "do", "go", "undo", "redo"):
        return "has" if verb == "have" else verb + "es"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh")) else "s")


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
