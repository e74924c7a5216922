"""Reads what a phrase such as "the list of readers, or null" says about a value."""

import re

from codeattn_hook.english.claims.passages import NO_PASSAGE, Passage, Reading
from codeattn_hook.english.claims.records import HasShape, IsFresh, IsOfClass, Nullness, Shape
from codeattn_hook.lazy import lazy_pattern

_RETURNING = lazy_pattern(r"(?i)(?:this method )?(?:returns?|gets?|retrieves?) ")
_OPENING = r"[-:] ?|(?i:returns? )"
_ADJECTIVES = (
    "new|unmodifiable|immutable|mutable|sorted|ordered|current|total|read-only|complete|full"
    "|updated|modified|same"
)
_DETERMINER = rf"(?:{_OPENING})?(?i:(?:an?|the) )?(?i:(?:{_ADJECTIVES}) )*"
_GROUP = lazy_pattern(
    rf"{_DETERMINER}((?i:list|set|map|array|collection))(?: (?:of|containing|with) [\w-]+|$)"
)
_SHAPES = {
    Shape.TRUTH: lazy_pattern(
        rf"(?:{_OPENING})?(?:(?:[Tt]rue|[Ff]alse),? (?:if|iff|when|on|to|for)|[Ww]hether)\b"
        r"(?: [\w-]+)?"
    ),
    Shape.NUMBER: lazy_pattern(rf"{_DETERMINER}(?i:number|count) of [\w-]+"),
    Shape.TEXT: lazy_pattern(
        rf"{_DETERMINER}(?i:name of\b(?!.* as an? )|string(?: representation\b|$))"
    ),
    Shape.THIS: lazy_pattern(
        r"(?i)this(?: (?:builder|instance|object))?(?:$|,? \(?for (?:\w+ )?chaining)"
    ),
}
_CLASS = lazy_pattern(
    rf"{_DETERMINER}(?:(?i:instance of) (?:an? |the )?)?(?:[a-z]+\.)*(?:[A-Z]\w*\.)*([A-Z]\w*)"
    r"(?: (?:object|instance))?(?=$|,| (?:that|which|with|for|to|representing|containing)\b)"
)
_PRIMITIVE = lazy_pattern(r"(?:an? |the )?(int|long|double|float|boolean)(?: value)?$")
_FRESH = lazy_pattern(
    rf"(?:{_OPENING})?(?i:an? (?:(?:deep|shallow|defensive|new) )?(?:copy|clone)\b|an? new [\w-]+)"
)
_ABOUT_ELEMENTS = lazy_pattern(r"(?i)\b(?:elements?|entries|values|keys|items|contain\w*)\b")
_NEVER_NULL = lazy_pattern(
    r"(?i)(?:(?:^|[,;(-] ?)(?:but |and |which |it )?"
    r"(?:never|not|(?:is|will) never(?: be)?|(?:must|will|can|may|should) ?not be)"
    r"|^(?:this method |it )?(?:will )?never returns?) null(?=$|[,;)])"
)
_MAY_BE_NULL = lazy_pattern(
    r"(?i)(?:(?:^|[,;(-] ?|\bor |\botherwise )(?:returns )?null (?:if|when)\b"
    r"|(?:^|[,;(-] ?)(?:which |it |this )?(?:(?:may|can|might) be|possibly) null(?=$|[,;)]| if| to)"
    r"|\bor null(?=$|[;)]| (?:to|for|otherwise)\b)|[,;] null otherwise)"
)
_OPEN_TEST = lazy_pattern(r"(?i)\b(?:not|if|is|whether|neither)\b[^,;(]*$|\w \w+ returned\b")
"""Comes before an "or null" that allows nothing, as in "must not be empty or null"."""
_EXCEPTION_TO_IT = lazy_pattern(r"(?i)\b(?:if|unless|when|except|only|otherwise|else|but|after)\b")


def result_phrases(reading: Reading) -> list[Passage]:
    """Returns the phrases that name the result: that of `@return`, and a summary's object."""
    phrases = [reading.returns.first_sentence, object_of_summary(reading)]
    return [phrase for phrase in phrases if phrase]


def object_of_summary(reading: Reading) -> Passage:
    """Returns "the size" for the summary "Returns the size", and nothing for other summaries."""
    verb = _RETURNING.match(reading.summary.text)
    return reading.summary.quote(verb.end()) if verb else NO_PASSAGE


def shape_claim(phrase: Passage) -> HasShape | None:
    if group := _GROUP.match(phrase.text):
        is_class_name = group[1][0].isupper() and group.start(1) > 0 and "a" in group[0][:2].lower()
        is_loose = group[1].lower() in ("list", "set", "collection") and not is_class_name
        if group[1].lower() == "array":
            # "An array of points" may be said of a list, but "an array of `Point`" is Java.
            is_loose = not group[0].rpartition(" ")[2][0].isupper()
        return HasShape(phrase.quote(*group.span()), Shape[group[1].upper()], is_loose)
    for shape, pattern in _SHAPES.items():
        if match := pattern.match(phrase.text):
            is_loose = shape is Shape.TRUTH and "hether" in match[0]
            return HasShape(phrase.quote(*match.span()), shape, is_loose)
    return None


def class_claim(phrase: Passage) -> IsOfClass | None:
    """Reads "a new `Shelf` with…", but not "the `Shelf` name", which is about something else."""
    match = _CLASS.match(phrase.text) or _PRIMITIVE.match(phrase.text)
    is_remark = (
        match is not None and match[0].endswith("Optional") and " " not in match[0].strip("- ")
    )
    return IsOfClass(phrase.quote(*match.span()), match[1]) if match and not is_remark else None


def freshness_claim(phrase: Passage) -> IsFresh | None:
    match = _FRESH.match(phrase.text)
    is_hedged = re.search(r"(?i)\b(?:or|if|unless|itself)\b", phrase.text)
    return IsFresh(phrase.quote(*match.span())) if match and not is_hedged else None


def nullness_claim(passage: Passage) -> Nullness | None:
    """Reads "never null" or "or null if…". A passage that says both claims nothing."""
    if "null" not in passage.text.lower():
        return None
    claims = []
    for sentence in passage.sentences():
        never, maybe = _NEVER_NULL.search(sentence.text), _MAY_BE_NULL.search(sentence.text)
        for match in filter(None, (never, maybe)):
            is_of_elements = _ABOUT_ELEMENTS.search(sentence.text, 0, match.start())
            is_in_a_test = match[0].lower() == "or null" and _OPEN_TEST.search(
                sentence.text, 0, match.start()
            )
            if (
                is_of_elements
                or is_in_a_test
                or (match is never and _EXCEPTION_TO_IT.search(sentence.text))
            ):
                return None
            start = match.end() - len(match[0].lstrip(",;(- "))
            claims.append(Nullness(sentence.quote(start, match.end()), match is maybe))
    is_only_mention = passage.text.lower().count("null") == len(claims)
    agree = len({claim.may_be_null for claim in claims}) == 1
    return claims[0] if agree and (is_only_mention or claims[0].may_be_null) else None


_MAKING = lazy_pattern(
    r"(?:(?i:(?:constructs?|creates?|instantiates?|initiali[sz]es?|builds?|makes?) "
    r"(?:an? |the )?(?:new |empty |default )*(?:instance of (?:an? |the )?(?:class )?)?"
    r"|(?:(?:the|a|default|copy|private|public) )*constructor (?:for|of) "
    r"(?:an? |the )?(?:class )?))"
    r"([A-Z]\w*)(?: (?:object|instance|class))?"
    r"(?=$|,| (?:that|which|with|without|for|from|using|given|based on|by)\b)"
    r"|([A-Z]\w*) (?i:constructor)$"
)
_INTRODUCTION = lazy_pattern(
    r"(?:(?i:the )?(?i:class|interface|enum) ([A-Z]\w*)(?=$| is | provides | represents )"
    r"|(?i:an? |the |this )?([A-Z]\w*)(?: class| interface)?(?: (?:class|interface)$"
    r"|(?= (?:is (?:an?|the|used|responsible)|represents|provides|implements|defines)\b)))"
)


def made_class(summary: Passage) -> IsOfClass | None:
    """Reads the class in "Constructs a new `Shelf`"."""
    return _named_class(_MAKING, summary)


def introduced_class(summary: Passage) -> IsOfClass | None:
    """Reads the class in "A `Shelf` is…" or "The class `Shelf`"."""
    return _named_class(_INTRODUCTION, summary)


def _named_class(pattern: re.Pattern[str], summary: Passage) -> IsOfClass | None:
    match = pattern.match(summary.text)
    return IsOfClass(summary.quote(*match.span()), match[1] or match[2]) if match else None
