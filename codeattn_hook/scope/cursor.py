"""`PATH:LINE`: narrows a file to the declaration at a line, as an editor asks for it."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from codeattn_hook.errors import UserError
from codeattn_hook.java.records import Declaration, Field, JavaFile, Kind
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.scope.target import Scope, Target, read_file, within
from codeattn_hook.settings import CATEGORIES

_WITH_LINE = lazy_pattern(r"(?s)(.+?\.java):(\d{1,9})(?::\d+)?")
_STILL_EXEMPT = ("generated", "local")


def split_lines(arguments: Sequence[str]) -> tuple[list[str], dict[str, list[int]]]:
    """Returns the paths without their lines, and the lines by real path.

    A file that is also named without a line, or lies in a folder that is named, is checked whole.
    """
    paths, whole = [], []
    lines: dict[str, list[int]] = defaultdict(list)
    for argument in arguments:
        match = _WITH_LINE.fullmatch(argument)
        if match and not os.path.lexists(argument):
            paths.append(match[1])
            lines[os.path.realpath(match[1])].append(int(match[2]))
        else:
            paths.append(argument)
            whole.append(os.path.realpath(argument))
    return paths, {
        path: numbers
        for path, numbers in lines.items()
        if not any(within(path, other) for other in whole)
    }


def at_lines(scope: Scope, lines: Mapping[str, list[int]]) -> Scope:
    targets = [
        _narrowed(target, lines[target.path]) if target.path in lines else target
        for target in scope.targets
    ]
    return Scope("the lines given", targets)


def _narrowed(target: Target, numbers: list[int]) -> Target:
    """A declaration that is pointed at needs a comment, whatever its kind and its visibility."""
    if target.error:
        return target
    exempt = tuple(name for name in target.settings.exempt if name in _STILL_EXEMPT)
    settings = replace(
        target.settings, visibility="private", declarations=CATEGORIES, exempt=exempt
    )
    try:
        file = target.parse(read_file(target.path))
        found = [one for number in numbers for one in _declarations_at(file, number)]
    except UserError as error:
        return replace(target, error=str(error))
    return replace(target, settings=settings, only=frozenset(one.name_start for one in found))


def _declarations_at(file: JavaFile, number: int) -> list[Declaration]:
    """Returns those that are named on the line, or else the innermost one around it."""
    commentable = [
        one
        for one in file.declarations
        if one.kind != Kind.RECORD_COMPONENT
        and not (isinstance(one, Field) and one.follows_another)
    ]
    if named := [one for one in commentable if one.line == number]:
        return named
    line_of = file.lines.number
    around = [
        one
        for one in commentable
        if line_of(one.doc.start if one.doc else one.start) <= number <= line_of(one.end - 1)
    ]
    if not around:
        raise UserError(f"has no declaration at line {number}; give a line inside one")
    return [max(around, key=lambda one: one.start)]
