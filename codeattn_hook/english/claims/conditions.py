"""Reads which arguments a `@throws` or a `@param` text says are rejected."""

import re
from collections.abc import Iterator, Sequence

from codeattn_hook.english.claims.passages import Passage
from codeattn_hook.english.claims.quantities import NUMBER, number_in
from codeattn_hook.english.claims.records import Limit, RejectsNull, RejectsNumbers
from codeattn_hook.english.words import split_name
from codeattn_hook.lazy import lazy_pattern

_RELATIONS = {
    "<=": "less than or equal to|less or equal to|smaller than or equal to|not greater than|"
    "at most|no more than|<=|&lt;=|&le;",
    ">=": "greater than or equal to|greater or equal to|larger than or equal to|not less than|"
    "at least|no less than|>=|&gt;=|&ge;",
    "<": "less than|smaller than|lower than|below|<|&lt;",
    ">": "greater than|larger than|bigger than|more than|above|exceeds|>|&gt;",
}
_SIGNS = {
    "<=": "negative or zero|zero or negative|negative or 0|0 or negative|zero or less|"
    "not (?:strictly )?positive|non-?positive",
    ">=": "positive or zero|zero or positive|positive or 0|0 or positive|zero or (?:greater|more)|"
    "not negative|non-?negative",
    "<": "negative",
    ">": "(?:strictly )?positive",
}
_COMPLEMENTS = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_LIMIT = (
    rf"(?:(?P<relation>{'|'.join(_RELATIONS.values())}) ?(?P<bound>{NUMBER}|zero|one)"
    rf"|(?P<sign>{'|'.join(_SIGNS.values())}))"
)
_CLAUSE_END = r"(?=$|[;)]|, (?:or|if|among)\b| or (?:if|the|when)\b)"
_REQUIREMENT = lazy_pattern(rf"(?i)\b(?:must|has to|should) (?P<denial>not )?be {_LIMIT}(?=$|[;)])")
_QUALIFIER = r"(?:(?:the|given|specified|supplied|provided|passed|any of|one of|either) )*"
_ANY_ARGUMENT = r"(?:an? |any |some )?(?:given )?(?:arguments?|parameters?)"
_MARK = "\x02"
_SUBJECTS = rf"(?i)(?:{_MARK}+|\b{_ANY_ARGUMENT})(?:(?:,| or) {_QUALIFIER}\w+)*(?: \w+)??"
_IS_NULL = lazy_pattern(rf"{_SUBJECTS} (?:is|are|was|==) (?:\w+ or )?null\b")
_IS_BEYOND = lazy_pattern(
    rf"{_SUBJECTS} (?:is |are )?{_LIMIT}(?:{_CLAUSE_END}|(?= or [a-z]+ than))"
)
_OPENING = lazy_pattern(rf"(?i)(?:^|\b(?:if|when|or) |, ){_QUALIFIER}$")


def rejections(text: Passage, names: Sequence[str]) -> Iterator[RejectsNull | RejectsNumbers]:
    """Reads the text of a `@throws` tag, given the names of the parameters."""
    sentence = text.first_sentence
    if re.search(r"(?i)\b(?:and|but|unless|while)\b", sentence.text):
        return  # Each test is then only a part of the condition.
    for name in names:
        # With a mark in place of the name, one pattern serves every parameter.
        marked = sentence.text
        for spelling in (name, " ".join(split_name(name))):
            if spelling and spelling.lower() in marked.lower():
                marked = re.sub(rf"(?i)\b{re.escape(spelling)}\b", _MARK * len(spelling), marked)
        if (match := _IS_NULL.search(marked)) and _opens_clause(match):
            yield RejectsNull(sentence.quote(*match.span()), name)
        if (match := _IS_BEYOND.search(marked)) and _opens_clause(match):
            yield RejectsNumbers(sentence.quote(*match.span()), name, _limit(match))


def requirement(text: Passage, name: str) -> RejectsNumbers | None:
    """Reads "must be positive" in the text of a `@param` tag."""
    for sentence in text.sentences():
        match = _REQUIREMENT.search(sentence.text)
        if match and not re.search(r"(?i)\b(?:if|when|unless|or|otherwise)\b", sentence.text):
            stated = _limit(match)
            rejected = stated if match["denial"] else complement(stated)
            return RejectsNumbers(sentence.quote(*match.span()), name, rejected)
    return None


def complement(limit: Limit) -> Limit:
    return Limit(_COMPLEMENTS[limit.operator], limit.bound)


def _opens_clause(match: re.Match[str]) -> bool:
    """Tells "if `name` is null" from "if the length of `name` is null"."""
    return _OPENING.search(match.string, 0, match.start()) is not None


def _limit(match: re.Match[str]) -> Limit:
    table, words = (_SIGNS, match["sign"]) if match["sign"] else (_RELATIONS, match["relation"])
    operator = next(sign for sign, said in table.items() if re.fullmatch(said, words.lower()))
    bound = (match["bound"] or "0").lower()
    return Limit(operator, number_in({"zero": "0", "one": "1"}.get(bound, bound)))
