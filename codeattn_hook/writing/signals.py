"""Measures the signs that a phrase is false. A calibration turns them into a chance.

Model folders store a weight for each signal by its name, so a name never changes its meaning.
"""

import math
from collections.abc import Container
from itertools import pairwise

from codeattn_hook.english.opposites import RIVALS
from codeattn_hook.english.phrases import phrase_words
from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part
from codeattn_hook.english.words import (
    LINKING_WORDS,
    STOP_STEMS,
    STOP_WORDS,
    content_stems,
    split_name,
    stem,
    stems,
)
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.model.folder import DOUBTFUL
from codeattn_hook.model.sketch import Sketch
from codeattn_hook.project.conversions import NUMBERS
from codeattn_hook.writing.candidates import Candidate
from codeattn_hook.writing.quotes import Relation
from codeattn_hook.writing.support import Support, signature_text

_RISKY = (
    stems(" ".join(RIVALS))
    | stems(
        "block wait until throw null ignore copy view share replace overwrite recursively default "
        "not no never only always except unless every either both each none random sorted unique "
        "atomically safe immediately lazily cached permanent temporary existing order"
    )
) - stems("add create read write key source request response input output client server int one")
"""The words on which a wrong guess misleads most."""
_JUDGE_LIMIT = 6.0
_CODE = lazy_pattern(r"`[^`]*`|I/O|'s\b")
_SHORT_WORDS = STOP_WORDS | LINKING_WORDS | {"id", "no", "do", "x", "y", "z"}
_QUERY_VERBS = ("get", "is", "has", "can", "check", "find", "contain", "match")
_OPENINGS = ("the", "a", "an", "this", "whether", "true", "if")


def signals(candidate: Candidate, support: Support, verbs: Container[str]) -> dict[str, float]:
    draft = candidate.draft
    words = split_name(draft.phrase)
    found = {
        "bias": 1.0,
        "judge": max(-_JUDGE_LIMIT, min(_JUDGE_LIMIT, draft.verdict)),
        "surprise": -draft.log_chance / (draft.tokens + 1),
        "total_surprise": math.sqrt(max(0.0, -draft.log_chance)),
        "length": math.log(len(words)),
        "rare_words": math.sqrt(max(0, draft.tokens - len(phrase_words(draft.phrase)))),
        "fragments": min(2, sum(map(_is_fragment, split_name(_CODE.sub("", draft.phrase))))),
        "warm": draft.warm,
        "adapted": candidate.quote is not None,
        "reworded": candidate.is_reworded_name,
        "searched": draft.is_searched,
        **_origin_of_words(candidate, support),
        **_coverage_of_name(words, draft.part, support),
        **_ties_of_quote(candidate, support),
    }
    if draft.part == SUMMARY:
        found |= _shape_of_summary(words, support, verbs)
    else:
        found |= _shape_of_tag(words, draft.part, support)
        found["cold_surprise"] = -draft.cold_log_chance / (draft.tokens + 1)
        guessed = found["invented"] + found["from_body"]
        found["guess_at_number"] = guessed * found["number_result"]
        found["guess_at_short_name"] = guessed * found["short_name"]
    # The judge reads only the code, so it knows less about a person's phrase than about its own.
    found["warm_judge"] = found["judge"] * draft.warm
    return {name: float(value) for name, value in found.items()}


def _is_fragment(word: str) -> bool:
    """Returns whether it looks like a piece of a name that was split badly, as in "k 8 s"."""
    return word.isdigit() or (len(word) < 3 and word not in _SHORT_WORDS)


def _subject(sketch: Sketch) -> tuple[str, ...]:
    """Is the same for overloads, and for a field with its getter and its setter."""
    words = split_name(sketch.name)
    return words[1:] if words[1:] and words[0] in ("get", "set", "is", "with") else words


def _origin_of_words(candidate: Candidate, support: Support) -> dict[str, float]:
    """Counts the words that the signature does not bear out, by where each may have come from."""
    draft, own = candidate.draft, support.sketch
    said = [stem(word) for word in split_name(draft.phrase)]
    unsupported = support.unsupported(said)
    borrowed, foreign, remote = set[str](), set[str](), set[str]()
    for text, other in support.shown(draft.part) if draft.warm else ():
        taken = (unsupported & stems(text)) - borrowed
        borrowed |= taken
        foreign |= taken & stems(" ".join([signature_text(other), other.type, *other.body]))
        if _subject(other) != _subject(own):
            remote |= taken
    common = support.true_of_class if draft.warm else set()
    is_trusted = candidate.quote is not None and candidate.quote.is_about_same_value
    is_summary = draft.part == SUMMARY

    # A risky word has to come from the code, or from a person's text about the same value.
    quote = candidate.quote
    is_from_other_class = quote is not None and quote.relation == Relation.SAME_PACKAGE
    vouched_for = set() if is_summary or is_from_other_class else borrowed - remote
    has_risky_guess = not is_trusted and bool((unsupported - vouched_for) & _RISKY)
    # A sentence from a declaration of another name needs a verb of its own, and has to say what
    # sets this name apart.
    strange = remote - common if is_summary and not is_trusted else set()
    distinctive = support.name.difference(*(stems(one.name) for one in support.neighbours[:1]))
    is_unmarked_copy = bool(strange) and (said[0] in strange or not distinctive <= set(said))
    # The model often turns the condition of a throw round, or leaves it out.
    guesses_throw = is_summary and said[0] == "throw"
    content = [word for word in said if word not in STOP_STEMS]
    return {
        "invented": math.sqrt(len(unsupported - borrowed - common)),
        "borrowed": math.sqrt(len(borrowed)),
        "borrowed_across_subjects": math.sqrt(len(remote - common)),
        "foreign": math.sqrt(len(foreign - common)),
        "from_body": math.sqrt(len(set(content) - support.declared - unsupported)),
        "repeats": len(content) - len(set(content)),
        DOUBTFUL: has_risky_guess or is_unmarked_copy or guesses_throw or support.is_unreadable,
    }


def _coverage_of_name(words: tuple[str, ...], part: str, support: Support) -> dict[str, float]:
    """Compares the phrase with the name that it describes: a parameter's, or the declaration's."""
    own = support.sketch
    name = part.partition(" ")[2] or ("" if own.is_constructor else own.name)
    named = [word for word in split_name(name) if stem(word) not in STOP_STEMS]
    said = [stem(word) for word in words]
    places = [said.index(stem(word)) for word in named if stem(word) in said]
    same_forms = {word + ending for word in named for ending in ("", "s", "es")}
    other_forms = [words[place] for place in places if place and words[place] not in same_forms]
    owner_words = set(said).intersection(support.owner) - support.signature - STOP_STEMS
    return {
        "name_left_out": 1 - len(places) / len(named) if named else 0.0,
        "name_reordered": any(a > b for a, b in pairwise(places)),
        "name_split": any(b > a + 1 for a, b in pairwise(places[1:])),
        "name_form_changed": any(word.endswith(("ed", "ing", "ion")) for word in other_forms),
        "one_word_name": len(split_name(own.name)) == 1,
        "names_owner": bool(owner_words) and not own.is_constructor,
        "owner_cut_short": bool(owner_words) and support.owner[-1] not in said,
        "relations": sum(word in LINKING_WORDS for word in set(words) - set(split_name(name))),
    }


def _ties_of_quote(candidate: Candidate, support: Support) -> dict[str, float]:
    quote = candidate.quote
    if quote is None:
        return {}
    others = support.evidence.quotes.get(quote.part, [])
    agreeing = {one.origin for one in others if split_name(one.phrase) == split_name(quote.phrase)}
    return {
        "quote_of_field": quote.relation in (Relation.FIELD, Relation.ACCESSOR),
        "quote_of_callee": quote.relation == Relation.CALLEE,
        "quote_of_overload": quote.origin.name == support.sketch.name,
        "quote_from_package": quote.relation == Relation.SAME_PACKAGE,
        "quotes_agree": len(agreeing) > 1,
    }


def _shape_of_summary(
    words: tuple[str, ...], support: Support, verbs: Container[str]
) -> dict[str, float]:
    own, said = support.sketch, {stem(word) for word in words}
    verb, *rest = split_name(own.name) or ("",)
    opens_with_result = words[0] in ("returns", "gets")
    is_action = own.is_method and verb in verbs and verb not in _QUERY_VERBS
    mentioned = [name for name, its in support.parameters.items() if its and its <= said]
    return {
        "constructor": own.is_constructor,
        "field": own.is_field,
        "type": not own.is_method and not own.is_field,
        "getter": verb == "get" and opens_with_result,
        "setter": verb == "set" and words[0] == "sets",
        "question": own.returns == "boolean" and not {"whether", "if"}.isdisjoint(words),
        "keeps_verb": stem(words[0]) == stem(verb),
        "action_as_query": is_action and words[0] in ("returns", "gets", "checks"),
        "action_changed": is_action and stem(words[0]) != stem(verb),
        "verb_from_nowhere": own.is_method and stem(words[0]) not in STOP_STEMS | support.name,
        "only_the_name": not own.is_method and said - STOP_STEMS <= support.name,
        "number_as_things": own.returns in NUMBERS and own.name.endswith("s"),
        "static_with_this": "static" in own.modifiers and "this" in words,
        "given_without_parameter": not own.parameters and bool({"given", "specified"} & {*words}),
        "given_no_parameter": _gives_what_is_no_parameter(words, own),
        "parameters_mentioned": min(len(mentioned), 3),
        "parameters_left_out": min(len(own.parameters) - len(mentioned), 3),
        "name_has_link": not LINKING_WORDS.isdisjoint(rest),
        "no_body": own.is_method and not own.body,
        "long_body": len(own.body) > 60,
    }


def _gives_what_is_no_parameter(words: tuple[str, ...], sketch: Sketch) -> bool:
    """Returns whether it speaks of "the given project" where no parameter is one."""
    taken = stems(" ".join(text for pair in sketch.parameters for text in pair))
    return any(
        taken.isdisjoint(map(stem, words[place + 1 : place + 4]))
        for place, word in enumerate(words)
        if word in ("given", "specified")
    )


def _shape_of_tag(words: tuple[str, ...], part: str, support: Support) -> dict[str, float]:
    own = support.sketch
    verb, *rest = split_name(own.name) or ("",)
    its = support.parameters.get(part.removeprefix("param "), set())
    kind = next((kind for kind, name in own.parameters if param_part(name) == part), own.type)
    is_pinned = words[-2:] == ("to", verb)
    name_has_other_object = bool(rest) and not its & content_stems(" ".join(rest))
    return {
        "result": part == RETURNS,
        "number_result": part == RETURNS and own.returns in NUMBERS,
        "lacks_own_words": not content_stems(" ".join(words)) & (its | stems(kind)),
        "lacks_article": words[0] not in _OPENINGS,
        "has_purpose": "to" in words[1:],
        "has_direction": words[-1] in ("from", "to", "into", "in", "on", "for", "with"),
        "has_owner": "of" in words[1:],
        "one_of_several": len(own.parameters) > 2,
        "exception": part.startswith("throws "),
        "verb_pinned": is_pinned,
        "verb_pinned_on_other": is_pinned and (name_has_other_object or len(own.parameters) > 1),
        "only_the_name": bool(its) and content_stems(" ".join(words)) == its,
        "short_name": part.startswith("param ") and len(part.removeprefix("param ")) < 3,
    }
