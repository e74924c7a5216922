"""Reads what a summary says that its method does, and finds sentences that undo themselves."""

import re

from codeattn_hook.english.claims.passages import Passage

_PREAMBLE = r"(?i)(?:this method )?"
_SETS = re.compile(rf"{_PREAMBLE}(?:sets?|setter (?:method )?(?:for|of)) (?:the|an?|whether) \w+")
_GETS = re.compile(
    rf"{_PREAMBLE}(?:gets?|returns?|retrieves?|getter (?:method )?(?:for|of)) "
    r"(?:the|an?|whether|true) \w+"
)
_ANSWERS = re.compile(rf"{_PREAMBLE}returns? (?:true|false|whether)\b(?: if)?")
_SAME_ANSWER = re.compile(
    r"(?i)\b(true|false),? (?:if|iff|when)\b(?:(?!\b(?:true|false)\b).)*?"
    r"(?:[,;.]| and| or) (?P<again>(?:returns )?\1,? (?:otherwise|if not(?=$|\.))"
    r"|(?:otherwise|else),? (?:returns )?\1\b)"
)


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
