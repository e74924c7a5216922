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
    without_filler,
    words_with,
)
from codeattn_hook.english.words import split_name
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import Declaration, Method, TypeDeclaration
from codeattn_hook.rules.conflicts import code_of, conflict, declared
from codeattn_hook.rules.copies.siblings import own_passages
from codeattn_hook.rules.rule import Context, Fault

_ENDS_OF_A_FLOW = frozenset(map(term, ("input", "output", "source", "target", "destination")))
_MOST_OTHER_WORDS = 2


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    if not isinstance(declaration, Method):
        yield from _against_name(declaration, reading)
        return
    yield from _against_parameters(declaration, reading)
    if not declaration.is_constructor:
        for find in (_against_name, _wrong_direction, _opposite_verb, _connective, _answers):
            yield from find(declaration, reading)


def _wrong_direction(method: Method, reading: Reading) -> Iterator[Fault]:
    """Finds "Sets" on a getter, and "Gets" on a setter."""
    verb, summary = (*split_name(method.name), "")[0], reading.summary
    if verb in ("get", "is", "has") and method.returns and not method.parameters:
        may_be_fluent = method.returns == method.owner.name or "return" in summary.text
        if (claim := actions.says_it_sets(summary)) and not may_be_fluent:
            yield conflict(claim, f"the method is a getter: {declared(method)}")
    elif method.parameters and (claim := actions.says_it_gets(summary)):
        # A setter that returns its builder may well open with "Returns".
        is_plain = accessed_field(method) and not claim.text.lower().startswith("return")
        is_setter = is_plain or (verb == "set" and not method.returns)
        if is_setter and " set" not in summary.text:
            yield conflict(claim, f"the method is a setter: {declared(method)}")
    if not method.returns and (claim := actions.says_it_answers(summary)):
        yield conflict(claim, f"the method returns nothing: {declared(method)}")


def _answers(method: Method, reading: Reading) -> Iterator[Fault]:
    if method.returns.lower() != "boolean":
        return
    for passage in (reading.returns, reading.description):
        if twice := actions.same_answer_twice(passage):
            objection = f"it gives {twice[1]} for the other case too: {declared(method)}"
            yield conflict(twice[0], objection)
        denied = actions.denied_state(passage.first_sentence)
        if denied and split_name(method.name) == ("is", denied[1]):
            yield conflict(denied[0], f"the method is {declared(method)}")


def _connective(method: Method, reading: Reading) -> Iterator[Fault]:
    """Finds "the bitwise AND" on `xor`."""
    if method.name in ("and", "or", "xor"):
        said = actions.connectives(reading.summary)
        if len(said) == 1 and method.name not in said and "exclusive" not in reading.summary.text:
            yield conflict(said.popitem()[1], f"the method is {declared(method)}")


def _opposite_verb(method: Method, reading: Reading) -> Iterator[Fault]:
    name = terms(method.name)
    rivals = OPPOSED_VERBS.get(name[0]) if name else None
    if not rivals or term(split_name(method.name)[0]) != name[0]:
        return
    if any(kind == "boolean" for kind, _ in method.parameters):
        return  # `enable(false)` disables.
    rivals = rivals.difference(terms(decode(code_of(method))))
    summary = reading.summary
    said = term(summary.text.partition(" ")[0].lower())
    has_second_action = ", and " in summary.text
    if said in rivals and not has_second_action and name[0] not in terms(reading.description.text):
        yield conflict(words_with(summary, [said]), f"the method is {declared(method)}")
    for _, parameter in method.parameters[:2]:
        text = reading.parameter(parameter)
        purpose = actions.purpose(text.first_sentence)
        if purpose and term(purpose[1]) in rivals and name[0] not in terms(text.text):
            yield conflict(purpose[0], f"the method is {declared(method)}")


def _against_name(declaration: Declaration, reading: Reading) -> Iterator[Fault]:
    if OPPOSED_WORDS.keys().isdisjoint(terms(declaration.name)):
        return
    for passage in own_passages(declaration, reading):
        if passage is reading.returns and _names_its_argument(declaration, reading):
            continue
        if words := _opposite_words(declaration.name, passage, declaration):
            yield conflict(words, f"the {declaration.kind} is {declared(declaration)}")
            return


def _names_its_argument(declaration: Declaration, reading: Reading) -> bool:
    """`resolveRelativeUri` takes "the relative URI", and so may return "the absolute URI"."""
    own = OPPOSED_WORDS.keys() & terms(declaration.name)
    texts = (reading.parameter(name).text for name in reading.parameter_tags)
    is_accessor = declaration.name.startswith(("get", "is"))
    return not is_accessor and any(not own.isdisjoint(terms(text)) for text in texts)


def _against_parameters(method: Method, reading: Reading) -> Iterator[Fault]:
    for _, name in method.parameters:
        if OPPOSED_WORDS.keys().isdisjoint(terms(name)):
            continue
        if reading.parameter(name).text.startswith((",", "/", "and ")):
            continue  # One tag serves several parameters, as in `@param x, y`.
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
        if is_parameter:
            # "The broker that receives the source" is about the destination.
            is_bare = len(without_filler(said)) <= len(own)
            stands_in_its_place &= is_bare if word in _ENDS_OF_A_FLOW else at <= len(own)
        else:
            # A longer sentence uses such words in passing: "Answers the back end".
            other_words = set(without_filler(said)) - {*own, rival}
            says_little_else = len(other_words) <= min(len(own), _MOST_OTHER_WORDS)
            is_type = isinstance(declaration, TypeDeclaration)
            stands_in_its_place &= says_little_else and (at <= len(own) or not is_type)
        if stands_in_its_place and not _explains(rival, word, declaration, is_parameter):
            return words_with(sentence, [rival, *beside])
    return None


def _explains(rival: str, word: str, declaration: Declaration, is_parameter: bool) -> bool:
    """Returns whether the code itself uses the opposite word, so that the comment may be right."""
    if is_parameter:
        return not {rival, term("reverse"), term("inverse")}.isdisjoint(terms(declaration.name))
    if isinstance(declaration, TypeDeclaration):
        return rival in terms(" ".join((declaration.superclass, *declaration.interfaces)))
    around = declaration.owner.name if declaration.owner else ""
    return rival in terms(f"{around} {decode(code_of(declaration))}")
