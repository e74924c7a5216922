"""Turns a phrase into comment markup in which every character stays text."""

import re

from codeattn_hook.english.phrases import LINK

GLUE = "\0"
"""Stands for a space at which a line must not break."""

_CODE = re.compile(r"`([^`]+)`|(?<![\w'\"-])(true|false|null)(?![\w'\"-])|" + LINK.pattern)
_UNSAFE = re.compile(r"[^ -~]|[&<>@\\{}`]|(?<=\*)/|(?<=/)\*")
_UNSAFE_MARKDOWN = re.compile(r"[^ -~]|[&<>@\\{}`*_\[\]#|~]")
_UNSAFE_IN_CODE = re.compile(r"[^ -~]|[@\\{}]|\*/|/\*|^\*| \*\S")
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_LIST_MARK = re.compile(r" (?=(?:[-+=*]+|\d+[.)])(?: |$))")


def markup(phrase: str, markdown: bool) -> str:
    """Returns ASCII that cannot close the comment, or start an escape, a tag or an element."""
    pieces, at = list[str](), 0
    # White space inside code may belong to a literal, and stays as it is.
    phrase = re.sub(r"(`[^`]+`)|\s+", lambda match: match[1] or " ", phrase.strip())
    for match in _CODE.finditer(phrase):
        code, reference = match[1] or match[2], match[3]
        pieces.append(_text(phrase[at : match.start()], markdown))
        pieces.append(_code(code, markdown) if code else _link(reference))
        at = match.end()
    return _LIST_MARK.sub(GLUE, "".join([*pieces, _text(phrase[at:], markdown)]))


def _text(text: str, markdown: bool) -> str:
    return (_UNSAFE_MARKDOWN if markdown else _UNSAFE).sub(_entity, text)


def _entity(match: re.Match[str]) -> str:
    character = match[0]
    return _NAMED.get(character) or f"&#{ord(character) if character.isprintable() else 0xFFFD};"


def _link(reference: str) -> str:
    return f"{{@link{GLUE}{reference}}}"


def _code(code: str, markdown: bool) -> str:
    if _UNSAFE_IN_CODE.search(code) or not code.strip():
        return f"<code>{_text(code, markdown)}</code>"
    return f"`{code.replace(' ', GLUE)}`" if markdown else f"{{@code{GLUE}{code}}}"
