"""Changes the form of a word, or the case of a phrase's first letter."""

import re
from collections.abc import Sequence

_IRREGULAR = {"have": "has", "do": "does", "go": "goes", "undo": "undoes", "redo": "redoes"}
_IRREGULAR_PARTICIPLES = dict(
    pair.split(":")
    for pair in (
        "read:read set:set put:put reset:reset split:split cast:cast run:run make:made find:found "
        "build:built send:sent write:written take:taken bind:bound unbind:unbound draw:drawn "
        "do:done undo:undone show:shown hide:hidden begin:begun choose:chosen throw:thrown "
        "keep:kept hold:held leave:left shut:shut broadcast:broadcast rebuild:rebuilt get:got "
        "rewrite:rewritten overwrite:overwritten format:formatted"
    ).split()
)
_IRREGULAR_PLURALS = {"child": "children", "index": "indexes", "vertex": "vertices", "data": "data"}


def third_person(verb: str) -> str:
    """Returns the form that a summary opens with: `copy` gives `copies`."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh")) else "s")


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def uncapitalised(phrase: str) -> str:
    """Lowers an ordinary first word, and leaves `URL` and `I/O` as they are."""
    is_ordinary = re.match(r"[A-Z](?:[a-z]*\b)(?![/-][A-Z])", phrase)
    return phrase[:1].lower() + phrase[1:] if is_ordinary else phrase


def past_participle(verb: str) -> str:
    """Returns the form that follows "cannot be": `read` gives `read`, and `stop` `stopped`."""
    if verb in _IRREGULAR_PARTICIPLES:
        return _IRREGULAR_PARTICIPLES[verb]
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    doubles_its_end = re.fullmatch(r"(?:un|re)?[^aeiou]*[aeiou][^aeiouwxy]|.*(?:mit|fer)", verb)
    if doubles_its_end and verb not in ("offer", "buffer", "limit"):
        return verb + verb[-1] + "ed"
    return verb + ("d" if verb.endswith("e") else "ed")


def plural(noun: str) -> str:
    """Returns a noun's plural. Regular nouns take the same ending as verbs do."""
    return _IRREGULAR_PLURALS.get(noun) or third_person(noun)


def with_article(noun_phrase: str) -> str:
    """Puts "a" or "an" before a phrase, by the sound of its first word."""
    first = noun_phrase.lstrip("`").split(" ")[0]
    is_spelt_aloud = len(first) == 1 or (first[:3].isupper() and len(first) < 6)
    pattern = (
        r"[AEFHILMNORSXaefhilmnorsx]"
        if is_spelt_aloud
        else r"(?i)[aeio]|u(?!ni|[^aeiou][aeiou])|hour"
    )
    return f"{'an' if re.match(pattern, first) else 'a'} {noun_phrase}"


def listed(items: Sequence[str], conjunction: str) -> str:
    """Joins items as "a, b and c"."""
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last
