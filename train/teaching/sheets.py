"""Writes sheets of declarations for a large model to document, and keeps what comes back.

A sheet holds mined code, and belongs in no repository. A lesson holds only a place and our text.
"""

import gzip
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part, throws_part
from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import Declaration, TypeDeclaration
from codeattn_hook.model.features import slots
from codeattn_hook.model.sketch import sketch
from train.grading.grades import read_lines
from train.sample import Case

LESSONS = Path(__file__).with_name("lessons.jsonl.gz")
_BODY_CHARACTERS = 260
"""About as much of a body as the small model reads."""
_COMMENT = re.compile(r"(?s)/\*.*?\*/|(?<![:\"])//[^\n]*")
_NOISE = re.compile(r"\b(?:public|protected|final) |@(?:SuppressWarnings\(.*?\)|N[ou]\w*) ?")


class Lesson(NamedTuple):
    repository: str
    path: str
    line: int
    """That of the declaration's name, at the repository's commit in the list."""
    texts: dict[str, str]
    """By part."""


def write_sheet(cases: Sequence[Case], sheet: Path) -> None:
    rows = (f"{number} {_shown(case.declaration)}\n" for number, case in enumerate(cases))
    sheet.write_text("".join(rows), encoding="utf-8", errors="replace")
    keys = (
        [case.repository.name, case.path, case.declaration.line, [*slots(sketch(case.declaration))]]
        for case in cases
    )
    sheet.with_suffix(".key.jsonl").write_text("".join(json.dumps(key) + "\n" for key in keys))


def read_answers(sheet: Path) -> list[Lesson]:
    """Joins `NAME.answers.txt` to the key of the sheet. Labels that fit no part are passed over."""
    keys, lessons = read_lines(sheet.with_suffix(".key.jsonl")), []
    answers = sheet.with_suffix(".answers.txt")
    for answer in filter(None, answers.read_text(encoding="utf-8").splitlines()):
        number, *texts = (text.strip() for text in answer.split("|"))
        if not number.isdigit() or int(number) >= len(keys):
            raise UserError(f"{answers} has a line that opens with no row's number: {answer[:40]}")
        if not any(texts[:1]):
            continue
        repository, path, line, parts = keys[int(number)]
        by_part = {SUMMARY: texts[0]}
        for label, _, text in (tag.partition(": ") for tag in texts[1:]):
            meant = RETURNS if label == RETURNS else param_part(label), throws_part(label)
            by_part |= {part: text for part in meant if part in parts and text}
        lessons.append(Lesson(repository, path, int(line), by_part))
    return lessons


def read_lessons(path: Path) -> list[Lesson]:
    return [Lesson(*row) for row in read_lines(path)]


def save_lessons(lessons: Iterable[Lesson], path: Path) -> None:
    """Keeps the last lesson for each place, in an order that compresses well."""
    by_place = {lesson[:3]: lesson for lesson in lessons}
    rows = "".join(json.dumps(by_place[place]) + "\n" for place in sorted(by_place))
    path.write_bytes(gzip.compress(rows.encode(), mtime=0))


def _shown(declaration: Declaration) -> str:
    source, own = declaration.file.source, sketch(declaration)
    owner = f"[{own.owner_kind} {own.owner}] " if own.owner else ""
    if isinstance(declaration, TypeDeclaration):
        members = " ".join(name for name in own.body if name != ";")
        return f"{owner}{_one_line(declaration.signature)} {{ {members[:_BODY_CHARACTERS]} }}"
    code = _one_line(decode(source[declaration.start : declaration.end]))
    header, brace, body = code.partition("{" if own.is_method else "=")
    return f"{owner}{header[:500]}{brace}{body[:_BODY_CHARACTERS]}"


def _one_line(code: str) -> str:
    return _NOISE.sub("", " ".join(_COMMENT.sub(" ", code).split()))
