"""Words the facts about a type."""

from collections.abc import Iterator, Sequence

from codeattn_hook.english import declaration_words as known
from codeattn_hook.english.inflection import listed, with_article
from codeattn_hook.english.labels import many_of, one_of, reads_as_label, spelt, type_words
from codeattn_hook.english.names import NameReader
from codeattn_hook.english.phrases import link
from codeattn_hook.english.statements import REMARK, SUMMARY, Statement
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.facts.records import Fact
from codeattn_hook.facts.type_roles import Extends, Makes, OnlyStatic, Thrown
from codeattn_hook.java.records import Kind, TypeDeclaration, Visibility
from codeattn_hook.project.project import Project

_MOST_THROWERS = 2
_BASE = ("abstract", "base")


class TypeWording:
    def __init__(self, declared: TypeDeclaration, project: Project, names: NameReader) -> None:
        self._declared, self._project, self._names = declared, project, names
        self._words = type_words(declared.name)

    def statements(self, facts: Sequence[Fact]) -> Iterator[Statement]:
        for fact in facts if self._words and self._declared.name.isascii() else ():
            if worded := self._summary(fact):
                yield Statement(SUMMARY, worded[0], source_of(fact, worded[1]))
                break
        for fact in facts:
            if isinstance(fact, Thrown):
                yield from self._throwers(fact)

    def _summary(self, fact: Fact) -> tuple[str, str] | None:
        """Returns a summary, and what it rests on."""
        match fact:
            case Thrown():
                phrase, detail = self._signal(), "an exception"
            case Makes():
                phrase, detail = self._maker(fact), "the method that makes the product"
            case OnlyStatic():
                phrase, detail = self._collection(fact), "only static members"
            case Extends():
                phrase, detail = self._subtype(fact), "its supertype"
            case _:
                return None
        return (phrase, detail) if phrase else None

    def _spelt(self, words: Sequence[str]) -> str:
        return spelt(words, self._names, self._declared.name)

    def _is_label(self, words: Sequence[str]) -> bool:
        acronyms = [word for word in words if word.upper() in self._declared.name and word[1:]]
        rest = [word for word in words if word not in acronyms]
        return reads_as_label(rest, self._names) if rest else bool(acronyms)

    def _signal(self) -> str | None:
        """Reads an exception's name as what went wrong."""
        words = self._words[:-1] if self._words[-1] in ("exception", "error") else self._words
        words = [word for word in words if word not in ("runtime", "checked", "unchecked", *_BASE)]
        if not words:
            return None
        first, last = words[0], words[-1]
        is_label, one = self._is_label, self._one
        if words[:2] == ["no", "such"] and is_label(words[2:]):
            return f"signals that {one(words[2:])} does not exist"
        if words[-2:-1] in (["not"], ["already"]) and is_label(words[:-2]):
            predicates = {"exists": "already exists", "found": "was not found"}
            is_participle = last.endswith(("ed", "able"))
            predicate = predicates.get(last, f"is {words[-2]} {last}" if is_participle else None)
            return predicate and f"signals that {one(words[:-2])} {predicate}"
        if last in known.FAULT_STATES and is_label(words[:-1]) and one(words[:-1])[0] == "a":
            return f"signals that {one(words[:-1])} {known.FAULT_STATES[last]}"
        if not is_label(words) or last.endswith("ed"):
            return None
        if (first in known.FAULTS and words[1:]) or last in known.FAULT_NOUNS:
            return f"signals {one(words).removeprefix('the ')}"
        if "abstract" in self._declared.modifiers.keywords:
            return f"the base class of {self._spelt(words)} errors"
        return None

    def _one(self, words: Sequence[str]) -> str:
        return one_of(words, self._names, self._declared.name)

    def _throwers(self, fact: Thrown) -> Iterator[Statement]:
        owners = {
            one.owner.path: one
            for one in fact.throwers
            if one.visibility >= Visibility.PROTECTED and one.owner is not self._declared
        }
        if 1 <= len(owners) <= _MOST_THROWERS:
            first = next(iter(owners.values()))
            source = source_of(Fact(first.file.path, first.line), "a throw statement")
            thrown_by = listed([self._reference(path) for path in sorted(owners)], "and")
            yield Statement(REMARK, f"Thrown by {thrown_by}", source)

    def _maker(self, fact: Makes) -> str | None:
        role = "builder" if fact.is_builder else "factory"
        if self._words[-1] != role:
            return None
        others = set(self._words[:-1]) - set(type_words(fact.product))
        # `HdfsStorageFactory` makes a `Storage`, but not just any.
        if others and not fact.is_builder:
            return None
        return f"a {role} for {self._reference(fact.product)} instances"

    def _collection(self, fact: OnlyStatic) -> str | None:
        *topic, last = self._words
        if not self._is_label(topic):
            return None
        if fact.has_methods and last in known.UTILITY_ENDINGS:
            return f"{self._spelt(topic)} utility methods"
        return f"{self._spelt(topic)} constants" if last == "constants" else None

    def _subtype(self, fact: Extends) -> str | None:
        declared, above = self._declared, type_words(fact.supertype)
        if declared.kind not in (Kind.CLASS, Kind.RECORD) or not above:
            return None
        words = self._words
        if words[-1] == "base":
            words = ["base", *words[:-1]]
        if words[-len(above) :] != above:
            return None
        qualifier, supertype = words[: -len(above)], self._reference(fact.supertype)
        if "abstract" in declared.modifiers.keywords:
            if qualifier and qualifier[0] in _BASE and not qualifier[1:]:
                return f"a base class for implementations of {supertype}"
            named = [word for word in words if word not in _BASE]
            many = many_of(named, self._names, declared.name) if self._is_label(named) else None
            return many and f"a base class for {many}"
        if not fact.is_interface:
            return None
        if not qualifier:
            return f"an implementation of {supertype}"
        if qualifier == ["default"]:
            return f"the default implementation of {supertype}"
        is_manner = qualifier[-1] in known.MANNERS or qualifier[-1] in ("backed", "based")
        if not is_manner or not self._is_label(qualifier):
            return None
        return f"{with_article(self._spelt(qualifier))} implementation of {supertype}"

    def _reference(self, written: str) -> str:
        """Links to a type only if it resolves, and javadoc has a page for it."""
        found = self._project.find_type(written, self._declared)
        has_page = isinstance(found, TypeDeclaration) and found.visibility >= Visibility.PROTECTED
        return link(written) if has_page else f"`{written}`"
