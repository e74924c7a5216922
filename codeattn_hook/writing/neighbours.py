"""Ranks a file's documented declarations by how much they resemble a given one."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping

from codeattn_hook.english.statements import param_part, throws_part
from codeattn_hook.english.words import split_name
from codeattn_hook.java.records import Declaration
from codeattn_hook.model.sketch import Sketch

_NEARBY, _PER_KEY = 12, 6


class _Profile:
    """The words of a declaration that similarity is measured on."""

    __slots__ = ("body", "keys", "name", "owner", "signature", "verb")

    def __init__(self, sketch: Sketch) -> None:
        name = ("new",) if sketch.is_constructor else split_name(sketch.name)
        declared = [sketch.type, *(text for pair in sketch.parameters for text in pair)]
        tags = [
            *(param_part(one) for _, one in sketch.parameters),
            *map(throws_part, sketch.throws),
        ]
        self.owner = sketch.owner
        self.verb = name[:1]
        self.name = frozenset(name)
        self.signature = frozenset(word for text in declared for word in split_name(text))
        self.body = frozenset(word for token in sketch.body for word in split_name(token))
        self.keys = {*name, f"={sketch.name}", *tags}


class Neighbourhood:
    """Some documented declarations of one file, given in source order.

    A lookup weighs only the declarations nearby and the nearest few that share each word or tag,
    so its cost does not grow with the file.
    """

    def __init__(self, documented: Mapping[Declaration, Sketch]) -> None:
        self._declarations = list(documented)
        self._starts = [declaration.name_start for declaration in documented]
        self._profiles = [_Profile(sketch) for sketch in documented.values()]
        self._index: dict[str, list[int]] = defaultdict(list)
        for position, profile in enumerate(self._profiles):
            for key in profile.keys:
                self._index[key].append(position)

    def ranked(self, declaration: Declaration, sketch: Sketch) -> list[Declaration]:
        """Returns the other declarations, the most similar first."""
        if not self._profiles:
            return []
        own, position = _Profile(sketch), bisect_left(self._starts, declaration.name_start)
        found = set(range(max(0, position - _NEARBY), min(len(self._profiles), position + _NEARBY)))
        for key in own.keys:
            places = self._index.get(key, [])
            at = bisect_left(places, position)
            found.update(places[max(0, at - _PER_KEY) : at + _PER_KEY])
        order = sorted(
            (0.002 * min(abs(i - position), 25) - _similarity(own, self._profiles[i]), i)
            for i in found
        )
        return [other for _, i in order if (other := self._declarations[i]) is not declaration]


def _overlap(a: frozenset[str], b: frozenset[str]) -> float:
    shared = len(a & b)
    return shared / (len(a) + len(b) - shared) if shared else 0.0


def _similarity(a: _Profile, b: _Profile) -> float:
    return (
        2 * _overlap(a.name, b.name)
        + _overlap(a.signature, b.signature)
        + _overlap(a.body, b.body)
        + 0.3 * (a.verb == b.verb)
        + 0.3 * (a.owner == b.owner)
    )
