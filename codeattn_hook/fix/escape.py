"""Turns a phrase into comment markup in which every character stays text."""

import re

GLUE = "\0"
"""Stands for a space at which a line must not break."""

_CODE = re.compile(r"`([^`]+)`|(?<![\w'\"-])(true|false|null)(?![\w'\"-])")
_UNSAFE = re.compile(r"[^ -~]|[&<>@\\{}`]|(?<=\*)/|(?<=/)\*")
_UNSAFE_MARKDOWN = re.compile(r"[^ -~]|[&<>@\\{}`*_\[\]#|~]")
_UNSAFE_IN_CODE = re.compile(r"[^ -~]|[@\\{}]|\*/|/\*|^\*| \*\S")
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_LIST_MARK = re.compile(r" (?=(?:[-+=*]+|\d+[.)])(?: |$))")


def markup(phrase: str, markdown: bool) -> str:
    """Returns ASCII that cannot close the comment, or start an escape, a tag or an element."""
    pieces, at = list[str](), 0
    phrase = " ".join(phrase.split())
    for match in _CODE.finditer(phrase):
        pieces += (
            _text(phrase[at : match.start()], markdown),
            _code(match[1] or match[2], markdown),
        )
        at = match.end()
    return _LIST_MARK.sub(GLUE, "".join([*pieces, _text(phrase[at:], markdown)]))


def _text(text: str, markdown: bool) -> str:
    return (_UNSAFE_MARKDOWN if markdown else _UNSAFE).sub(_entity, text)


def _entity(match: re.Match[str]) -> str:
    character = match[0]
    return _NAMED.get(character) or f"&#{ord(character) if character.isprintable() else 0xFFFD};"


def _code(code: str, markdown: bool) -> str:
    if _UNSAFE_IN_CODE.search(code) or not code.strip():
        return f"<code>{_text(code, markdown)}</code>"
    return f"`{code.replace(' ', GLUE)}`" if markdown else f"{{@code{GLUE}{code}}}"
