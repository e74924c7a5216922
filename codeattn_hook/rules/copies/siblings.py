"""The text is about another member of the same class, or another class of the same package."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from codeattn_hook.english.claims.passages import Passage, Reading, read
from codeattn_hook.english.claims.topics import (
    are_variants,
    in_own_words,
    is_hinted_at,
    is_participle,
    terms,
    without_filler,
    words_with,
)
from codeattn_hook.java.records import Declaration, Method, TypeDeclaration
from codeattn_hook.rules.conflicts import conflict, declared
from codeattn_hook.rules.copies.name_pairs import NamePair, Terms
from codeattn_hook.rules.rule import Context, Fault

_FEW_TWINS = 3
_MOST_TWINS = 12
"""A text that more declarations share is a general one."""
_LONGEST_SHORT_TEXT = 9
"""With more terms than this, a text may have the words of a name by chance."""


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    if isinstance(declaration, Method) and declaration.is_constructor:
        return
    own = terms(declaration.name)
    for passage in own_passages(declaration, reading):
        sentence = passage.first_sentence
        said = terms(sentence.text)
        if not said or all(word in said for word in own) or set(said) <= set(own):
            continue
        is_only_a_tag = passage is not reading.description and bool(reading.description)
        for other, is_twin in _candidates(declaration, sentence, context):
            pair = NamePair(declaration, other)
            if not _has_their_words(pair, terms(in_own_words(sentence))):
                continue
            is_likely = _is_likely_twin(pair, said) if is_twin else _is_likely_echo(pair, said)
            if not is_likely or (is_only_a_tag and not _is_clear_in_a_tag(pair, sentence)):
                continue
            if not _has_own_words(pair, passage, reading) and not pair.may_be_one_thing:
                yield _fault(pair, words_with(sentence, pair.theirs))
                return


def own_passages(declaration: Declaration, reading: Reading) -> list[Passage]:
    """Returns the passages that speak of what the declaration is named after."""
    passages = [reading.description, reading.returns]
    if isinstance(declaration, Method) and len(declaration.parameters) == 1:
        name = declaration.parameters[0].name
        if declaration.name.startswith("set") or terms(name) == terms(declaration.name):
            passages.append(reading.parameter(name))
    return passages


def _fault(pair: NamePair, words: Passage) -> Fault:
    where = declared(pair.other)
    if pair.other.file is not pair.declaration.file:
        where = f"`{pair.other.signature}` in the same package"
    return conflict(words, f"that describes {where}, not {declared(pair.declaration)}")


def _candidates(
    declaration: Declaration, sentence: Passage, context: Context
) -> Iterator[tuple[Declaration, bool]]:
    """Yields the declarations that a sentence may belong to, and whether each has it too."""
    if declaration.owner is None:
        yield from ((one, True) for one in _classes_with(sentence, declaration, context))
        return
    members = _members(declaration.owner)
    twins = members.by_text.get(sentence.text.lower(), ())
    own, said = terms(declaration.name), terms(sentence.text)
    if len(twins) <= _MOST_TWINS:
        # What many names share is likely to be true of them all, unless it spells one of them.
        is_widespread = len({one.name for one in twins}) > _FEW_TWINS
        for one in twins:
            if not is_widespread or all(word in said for word in terms(one.name)):
                yield one, True
    for place in (place for place, word in enumerate(own) if word not in said):
        alike = members.by_rest_of_name.get((own[:place], own[place + 1 :]), {})
        for word in said if len(alike) > 1 else ():
            yield from ((one, False) for one in alike.get(word, ())[:_MOST_TWINS])


class _Members:
    """Finds a class's members by their texts, and by their names less one word."""

    def __init__(self, owner: TypeDeclaration) -> None:
        methods = [one for one in owner.methods if not one.is_constructor]
        self._all: list[Declaration] = [*methods, *owner.fields.values(), *owner.types.values()]

    @cached_property
    def by_text(self) -> dict[str, list[Declaration]]:
        found = defaultdict(list)
        for one in self._all:
            passages = own_passages(one, read(one.doc)) if one.doc else ()
            for text in {passage.first_sentence.text.lower() for passage in passages}:
                found[text].append(one)
        return found

    @cached_property
    def by_rest_of_name(self) -> dict[tuple[Terms, Terms], dict[str, list[Declaration]]]:
        found: dict[tuple[Terms, Terms], dict[str, list[Declaration]]] = defaultdict(dict)
        for one in self._all:
            name = terms(one.name)
            for place, word in enumerate(name):
                found[name[:place], name[place + 1 :]].setdefault(word, []).append(one)
        return found


_members = lru_cache(maxsize=16)(_Members)


def _classes_with(
    summary: Passage, declaration: Declaration, context: Context
) -> Iterator[TypeDeclaration]:
    own = terms(declaration.name)
    has_other_words = not set(without_filler(terms(summary.text))) <= {*own, "type", "class"}
    if not has_other_words or all(is_hinted_at(word, summary.text) for word in own):
        return  # The search reads the package's files, and could find nothing to report.
    start, end = summary.span
    longest_line = max(declaration.file.source[start:end].splitlines(), key=len)
    for file in context.project.package_files(declaration.file, longest_line, limit=4):
        for one in file.types.values():
            if one.doc and read(one.doc).summary.text == summary.text:
                yield one


def _has_their_words(pair: NamePair, said: Terms) -> bool:
    if type(pair.other) is not type(pair.declaration) or not pair.only_own or not pair.only_theirs:
        return False
    mine, theirs = pair.only_own[0], pair.only_theirs[0]
    if mine.isdigit() or are_variants(mine, theirs) or not without_filler(tuple(pair.only_theirs)):
        return False
    if len(mine) == 2 and len(theirs) > 4 and mine[0] == theirs[0]:
        return False  # `Rx` may be short for "reactive".
    return all(word in said for word in pair.only_theirs)


def _is_likely_twin(pair: NamePair, said: Terms) -> bool:
    """Two declarations may rightly share a text, so the words must point clearly at the other."""
    if pair.are_opposites:
        return True
    is_short = len(said) <= _LONGEST_SHORT_TEXT
    if len(pair.theirs) == 1:
        return pair.are_accessors and without_filler(said)[:1] == pair.theirs and is_short
    if len(pair.only_theirs) > 1 and pair.is_spelt_in(said):
        # A name as broad as `getText` or `clear` may fit the other's text as well.
        return len(pair.own) > 1 or bool(pair.shared) or not pair.have_one_type
    if pair.differ_in_verb or not pair.shared or not (is_short or pair.is_spelt_in(said)):
        return False
    has_whole_name = all(word in said for word in pair.shared)
    return pair.differ_in_one_word or has_whole_name


def _is_likely_echo(pair: NamePair, said: Terms) -> bool:
    """Where the texts differ, this one must be the other's name, or add nothing to its text."""
    if not pair.have_one_type or not pair.differ_in_one_word:
        return False
    if len(pair.theirs) > 1 and without_filler(said) == without_filler(pair.theirs):
        return True
    if not pair.other.doc or not all(word in said for word in pair.theirs):
        return False
    theirs = {*terms(read(pair.other.doc).summary.text), *pair.theirs}
    is_much_alike = theirs.issuperset(said) and len(set(said)) >= 0.7 * len(theirs)
    return is_much_alike and _is_likely_twin(pair, said)


def _is_clear_in_a_tag(pair: NamePair, sentence: Passage) -> bool:
    """Many methods return "the updated issue", and not only `updateIssue`."""
    tells_history = is_participle(words_with(sentence, pair.only_theirs[:1]).text)
    are_alike = pair.are_accessors or pair.differ_in_one_word
    is_spelt = pair.is_spelt_in(terms(sentence.text))
    return pair.are_opposites or (are_alike and is_spelt and not tells_history)


def _has_own_words(pair: NamePair, passage: Passage, reading: Reading) -> bool:
    """Returns whether the text may describe this declaration after all."""
    said = terms(passage.first_sentence.text)
    text = passage.text
    if len(pair.theirs) > 1 and pair.differ_in_one_word and pair.is_spelt_in(said):
        text = passage.first_sentence.text
    elif set(said).isdisjoint(pair.own):
        text += f" {reading.returns.text}"  # The summary may be a mere note above the real text.
    return any(is_hinted_at(word, text, apart_from=pair.theirs) for word in pair.only_own)
