"""Which words a declaration's own code bears out."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.english.words import STOP_STEMS, content_stems, split_name, stem, stems
from codeattn_hook.java.records import Declaration
from codeattn_hook.model.sketch import Sketch, sketch
from codeattn_hook.writing.evidence import Evidence
from codeattn_hook.writing.quotes import fit_phrases


def signature_text(declared: Sketch) -> str:
    """Returns the name, with the types and names of the parameters."""
    return " ".join([declared.name, *(text for pair in declared.parameters for text in pair)])


class Support:
    """Every attribute that is a set holds stems."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        own = self.sketch = evidence.sketch
        header = [own.owner, own.supertypes, own.type, *own.throws, *own.modifiers]
        # A literal without a space is no prose, and may be a password or a key.
        opaque = [token for token in own.body if token[0] in "\"'" and " " not in token]
        self.declared = stems(" ".join([signature_text(own), *header]))
        self.code = self.declared | stems(" ".join(t for t in own.body if t not in opaque))
        self.only_in_literals = content_stems(" ".join(opaque)) - self.code
        self.name = set() if own.is_constructor else content_stems(own.name)
        self.signature = stems(f"{signature_text(own)} {own.type}")
        self.owner = [stem(word) for word in split_name(own.owner)]
        self.parameters = {name: content_stems(name) for _, name in own.parameters}
        # The model sees only the ASCII letters of a name.
        self.is_unreadable = bool(re.search(r"[^ -~]|\\", f"{own.owner} {signature_text(own)}"))

    def unsupported(self, said: Iterable[str]) -> set[str]:
        """Returns the stems that carry meaning and are not in the code."""
        # A word that starts with a name in the code is that name spelt out, as with `config`.
        return {
            word
            for word in set(said) - STOP_STEMS - self.code
            if not any(word[:length] in self.code for length in range(3, len(word)))
        }

    @cached_property
    def neighbours(self) -> list[Sketch]:
        return self.evidence.context().neighbours

    def shown(self, part: str) -> list[tuple[str, Sketch]]:
        """Returns the texts that a warm phrase may borrow from, each with its declaration."""
        quotes = self.evidence.quotes.get(part, [])[:2]
        found = [(quote.phrase, self.sketch_of(quote.origin)) for quote in quotes]
        return found + [(" ".join(other.texts.values()), other) for other in self.neighbours]

    def sketch_of(self, declaration: Declaration) -> Sketch:
        return self.evidence.similar.get(declaration) or _cached_sketch(declaration)

    @cached_property
    def true_of_class(self) -> set[str]:
        """What the class's comment says, or both neighbours do, is probably true of the class."""
        owner = self.evidence.declaration.owner
        told = [stems(other.texts[SUMMARY]) for other in self.neighbours]
        shared = told[0] & told[1] if told[1:] else set()
        return shared | stems(fit_phrases(owner).get(SUMMARY, "") if owner else "")


_cached_sketch = lru_cache(maxsize=64)(sketch)
