"""Turns an exception's message into the cause that it states, where it states one clearly."""

import re

from codeattn_hook.english.wording.clauses import Clause
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.vocabulary import IMPOSSIBLE, is_adjective, is_plural
from codeattn_hook.english.words import split_name
from codeattn_hook.facts.expressions import Argument, Concatenation, Expression, literal_of

_HOLE = "\0"
_NOT_NOUNS = "is|are|not|no|must|to|be|of|in|for|with|and|or|can|cannot|has|was|this|that|it|you"
_WORD = rf"(?!(?:{_NOT_NOUNS})\b)[a-z]+"
_NOUN = rf"(?:the |an? )?(?P<noun>{_WORD}(?: {_WORD}){{0,2}})"
_QUALITY = r"(?P<quality>[a-z-]+|(?:greater|less) than (?:\d+|zero)|between -?\d+ and \d+)"
_FORMS = [
    (re.compile(pattern), verb, rest)
    for pattern, verb, rest in (
        (rf"(?P<quality>invalid|unknown|unsupported|illegal|malformed) {_NOUN}", "is", "{}"),
        (rf"{_NOUN} (?:is |was )?not found", "is", "not found"),
        (rf"(?:no such|(?:could not|cannot|can't|unable to) find) {_NOUN}", "is", "not found"),
        (rf"{_NOUN} (?:is )?out of (?:range|bounds)", "is", "out of range"),
        (rf"{_NOUN} (?:is |has )?already (?:been )?{_QUALITY}", "is", "already {}"),
        (rf"{_NOUN} (?:is |has )?not (?:yet )?(?:been )?{_QUALITY}(?: yet)?", "is", "not {}"),
        (rf"{_NOUN} (?:is )?too (?P<quality>long|short|large|big|small)", "is", "too {}"),
        (rf"{_NOUN} is {_QUALITY}", "is", "{}"),
        (rf"{_NOUN} does not exist", "does not exist", ""),
        (rf"{_NOUN} already exists", "already exists", ""),
        (rf"{_NOUN} (?:must not|may not|cannot|can't|can not) be {_QUALITY}", "is", "{}"),
        (rf"{_NOUN} must be {_QUALITY}", "is", "not {}"),
    )
]
_SIZES = ("long", "short", "large", "big", "small", "invalid", "illegal")


def message_text(message: Expression | None) -> str:
    """Returns the words of a message, with a mark for each value that is put into it."""
    pieces = message.operands if isinstance(message, Concatenation) else (message,)
    literals = [literal_of(piece) if piece else None for piece in pieces]
    return "".join(str(one.value) if one else _HOLE for one in literals)


def is_never_expected(message: Expression | None) -> bool:
    return bool(IMPOSSIBLE.search(message_text(message)))


def stated_cause(page: Page, message: Expression | None) -> Clause | None:
    text = re.sub(rf"['\"\[(<]?(?:{_HOLE}|%[sd])['\"\])>]?", " ", message_text(message))
    text = " ".join(text.split()).strip(" .!:=")
    names = {name.lower(): name for _, name in page.method.parameters}
    code_names = [word for word in text.split() if len(split_name(word)) > 1]
    if any(word.lower() not in names for word in code_names):
        return None
    for pattern, verb, rest in _FORMS:
        if not (match := pattern.fullmatch(text.lower())):
            continue
        noun, quality = match["noun"], match.groupdict().get("quality") or ""
        if quality and " " not in quality and not (is_adjective(quality) or quality in _SIZES):
            return None
        # "It cannot be changed" says what is refused, not why.
        if "must not" in pattern.pattern and quality.endswith("ed"):
            return None
        if is_plural(noun) or quality in ("null", "required", "expected", "allowed"):
            return None
        return Clause(_subject(page, noun, text, names, message), verb, rest.format(quality))
    return None


def _subject(
    page: Page, noun: str, text: str, names: dict[str, str], message: Expression | None
) -> str:
    if name := names.get(noun.replace(" ", "")):
        return f"`{name}`"
    shown = message.operands if isinstance(message, Concatenation) else ()
    values = [one for one in shown if not literal_of(one)]
    if len(values) == 1 and isinstance(values[0], Argument) and noun in ("value", "argument"):
        return f"`{values[0].name}`"
    if page.this == f"this {noun}":
        return page.this
    start = text.lower().index(noun)
    written = text[start : start + len(noun)].split()
    return "the " + " ".join(word if word.isupper() else word.lower() for word in written)
