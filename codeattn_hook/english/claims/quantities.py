"""Reads units and default values."""

import math
import re

from codeattn_hook.english.abbreviations import spelt_out
from codeattn_hook.english.claims.passages import Passage
from codeattn_hook.english.claims.records import HasDefault, InUnit
from codeattn_hook.english.words import split_name
from codeattn_hook.lazy import lazy_pattern

_MEASURES = {
    unit: measure
    for measure, units in {
        "time": "nanoseconds microseconds milliseconds seconds minutes hours days weeks months",
        "size": "bits bytes kilobytes megabytes",
        "angle": "degrees radians",
        "distance": "meters kilometers miles",
    }.items()
    for unit in units.split()
}
_TIME_SCALES = (1e-9, 1e-6, 1e-3, 1, 60, 3600, 86_400, 604_800)
SCALES = frozenset(
    {
        *(one / other for one in _TIME_SCALES for other in _TIME_SCALES),
        *(base**power for base in (1000, 1024) for power in range(-4, 5)),
        *(0.01, 100, 8, 1 / 8, math.pi / 180),
    }
)
"""The factors between one unit and another."""
UNIT_HINT = lazy_pattern(
    rb"second|milli|nanos|micros|\bms\b|minutes|hours|days|bytes|degrees|radians"
)
"""Is found in the lower-case source of any comment that gives a unit."""
_IN_UNIT = lazy_pattern(
    r"(?i)(?:\bin |\b(?:number|amount) of |\(|^(?:the )?)((?:milli|micro|nano)[- ]seconds|[a-z]+)\b"
)

NUMBER = r"-?(?:0x[\da-fA-F]+|\d{1,3}(?:[,_]\d{3})+|\d{1,20}(?:\.\d+)?)[lLfFdD]?(?![\w^/*]|[.,-]\d)"
_VALUE = rf"""(?P<value>{NUMBER}|(?i:true|false)\b|"[^"]*")"""
_ENDS_HERE = r"(?P<unit> ?%| (?!if|for|when|on|in|unless|or|and|to|x\b)[A-Za-z]+)?(?=$|[,;)]| \()"
_DEFAULTS = (
    lazy_pattern(
        r"(?i:(?<!system )(?<!server )\b(?:default|initial)(?: value| setting)?(?: is|:| =| of)?"
        rf"|\bdefaults? to|\bby default,? (?:it|this|the value) is(?: set to)?)"
        rf" {_VALUE}{_ENDS_HERE}"
    ),
    lazy_pattern(
        rf"(?:^|(?<=\bis )|(?<=[,;] )|(?<=\()){_VALUE}(?P<unit> [a-z]+)? by default(?=$|\))"
    ),
)
_STATED_VALUE = lazy_pattern(rf"(?:\b(?:is|of) |: |\(|= |, )(?P<value>{NUMBER}){_ENDS_HERE}")
_CONDITION = lazy_pattern(r"(?i)\b(?:if|when|unless|otherwise|except|was|previously|before)\b")


def units_in(text: str) -> set[str]:
    """Returns the units that a name or a text mentions, spelt out."""
    words = split_name(re.sub(r"(?i)(milli|micro|nano)[- _]?(?:seconds?|secs?)", r"\1s", text))
    return {unit for word in words if (unit := _unit(word))}


def _unit(word: str) -> str | None:
    full = "seconds" if word == "second" else spelt_out(word)
    return full if full in _MEASURES else None


def unit_of_name(name: str) -> str | None:
    """Returns the unit that a name such as `timeoutMillis` ends with, if it has only that one."""
    words, units = split_name(name), units_in(name)
    is_plural = bool(words) and (words[-1].endswith("s") or words[-1] in ("sec", "kb", "mb", "km"))
    ends_with_it = is_plural and _unit(words[-1]) and "per" not in words
    return units.pop() if ends_with_it and len(units) == 1 else None


def are_rival_units(one: str, other: str) -> bool:
    return one != other and one in _MEASURES and _MEASURES[one] == _MEASURES.get(other)


def unit_claim(passage: Passage) -> InUnit | None:
    """Reads "in seconds" from a first sentence, unless the passage has a rival unit too."""
    sentence = passage.first_sentence
    for match in _IN_UNIT.finditer(sentence.text):
        for unit in units_in(match[1]) if match[1].endswith("s") else ():
            if not any(are_rival_units(unit, other) for other in units_in(passage.text)):
                return InUnit(sentence.quote(*match.span()), unit)
    return None


def number_in(written: str) -> float:
    """Returns the value of a match of NUMBER."""
    digits = re.sub("[,_]", "", written.lower())
    if re.fullmatch(r"0[0-7]+", digits):
        return int(digits, 8)
    return float(int(digits.rstrip("l"), 16) if "x" in digits else digits.rstrip("lfd"))


def default_claim(passage: Passage) -> HasDefault | None:
    """Reads "defaults to 3". A passage with several defaults, or a conditional one, claims none."""
    found = [
        (sentence, match)
        for sentence in passage.sentences()
        for pattern in _DEFAULTS
        for match in pattern.finditer(sentence.text)
    ]
    if len(found) != 1:
        return None
    sentence, match = found[0]
    is_an_aside = sentence.text[match.end() :].startswith(")")
    is_conditional = not is_an_aside and _CONDITION.search(sentence.text, match.end())
    return None if is_conditional else _default(sentence, match)


def stated_value(passage: Passage) -> HasDefault | None:
    """Reads the one number of a summary such as "The default timeout is 30 seconds"."""
    match = _STATED_VALUE.search(passage.text)
    is_only_number = len(re.findall(r"\d[\d.,_]*", passage.text)) == 1
    is_plain = is_only_number and not _CONDITION.search(passage.text)
    return _default(passage, match) if match and is_plain else None


def _default(sentence: Passage, match: re.Match[str]) -> HasDefault:
    written = match["value"]
    value: bool | float | str
    if written.startswith('"'):
        value = str(sentence.quote(*match.span("value")))[1:-1]
    elif written.isalpha():
        value = written.lower() == "true"
    else:
        value = number_in(written)
    start = match.end() - len(match[0].lstrip(":(=, "))
    return HasDefault(sentence.quote(start, match.end()), value, has_unit=bool(match["unit"]))
