"""Predicts whether the usual style checks accept a plain comment once it has become Javadoc."""

import re

from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lines import NEWLINE
from codeattn_hook.java.records import Declaration, Method
from codeattn_hook.lazy import lazy_pattern

_ORDER = ("param", "return", "throws", "deprecated")
_SUMMARY = lazy_pattern(r"(?s)\s*[^\sa-z].*?\.(?:\s|$)")
_BLANK_LINE = r"\n[ \t]*\n"
_UNMARKED_PARAGRAPH = lazy_pattern(_BLANK_LINE + r"\s*(?!<p>)\S")
_HANGING_INDENT = 4


def is_tidy(declaration: Declaration, doc: Doc) -> bool:
    """Follows doclint's `missing` group, and Checkstyle's Sun and Google configurations."""
    description = NEWLINE.sub(b"\n", doc.description.lstrip().encode(errors="replace")).decode()
    has_summary = bool(_SUMMARY.match(description))
    marks_paragraphs = not _UNMARKED_PARAGRAPH.search(description)
    sets_tags_apart = not doc.tags or bool(re.search(_BLANK_LINE + r"\s*\Z", description))
    places = [_ORDER.index(tag.name) for tag in doc.tags if tag.name in _ORDER]
    return (
        has_summary
        and marks_paragraphs
        and sets_tags_apart
        and places == sorted(places)
        and _has_every_tag(declaration, doc)
        and _indents_tag_text(doc)
    )


def _has_every_tag(declaration: Declaration, doc: Doc) -> bool:
    needed = {("deprecated", "")} if "Deprecated" in declaration.modifiers.annotations else set()
    if isinstance(declaration, Method):
        needed.update(("param", parameter.name) for parameter in declaration.parameters)
        needed.update(("param", f"<{name}>") for name in declaration.type_parameters)
        needed.update(("throws", name) for name in declaration.throws)
        if declaration.returns:
            needed.add(("return", ""))
    present = {(tag.name, tag.argument) for tag in doc.tags}
    return needed <= present and all(tag.text for tag in doc.tags)


def _indents_tag_text(doc: Doc) -> bool:
    for tag in doc.tags:
        _, *further_lines = doc.raw[tag.start - doc.start : tag.end - doc.start].splitlines()
        texts = (line.lstrip().removeprefix(b"*") for line in further_lines)
        if not all(text.startswith(b" " * (1 + _HANGING_INDENT)) for text in texts):
            return False
    return True
