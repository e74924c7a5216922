"""Writes blind sheets of comments to grade, and records the grades that come back.

A sheet holds mined text, and belongs in no repository.
"""

import random
import re
from collections.abc import Sequence
from pathlib import Path

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.errors import UserError
from codeattn_hook.fix.render import Style, render_javadoc
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import Declaration
from codeattn_hook.writing.candidates import Candidate
from codeattn_hook.writing.compose import compose
from codeattn_hook.writing.outline import Outline
from codeattn_hook.writing.weighing import Weighing
from codeattn_hook.writing.writer import Writer
from train.grading.grades import (
    PHRASE_GRADES,
    RUBRIC,
    GradedComment,
    GradedPhrase,
    append_grades,
    digest,
    read_grades,
    read_lines,
)
from train.sample import Case

_LONGEST_CODE, _LONGEST_COMMENT = 1400, 700
_MORE_SUMMARIES, _MORE_TAGS = 2, 2
_STYLE = Style(markdown=False, width=200, tab_width=4)


def write_sheet(writer: Writer, cases: Sequence[Case], sheet: Path) -> None:
    """Writes the sheet, half cold and half warm, and beside it a key that graders must not see."""
    rng = random.Random(0)
    warmth = rng.sample([number % 2 == 1 for number in range(len(cases))], len(cases))
    weighings = [case.weighing(writer, warm=warm) for case, warm in zip(cases, warmth, strict=True)]
    writer.weigh(weighings)
    rows, keys = list[str](), list[GradedComment]()
    for case, warm, weighing in zip(cases, warmth, weighings, strict=True):
        suggestion = compose(weighing, writer.calibration)
        javadoc = render_javadoc(suggestion.comment, _STYLE, b"")
        cold, final = (Outline(weighing, writer.calibration, warm=one) for one in (False, True))
        drafts = [one.draft for one in _to_grade(weighing, (cold, final), rng)]
        rows.append(_row(len(rows), case, javadoc, [f"{one.part}: {one.phrase}" for one in drafts]))
        keys.append(
            GradedComment(
                repository=case.repository.name,
                commit=case.repository.commit,
                path=case.path,
                line=case.declaration.line,
                warm=warm,
                inserted=suggestion.confidence >= writer.threshold,
                text=None if warm else javadoc,
                cold_summary=digest(cold.parts[SUMMARY].phrase),
                phrases=[
                    GradedPhrase(one.part, digest(one.phrase), None if one.warm else one.phrase)
                    for one in drafts
                ],
            )
        )
    sheet.write_text("".join(rows), encoding="utf-8", errors="replace")
    _key_path(sheet).unlink(missing_ok=True)
    append_grades(_key_path(sheet), keys)


def record(sheet: Path) -> list[GradedComment]:
    """Joins the grades in `NAME.grades.jsonl` to the key of the sheet `NAME.md`."""
    answers_path = sheet.with_suffix(".grades.jsonl")
    answers = {answer.get("id"): answer for answer in read_lines(answers_path)}
    comments = read_grades([_key_path(sheet)])
    for number, comment in enumerate(comments):
        answer = answers.get(number, {})
        for key, values in RUBRIC.items():
            if answer.get(key) not in values:
                raise UserError(f"{answers_path}: row {number} needs {key}; write one of {values}")
        grades = answer.get("phrases", [])
        if len(grades) != len(comment.phrases) or not set(grades) <= set(PHRASE_GRADES):
            raise UserError(
                f"{answers_path}: row {number} needs {len(comment.phrases)} grades under phrases; "
                f"write one of {PHRASE_GRADES} for each"
            )
        comment.grades = {key: answer[key] for key in RUBRIC}
        for phrase, grade in zip(comment.phrases, grades, strict=True):
            phrase.grade = grade
    return comments


def _to_grade(
    weighing: Weighing, outlines: Sequence[Outline], rng: random.Random
) -> list[Candidate]:
    """Returns the candidates that were used, and a few others so that calibration sees bad ones."""
    found = [
        one.candidate for outline in outlines for one in outline.parts.values() if one.candidate
    ]
    tags = [one for part, some in weighing.candidates.items() if part != SUMMARY for one in some]
    for pool, count in ((weighing.candidates[SUMMARY], _MORE_SUMMARIES), (tags, _MORE_TAGS)):
        found += rng.sample(pool, min(count, len(pool)))
    distinct = {(one.draft.part, digest(one.draft.phrase)): one for one in reversed(found)}
    return [distinct[key] for key in sorted(distinct)]


def _row(number: int, case: Case, javadoc: str, phrases: list[str]) -> str:
    declaration = case.declaration
    assert declaration.doc is not None
    owner = (declaration.owner or declaration).signature
    listed = "".join(f"{place}. {phrase}\n" for place, phrase in enumerate(phrases, 1))
    return (
        f"## {number}  {owner}  {case.repository.name} {case.path}\n"
        f"CODE\n{_short(_code(declaration), _LONGEST_CODE)}\n"
        f"AUTHOR\n{_short(decode(declaration.doc.raw), _LONGEST_COMMENT)}\n"
        f"CANDIDATE\n{javadoc}\nPHRASES ({len(phrases)})\n{listed}\n"
    )


def _code(declaration: Declaration) -> str:
    return decode(declaration.file.source[declaration.start : declaration.end])


def _short(text: str, limit: int) -> str:
    return re.sub(r"(?m)^\s+", " ", text)[:limit]


def _key_path(sheet: Path) -> Path:
    return sheet.with_suffix(".key.jsonl")
