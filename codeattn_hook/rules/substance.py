"""Judges what a comment's text amounts to: nothing, an aside, or documentation."""

from codeattn_hook.english import comment_words
from codeattn_hook.english.words import STOP_WORDS, content_stems, split_name, stem
from codeattn_hook.java.comments import is_code
from codeattn_hook.java.doc_parts import Prose
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Declaration, Field, Method
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.rules.exemptions import may_override
from codeattn_hook.rules.rule import Context

SIGNATURE_TAGS = ("param", "return", "throws", "exception")
_LONGEST_PLACEHOLDER = 120
_INHERIT_DOC = lazy_pattern(r"\{@inheritDoc\b[^{}]*\}")
# Signs in quotes are text too, as in the comment of a constant that holds them.
_TEXT = lazy_pattern(r"""\w|[^\0-\x7f]|(["'`])[^"'`]+\1""")
_SENTENCE = lazy_pattern(r"\s*[A-Z]\S*(?:\s+\S+){1,80}?[.!](?:\s|$)")
_OPENS_WITH_VERB = lazy_pattern(r"\s*(?!This\b)[A-Z][a-z]+s\s+\S")


def why_it_says_nothing(declaration: Declaration, doc: Doc, context: Context) -> str | None:
    """Returns what the comment holds in place of a description, or None if it says something."""
    if doc.empty:
        return "is empty"
    description = doc.description.strip()
    if len(description) > _LONGEST_PLACEHOLDER:
        return None
    if _holds_no_text(description):
        reason = "has only tags without text" if doc.tags else "is empty"
    elif _is_placeholder(description):
        reason = "is a placeholder"
    elif _only_inherits(description) and has_nothing_to_inherit(declaration, context):
        reason = "is {@inheritDoc}, with nothing to inherit"
    else:
        return None
    tags_are_bare = all(
        tag.name in SIGNATURE_TAGS and (_holds_no_text(tag.text) or _is_placeholder(tag.text))
        for tag in doc.tags
    )
    return reason if tags_are_bare else None


def has_nothing_to_inherit(declaration: Declaration, context: Context) -> bool:
    """Types are left out, as some versions of javadoc let a class inherit its description."""
    if isinstance(declaration, Method):
        return not may_override(declaration, context)
    return isinstance(declaration, Field)


def _holds_no_text(text: str) -> bool:
    return not _TEXT.search(text.replace("<p>", "").replace("</p>", ""))


def _only_inherits(description: str) -> bool:
    return _holds_no_text(_INHERIT_DOC.sub("", description))


def _is_placeholder(text: str) -> bool:
    words = split_name(text.lower()) if text.isascii() else ()
    if " ".join(words) in comment_words.STOCK_PLACEHOLDERS:
        return True
    if not words or words[0] not in comment_words.REMINDERS:
        return False
    rest = set(words[1:]) - comment_words.PLACEHOLDER_FILLER
    return rest <= comment_words.WORDS_FOR_DOCUMENTING


def has_signature_tags(doc: Doc) -> bool:
    return bool(doc.named(*SIGNATURE_TAGS))


def is_prose(doc: Doc) -> bool:
    """Returns whether it is not code, a licence, or the marker that Eclipse puts on overrides."""
    prose = "\n".join(part.text for part in doc.parts if isinstance(part, Prose))
    has_annotation = any(tag.name[0].isupper() for tag in doc.tags)
    is_licence = not comment_words.LICENCE_WORDS.isdisjoint(split_name(prose[:400]))
    is_marker = "non-javadoc" in prose.lower()
    has_code = is_code(encode(prose)) or any(is_code(encode(tag.text)) for tag in doc.tags[-1:])
    return not (has_annotation or is_licence or is_marker or has_code)


def reads_as_documentation(doc: Doc) -> bool:
    """Returns whether it has tags or a whole sentence, as a heading or an aside has not."""
    if not is_prose(doc):
        return False
    if has_signature_tags(doc):
        return True
    is_banner = doc.raw.startswith(b"/***")
    is_sentence = _SENTENCE.match(doc.description) or _OPENS_WITH_VERB.match(doc.description)
    return bool(is_sentence) and not is_banner and not _is_aside(doc)


def is_heading(doc: Doc, next_declaration: Declaration) -> bool:
    """Returns whether it introduces a group, as "The response codes." does above some fields."""
    if doc.tags or _OPENS_WITH_VERB.match(doc.description):
        return False
    opening = split_name(doc.description[:80])[:5]
    if not comment_words.GROUP_WORDS.isdisjoint(opening):
        return True
    has_plural = any(word.endswith("s") and word not in STOP_WORDS for word in opening)
    lines = next_declaration.file.lines
    line_after = lines.next_start(doc.end)
    stands_apart = not lines.source[line_after : lines.next_start(line_after)].strip()
    return isinstance(next_declaration, Field) and has_plural and stands_apart


def describes(doc: Doc, declaration: Declaration) -> bool:
    """Returns whether it reads as the documentation of this very declaration."""
    if not is_prose(doc):
        return False
    if has_signature_tags(doc):
        return True
    if _is_aside(doc):
        return False
    if opens_with_name(doc, declaration):
        return True
    if isinstance(declaration, Method) and _OPENS_WITH_VERB.match(doc.description):
        return True
    shares_a_word = bool(content_stems(declaration.name) & content_stems(doc.description))
    explains_annotation = "SuppressWarnings" in declaration.modifiers.annotations
    return shares_a_word and not explains_annotation and reads_as_documentation(doc)


def opens_with_name(doc: Doc, declaration: Declaration) -> bool:
    """Returns whether it opens as "Closes the door" does for `close()`."""
    words, name = split_name(doc.description[:80]), split_name(declaration.name)
    if len(words) < 2 or not name:
        return False
    if words[0] in STOP_WORDS and words[0].endswith("s"):  # "Returns the size" for `getSize()`.
        return stem(name[-1]) in map(stem, words)
    return words[0] != name[0] and stem(words[0]) == stem(name[0])


def _is_aside(doc: Doc) -> bool:
    return not comment_words.ASIDE_WORDS.isdisjoint(split_name(doc.description.lower()))
