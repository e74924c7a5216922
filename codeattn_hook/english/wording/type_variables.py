"""Words what a type parameter stands for."""

from collections.abc import Iterable, Iterator

from codeattn_hook.english import declaration_words as known
from codeattn_hook.english.fitness import unfitness
from codeattn_hook.english.inflection import uncapitalised
from codeattn_hook.english.labels import field_words, reads_as_label, spelt, type_words
from codeattn_hook.english.names import NameReader
from codeattn_hook.english.statements import Statement, param_part
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.english.words import LINKING_WORDS, split_name
from codeattn_hook.facts.records import Fact
from codeattn_hook.facts.type_variables import ArgumentOf, Bounded, DescribedAbove, TypeOf


def variable_statements(name: str, facts: Iterable[Fact], names: NameReader) -> Iterator[Statement]:
    """Yields each way to describe the parameter, the best first."""
    for fact in facts:
        phrase, detail = _phrase(fact, names)
        if phrase:
            yield Statement(param_part(f"<{name}>"), phrase, source_of(fact, detail))


def _phrase(fact: Fact, names: NameReader) -> tuple[str | None, str]:
    match fact:
        case DescribedAbove():
            # A name in it may be one of the supertype's other parameters.
            is_general = "`" not in fact.phrase and "this" not in split_name(fact.phrase)
            has_variable = any(
                len(word) == 1 and word.isupper() for word in fact.phrase.split()[1:]
            )
            is_fit = is_general and not has_variable and not unfitness(fact.phrase)
            return uncapitalised(fact.phrase) if is_fit else None, "the generic type's comment"
        case Bounded():
            return _by_bound(fact, names), "its bound"
        case ArgumentOf():
            nouns = known.TYPE_ARGUMENT_NOUNS.get(fact.generic, [])[fact.position :]
            return f"the {nouns[0]} type" if nouns else None, "the type that it is an argument of"
        case TypeOf():
            return _by_values(fact, names), "the members of that type"
    return None, ""


def _by_bound(fact: Bounded, names: NameReader) -> str | None:
    words = [word for word in type_words(fact.bound) if word not in ("abstract", "base")]
    if fact.bound == "Throwable":
        return "the exception type"
    if fact.bound in known.VAGUE_BOUNDS or not reads_as_label(words, names):
        return None
    noun = spelt(words, names, fact.bound).removesuffix(" type")
    return f"the concrete {noun} type" if fact.is_self else f"the {noun} type"


def _by_values(fact: TypeOf, names: NameReader) -> str | None:
    """Takes the noun that all the names end with: `oldValue` and `newValue` give "value"."""
    named = [words for words in map(field_words, fact.names) if words and len(words[-1]) > 2]
    nouns = {words[-1] for words in named}
    if len(nouns) != 1 or not nouns.isdisjoint(known.VAGUE_VALUES):
        return None
    is_participle = named[0][-1].endswith(("ed", "ing"))
    if is_participle or not LINKING_WORDS.isdisjoint(named[0]):
        return None
    noun = named[0][-1:]
    return (
        f"the {names.words(noun)} type"
        if reads_as_label(noun, names) and noun != ["type"]
        else None
    )
