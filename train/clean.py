"""Decides which mined phrases are fit to learn from."""

import re

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.english.words import split_name
from codeattn_hook.model.sketch import Sketch

_ENGLISH = frozenset(
    "the a an of to for this that is are in if and with from by on all as or it be not given "
    "specified new whether when returns creates constructs sets gets constructor".split()
)
_NOISE = {
    "placeholder": r"(?i)\b(?:todo|fixme|xxx|tbd|document me|insert the method|describe .* here"
    r"|description of the (?:method|parameter|return|exception)|auto-?generated|non-javadoc"
    r"|creation date|created by|copyright|as documented in|dummy)\b|^(?:method|field) \S+$",
    "link or markup": r"(?i)https?:|www\.|</?\w+>|-->|&\w+;|[{}|\\~^]|[-=*#/_]{3}",
    "question": r"\?",
    "code": r";.*;|\w\.\w+\(|=.*;|\w\(\w*,",
    "points elsewhere": r"(?i)^(?:see|cf|refer|note|deprecated|warning|nb|same as|like|as above)\b"
    r"|\b(?:as follows|the following|for example|e\.g|i\.e)$|\b(?:the|an|of|and|or|that)$",
}
_NOISE_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _NOISE.items()}


def noise(part: str, text: str, method: Sketch) -> str | None:
    """Names the reason not to learn a phrase, if there is one."""
    if not text.isascii():
        return "not English"
    words = split_name(text)
    if not (3 if part == SUMMARY else 2) <= len(words) <= 28:
        return "too short or long"
    if len(words) > 7 and _ENGLISH.isdisjoint(words):
        return "not English"
    if text.count("(") != text.count(")") or text.count('"') % 2 or text.count("`") % 2:
        return "cut short"
    if part == SUMMARY and text.strip("`") == method.name:
        return "placeholder"
    return next((kind for kind, pattern in _NOISE_PATTERNS.items() if pattern.search(text)), None)
