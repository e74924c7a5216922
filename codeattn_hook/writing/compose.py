"""Puts a comment together from its outline and the facts, with the source of every sentence."""

import re
from itertools import pairwise

from codeattn_hook.english.inflection import capitalised
from codeattn_hook.english.names import NameReader
from codeattn_hook.english.statements import (
    DEPRECATED,
    REMARK,
    RETURNS,
    SUMMARY,
    SourceKind,
    Statement,
    throws_part,
)
from codeattn_hook.english.words import content_stems, split_name, stems
from codeattn_hook.findings import Comment, Explanation, Suggestion
from codeattn_hook.model.folder import Calibration
from codeattn_hook.model.sketch import Sketch
from codeattn_hook.writing.confidence import comment_signals
from codeattn_hook.writing.outline import Outline, Wording
from codeattn_hook.writing.weighing import Weighing

_LITTLE_TO_SAY = "the code gives little to say of it"
_MAKING_VERBS = frozenset("create new make build copy of".split())
_SAID_ONCE = stems("null copy unmodifiable immutable empty default")
"""A fact with one of these words is left out where the text beside it has the word already."""


def compose(weighing: Weighing, calibration: Calibration, *, explain: bool = False) -> Suggestion:
    cold = Outline(weighing, calibration, warm=False)
    outline = Outline(weighing, calibration, warm=True)
    confidence = calibration.comment.confidence(comment_signals(cold, weighing))
    # Like the confidence, the doubts rest on the code alone, or a second run could add more tags.
    sketch, is_confident = weighing.evidence.sketch, confidence >= calibration.comment.threshold
    doubts = _doubts(cold, sketch, is_confident=is_confident)
    for part in _doubts(outline, sketch, is_confident=is_confident).keys() - doubts.keys():
        outline.parts[part] = cold.parts[part]
    statements = _statements(outline, weighing)
    summary = outline.parts[SUMMARY]
    says_more = any(
        one.source.kind != SourceKind.SIGNATURE for one in statements if _describes(one)
    )
    return Suggestion(
        comment=comment_from(statements, weighing),
        confidence=confidence,
        plain=not says_more,
        explanation=_explanation(summary, weighing) if explain else None,
        doubts=doubts,
        statements=statements,
        weakness=_weakness(cold, calibration),
    )


def _doubts(outline: Outline, sketch: Sketch, *, is_confident: bool) -> dict[str, str]:
    """Returns the parts that are not fit to be added to a person's comment, each with a reason."""
    doubts = {
        part: wording.doubt or _LITTLE_TO_SAY
        for part, wording in outline.parts.items()
        if wording.doubt or wording.is_weak
    }
    result = outline.parts.get(RETURNS)
    if result and result.source is outline.parts[SUMMARY].source and not is_confident:
        doubts.setdefault(RETURNS, "it follows from a summary that is only a draft")
    if result and _claims_novelty(result.phrase, sketch):
        doubts.setdefault(RETURNS, "the code does not show that the result is new")
    return doubts


def _claims_novelty(result: str, sketch: Sketch) -> bool:
    """A method that returns its own type, as a builder's does, often returns no new object."""
    is_named_so = not _MAKING_VERBS.isdisjoint(split_name(sketch.name))
    returns_new = ("return", "new") in pairwise(sketch.body)
    return result.startswith(("the new ", "a new ")) and not is_named_so and not returns_new


def _describes(statement: Statement) -> bool:
    return statement.part in (SUMMARY, REMARK)


def _statements(outline: Outline, weighing: Weighing) -> list[Statement]:
    """Returns each part's main text, followed by the facts that add something to it."""
    found = [Statement(part, one.phrase, one.source) for part, one in outline.parts.items()]
    for fact in weighing.statements:
        beside = outline.parts.get(SUMMARY if fact.part == REMARK else fact.part)
        if beside is None:
            found += [] if fact.is_addition else [fact]
        elif (fact.is_addition or fact.part == REMARK) and not is_said(fact, beside.phrase):
            found.append(fact)
    return found


def is_said(fact: Statement, phrase: str) -> bool:
    told, said = content_stems(fact.phrase), stems(phrase)
    return told <= said or bool(told & said & _SAID_ONCE)


def comment_from(statements: list[Statement], weighing: Weighing) -> Comment:
    sketch = weighing.evidence.sketch
    texts: dict[str, str] = {}
    spellings = {throws_part(exception): exception for exception in sketch.throws}
    for one in statements:
        if one.part == SUMMARY:
            in_voice = _in_voice(one.phrase, weighing.support.neighbours, weighing.names)
            texts[SUMMARY] = capitalised(in_voice if sketch.is_method else one.phrase)
        elif one.part == REMARK:
            texts[SUMMARY] += f". {one.phrase}"
        else:
            joint = " " if one.phrase.startswith("since ") else ", "
            texts[one.part] = (
                texts[one.part] + joint + one.phrase if one.is_addition else one.phrase
            )
            if one.exception:
                spellings.setdefault(one.part, one.exception)
    return Comment(
        summary=texts[SUMMARY],
        params={p.removeprefix("param "): t for p, t in texts.items() if p.startswith("param ")},
        returns=texts.get(RETURNS),
        throws={exception: texts[part] for part, exception in spellings.items()},
        deprecated=texts.get(DEPRECATED),
    )


def _in_voice(summary: str, neighbours: list[Sketch], names: NameReader) -> str:
    """Follows the file: it writes "Return the" where the nearest comments do."""
    if not neighbours:  # With no comment to follow, take the commoner and shorter wording.
        shorter = re.sub(
            r"^constructor for `|^creates a new instance of `", "creates a new `", summary
        )
        return re.sub(r"\bthe specified\b", "the given", shorter)
    openers = (other.texts[SUMMARY].split()[0].lower() for other in neighbours)
    verbs = [word for word in openers if word in names.verbs or word in names.base_forms]
    if not verbs or verbs[0] in names.base_forms:
        return summary
    verb, _, rest = summary.partition(" ")
    if any(word in names.base_forms for word in re.findall(r"\b(?:and|or|then) (\w+)", rest)):
        return summary  # "Open and closes" would be worse than a change of voice.
    return f"{names.base_forms.get(verb, verb)} {rest}"


def _weakness(cold: Outline, calibration: Calibration) -> str:
    """Names what lowers the confidence most. It is shown if the comment is only a draft."""
    for part, wording in cold.parts.items():
        if wording.doubt:
            return f"{_label(part)}: {wording.doubt}"
    summary = cold.parts[SUMMARY].candidate
    weak = [part for part, wording in cold.parts.items() if wording.is_weak]
    if weak and (summary is None or calibration.summary.passes(summary.log_odds)):
        return f"{_label(weak[0])}: {_LITTLE_TO_SAY}"
    return "the summary: the code does not clearly bear out its wording"


def _label(part: str) -> str:
    return "the summary" if part == SUMMARY else f"@{part}"


def _explanation(summary: Wording, weighing: Weighing) -> Explanation:
    chosen, neighbours = summary.candidate, weighing.support.neighbours
    if chosen is None:
        return Explanation(None, {})
    if not chosen.draft.warm or not (chosen.quote or neighbours):
        return Explanation(None, chosen.draft.attention)
    if chosen.quote:
        used = weighing.support.sketch_of(chosen.quote.origin)
    else:
        used = max(
            neighbours, key=lambda one: len(stems(summary.phrase) & stems(one.texts[SUMMARY]))
        )
    types = ", ".join(kind for kind, _ in used.parameters)
    return Explanation(
        f"{used.name}({types})" if used.is_method else used.name, chosen.draft.attention
    )
