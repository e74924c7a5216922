"""Lists the phrases to weigh for each part of a comment, and remembers where each came from."""

from dataclasses import dataclass, field

from codeattn_hook.english.inflection import uncapitalised
from codeattn_hook.english.names import NameReader
from codeattn_hook.english.statements import RETURNS, SUMMARY
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.model.drafts import Draft, Offer
from codeattn_hook.writing.adapt import renamed
from codeattn_hook.writing.evidence import Evidence
from codeattn_hook.writing.quotes import Quote, Relation

_QUOTES_PER_PART = 2
_NOUN_OR_QUESTION = lazy_pattern(r"(?:the|an?|whether|true if) ")
_SENTENCE = lazy_pattern(r"^(?:(?!whether|that|which|if|when).)*\b(?:is|are) (?:a|an|the|used)\b")


@dataclass
class Candidate:
    """A phrase that has been weighed, and has no fault that rules it out."""

    draft: Draft
    quote: Quote | None
    """The person's phrase that it repeats or adapts."""
    is_reworded_name: bool
    signals: dict[str, float] = field(default_factory=dict)
    log_odds: float = 0.0
    """That it is true and reads well, by the calibration."""


def quoted_offers(evidence: Evidence, names: NameReader) -> dict[Offer, Quote]:
    """Returns people's phrases as they would read in the new comment, each with its quote."""
    offers: dict[Offer, Quote] = {}
    for part, quotes in evidence.quotes.items():
        phrases: dict[str, Quote] = {}
        for quote in quotes:
            if len(phrases) < _QUOTES_PER_PART and (phrase := _reworded(quote, evidence, names)):
                phrases.setdefault(phrase, quote)
        offers |= {Offer(part, phrase, warm=True): quote for phrase, quote in phrases.items()}
    own, neighbours = evidence.sketch, evidence.context().neighbours
    for declaration, other in evidence.similar.items():
        for part in (SUMMARY, RETURNS) if any(other is one for one in neighbours) else ():
            text = other.texts.get(part, "")
            if text and text.isascii() and (part == SUMMARY or own.returns):
                phrase = renamed(
                    _in_our_voice(text, part, evidence, names), other, own, names.verbs
                )
                quote = Quote(part, text, Relation.SAME_FILE, declaration)
                offers.setdefault(Offer(part, phrase, warm=True), quote)
    return offers


def _reworded(quote: Quote, evidence: Evidence, names: NameReader) -> str | None:
    """A field's comment is a noun phrase, which an accessor's summary puts after its verb."""
    own = evidence.sketch
    if quote.relation not in (Relation.FIELD, Relation.ACCESSOR):
        return _in_our_voice(quote.phrase, quote.part, evidence, names)
    phrase = uncapitalised(quote.phrase)
    if _SENTENCE.match(phrase):
        return None
    if not _NOUN_OR_QUESTION.match(phrase):
        if phrase.split()[0] in names.base_forms or own.type in ("boolean", "Boolean"):
            return None
        phrase = f"the {phrase}"
    if quote.part != SUMMARY or not own.is_method:
        return phrase
    return f"{'sets' if own.parameters else 'returns'} {phrase}"


def _in_our_voice(text: str, part: str, evidence: Evidence, names: NameReader) -> str:
    """Returns the phrase in lower case, as "returns the size" for a summary or "the size"."""
    first, _, rest = uncapitalised(text).partition(" ")
    if part == SUMMARY and evidence.sketch.is_method:
        first = names.verbs.get(first, first)
    elif first in ("return", "returns") and not rest.startswith("value"):
        return rest
    return f"{first} {rest}".strip()
