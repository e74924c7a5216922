"""Decides whether a phrase from a person's comment is fit to learn from, or to reuse."""

from codeattn_hook.english.words import STOP_WORDS, split_name
from codeattn_hook.lazy import lazy_pattern

_LONGEST = 28
_FAULTS = {
    "placeholder": r"(?i)\b(?:todo|fixme|xxx|tbd|document me|insert the method|describe .* here"
    r"|description of the (?:method|parameter|return|exception)|auto-?generated|non-javadoc"
    r"|creation date|created by|copyright|as documented in|dummy)\b|^(?:method|field) \S+$",
    "link or markup": r"(?i)https?:|www\.|</?\w+>|-->|&\w+;|[{}|\\~^]|[-=*#/_]{3}",
    "question": r"\?",
    "code": r";.*;|\w\.\w+\(|=.*;|\w\(\w*,",
    "points elsewhere": r"(?i)^(?:see|cf|refer|note|deprecated|warning|nb|same as|like|as above)\b"
    r"|\b(?:as follows|the following|for example|e\.g|i\.e)$|\b(?:the|an|of|and|or|that)$",
}
_PATTERNS = {kind: lazy_pattern(pattern) for kind, pattern in _FAULTS.items()}


def unfitness(text: str, *, fewest_words: int = 2) -> str | None:
    """Names what is wrong with the phrase, or returns None if nothing is."""
    if not text.isascii():
        return "not English"
    words = split_name(text)
    if not fewest_words <= len(words) <= _LONGEST:
        return "too short or long"
    if len(words) > 7 and STOP_WORDS.isdisjoint(words):
        return "not English"
    if text.count("(") != text.count(")") or text.count('"') % 2 or text.count("`") % 2:
        return "cut short"
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.search(text)), None)
