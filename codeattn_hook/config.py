"""Finds and checks the `.codeattn.toml` that governs a file. It holds data and nothing else."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from codeattn_hook.errors import UserError
from codeattn_hook.rules import RULES
from codeattn_hook.settings import (
    CATEGORIES,
    DRAFTS,
    EXEMPTIONS,
    MARKDOWN_SINCE,
    PRESETS,
    STYLES,
    VISIBILITIES,
    Settings,
)

FILE_NAME = ".codeattn.toml"
FORMAT = 1


def _nearest(word: str, choices: Iterable[str]) -> str:
    from difflib import get_close_matches

    choices = list(choices)
    close = get_close_matches(word.lower().replace("_", "-"), choices, 1, 0.5)
    return f"did you mean {close[0]!r}?" if close else f"use one of {', '.join(choices)}"


def _typed(value: object, kind: type | tuple[type, ...], wanted: str) -> Any:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise ValueError(f"{value!r} is not valid; write {wanted}")
    return value


def _one_of(choices: tuple[str, ...]) -> Callable[[object], str]:
    def check(value: object) -> str:
        if value not in choices:
            raise ValueError(f"{value!r} is unknown; {_nearest(str(value), choices)}")
        return str(value)

    return check


def _list_of(item: Callable[[object], str]) -> Callable[[object], tuple[str, ...]]:
    return lambda value: tuple(map(item, _typed(value, (list, tuple), 'a list, as in ["a", "b"]')))


def _between(low: int, high: int, kind: type | tuple[type, ...]) -> Callable[[object], object]:
    def check(value: object) -> object:
        wanted = f"a {'whole ' * (kind is int)}number from {low} to {high}"
        if not low <= _typed(value, kind, wanted) <= high:
            raise ValueError(f"{value!r} is out of range; write {wanted}")
        return value

    return check


def _text(value: object) -> str:
    return str(_typed(value, str, "it in quotes"))


def _pattern(value: object) -> str:
    try:
        _matcher((_text(value),))
    except ValueError as error:
        raise ValueError(f"{value!r} is not valid; write a quoted .gitignore pattern") from error
    return str(value)


KEYS: dict[str, Callable[[object], object]] = {
    "preset": _one_of(tuple(PRESETS)),
    "declarations": _list_of(_one_of(CATEGORIES)),
    "visibility": _one_of(VISIBILITIES),
    "exempt": _list_of(_one_of(EXEMPTIONS)),
    "exclude": _list_of(_pattern),
    "rules": _list_of(_one_of(tuple(RULES))),
    "warn": _list_of(_one_of((*RULES, DRAFTS))),
    "java-version": _between(8, 99, int),
    "style": _one_of(STYLES),
    "width": _between(40, 1000, int),
    "min-confidence": _between(0, 1, (int, float)),
    "insert-plain": lambda value: _typed(value, bool, "true or false"),
    "model": _text,
    "baseline": _text,
}


LIST_KEYS = ("declarations", "exempt", "rules", "warn")


def setting_from_text(key: str, text: object) -> object:
    """Returns the value of a flag or an action's input, where a list is written with commas."""
    return str(text).replace(",", " ").split() if key in LIST_KEYS else text


def _checked(values: Mapping[str, object], base: Path, where: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in values.items():
        if key not in KEYS:
            raise UserError(f"{where}{key} is not a setting; {_nearest(key, KEYS)}")
        try:
            checked = KEYS[key](value)
        except ValueError as error:
            raise UserError(f"{where}{key}: {error}") from error
        is_path = key in ("model", "baseline")
        fields[key.replace("-", "_")] = base / str(checked) if is_path else checked
    return fields


def _read(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeError as error:
        raise UserError(f"{path} is not UTF-8 (it may be UTF-16); save it as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}; correct that line") from error
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}; check the path") from error
    if values.pop("version", FORMAT) != FORMAT:
        raise UserError(f"{path} is not in format version {FORMAT}; upgrade codeattn")
    return _checked(values, path.parent, f"{path}: ")


class Configuration:
    """Gives each file the nearest configuration above it in its repository, under the flags."""

    def __init__(self, flags: Mapping[str, object], file: Path | None = None) -> None:
        self._flags = _checked(flags, Path.cwd(), "--")
        self._file = file.absolute() if file else None
        self._found: dict[str, Settings | None] = {}
        self._loose: dict[str, Settings] = {}

    def settings(self, folder: str, fallback_root: str) -> Settings:
        """Takes absolute paths. `fallback_root` is the root of a folder that is in no project."""
        if found := self._project(str(self._file.parent) if self._file else folder):
            return found
        if fallback_root not in self._loose:
            self._loose[fallback_root] = self._build(Path(fallback_root), {})
        return self._loose[fallback_root]

    def _project(self, folder: str) -> Settings | None:
        if folder not in self._found:
            own, parent = os.path.join(folder, FILE_NAME), os.path.dirname(folder)
            found: Settings | None
            if self._file or os.path.isfile(own):
                found = self._build(Path(folder), _read(self._file or Path(own)))
            elif os.path.exists(os.path.join(folder, ".git")):
                found = self._build(Path(folder), {})
            else:
                found = self._project(parent) if parent != folder else None
            self._found[folder] = found
        return self._found[folder]

    def _build(self, root: Path, stored: dict[str, Any]) -> Settings:
        exclude = (*stored.get("exclude", ()), *self._flags.get("exclude", ()))
        fields: dict[str, Any] = {**stored, **self._flags, "exclude": exclude}
        settings = Settings(root, **PRESETS.get(fields.get("preset", ""), {}) | fields)
        if settings.style == "markdown" and not settings.reads_markdown:
            raise UserError(
                f"Markdown comments need Java {MARKDOWN_SINCE}; raise java-version or change style"
            )
        if settings.model and not settings.model.is_dir():
            raise UserError(f"the model folder {settings.model} does not exist; check the path")
        return settings


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns).match_file


def excluded(settings: Settings, path_in_project: str) -> bool:
    return bool(settings.exclude) and _matcher(settings.exclude)(path_in_project)
