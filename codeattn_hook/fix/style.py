"""Works out how comments look in one file."""

import re

import editorconfig

from codeattn_hook.errors import UserError
from codeattn_hook.fix.render import Style
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.records import JavaFile
from codeattn_hook.settings import Settings

DEFAULT_WIDTH, DEFAULT_TAB_WIDTH = 100, 4

_NEXT_LINE = re.compile(rb"(?:\r\n?|\n)[ \t]*[^\s/]")
_SENTENCE = re.compile(r"(?s)\s*(?:[A-Z].{0,500}?\.(?:\s|$)|[A-Z][a-z]+s (?:the|an?) |[^\0-\x7f])")


def _shows_a_style(doc: Doc, source: bytes) -> bool:
    """Older code uses `///` for headings and asides, which say nothing of its Java version."""
    if not doc.markdown:
        return not doc.empty
    attached = _NEXT_LINE.match(source, doc.end)
    return bool(doc.tags or (attached and _SENTENCE.match(doc.description)))


def file_style(file: JavaFile, settings: Settings) -> Style:
    try:
        properties = editorconfig.get_properties(file.path)
    except (editorconfig.EditorConfigError, UnicodeError) as error:
        cause = " ".join(str(error).split())
        raise UserError(f"its .editorconfig cannot be read ({cause}); correct that file") from error

    def number(key: str, default: int) -> int:
        value = properties.get(key, "")
        return int(value) if value.isdecimal() and int(value) else default

    docs = (one.doc for one in file.declarations if one.doc)
    written = [doc.markdown for doc in docs if _shows_a_style(doc, file.source)]
    usual = 2 * sum(written) > len(written)
    return Style(
        markdown=usual if settings.style == "auto" else settings.style == "markdown",
        width=settings.width or number("max_line_length", DEFAULT_WIDTH),
        tab_width=number("tab_width", DEFAULT_TAB_WIDTH),
    )
