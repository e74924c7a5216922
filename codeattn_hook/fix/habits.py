"""Works out how an author writes tags, so that a tag which is added looks like those beside it."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from codeattn_hook.data_classes import frozen
from codeattn_hook.english.inflection import capitalised
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.records import JavaFile
from codeattn_hook.lazy import lazy_pattern

_GAP = lazy_pattern(rb" +(?=\S)")
_BLANK_LINE_AT_END = lazy_pattern(r"(?:\r\n?+|\n)[ \t]*(?:\r\n?+|\n)\s*\Z")
_CAPITALISED = lazy_pattern(r"(?:- )?(?:The|An?|If|When|Whether|True|Thrown)\b")
_LOWER_CASE = lazy_pattern(r"(?:- )?(?:the|an?|if|when|whether|true|thrown)\b")


@frozen
class TagHabits:
    """How tags of one name, such as `@param`, are written."""

    capital: bool
    full_stop: bool
    dash: bool
    """Whether a dash parts the name from the text."""
    aligned: bool
    """Whether the texts of a comment's tags start in one column."""

    def applied_to(self, phrase: str) -> str:
        is_literal = phrase.partition(" ")[0] in ("true", "false", "null")
        phrase = capitalised(phrase) if self.capital and not is_literal else phrase
        return "- " * self.dash + phrase + "." * self.full_stop


@frozen
class FileHabits:
    tags: tuple[Tag, ...]
    inline_return: bool
    """Whether a method's description is usually a `{@return}` where it could be one."""
    blank_before_tags: bool


@lru_cache(maxsize=8)
def file_habits(file: JavaFile) -> FileHabits:
    docs = [one.doc for one in file.declarations if one.doc]
    tags = [tag for doc in docs for tag in doc.named("param", "return", "throws") if tag.text]
    inline = sum(b"{@return" in doc.raw for doc in docs)
    spelt_out = sum(
        doc.description.lstrip().startswith("Returns ") and bool(doc.named("return"))
        for doc in docs
    )
    described = [doc for doc in docs if doc.tags and doc.description.strip()]
    set_apart = sum(bool(_BLANK_LINE_AT_END.search(doc.description)) for doc in described)
    return FileHabits(tuple(tags[:200]), inline > spelt_out, 2 * set_apart >= len(described))


def tag_habits(name: str, doc: Doc, file: JavaFile) -> TagHabits:
    """Follows the comment's own tags, and where they show nothing, those of the file."""
    own = [tag for tag in doc.named("param", "return", "throws") if tag.text]
    others = file_habits(file).tags
    alike = [[tag for tag in tags if tag.name == name] for tags in (own, others)]
    samples = [alike[0], own, alike[1], others]
    return TagHabits(
        capital=_is_usual(samples, _opens_with_capital),
        full_stop=_is_usual(samples, _ends_with_full_stop),
        dash=_is_usual(alike, lambda tag: tag.text.startswith("- ")),
        aligned=_is_usual(alike, _is_aligned),
    )


def text_column(tag: Tag) -> int | None:
    """Returns how far from its `@` the tag's text starts, if it starts on the same line."""
    gap = _GAP.match(tag.doc.raw, tag.argument_span.end - tag.doc.start)
    return tag.doc.start + gap.end() - tag.start if gap and tag.text else None


def _is_usual(samples: Sequence[Sequence[Tag]], shows: Callable[[Tag], bool | None]) -> bool:
    """Takes the majority of the first sample in which any tag shows the habit or its lack."""
    for sample in samples:
        if votes := [vote for vote in map(shows, sample) if vote is not None]:
            return 2 * sum(votes) > len(votes)
    return False


def _opens_with_capital(tag: Tag) -> bool | None:
    if _CAPITALISED.match(tag.text):
        return True
    return False if _LOWER_CASE.match(tag.text) else None


def _ends_with_full_stop(tag: Tag) -> bool | None:
    has_several_sentences = bool(re.search(r"\.\s", tag.text))
    return None if has_several_sentences else tag.text.endswith(".")


def _is_aligned(tag: Tag) -> bool | None:
    """The longest tag of a comment needs no padding, and so shows nothing."""
    column = text_column(tag)
    siblings = [one for one in tag.doc.named("param", tag.name) if one is not tag]
    columns = {text_column(one) for one in siblings} - {None}
    if column is None or not columns:
        return None
    if column > tag.argument_span.end - tag.start + 1:
        return column in columns
    return False if any(other and other > column for other in columns) else None
