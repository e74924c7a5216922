"""Works out what a reviewer can do with a finding, apart from accepting its fix."""

from dataclasses import replace

from codeattn_hook.english.inflection import capitalised
from codeattn_hook.english.statements import REMARK, RETURNS, SUMMARY, throws_part
from codeattn_hook.findings import Candidate, Choices, Comment, Edit, Placement, Suggestion
from codeattn_hook.fix.place import place
from codeattn_hook.fix.render import Style
from codeattn_hook.fix.repair import Fix, Repair
from codeattn_hook.java.records import Declaration

_MOST_OTHERS = 5
_BEFORE_THE_COMMENT = -5


def choices_for(
    declaration: Declaration,
    rule: str,
    fix: Fix,
    repair: Repair,
    style: Style,
    suggestion: Suggestion | None,
) -> Choices:
    others = {repair.javadoc: repair}
    for part, phrases in suggestion.other_phrases.items() if suggestion else ():
        assert suggestion is not None
        for phrase in phrases:
            comment = _with_phrase(suggestion, part, phrase)
            other = fix.repair(style, replace(suggestion, comment=comment))
            if other.edits:
                others.setdefault(other.javadoc, other)
    candidates = [Candidate(one.javadoc, one.edits) for one in others.values()]
    return Choices(
        others=candidates[1 : 1 + _MOST_OTHERS],
        rewrite=repair.placement or _whole_comment(declaration, repair),
        ignore=_ignore_directive(declaration, rule),
    )


def _with_phrase(suggestion: Suggestion, part: str, phrase: str) -> Comment:
    """Returns the comment with another main text in one part. What the code proves is kept."""
    comment = suggestion.comment
    if part == SUMMARY:
        remarks = [one.phrase for one in suggestion.statements if one.part == REMARK]
        return replace(comment, summary=". ".join([capitalised(phrase), *remarks]))
    facts = [one.phrase for one in suggestion.statements if one.part == part and one.is_addition]
    text = ", ".join([phrase, *facts])
    if part == RETURNS:
        return replace(comment, returns=text)
    if part.startswith("param "):
        return replace(comment, params=comment.params | {part.removeprefix("param "): text})
    throws = {one: text if throws_part(one) == part else old for one, old in comment.throws.items()}
    return replace(comment, throws=throws)


def _whole_comment(declaration: Declaration, repair: Repair) -> Placement | None:
    """Returns the place of the author's comment, if the fix changes nothing outside it."""
    doc, lines = declaration.doc, declaration.file.lines
    if doc is None or not all(
        doc.start <= one.start and one.end <= doc.end for one in repair.edits
    ):
        return None
    return Placement(*doc.span, b"", b"", lines.indent(doc.start), lines.newline(doc.end))


def _ignore_directive(declaration: Declaration, rule: str) -> Edit:
    """Puts the directive on a line of its own, above any comment."""
    at = place(declaration, markdown=False)
    start = declaration.doc.start if declaration.doc else at.start
    directive = b"// codeattn: ignore " + rule.encode()
    end = start if declaration.doc else at.end
    return Edit(start, end, at.before + directive + at.newline + at.indent, _BEFORE_THE_COMMENT)
