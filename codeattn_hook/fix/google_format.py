"""Recognises a file that google-java-format has formatted, whose comments it would rewrite.

The formatter fills every line to 100 columns, breaks at any space, even inside `{@code}`, and folds
a lone summary onto one line.
"""

import re

from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import TOKEN, decode
from codeattn_hook.java.lines import NEWLINE
from codeattn_hook.java.records import Declaration, JavaFile
from codeattn_hook.lazy import lazy_pattern

WIDTH = 100
GOOGLE_INDENT, AOSP_INDENT = 2, 4

# None of these is in the formatter's output, once its comments and literals are masked.
_NEVER_WRITTEN = lazy_pattern(
    rb"(?m)\t| $|\n\n\n|;\n\n *\}\n|\)\{|\{ +\}|\{ [^/]|\}\n *(?:else|catch)\b"
    rb"|\b(?:if|for|while|switch|catch)\(|\( [^/]|[^ ;] \)|,[^ \n}]|\)\n *\{\n|[^ \n]  "
    rb"|^(?=.{101}) *(?:[\w<>]+ ){2,}\w+\(\w"  # A header that it would have wrapped.
)
_HOLDS_LAYOUT = lazy_pattern(
    rb"(?i)^/\*\*\*|<(?:p|br|ul|ol|li|pre|code|table|h\d|blockquote|!--)|\{@snippet"
)


def formatter_indent(file: JavaFile) -> int | None:
    """Returns the indentation of the formatter's style that the file could be the output of."""
    lines = file.lines
    members = [one for one in file.declarations if one.owner and one.owner.owner is None]
    indents = {len(lines.indent(one.start)) for one in members if lines.opens_line(one.start)}
    if indents not in ({GOOGLE_INDENT}, {AOSP_INDENT}) or not file.source.endswith((b"\n", b"\r")):
        return None
    if not all(map(_stands_apart, file.methods)):
        return None
    code = TOKEN.sub(_masked, NEWLINE.sub(b"\n", file.source))
    if _NEVER_WRITTEN.search(code):
        return None
    docs = ((one.doc, len(lines.indent(one.doc.start))) for one in file.declarations if one.doc)
    return indents.pop() if all(is_kept(doc, indent) for doc, indent in docs) else None


def _masked(token: re.Match[bytes]) -> bytes:
    if token[1] is None:
        return b"//"
    return b"x" if token[0].startswith((b'"', b"'")) else token[0]


def _stands_apart(method: Declaration) -> bool:
    """The formatter gives a method its own line, and a blank line parts it from the one before."""
    lines = method.file.lines
    if method.is_in_code:
        return True
    own_lines = (start for start, _ in method.comments if lines.opens_line(start))
    first = next(own_lines, method.start)
    above = lines.source[lines.start(max(0, lines.start(first) - 1)) : lines.start(first)]
    ends_a_member = above.rstrip().endswith((b";", b"}"))
    return lines.opens_line(method.start) and (bool(method.comments) or not ends_a_member)


def is_kept(doc: Doc, indent: int) -> bool:
    """Returns whether the formatter leaves a comment as it is. One with HTML is given the doubt."""
    if doc.markdown or doc.empty or _HOLDS_LAYOUT.search(doc.raw):
        return True
    room = WIDTH - indent - len(" * ")
    body = _filled(doc.description, room, "")
    if body and doc.tags:
        body.append("")
    for tag in doc.tags:
        text = doc.content[tag.start - doc.start : tag.end - doc.start]
        body += _filled(decode(text), room, "    ")
    expected = ["/**", *(f"* {line}".rstrip() for line in body), "*/"]
    if len(body) == 1 and not doc.tags and indent + len(f"/** {body[0]} */") <= WIDTH:
        expected = [f"/** {body[0]} */"]
    return [decode(line).lstrip() for line in NEWLINE.split(doc.raw)] == expected


def _filled(text: str, room: int, hanging: str) -> list[str]:
    """A word that starts with `@` stays with the one before, so that it opens no line."""
    lines: list[str] = []
    for word in re.split(r" (?!@)", " ".join(text.split())) if text.strip() else ():
        if lines and len(lines[-1]) + 1 + len(word) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(hanging + word if lines else word)
    return lines
