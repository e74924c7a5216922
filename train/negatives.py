"""Makes phrases that are probably false of a method, for the judge to learn from."""

import random
from collections.abc import Sequence

from codeattn_hook.english.inflection import third_person
from codeattn_hook.english.opposites import RIVALS
from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.english.words import split_name
from codeattn_hook.model.sketch import Sketch

_FILLER = frozenset(
    "the a an of to for this that is are in given specified provided returns return gets get new "
    "creates create constructs constructor instance object value current and with s it its be "
    "sets set whether if true method used use on from by".split()
)


def negative(part: str, method: Sketch, ranked: Sequence[Sketch], rng: random.Random) -> str | None:
    """Returns a similar method's phrase, or the method's own with one point of meaning changed."""
    own = method.texts[part]
    rivals = [
        (other, text)
        for other in ranked[:6]
        if (text := other.texts.get(part)) and _content(text) - _content(own)
    ]
    roll = rng.random()
    if roll < 0.25 or not rivals:
        if swapped := _swap_rival_word(own, rng):
            return swapped
        if not rivals:
            return None
    other, text = rivals[min(int(rng.expovariate(1.2)), len(rivals) - 1)]
    if roll > 0.85:
        return _swap_in(own, text, rng) or text
    if roll > 0.55 and part == SUMMARY:
        # The mistake that a copying model makes: the name is mended and the rest is not.
        renamed = _rename(text, other, method)
        if len(_content(renamed) - _content(own) - _code_words(method)) >= 2:
            return renamed
    return text


def _content(text: str) -> set[str]:
    return {word.removesuffix("s") for word in split_name(text) if word not in _FILLER}


def _code_words(method: Sketch) -> set[str]:
    names = [method.owner, method.name, method.returns, *(t for p in method.parameters for t in p)]
    return _content(" ".join(names))


def _swap_rival_word(text: str, rng: random.Random) -> str | None:
    words = text.split()
    places = [i for i, word in enumerate(words) if word.lower() in RIVALS]
    if not places:
        return None
    place = rng.choice(places)
    words[place] = rng.choice(sorted(RIVALS[words[place].lower()]))
    return " ".join(words)


def _swap_in(own: str, other: str, rng: random.Random) -> str | None:
    words = own.split()
    places = [i for i, word in enumerate(words) if _content(word) - _content(other)]
    foreign = [word for word in other.split() if _content(word) - _content(own)]
    if not places or not foreign:
        return None
    words[rng.choice(places)] = rng.choice(foreign)
    return " ".join(words)


def _rename(text: str, source: Sketch, target: Sketch) -> str:
    theirs, ours = split_name(source.name), split_name(target.name)
    old = [word for word in theirs if word not in ours]
    new = " ".join(word for word in ours if word not in theirs)
    words = []
    for word in text.split():
        if word.lower() in old or word.lower() in map(third_person, old):
            word, new = new, ""
        words.append(word)
    return " ".join(filter(None, words))
