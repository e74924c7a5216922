"""The faults that rule a phrase out, however likely the model finds it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise, takewhile

from codeattn_hook.english.abbreviations import UNITS, spelt_out
from codeattn_hook.english.declaration_words import ORDINALS
from codeattn_hook.english.names import simple_type
from codeattn_hook.english.opposites import RIVALS
from codeattn_hook.english.phrases import IDENTIFIER
from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part
from codeattn_hook.english.words import (
    ARTICLES,
    LINKING_WORDS,
    STOP_STEMS,
    content_stems,
    split_name,
    stem,
    stems,
)
from codeattn_hook.facts.expressions import PRIMITIVE_TYPES
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.writing.plain import BOOLEANS
from codeattn_hook.writing.quotes import Quote
from codeattn_hook.writing.support import Support, signature_text

_DIGITS = {"zero": "0", "three": "3", "four": "4"}
_DANGLING = lazy_pattern(r"(?:\b(?:the|an?|and|or|if|its|whether|which)|[,(:;-])$|^[^\w`(\"'-]")
_FILLER = lazy_pattern(
    r"(?i)(?:the |an? )?(?:result|return value|boolean|int|long|true or false|exception|flag)"
    r"(?: of the (?:operation|method))?|the resulting .*|.*\bflag"
    r"|(?:if|when|on|in case of) (?:an? |any |the )?(?:error|exception|problem|failure|operation)s?"
    r"(?: occurs?| occurred| fails| is thrown)?|if (?:something|anything) goes wrong"
    r"|if there (?:is|was) an? (?:error|problem)|(?:default )?constructor"
)
_LISTENERS = ("Listener", "Callback", "Consumer", "Runnable", "Handler")


@dataclass
class _Phrase:
    text: str
    part: str
    warm: bool
    quote: Quote | None
    support: Support

    def __post_init__(self) -> None:
        self.words = split_name(self.text)
        self.stems = set(map(stem, self.words))
        self.sketch = self.support.sketch
        self.is_trusted = self.quote is not None and self.quote.is_about_same_value


def fault(
    text: str, part: str, support: Support, *, warm: bool = False, quote: Quote | None = None
) -> str | None:
    """Names what rules the phrase out, if anything does. `quote` is the phrase's origin."""
    phrase = _Phrase(text, part, warm, quote, support)
    return next((name for name, has_it in _FAULTS.items() if has_it(phrase)), None)


def _is_cut_short(phrase: _Phrase) -> bool:
    text = phrase.text
    is_unbalanced = text.count("(") != text.count(")") or text.count('"') % 2 == 1
    is_too_short = len(phrase.words) < (2 if phrase.part == SUMMARY else 1)
    is_broken_up = bool(
        re.search(r"`\. |` e?s\b|\b(?:the|given) (?:my|this|its|how|not|until)\b", text)
    )
    return is_unbalanced or is_too_short or is_broken_up or bool(_DANGLING.search(text))


def _repeats_itself(phrase: _Phrase) -> bool:
    words = phrase.words
    triples = list(zip(words, words[1:], words[2:], strict=False))
    telling = [triple for triple in triples if not STOP_STEMS.issuperset(map(stem, triple))]
    return (
        any(a == b for a, b in pairwise(words))
        or any(words[i : i + 2] == words[i + 2 : i + 4] for i in range(len(words) - 3))
        or any(a == c and b in ("and", "or", "of") for a, b, c in triples)
        or len(set(telling)) < len(telling)
    )


def _is_filler(phrase: _Phrase) -> bool:
    return bool(_FILLER.fullmatch(phrase.text)) and "flag" not in phrase.support.declared


def _only_names_type(phrase: _Phrase) -> bool:
    """`@return double` and "a `Widget` object" repeat what the signature shows."""
    if phrase.part == SUMMARY:
        return bool(re.fullmatch(r"`\w+`", phrase.text))
    sketch, words = phrase.sketch, [word for word in phrase.words if word not in ARTICLES]
    if re.fullmatch(r"(?:an? |the )?`\w+`(?: (?:object|instance|value))?", phrase.text):
        return True
    types = {param_part(name): kind for kind, name in sketch.parameters} | {RETURNS: sketch.type}
    kind = types.get(phrase.part, "")
    return kind.islower() and "[" not in kind and words in ([kind], [kind, "value"])


def _gives_no_cause(phrase: _Phrase) -> bool:
    is_condition = not {"if", "when", "on", "unless", "case", "for"}.isdisjoint(phrase.words[:3])
    blames_io = {"i", "o"} <= set(phrase.words) or "io" in phrase.words
    blames_io_wrongly = blames_io and "IO" not in phrase.part
    return phrase.part.startswith("throws ") and (not is_condition or blames_io_wrongly)


def _guesses_number_or_unit(phrase: _Phrase) -> bool:
    """A person's word for the same value may give a unit. Nothing else outside the code may."""
    code = phrase.support.code
    return not phrase.is_trusted and any(
        word.isdigit()
        or spelt_out(word) in UNITS
        or (word in _DIGITS and _DIGITS[word] not in code)
        for word in phrase.words
        if stem(word) not in code and not _is_in_namesakes_text(word, phrase)
    )


def _is_in_namesakes_text(word: str, phrase: _Phrase) -> bool:
    """Returns whether an overload says this of its own parameter of the same name."""
    quote = phrase.quote
    if quote is None or phrase.part == SUMMARY or quote.origin.name != phrase.sketch.name:
        return False
    return phrase.part != RETURNS and word in split_name(quote.phrase)


def _contradicts_name(phrase: _Phrase) -> bool:
    support = phrase.support
    named = support.name | support.parameters.get(phrase.part.removeprefix("param "), set())
    foreign = (word for word in phrase.words if stem(word) not in support.code)
    return any(stem(rival) in named for word in foreign for rival in RIVALS.get(word, ()))


def _describes_neighbour(phrase: _Phrase) -> bool:
    """It has a word from the other declaration's name, and lacks one that is only in this one's."""
    support = phrase.support
    for _, other in support.shown(phrase.part) if phrase.warm and not phrase.is_trusted else ():
        theirs = set() if other.is_constructor else content_stems(other.name)
        if phrase.stems & (theirs - support.code) and support.name - theirs - phrase.stems:
            return True
    return False


def _mentions_missing_parameter(phrase: _Phrase) -> bool:
    """Another method's text may speak of a parameter that this one does not have."""
    support, quote = phrase.support, phrase.quote
    if quote:
        origins = [support.sketch_of(quote.origin)]
    else:
        origins = [other for _, other in support.shown(phrase.part)] if phrase.warm else []
    for other in origins:
        for _, name in other.parameters:
            is_its_own_text = quote and other.texts.get(param_part(name)) == quote.phrase
            named = content_stems(name)
            if named and named <= phrase.stems - support.declared and not is_its_own_text:
                return True
    return False


def _describes_another_parameter(phrase: _Phrase) -> bool:
    """Its subject, as "object" is in "the object to expand", is a different parameter's name."""
    if not phrase.part.startswith("param "):
        return False
    head = takewhile(lambda word: word not in LINKING_WORDS, phrase.words)
    subject = {stem(word) for word in head if word not in ARTICLES}
    names = {param_part(name): stems(name) for _, name in phrase.sketch.parameters}
    return subject != names.get(phrase.part) and subject in names.values()


def _miscounts_parameters(phrase: _Phrase) -> bool:
    """An ordinal has to be the parameter's place among all of them, or among those of its type."""
    parameters = phrase.sketch.parameters
    said = [ORDINALS.index(word) for word in phrase.words[:2] if word in ORDINALS]
    own = next((one for one in parameters if param_part(one[1]) == phrase.part), None)
    if not said or own is None or phrase.is_trusted or ORDINALS[said[0]] in split_name(own[1]):
        return False
    alike = [one for one in parameters if one[0] == own[0]]
    return said[0] not in (parameters.index(own), alike.index(own))


def _constructs_another_type(phrase: _Phrase) -> bool:
    if phrase.part != SUMMARY or not phrase.sketch.is_constructor:
        return False
    made = re.match(r"\w+ an? (?:new )?`(\w+)`", phrase.text)
    return made is not None and made[1] != phrase.sketch.owner


def _takes_destination_for_source(phrase: _Phrase) -> bool:
    """`writeTitles(Path file)` writes to the file, and not the titles of it."""
    pattern = r"(?:writes|saves|prints|exports) .* of the given (?:file|path|\w* ?stream|writer)"
    return phrase.part == SUMMARY and not phrase.quote and bool(re.fullmatch(pattern, phrase.text))


def _takes_listener_for_event(phrase: _Phrase) -> bool:
    """`onClick(ClickListener listener)` reads like the event that it only waits for."""
    sketch = phrase.sketch
    if phrase.part != SUMMARY or phrase.words[0] not in ("called", "invoked"):
        return False
    kinds = [simple_type(kind) for kind, _ in sketch.parameters]
    return split_name(sketch.name)[:1] == ("on",) and any(k.endswith(_LISTENERS) for k in kinds)


def _misstates_result(phrase: _Phrase) -> bool:
    sketch = phrase.sketch
    if not sketch.is_method or phrase.part not in (SUMMARY, RETURNS):
        return False
    if phrase.part == SUMMARY and phrase.words[0] in ("returns", "gets") and not sketch.returns:
        return True
    is_answer = re.match(r"(?:returns )?(?:true|false|whether)\b", phrase.text)
    if is_answer and sketch.returns not in BOOLEANS and "<Boolean>" not in sketch.returns:
        return True
    if phrase.part == RETURNS and "null" in phrase.words and sketch.returns in PRIMITIVE_TYPES:
        return True
    # Only a fact, or a person's word about the same call, can say that the result is `this`.
    is_chaining = phrase.part == RETURNS and re.match(r"this\b|.*\bchain", phrase.text)
    return bool(is_chaining) and not (phrase.is_trusted and "this" in sketch.body[:3])


def _names_what_reader_cannot_see(phrase: _Phrase) -> bool:
    """Code font may hold only the names in the declaration's header, and a person's types."""
    sketch = phrase.sketch
    header = " ".join([signature_text(sketch), sketch.owner, sketch.supertypes, sketch.type])
    visible = {*IDENTIFIER.findall(header), *sketch.throws}
    for name in re.findall(r"`([^`]*)`", phrase.text):
        is_type = name[:1].isupper() and not name.isupper()
        # A neighbour's text, or that of a superclass's constructor, is about some other type.
        is_ours = name in sketch.body or (phrase.is_trusted and not sketch.is_constructor)
        is_quoted_type = phrase.quote is not None and is_type and is_ours
        if name not in visible and not is_quoted_type:
            return True
    return not phrase.quote and not phrase.stems.isdisjoint(phrase.support.only_in_literals)


_FAULTS: dict[str, Callable[[_Phrase], bool]] = {
    "cut short": _is_cut_short,
    "repeats itself": _repeats_itself,
    "filler": _is_filler,
    "only names the type": _only_names_type,
    "gives no cause": _gives_no_cause,
    "unsupported number or unit": _guesses_number_or_unit,
    "contradicts the name": _contradicts_name,
    "describes the neighbour": _describes_neighbour,
    "mentions a parameter that is not there": _mentions_missing_parameter,
    "describes another parameter": _describes_another_parameter,
    "miscounts the parameters": _miscounts_parameters,
    "constructs another type": _constructs_another_type,
    "takes the destination for the source": _takes_destination_for_source,
    "takes a listener for an event": _takes_listener_for_event,
    "misstates the result": _misstates_result,
    "names what the reader cannot see": _names_what_reader_cannot_see,
}
