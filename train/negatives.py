"""Makes phrases that are probably false of a declaration, for the judge to learn from.

Each maker imitates one kind of mistake that the model is known to make.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from codeattn_hook.english.inflection import third_person
from codeattn_hook.english.opposites import RIVALS
from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.english.words import content_stems, split_name
from codeattn_hook.model.sketch import Sketch


@dataclass
class _Case:
    part: str
    sketch: Sketch
    similar: Sequence[Sketch]
    rng: random.Random

    @property
    def text(self) -> str:
        return self.sketch.texts[self.part]

    def other_text(self) -> tuple[Sketch, str] | None:
        """Picks a similar declaration whose phrase says something that this one's does not."""
        rivals = [
            (other, text)
            for other in self.similar
            if (text := other.texts.get(self.part))
            and content_stems(text) - content_stems(self.text)
        ]
        return rivals[min(int(self.rng.expovariate(1.2)), len(rivals) - 1)] if rivals else None

    def names(self) -> list[str]:
        """Returns the words of the declaration's name, of its owner and of its parameters."""
        sketch = self.sketch
        texts = [sketch.name, sketch.owner, *(name for _, name in sketch.parameters)]
        return [word for text in texts for word in split_name(text) if content_stems(word)]


def negative(
    part: str, sketch: Sketch, similar: Sequence[Sketch], rng: random.Random
) -> str | None:
    """Tries the kinds of mistake in a weighted random order, and returns the first that applies."""
    case = _Case(part, sketch, similar, rng)
    for make in sorted(_MAKERS, key=lambda make: rng.expovariate(_MAKERS[make])):
        if (text := make(case)) and split_name(text) != split_name(case.text):
            return text
    return None


def _neighbours_text(case: _Case) -> str | None:
    found = case.other_text()
    return found[1] if found else None


def _neighbours_text_renamed(case: _Case) -> str | None:
    """The mistake that a copying model makes: the name is mended and the rest is not."""
    if case.part != SUMMARY or not (found := case.other_text()):
        return None
    theirs, ours = split_name(found[0].name), split_name(case.sketch.name)
    old = [word for word in theirs if word not in ours]
    new = " ".join(word for word in ours if word not in theirs)
    words = []
    for word in found[1].split():
        if word.lower() in old or word.lower() in map(third_person, old):
            word, new = new, ""
        words.append(word)
    renamed = " ".join(filter(None, words))
    foreign = content_stems(renamed) - content_stems(" ".join([case.text, *case.names()]))
    return renamed if len(foreign) >= 2 else None


def _opposite_word(case: _Case) -> str | None:
    words = case.text.split()
    places = [i for i, word in enumerate(words) if word.lower() in RIVALS]
    if not places:
        return None
    place = case.rng.choice(places)
    words[place] = case.rng.choice(sorted(RIVALS[words[place].lower()]))
    return " ".join(words)


def _places_of_names(case: _Case, words: list[str]) -> list[int]:
    named = content_stems(" ".join(case.names()))
    first = 1 if case.part == SUMMARY else 0  # A summary's first word is its verb.
    return [i for i in range(first, len(words)) if content_stems(words[i]) & named]


def _roles_swapped(case: _Case) -> str | None:
    """Turns "adds the rule to the table" into "adds the table to the rule"."""
    words = case.text.split()
    places = _places_of_names(case, words)
    pairs = [(a, b) for a in places for b in places if b > a + 1]
    pairs = [(a, b) for a, b in pairs if {"and", "or"}.isdisjoint(words[a:b])]
    if not pairs:
        return None
    a, b = case.rng.choice(pairs)
    words[a], words[b] = words[b], words[a]
    return " ".join(words)


def _wrong_name(case: _Case) -> str | None:
    """Puts another word of the signature in place of one: "the owner id" becomes "the order id"."""
    words = case.text.split()
    places = _places_of_names(case, words)
    unused = [
        name for name in case.names()[1:] if not content_stems(name) & content_stems(case.text)
    ]
    if not places or not unused:
        return None
    words[case.rng.choice(places)] = case.rng.choice(unused)
    return " ".join(words)


def _verb_pinned_on_parameter(case: _Case) -> str | None:
    """Writes "the writer to export" where the author gave the parameter another role."""
    kind, _, name = case.part.partition(" ")
    verb = split_name(case.sketch.name)[:1]
    if kind != "param" or case.sketch.is_constructor or not verb or len(case.text.split()) < 5:
        return None
    if verb[0] in ("get", "set", "is") or f" to {verb[0]}" in case.text or " be " in case.text:
        return None
    return f"the {' '.join(split_name(name))} to {verb[0]}"


def _other_parameters_text(case: _Case) -> str | None:
    texts = case.sketch.texts
    others = [
        text for part, text in texts.items() if part != case.part and part.startswith("param")
    ]
    return case.rng.choice(others) if others and case.part.startswith("param") else None


_MAKERS: dict[Callable[[_Case], str | None], float] = {
    _neighbours_text: 2,
    _neighbours_text_renamed: 2,
    _opposite_word: 1.5,
    _roles_swapped: 2,
    _wrong_name: 2,
    _verb_pinned_on_parameter: 2,
    _other_parameters_text: 1,
}
"""Each kind of mistake, with how often it is tried first."""
