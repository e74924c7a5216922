"""Reads what a summary says that its method does, and finds sentences that undo themselves."""

import re

from codeattn_hook.english.claims.passages import Passage
from codeattn_hook.lazy import lazy_pattern

_PREAMBLE = r"(?i)(?:this method )?"
_SETS = lazy_pattern(rf"{_PREAMBLE}(?:sets?|setter (?:method )?(?:for|of)) (?:the|an?|whether) \w+")
_GETS = lazy_pattern(
    rf"{_PREAMBLE}(?:gets?|returns?|retrieves?|getter (?:method )?(?:for|of)) "
    r"(?:the|an?|whether|true|how) \w+"
)
_ANSWERS = lazy_pattern(rf"{_PREAMBLE}returns? (?:true|false|whether)\b(?: if)?")
_SAME_ANSWER = lazy_pattern(
    r"(?i)\b(true|false),? (?:if|iff|when)\b(?:(?!\b(?:true|false)\b).)*?"
    r"(?:[,;.]| and| or) (?P<again>(?:returns )?\1,? (?:otherwise|if not(?=$|\.))"
    r"|(?:otherwise|else),? (?:returns )?\1\b)"
)


_PURPOSE = lazy_pattern(r"(?i)(?<!used )\b(?:to|to be|will be|being) (?!read|writ)([a-z]+)$")
_DENIED_STATE = lazy_pattern(
    r"(?i)(?:returns )?(?:(?:true (?:if|when)|whether)(?: \w+){1,3} (?:is not|isn't)"
    r"|false (?:if|when)(?: \w+){1,3} is) (\w+)(?=$|[,;]? (?:true|false|otherwise|else))"
)
_CONNECTIVE = lazy_pattern(
    r"\b(?i:logical|bitwise|an|the) (AND|OR|XOR)\b|\b(?i:logical|bitwise|an) (and|or|xor)\b(?!/)"
)


def purpose(text: Passage) -> tuple[Passage, str] | None:
    """Finds "to remove" in "the listener to remove", and gives the verb."""
    match = _PURPOSE.search(text.text)
    return (text.quote(*match.span()), match[1].lower()) if match else None


def denied_state(sentence: Passage) -> tuple[Passage, str] | None:
    """Finds "true if it is not empty" or "false if it is empty", and gives the last word."""
    match = _DENIED_STATE.match(sentence.text)
    return (sentence.quote(*match.span()), match[1].lower()) if match else None


def connectives(sentence: Passage) -> dict[str, Passage]:
    """Finds the operations named by words such as "logical AND"."""
    found = _CONNECTIVE.finditer(sentence.text)
    return {(one[1] or one[2]).lower(): sentence.quote(*one.span()) for one in found}


def says_it_sets(summary: Passage) -> Passage | None:
    return _opening(_SETS, summary)


def says_it_gets(summary: Passage) -> Passage | None:
    return _opening(_GETS, summary)


def says_it_answers(summary: Passage) -> Passage | None:
    return _opening(_ANSWERS, summary)


def _opening(pattern: re.Pattern[str], summary: Passage) -> Passage | None:
    match = pattern.match(summary.text)
    return summary.quote(0, match.end()) if match else None


def same_answer_twice(passage: Passage) -> tuple[Passage, str] | None:
    """Finds the second "true" of "true if it is free, true otherwise", and gives that word."""
    answers = re.findall(r"\b(?:true|false)\b", passage.text.lower())
    match = _SAME_ANSWER.search(passage.text) if len(answers) == 2 else None
    return (passage.quote(*match.span("again")), answers[0]) if match else None
