"""Completes a comment from what its own author wrote in its other parts.

"Returns the size" gives the text of a missing `@return`, and `@return the size` gives a getter's
missing description. Either is safer than a new phrase, and agrees with the rest of the comment.
"""

import re
from dataclasses import replace

from codeattn_hook.english.fitness import unfitness
from codeattn_hook.english.inflection import third_person, uncapitalised
from codeattn_hook.english.names import NameReader
from codeattn_hook.english.phrases import comment_phrases
from codeattn_hook.english.statements import (
    REMARK,
    RETURNS,
    SUMMARY,
    Source,
    SourceKind,
    Statement,
)
from codeattn_hook.english.words import split_name
from codeattn_hook.findings import Suggestion
from codeattn_hook.java.records import Declaration, Method
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.model.sketch import sketch
from codeattn_hook.writing.plain import BOOLEANS, PlainWording

_LONGEST_RESULT, _ANY_LENGTH = 22, 1000
_QUERY_VERBS = frozenset(
    "get is has can to as find compute calculate contains should supports matches count".split()
)
_RESULT = lazy_pattern(r"(?:the|an?|all|this|whether|true|false|null)\b")
_NOUN = lazy_pattern(r"(?:the|an?) ")
_CLAUSE = lazy_pattern(r"^(?:(?!\b(?:that|which|whether|if|when|where)\b).)*\b(?:is|are|will)\b")


def with_own_words(
    suggestion: Suggestion, declaration: Declaration, names: NameReader
) -> Suggestion:
    """Returns the suggestion with the author's wording for the part that the comment lacks."""
    doc = declaration.doc
    if doc is None or not isinstance(declaration, Method) or not declaration.returns:
        return suggestion
    written = {
        part: uncapitalised(phrase)
        for part, phrase in comment_phrases(doc).items()
        if not unfitness(phrase)
    }
    comment = suggestion.comment
    lacks_both = not doc.description.strip() and not any(one.text for one in doc.named("return"))
    if lacks_both:
        return _in_step(suggestion, declaration, names)
    if SUMMARY in written and (result := _result(written[SUMMARY], declaration, names)):
        suggestion = replace(suggestion, comment=replace(comment, returns=result))
        return _restated(suggestion, RETURNS, result, declaration)
    if doc.description.strip() or RETURNS not in written:
        return suggestion
    if summary := _summary(written[RETURNS], declaration, names):
        suggestion = replace(
            suggestion, comment=replace(comment, summary=summary), plain=False, repeats_author=True
        )
        return _restated(suggestion, SUMMARY, summary, declaration)
    return suggestion


def _in_step(suggestion: Suggestion, method: Method, names: NameReader) -> Suggestion:
    """Ties a new `@return` to the new description, which a later run would word it from."""
    doubts = dict(suggestion.doubts)
    summary = uncapitalised(suggestion.comment.summary or "").partition(". ")[0]
    if SUMMARY in doubts:
        doubts[RETURNS] = doubts[SUMMARY]
    elif RETURNS in doubts and (result := _result(summary, method, names)):
        suggestion = replace(suggestion, comment=replace(suggestion.comment, returns=result))
        return _restated(suggestion, RETURNS, result, method)
    return replace(suggestion, doubts=doubts)


def _result(summary: str, method: Method, names: NameReader) -> str | None:
    first, _, rest = summary.partition(" ")
    is_noun_phrase = _NOUN.match(summary) and not _CLAUSE.match(summary)
    if first in names.verbs:
        summary = f"{third_person(first)} {rest}"
    elif first == "whether" or (is_noun_phrase and _only_answers(method, names)):
        summary = f"returns {summary}"
    result = PlainWording(sketch(method), names).result_of(summary, longest=_ANY_LENGTH)
    if result and len(result.split()) > _LONGEST_RESULT:
        return None
    # "Creates a user" need not return the user.
    is_made = result is not None and result.startswith("the new ")
    if result and is_made and set(split_name(method.returns)).isdisjoint(split_name(result)):
        return None
    return result


def _summary(result: str, method: Method, names: NameReader) -> str | None:
    result = re.sub(r"^returns? ", "", result)
    if not _only_answers(method, names) or result.startswith("this"):
        return None
    if _RESULT.match(result) and not _CLAUSE.match(result):
        return f"Returns {result}"
    first = result.partition(" ")[0]
    is_bare_noun = (
        method.returns not in BOOLEANS
        and not set(split_name(method.name)).isdisjoint(split_name(result)[:3])
        and first not in names.base_forms
        and first[0].isalpha()
        and not _CLAUSE.match(result)
    )
    return f"Returns the {result}" if is_bare_noun else None


def _only_answers(method: Method, names: NameReader) -> bool:
    """Returns whether the method's name shows that its result is all there is to say of it."""
    first = next(iter(split_name(method.name)), "")
    is_one_return = method.body is not None and [
        step.type for step in method.body.named_children
    ] == ["return_statement"]
    is_noun = first not in names.verbs and (not method.parameters or is_one_return)
    return first in _QUERY_VERBS or is_noun or method.kind == "annotation-element"


def _restated(suggestion: Suggestion, part: str, phrase: str, method: Method) -> Suggestion:
    source = Source(SourceKind.COMMENT, method.file.path, method.line, "its own comment")
    replaced = (SUMMARY, REMARK) if part == SUMMARY else (part,)
    statements = [one for one in suggestion.statements if one.part not in replaced]
    return replace(
        suggestion,
        statements=[*statements, Statement(part, phrase, source)],
        doubts={other: doubt for other, doubt in suggestion.doubts.items() if other != part},
    )
