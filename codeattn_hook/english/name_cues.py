"""The words around a name in a comment that show what it is meant to be."""

from codeattn_hook.lazy import lazy_pattern

_HANDED_OVER = r"(?:given|specified|provided|supplied|passed)"
_AFTER_GIVEN = lazy_pattern(rf"(?i)\b(?:the|a|an)\s+{_HANDED_OVER}\s+\Z")
_AFTER_IF = lazy_pattern(r"(?i)\b(?:if|when|either|or)\s+(the\s+)?\Z")
_IS_NULL = lazy_pattern(r"\s+(?:is|are)\s+(?:\{@code |<code>|<tt>|`)?null\b")
_IS_OUT_OF_RANGE = lazy_pattern(
    r"\s+(?:is|are)\s+(?:not\s+)?(?:negative|positive|zero|empty|blank|less|greater|smaller"
    r"|larger|out|outside|invalid|valid|a valid|NaN|in the range)\b"
)
_OF_SOMETHING = lazy_pattern(r"\s+(?:of|in|from|attribute|property|header|option|key|field|tag)\b")
_NOT_TODAY = lazy_pattern(
    r"(?i)\b(?:renamed|formerly|previously|originally|used to|no longer|removed|replace[sd]?"
    r"|replacement|instead of|rather than|legacy|old|older|earlier|prior to|was|were|ported"
    r"|inspired|adapted|copied|based on|borrowed|derived from|there is no|not an?|todo|fixme)\b"
)
_INVENTED = lazy_pattern(r"(?i)\b(?:e\.g|for example|for instance|such as|suppose|say|like)\b")
_PLACEHOLDER = lazy_pattern(r"(?i:xxx|xyz)|Foo|\A(?:foo|[Mm]y[A-Z])|\A[A-Z]\Z|_\Z")
_SENTENCE_END = lazy_pattern(r"(?<!e\.g)(?<!i\.e)[.!?]\s|<p>|<li>|\s@[a-z]")
_OPENS_COMMENT = lazy_pattern(r"\s*(?:<p>\s*)?(?:(?:The|An?)\s+)?")
_DEFINING_VERB = lazy_pattern(
    r"\s+(?:is an?|is the|is used|is responsible|class|interface|provides|represents|manages"
    r"|maintains|implements|holds|handles|defines|contains|allows|encapsulates)\b"
)

JAVA_WORDS = frozenset(
    "boolean byte char class double enum false float int interface length long new null short "
    "static super this true void".split()
)
FILE_EXTENSIONS = frozenset(
    "c class cpp cs css fxml groovy h html jar java js json kt md properties proto py scala sql "
    "txt xml xsd yaml yml".split()
)
ACCESSOR_PREFIXES = ("get", "set", "is", "has", "with")


def is_called_given(before: str, after: str) -> bool:
    """Returns whether a name stands as "size" does in "the given size"."""
    return bool(_AFTER_GIVEN.search(before)) and not _OF_SOMETHING.match(after)


def is_tested(before: str, after: str) -> bool:
    """Returns whether a name stands as "size" does in "if size is negative".

    "If the size is negative" may be about the size of something, but nothing else is null.
    """
    opening = _AFTER_IF.search(before)
    if opening is None:
        return False
    return bool(_IS_NULL.match(after) or (not opening[1] and _IS_OUT_OF_RANGE.match(after)))


def is_defined_first(before: str, after: str) -> bool:
    """Returns whether a comment opens by saying what the name is: "The Shelf class holds"."""
    return bool(_OPENS_COMMENT.fullmatch(before) and _DEFINING_VERB.match(after))


def may_be_history(before: str, after: str) -> bool:
    """Returns whether the sentence may be about another time or another project."""
    sentence = f"{_SENTENCE_END.split(before)[-1]} {_SENTENCE_END.split(after)[0]}"
    return bool(_NOT_TODAY.search(" ".join(sentence.split())))


def may_be_invented(name: str, before: str) -> bool:
    """Returns whether a name may be made up for an example, as `getFoo` is."""
    return bool(_PLACEHOLDER.search(name) or _INVENTED.search(_SENTENCE_END.split(before)[-1]))


def is_misspelling(word: str, name: str) -> bool:
    """Returns whether one letter was dropped, added, mistyped or swapped with the next.

    A plural, a past tense, a number and `set` for `get` are meant, and so do not count.
    """
    word, name = word.lower(), name.lower()
    if abs(len(word) - len(name)) > 1 or word == name:
        return False
    start = next((at for at, (x, y) in enumerate(zip(word, name, strict=False)) if x != y), None)
    if start is None:
        return max(word, name, key=len)[-1] not in "sd_0123456789" and len(word) < len(name)
    one, other = word[start:], name[start:]
    is_swap = one[:2] == other[1::-1] and one[2:] == other[2:]
    is_near = is_swap or one[1:] in (other, other[1:]) or one == other[1:]
    is_meant = start == 0 or not (one[0] + other[0]).isalpha() or len(one) == len(other) == 1
    return is_near and not is_meant
