"""Decides whether a phrase is true of a method.

Some faults rule a phrase out. For the rest, the trained judge's verdict and a few counts of
words that the code does not bear out are the evidence that a calibration turns into confidence.
"""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from codeattn_hook.english.abbreviations import spelt_out
from codeattn_hook.english.opposites import RIVALS
from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part
from codeattn_hook.english.words import LINKING_WORDS, STOP_STEMS, split_name, stem, stems
from codeattn_hook.model.folder import DOUBTFUL
from codeattn_hook.model.sketch import Sketch
from codeattn_hook.writing.plain import returns_this, simple_type
from codeattn_hook.writing.request import Request

_UNITS = {
    spelt_out(word)
    for unit in ("seconds", "kilobytes", "degrees", "meters", "celsius")
    for word in (unit, *RIVALS[unit])
}
_RISKY = (
    stems(" ".join(RIVALS))
    | stems(
        "block wait until throw null ignore copy view share replace overwrite recursively default "
        "not no never only always except unless every either both each none random sorted unique "
        "atomically safe immediately lazily cached permanent temporary existing"
    )
) - stems("add create read write key source request response input output client server int one")
_NUMBERS = {"zero": "0", "two": "2", "three": "3", "four": "4"}
_DANGLING = re.compile(r"(?:\b(?:the|an?|and|or|if|its|whether|which)|[,(:;-])$|^[^\w`(\"'-]")


def _signature(method: Sketch) -> str:
    return " ".join([method.name, *(text for pair in method.parameters for text in pair)])


def _subject(method: Sketch) -> tuple[str, ...]:
    """Is the same for overloads, and for the getter and the setter of one property."""
    words = split_name(method.name)
    return words[1:] if words[1:] and words[0] in ("get", "set", "is", "with") else words


def _registers(method: Sketch) -> bool:
    """Is it `onClick(ClickListener listener)`, which reads like the event that it waits for?"""
    kinds = [simple_type(kind) for kind, _ in method.parameters]
    takes = ("Listener", "Callback", "Consumer", "Runnable", "Handler")
    return split_name(method.name)[:1] == ("on",) and bool(kinds) and kinds[-1].endswith(takes)


class Evidence:
    """What one method's code, and the comments that the model saw, bear out."""

    def __init__(self, request: Request) -> None:
        method, context = self._method, self._context = request.method, request.context
        header = [
            method.owner,
            method.supertypes,
            method.returns,
            *method.throws,
            *method.modifiers,
        ]
        self._declared = stems(" ".join([_signature(method), *header]))
        self._code = self._declared | stems(" ".join([*method.body, method.field_doc]))
        self._name = set() if method.is_constructor else stems(method.name) - STOP_STEMS
        # The model sees only the ASCII letters of a name.
        self._unreadable = bool(re.search(r"[^ -~]|\\", f"{method.owner} {_signature(method)}"))
        self._owner = [stem(word) for word in split_name(method.owner)]
        self._named = stems(_signature(method) + " " + method.returns)
        # What the class's comment says, or both neighbours do, is probably true of the class.
        told = [stems(other.texts[SUMMARY]) for other in context.neighbours]
        self._distinctive = self._name.difference(*(stems(n.name) for n in context.neighbours[:1]))
        self._common = stems(request.owner_doc) | (told[0] & told[1] if told[1:] else set())

    def fault(self, words: Sequence[str], phrase: str, part: str) -> str | None:
        """Names what rules the phrase out, if anything does."""
        plain = [word for word in words if word.isalnum()]
        if len(plain) < (2 if part == SUMMARY else 1) or _DANGLING.search(phrase):
            return "cut short"
        if phrase.count("(") != phrase.count(")") or phrase.count('"') % 2:
            return "cut short"
        if _repeats(plain):
            return "repeats itself"
        said = {stem(word) for word in plain}
        for word in plain:
            if stem(word) in self._code:
                continue
            if word.isdigit() or spelt_out(word) in _UNITS:
                return "unsupported number or unit"
            if word in _NUMBERS and _NUMBERS[word] not in self._code and word != "two":
                return "unsupported number or unit"
            rivals = {stem(rival) for rival in RIVALS.get(word, ())}
            if rivals & self._name:
                return "contradicts the name"
        for _, other in self._sources(part):
            theirs = set() if other.is_constructor else stems(other.name)
            if said & (theirs - STOP_STEMS - self._code) and self._name - theirs - said:
                return "describes the neighbour"
        if part.startswith("param ") and self._names_another_parameter(plain, part):
            return "describes another parameter"
        if part == SUMMARY and plain[0] in ("called", "invoked") and _registers(self._method):
            return "takes a listener for an event"
        if part == SUMMARY and plain[0] == "returns" and not self._method.returns:
            return "returns nothing"
        may_chain = (
            returns_this(self._method)
            or simple_type(self._method.returns) == self._method.owner
            or len(self._method.returns) == 1
        )
        if part == RETURNS and re.match(r"this\b|.*\bchaining", phrase) and not may_chain:
            return "does not return itself"
        is_flag = self._method.returns in ("boolean", "Boolean") or "<" in self._method.returns
        if (
            part in (SUMMARY, RETURNS)
            and not is_flag
            and re.match(r"(?:returns )?(?:true|false|whether)\b", phrase)
        ):
            return "returns no boolean"
        return None

    def features(self, words: Sequence[str], part: str, judged: float) -> dict[str, float]:
        said = [stem(word) for word in words if word.isalnum()]
        name = stems(part.partition(" ")[2]) if " " in part else self._name
        unsupported = self._unsupported(said)
        borrowed, foreign, remote = set[str](), set[str](), set[str]()
        for text, other in self._sources(part):
            taken = (unsupported & stems(text)) - borrowed
            foreign |= taken & stems(" ".join([_signature(other), other.returns, *other.body]))
            borrowed |= taken
            if _subject(other) != _subject(self._method):
                remote |= taken
        content = set(said) - STOP_STEMS
        owner_words = content.intersection(self._owner[:-1]) - self._named
        # Words on which a wrong guess misleads most have to come from the code. An overload's own
        # text for a tag is its author's word, and may hold them.
        risky = (unsupported if part == SUMMARY else unsupported - (borrowed - remote)) & _RISKY
        # A sentence from a method of another name needs a verb of its own, and has to say what
        # sets this method's name apart.
        strange = remote - self._common if part == SUMMARY else set()
        unmarked = strange and (said[0] in strange or self._distinctive - set(said))
        # The model often turns a condition round, or leaves it out.
        throwing = part == SUMMARY and said[0] == "throw"
        return {
            "bias": 1.0,
            "judge": max(-6.0, min(6.0, judged)),
            "invented": math.sqrt(len(unsupported - borrowed - self._common)),
            "borrowed": math.sqrt(len(borrowed)),
            "borrowed_across_subjects": math.sqrt(len(remote - self._common)),
            "foreign": math.sqrt(len(foreign - self._common)),
            "name_left_out": len(name.difference(said)) / (len(name) or 1),
            "owner_cut_short": float(bool(owner_words) and self._owner[-1] not in said),
            "one_word_name": float(len(split_name(self._method.name)) == 1),
            "repeats": len([word for word in said if word not in STOP_STEMS]) - len(content),
            "length": math.log(len(said)),
            DOUBTFUL: float(bool(unmarked or risky or throwing or self._unreadable)),
        }

    def only_rewords_name(self, phrase: str) -> bool:
        return not stems(phrase) - STOP_STEMS - self._declared - {"set"}

    def _names_another_parameter(self, words: Sequence[str], part: str) -> bool:
        """Is the phrase's subject, as in "the object to expand", the name of a different one?"""
        subject = {stem(word) for word in takewhile(lambda word: word not in LINKING_WORDS, words)}
        subject -= {"the", "a", "an"}
        names = {param_part(name): stems(name) for _, name in self._method.parameters}
        return subject != names.get(part) and subject in names.values()

    def _unsupported(self, said: Iterable[str]) -> set[str]:
        # A word that starts with a name in the code is that name spelt out, as with `config`.
        return {
            word
            for word in set(said) - STOP_STEMS - self._code
            if not any(word[:length] in self._code for length in range(3, len(word)))
        }

    def _sources(self, part: str) -> list[tuple[str, Sketch]]:
        found = [(" ".join(other.texts.values()), other) for other in self._context.neighbours]
        hints = self._context.hints
        return [hints[part], *found] if part in hints else found


def _repeats(words: Sequence[str]) -> bool:
    triples = list(zip(words, words[1:], words[2:], strict=False))
    return (
        any(a == b for a, b in pairwise(words))
        or any(words[i : i + 2] == words[i + 2 : i + 4] for i in range(len(words) - 3))
        or any(a == c and b in ("and", "or", "of") for a, b, c in triples)
        or any(
            triples.count(triple) > 1
            for triple in triples
            if not {*map(stem, triple)} <= STOP_STEMS
        )
    )
