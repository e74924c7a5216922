"""Changes the form of a word, or the case of a phrase's first letter."""

import re

_IRREGULAR = {"have": "has", "do": "does", "go": "goes", "undo": "undoes", "redo": "redoes"}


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
