"""Turns a phrase into comment markup in which every character stays text."""

import re

from codeattn_hook.english.phrases import LINK
from codeattn_hook.lazy import lazy_pattern

GLUE = "\0"
"""Stands for a space at which a line must not break."""

_CODE = lazy_pattern(r"`([^`]+)`|(?<![\w'\"-])(true|false|null)(?![\w'\"-])|" + LINK.pattern)
_UNSAFE = lazy_pattern(r"[^ -~]|[&<>@\\{}`]|(?<=\*)/|(?<=/)\*")
_UNSAFE_MARKDOWN = lazy_pattern(r"[^ -~]|[&<>@\\{}`*_\[\]#|~]")
_UNSAFE_IN_CODE = lazy_pattern(r"[^ -~]|[@\\{}]|\*/|/\*|^\*| \*\S")
_QUOTED = lazy_pattern(r"\"[^\"]*\"|'[^']*'")
_LOOSE_SPACE = lazy_pattern(r"^ | (?= |$)")
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_LIST_MARK = lazy_pattern(r" (?=(?:[-+=*]+|\d+[.)])(?: |$))")


def markup(phrase: str, markdown: bool, *, google_format: bool = False) -> str:
    """Returns ASCII that cannot close the comment, or start an escape, a tag or an element.

    With `google_format`, the result is one that google-java-format can refill without harm.
    """
    pieces, at = list[str](), 0
    # White space inside code may belong to a literal, and stays as it is.
    phrase = re.sub(r"(`[^`]+`)|\s+", lambda match: match[1] or " ", phrase.strip())
    for match in _CODE.finditer(phrase):
        code, reference = match[1] or match[2], match[3]
        pieces.append(_text(phrase[at : match.start()], markdown))
        if not code:
            pieces.append(_link(reference))
        elif google_format and (_UNSAFE_IN_CODE.search(code) or _LOOSE_SPACE.search(code)):
            # The formatter joins runs of spaces, and breaks lines next to `<code>`.
            pieces.append(_LOOSE_SPACE.sub(_entity, _text(code, markdown)))
        else:
            pieces.append(_code(code, markdown))
        at = match.end()
    text = "".join([*pieces, _text(phrase[at:], markdown)])
    return text.replace(GLUE, " ") if google_format else _LIST_MARK.sub(GLUE, text)


def _text(text: str, markdown: bool) -> str:
    return (_UNSAFE_MARKDOWN if markdown else _UNSAFE).sub(_entity, text)


def _entity(match: re.Match[str]) -> str:
    character = match[0]
    return _NAMED.get(character) or f"&#{ord(character) if character.isprintable() else 0xFFFD};"


def _link(reference: str) -> str:
    return f"{{@link{GLUE}{reference}}}"


def _code(code: str, markdown: bool) -> str:
    if _UNSAFE_IN_CODE.search(code) or not code.strip():
        return f"<code>{_with_whole_literals(_text(code, markdown))}</code>"
    if markdown:
        return f"`{code.replace(' ', GLUE)}`"
    return f"{{@code{GLUE}{_with_whole_literals(code)}}}"


def _with_whole_literals(code: str) -> str:
    """Keeps a line from breaking inside quotes, where that would change the literal's spaces."""
    return _QUOTED.sub(lambda match: match[0].replace(" ", GLUE), code)
