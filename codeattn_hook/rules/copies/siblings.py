"""The text is about another member of the same class, or another class of the same package."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from codeattn_hook.english.claims.passages import Passage, Reading, read
from codeattn_hook.english.claims.topics import (
    has_run,
    is_hinted_at,
    is_participle,
    opposites_of,
    terms,
    without_filler,
    words_with,
)
from codeattn_hook.english.words import split_name
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.lexer import decode, encode
from codeattn_hook.java.records import Declaration, Field, Method, TypeDeclaration
from codeattn_hook.rules.conflicts import code_of, conflict, declared
from codeattn_hook.rules.rule import Context, Fault

_MOST_TWINS = 12
"""A text that more declarations share is a general one."""


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    if isinstance(declaration, Method) and declaration.is_constructor:
        return
    own = terms(declaration.name)
    for passage in (reading.description, reading.returns):
        said = terms(passage.first_sentence.text)
        if not said or all(word in said for word in own):
            continue
        for other, is_twin in _candidates(declaration, passage, reading, context):
            if words := _words_of_other(declaration, other, passage, reading, is_twin=is_twin):
                where = declared(other)
                if other.file is not declaration.file:
                    where = f"`{other.signature}` in the same package"
                yield conflict(words, f"that describes {where}, not {declared(declaration)}")
                return


def _candidates(
    declaration: Declaration, passage: Passage, reading: Reading, context: Context
) -> Iterator[tuple[Declaration, bool]]:
    """Yields the declarations that a passage may belong to, and whether each has the same text."""
    sentence = passage.first_sentence
    if declaration.owner is None:
        if isinstance(declaration, TypeDeclaration) and passage is reading.description:
            yield from ((one, True) for one in _classes_with(sentence, declaration, context))
        return
    members = _members(declaration.owner)
    twins = members.by_text.get(sentence.text.lower(), ())
    if len(twins) <= _MOST_TWINS:
        yield from ((one, True) for one in twins if one.name != declaration.name)
    said = terms(sentence.text)
    for pair in pairwise(said):
        for one in members.by_opening.get(pair, ())[:_MOST_TWINS]:
            yield one, False


class _Members:
    """A class's members, by the first sentences of their comments and by how their names open."""

    def __init__(self, owner: TypeDeclaration) -> None:
        self.by_text: dict[str, list[Declaration]] = defaultdict(list)
        self.by_opening: dict[tuple[str, ...], list[Declaration]] = defaultdict(list)
        methods = [one for one in owner.methods if not one.is_constructor]
        members: list[Declaration] = [*methods, *owner.fields.values(), *owner.types.values()]
        for one in members:
            self.by_opening[terms(one.name)[:2]].append(one)
            if one.doc:
                reading = read(one.doc)
                for text in {reading.summary.text, reading.returns.first_sentence.text}:
                    self.by_text[text.lower()].append(one)


_members = lru_cache(maxsize=16)(_Members)


def _classes_with(
    summary: Passage, declaration: TypeDeclaration, context: Context
) -> Iterable[TypeDeclaration]:
    start, end = summary.span
    longest_line = max(declaration.file.source[start:end].splitlines(), key=len)
    for file in context.project.package_files(declaration.file, longest_line, limit=4):
        for one in file.types.values():
            if one.doc and read(one.doc).summary.text == summary.text:
                yield one


def _words_of_other(
    declaration: Declaration,
    other: Declaration,
    passage: Passage,
    reading: Reading,
    *,
    is_twin: bool,
) -> Passage | None:
    """Returns the words that tell the other declaration from this one, if only those are there."""
    if type(other) is not type(declaration):
        return None
    names = _Names(terms(declaration.name), terms(other.name))
    sentence = passage.first_sentence
    said = terms(sentence.text)
    if not names.only_own or not names.only_theirs or names.only_own[0].isdigit():
        return None
    if not all(word in said for word in names.only_theirs):
        return None
    is_likely = _is_likely_twin if is_twin else _is_likely_paraphrase
    if not is_likely(declaration, other, names, said):
        return None
    is_only_a_tag = passage is reading.returns and bool(reading.description)
    if is_only_a_tag and not names.are_opposites:
        # Many methods return "the updated issue", and not only `updateIssue`.
        tells_history = is_participle(words_with(sentence, names.only_theirs[:1]).text)
        if tells_history or not has_run(said, names.theirs):
            return None
    # A summary is excused by the right word in `@return`, where there is no real description.
    has_no_word_of_it = not set(said).intersection(names.own)
    around = f"{passage.text} {reading.returns.text if has_no_word_of_it else ''}"
    if any(is_hinted_at(word, around) for word in names.only_own):
        return None
    in_code = terms(_own_words(declaration))
    if _are_linked(declaration, other) or all(word in in_code for word in names.only_theirs):
        return None
    return words_with(sentence, names.theirs)


class _Names:
    """The terms of a declaration's name, beside those of another's."""

    def __init__(self, own: tuple[str, ...], theirs: tuple[str, ...]) -> None:
        self.own, self.theirs = own, theirs
        self.only_own = [word for word in own if word not in theirs]
        self.only_theirs = [word for word in theirs if word not in own]

    @property
    def differ_in_one_word(self) -> bool:
        return len(self.only_own) == len(self.only_theirs) == 1

    @property
    def are_opposites(self) -> bool:
        return self.differ_in_one_word and self.only_theirs[0] in opposites_of(self.only_own[0])


def _is_likely_twin(
    declaration: Declaration, other: Declaration, names: _Names, said: tuple[str, ...]
) -> bool:
    """Two declarations may rightly share a text, so the words must point clearly at the other."""
    if names.are_opposites:
        return True
    if len(names.only_theirs) > 1:
        return has_run(without_filler(said), without_filler(names.theirs))
    is_accessor = all(split_name(one.name)[0] in ("get", "set") for one in (declaration, other))
    if len(names.theirs) == 1:
        return is_accessor and without_filler(said)[:1] == names.theirs
    # "Executes" is true of `invoke` too: verbs have many near synonyms.
    is_action = isinstance(other, Method) and bool(other.parameters) and not is_accessor
    differs_in_verb = names.only_theirs[0] == names.theirs[0]
    if is_action and differs_in_verb:
        return False
    shared = [word for word in names.theirs if word in names.own]
    return names.differ_in_one_word and any(word in said for word in shared)


def _is_likely_paraphrase(
    declaration: Declaration, other: Declaration, names: _Names, said: tuple[str, ...]
) -> bool:
    """Where the texts differ, this one must be nothing but the other's name."""
    is_their_name = without_filler(said) == without_filler(names.theirs) and len(names.theirs) > 1
    return is_their_name and names.differ_in_one_word and _type(other) == _type(declaration)


def _type(declaration: Declaration) -> str:
    if isinstance(declaration, Method):
        return declaration.returns or " ".join(kind for kind, _ in declaration.parameters)
    return declaration.type if isinstance(declaration, Field) else ""


def _own_words(declaration: Declaration) -> str:
    """Returns the code from which a true comment may take its words."""
    around = " ".join(one.name for one in declaration.with_enclosing_types())
    if isinstance(declaration, TypeDeclaration):
        return " ".join((around, declaration.superclass, *declaration.interfaces))
    return f"{around} {decode(code_of(declaration))}".replace("[]", " array ")


def _are_linked(one: Declaration, other: Declaration) -> bool:
    """Returns whether the two may be names for one thing."""
    for first, second in ((one, other), (other, one)):
        is_deprecated = "Deprecated" in first.modifiers.annotations or (
            first.doc is not None and b"@deprecated" in first.doc.raw
        )
        if is_deprecated or encode(first.name) in _uses(second):
            return True
    if isinstance(one, Method) and isinstance(other, Method):
        field = accessed_field(one)
        return field is not None and field == accessed_field(other)
    return False


def _uses(declaration: Declaration) -> bytes:
    if isinstance(declaration, Field):
        return (declaration.value and declaration.value.text) or b""
    if isinstance(declaration, TypeDeclaration):
        return encode(" ".join((declaration.superclass, *declaration.interfaces)))
    return declaration.file.source[declaration.header_end : declaration.end]
