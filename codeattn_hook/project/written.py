"""Splits a type as a declaration spells it, such as `Map<K, ? extends V>[]`, into its parts."""

from functools import lru_cache
from typing import NamedTuple

from codeattn_hook.lazy import lazy_pattern

_TOKEN = lazy_pattern(r"\.\.\.|[<>,.\[?]|[^\s<>,.\[\]?]+")
_MOST_TYPE_ARGUMENT_LISTS = 30


class Written(NamedTuple):
    name: str
    """A class, a primitive or a variable; or `?`, `? extends` or `? super`."""
    arguments: tuple["Written", ...] = ()
    """The type arguments, or a wildcard's bound."""
    dimensions: int = 0


@lru_cache(maxsize=4096)
def parse_type(text: str) -> Written:
    """What is no type gets an empty name."""
    if text.count("<") + text.count("?") > _MOST_TYPE_ARGUMENT_LISTS:
        return Written("")
    tokens = _TOKEN.findall(text)[::-1]
    try:
        written = _take_type(tokens)
    except IndexError:
        return Written("")
    return Written("") if tokens else written


def _take_type(tokens: list[str]) -> Written:
    def take(*wanted: str) -> str:
        return tokens.pop() if tokens and tokens[-1] in wanted else ""

    if take("?"):
        relation = take("extends", "super")
        return Written(f"? {relation}", (_take_type(tokens),)) if relation else Written("?")
    names: list[str] = []
    arguments: list[Written] = []
    while not names or take("."):
        names.append(tokens.pop())
        arguments = []
        if take("<"):
            while not take(">"):
                arguments.append(_take_type(tokens))
                take(",")
    dimensions = 0
    while take("[", "..."):
        dimensions += 1
    return Written(".".join(names), tuple(arguments), dimensions)
