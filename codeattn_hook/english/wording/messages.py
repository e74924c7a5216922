"""Turns an exception's message into the cause that it states, where it states one clearly."""

import re

from codeattn_hook.english.wording.clauses import Clause
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.vocabulary import (
    IMPOSSIBLE,
    NOT_NOUNS,
    OBJECT_STATES,
    PARTICIPLES,
    article,
    is_adjective,
    is_plural,
)
from codeattn_hook.english.words import split_name
from codeattn_hook.facts.expressions import Argument, Concatenation, Expression, literal_of
from codeattn_hook.lazy import lazy_pattern

_HOLE = "\0"
_VALUE = lazy_pattern(rf"['\"\[(<]?(?:{_HOLE}|%[sd]|\{{\d?\}})['\"\])>]?")
_WORD = rf"(?!(?:{'|'.join(sorted(NOT_NOUNS))}|the|an)\b)[a-z]{{2,}}"
_NOUN = rf"(?:the |an? |this )?(?:given |specified |provided )?(?P<noun>{_WORD}(?: {_WORD}){{0,2}})"
_BOUND = r"(?:greater than|less than|at least|at most) (?:\d+|zero)|between -?\d+ and \d+"
_QUALITY = rf"(?P<quality>[a-z-]+|{_BOUND})"
_FAILED = r"(?:could not|couldn't|unable to|failed to)"
_VERB = rf"(?P<action>{'|'.join(PARTICIPLES)})"
_FORBIDDEN = "(?:must not|may not|cannot|can't|can not|should not)"
_FORMS = [
    (lazy_pattern(pattern), verb, rest)
    for pattern, verb, rest in (
        (rf"(?P<quality>invalid|unknown|unsupported|illegal|malformed) {_NOUN}", "is", "{}"),
        (rf"unrecogni[sz]ed {_NOUN}", "is", "not recognized"),
        (rf"{_NOUN} (?:is |was )?not found", "is", "not found"),
        (rf"(?:no such|cannot find|can't find) {_NOUN}", "is", "not found"),
        (rf"no {_NOUN} (?:was )?found", "is", "not found"),
        (rf"missing {_NOUN}", "is", "missing"),
        (rf"{_FAILED} {_VERB} {_NOUN}", "cannot be", "{}"),
        (rf"{_NOUN} (?:is )?out of (?:range|bounds)", "is", "out of range"),
        (rf"(?:{_NOUN} )?(?:is |has |was )?already (?:been )?{_QUALITY}", "is", "already {}"),
        (rf"(?:{_NOUN} )?(?:is |has )?not (?:yet )?(?:been )?{_QUALITY}(?: yet)?", "is", "not {}"),
        (rf"{_NOUN} (?:is )?too (?P<size>long|short|large|big|small)", "is", "too {}"),
        (rf"{_NOUN} (?:is|has been) {_QUALITY}", "is", "{}"),
        (rf"{_NOUN} (?:does not|doesn't) exist", "does not exist", ""),
        (
            rf"{_NOUN}(?P<key> named| called| with (?:the )?\w+)? already exists(?: .*)?",
            "already exists",
            "",
        ),
        # "It cannot be changed" says what is refused, not why.
        (rf"{_NOUN} {_FORBIDDEN} be (?P<quality>empty|blank|negative|zero|{_BOUND})", "is", "{}"),
        (rf"{_NOUN} must be {_QUALITY}", "is", "not {}"),
    )
]
_FAULTS = ("invalid", "illegal", "missing", "available")
_NO_CAUSES = ("null", "required", "expected", "allowed", "needed", "implemented", "permitted")


def message_text(message: Expression | None) -> str:
    """Returns the words of a message, with a mark for each value that is put into it."""
    pieces = message.operands if isinstance(message, Concatenation) else (message,)
    literals = [literal_of(piece) if piece else None for piece in pieces]
    return "".join(str(one.value) if one else _HOLE for one in literals)


def is_never_expected(message: Expression | None) -> bool:
    return bool(IMPOSSIBLE.search(message_text(message)))


def stated_cause(page: Page, message: Expression | None) -> Clause | None:
    """Returns "the port is invalid" for a message such as `"Invalid port: " + port`."""
    opening = re.split(r"[.!:;](?:\s|$)", message_text(message).strip(), maxsplit=1)[0]
    text = " ".join(_VALUE.sub(" ", opening).split()).strip(" .!:=")
    names = {name.lower(): name for _, name in page.method.parameters}
    code_names = [word for word in text.split() if len(split_name(word)) > 1]
    if any(word.lower() not in names for word in code_names):
        return None
    for pattern, verb, rest in _FORMS:
        if not (match := pattern.fullmatch(text.lower())):
            continue
        found = match.groupdict()
        noun, quality = found["noun"], found.get("quality") or ""
        is_quality = " " in quality or is_adjective(quality) or quality in (*_FAULTS, "")
        if not is_quality or quality in _NO_CAUSES:
            return None
        # Without a noun, "Not closed" is about this object, but "Not valid" may be about anything.
        if not noun and (page.method.is_static or quality not in OBJECT_STATES):
            return None
        if noun and " " in noun and any(word.lower() in noun.split() for word in code_names):
            return None
        if found.get("key"):
            return Clause(f"such {article(noun)} {noun}", verb)
        subject = _subject(page, noun, text, names, message) if noun else page.this
        if noun and is_plural(noun) and subject.startswith("the"):
            if verb not in ("is", "cannot be"):
                return None
            verb = verb.replace("is", "are")
        said = quality or found.get("size") or PARTICIPLES.get(found.get("action", ""))
        return Clause(subject, verb, rest.format(said))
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
    if page.this == f"this {noun}" and not page.method.is_static and not page.method.parameters:
        return page.this
    start = text.lower().index(noun)
    written = text[start : start + len(noun)].split()
    return "the " + " ".join(word if word.isupper() else word.lower() for word in written)
