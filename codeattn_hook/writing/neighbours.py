"""Finds what the file already says that bears on a method."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from codeattn_hook.english.statements import SUMMARY, param_part, throws_part
from codeattn_hook.english.words import split_name
from codeattn_hook.model.sketch import Context, Sketch

NEIGHBOURS = 2
_NEARBY, _PER_KEY = 12, 6


class _Profile:
    __slots__ = ("body", "keys", "name", "signature", "sketch", "verb")

    def __init__(self, method: Sketch) -> None:
        name = ("new",) if method.is_constructor else split_name(method.name)
        declared = [method.returns, *(text for pair in method.parameters for text in pair)]
        self.sketch = method
        self.verb = name[:1]
        self.name = frozenset(name)
        self.signature = frozenset(word for text in declared for word in split_name(text))
        self.body = frozenset(word for token in method.body for word in split_name(token))
        self.keys = {*name, f"={method.name}", *tag_parts(method)}


def tag_parts(method: Sketch) -> list[str]:
    return [*(param_part(name) for _, name in method.parameters), *map(throws_part, method.throws)]


class Neighbourhood:
    """The documented methods of one file, in source order.

    A lookup weighs only the methods nearby and the nearest few that share each word or tag, so
    its cost does not grow with the file.
    """

    def __init__(self, documented: Sequence[Sketch]) -> None:
        self._profiles = [_Profile(method) for method in documented]
        self._index: dict[str, list[int]] = defaultdict(list)
        for position, profile in enumerate(self._profiles):
            for key in profile.keys:
                self._index[key].append(position)

    def ranked(self, method: Sketch, position: int) -> list[Sketch]:
        """Returns other methods, most similar first. `position` counts those that come before."""
        if not self._profiles:
            return []
        own = _Profile(method)
        found = set(range(max(0, position - _NEARBY), min(len(self._profiles), position + _NEARBY)))
        for key in own.keys:
            places = self._index.get(key, [])
            at = bisect_left(places, position)
            found.update(places[max(0, at - _PER_KEY) : at + _PER_KEY])
        order = sorted(
            (0.002 * min(abs(i - position), 25) - _similarity(own, self._profiles[i]), i)
            for i in found
        )
        return [other for _, i in order if (other := self._profiles[i].sketch) is not method]


def context(method: Sketch, ranked: Sequence[Sketch]) -> Context:
    found = Context()
    for other in ranked:
        summary = other.texts.get(SUMMARY)
        if summary and all(summary != known.texts[SUMMARY] for known in found.neighbours):
            found.neighbours.append(other)
            if len(found.neighbours) == NEIGHBOURS:
                break
    for part in tag_parts(method):
        if source := next((other for other in ranked if part in other.texts), None):
            found.hints[part] = (source.texts[part], source)
    return found


def _overlap(a: frozenset[str], b: frozenset[str]) -> float:
    shared = len(a & b)
    return shared / (len(a) + len(b) - shared) if shared else 0.0


def _similarity(a: _Profile, b: _Profile) -> float:
    return (
        2 * _overlap(a.name, b.name)
        + _overlap(a.signature, b.signature)
        + _overlap(a.body, b.body)
        + 0.3 * (a.verb == b.verb)
        + 0.3 * (a.sketch.owner == b.sketch.owner)
    )
