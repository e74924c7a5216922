"""Adapts a similar declaration's phrase, by changing the words in which the two names differ."""

from collections.abc import Mapping

from codeattn_hook.english.words import split_name, stem
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.model.sketch import Sketch

_PIECE = lazy_pattern(r"(`[^`]*`|[A-Za-z]+|\d+)")


def renamed(phrase: str, other: Sketch, own: Sketch, verbs: Mapping[str, str]) -> str:
    """Turns `getWidth`'s "returns the width in pixels" into `getHeight`'s."""
    theirs, ours = split_name(other.name), split_name(own.name)
    old = [stem(word) for word in theirs if word not in ours]
    new = [word for word in ours if word not in theirs]
    if not old or not new or other.is_constructor != own.is_constructor:
        return phrase
    # Words stand at the odd places, and what separates them at the even ones.
    pieces = _PIECE.split(phrase.replace(f"`{other.name}`", f"`{own.name}`"))
    result, at, length = [pieces[0]], 1, 2 * len(old) - 1
    while at < len(pieces):
        run = [word.lower() for word in pieces[at : at + length : 2]]
        if [stem(word) for word in run] != old:
            result += pieces[at : at + 2]
            at += 2
            continue
        # The new words take the ending of the old: "Opens" gives "Closes", "days" gives "hours".
        swapped = list(new)
        if at == 1 and run[0] not in theirs:
            swapped[0] = verbs.get(new[0], new[0])
        elif run[-1] not in theirs and run[-1].endswith("s") and not new[-1].endswith("s"):
            swapped[-1] += "s"
        result += (" ".join(swapped), pieces[at + length])
        at += length + 1
    return "".join(result)
