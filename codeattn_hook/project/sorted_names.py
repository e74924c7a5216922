"""Finds the few names, among very many, that begin or end like a given one."""

from bisect import bisect_left
from collections.abc import Iterable


class SortedNames:
    def __init__(self, names: Iterable[str]) -> None:
        self.forwards = sorted(names)
        self._backwards = sorted(name[::-1] for name in self.forwards)

    def near(self, name: str, count: int) -> set[str]:
        """Returns `count` names from each side of it, sorted by their starts and by their ends."""
        by_end = _around(self._backwards, name[::-1], count)
        return {*_around(self.forwards, name, count), *(one[::-1] for one in by_end)}


def _around(names: list[str], name: str, count: int) -> list[str]:
    place = bisect_left(names, name)
    return names[max(0, place - count) : place + count]
