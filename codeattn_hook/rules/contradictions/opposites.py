"""The comment says the opposite of what the name says, or of what it says itself."""

from collections.abc import Iterator

from codeattn_hook.english.claims import actions
from codeattn_hook.english.claims.passages import Passage, Reading
from codeattn_hook.english.claims.topics import (
    OPPOSED_VERBS,
    OPPOSED_WORDS,
    in_own_words,
    is_hinted_at,
    term,
    terms,
    words_with,
)
from codeattn_hook.english.words import split_name
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import Declaration, Method, TypeDeclaration
from codeattn_hook.rules.conflicts import code_of, conflict, declared
from codeattn_hook.rules.rule import Context, Fault


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    is_method = isinstance(declaration, Method)
    if not (isinstance(declaration, Method) and declaration.is_constructor):
        yield from _against_name(declaration, reading)
    if not is_method:
        return
    assert isinstance(declaration, Method)
    yield from _wrong_direction(declaration, reading)
    yield from _opposite_verb(declaration, reading)
    yield from _against_parameters(declaration, reading)
    if declaration.returns.lower() == "boolean":
        for passage in (reading.returns, reading.description):
            if twice := actions.same_answer_twice(passage):
                objection = f"it gives {twice[1]} for the other case too: {declared(declaration)}"
                yield conflict(twice[0], objection)


def _wrong_direction(method: Method, reading: Reading) -> Iterator[Fault]:
    """Finds "Sets" on a getter, and "Gets" on a setter."""
    verb, summary = (*split_name(method.name), "")[0], reading.summary
    is_getter = verb in ("get", "is", "has") and method.returns and not method.parameters
    if is_getter and (claim := actions.says_it_sets(summary)) and "return" not in summary.text:
        yield conflict(claim, f"the method is a getter: {declared(method)}")
    elif not method.returns and not method.is_constructor:
        if verb == "set" and method.parameters and (claim := actions.says_it_gets(summary)):
            if not is_hinted_at("set", summary.text) and " set" not in summary.text:
                yield conflict(claim, f"the method is a setter: {declared(method)}")
        elif claim := actions.says_it_answers(summary):
            yield conflict(claim, f"the method returns nothing: {declared(method)}")


def _opposite_verb(method: Method, reading: Reading) -> Iterator[Fault]:
    name = terms(method.name)
    rivals = OPPOSED_VERBS.get(name[0]) if name else None
    if not rivals or method.is_constructor or term(split_name(method.name)[0]) != name[0]:
        return
    summary = reading.summary
    first_word = summary.text.partition(" ")[0].lower()
    said = term(first_word)
    if said not in rivals or name[0] in terms(reading.description.text):
        return
    if said not in terms(decode(code_of(method))):
        yield conflict(words_with(summary, [said]), f"the method is {declared(method)}")


def _against_name(declaration: Declaration, reading: Reading) -> Iterator[Fault]:
    if OPPOSED_WORDS.keys().isdisjoint(terms(declaration.name)):
        return
    for passage in (reading.description, reading.returns):
        if words := _opposite_words(declaration.name, passage, declaration):
            yield conflict(words, f"the {declaration.kind} is {declared(declaration)}")
            return


def _against_parameters(method: Method, reading: Reading) -> Iterator[Fault]:
    for _, name in method.parameters:
        if OPPOSED_WORDS.keys().isdisjoint(terms(name)):
            continue
        if words := _opposite_words(name, reading.parameter(name), method, is_parameter=True):
            yield conflict(words, f"the parameter is `{name}`: {declared(method)}")


def _opposite_words(
    name: str, passage: Passage, declaration: Declaration, *, is_parameter: bool = False
) -> Passage | None:
    """Finds words that would spell the name, if one of them were not its opposite."""
    own, sentence = terms(name), passage.first_sentence
    said = terms(in_own_words(sentence))
    for place, word in enumerate(own):
        rivals = OPPOSED_WORDS.get(word, set())
        found = rivals.intersection(said)
        if len(found) != 1 or not rivals.isdisjoint(own) or is_hinted_at(word, passage.text):
            continue
        rival = found.pop()
        at = said.index(rival)
        beside = {*own[max(0, place - 1) : place + 2]} & {*said[max(0, at - 1) : at + 2]}
        is_mostly_said = 2 * sum(one in said for one in own) >= len(own) - 1
        stands_in_its_place = bool(beside) and is_mostly_said if len(own) > 1 else at == 0
        if stands_in_its_place and not _explains(rival, word, declaration, is_parameter):
            return words_with(sentence, [rival, *beside])
    return None


def _explains(rival: str, word: str, declaration: Declaration, is_parameter: bool) -> bool:
    """Returns whether the code itself uses the opposite word, so that the comment may be right."""
    if is_parameter:
        return rival in terms(declaration.name)
    if isinstance(declaration, TypeDeclaration):
        return rival in terms(" ".join((declaration.superclass, *declaration.interfaces)))
    around = declaration.owner.name if declaration.owner else ""
    return rival in terms(f"{around} {decode(code_of(declaration))}")
