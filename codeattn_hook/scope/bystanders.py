"""Finds the comments that a change leaves alone, but whose names it may have broken."""

import os
import re
from collections.abc import Collection, Iterator, Sequence

from codeattn_hook.config import Configuration
from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import decode, encode
from codeattn_hook.java.origin import in_test_folder
from codeattn_hook.java.records import JavaFile
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.project.version import INDEX, Version
from codeattn_hook.scope.git import Change, Repository
from codeattn_hook.scope.removals import Removal, Removals
from codeattn_hook.scope.target import Target, relative

_WORD = lazy_pattern(rb"[\w$\x80-\xff]+")
_LINK = lazy_pattern(rb"\{@(?:link|value)|@(?:see|throws|exception)\b|\A///")
_SPACE = " \t\v\f\r"
"""git's two syntaxes and Python's share no escape for these."""
_COMMENT_LINE = f"(^[{_SPACE}]*" + r"(\*|///)|/\*\*|\{@|@see|@throws)"
_SHORTEST_RARE_NAME = 8
_LONGEST_PATTERN = 8000
"""Windows limits the length of a command."""
_MOST_FILES_UNFILTERED = 100
"""When more comments use a member's name, it is a common one, and they must name its class too."""


def bystanders_in(old: JavaFile, new: JavaFile, removals: Removals) -> frozenset[int]:
    """Returns the offsets of the declarations whose comments name something that may be gone."""
    scope_has_shrunk = (
        old.package != new.package
        or not old.types.keys() <= new.types.keys()
        or not set(old.imports) <= set(new.imports)
        or not _supertypes(old) <= _supertypes(new)
    )
    if not removals.by_name and not scope_has_shrunk:
        return frozenset()

    def is_at_risk(comment: bytes) -> bool:
        names_removal = any(decode(word) in removals.by_name for word in _WORD.findall(comment))
        return names_removal or bool(scope_has_shrunk and _LINK.search(comment))

    return frozenset(x.name_start for x in new.describable if x.doc and is_at_risk(x.doc.raw))


def _supertypes(file: JavaFile) -> set[tuple[str, str]]:
    return {
        (one.key, supertype)
        for one in file.declarations
        for supertype in (getattr(one, "superclass", ""), *getattr(one, "interfaces", ()))
        if supertype
    }


def untouched_files(
    repository: Repository,
    changes: Sequence[Change],
    removals: Removals,
    version: Version,
    configuration: Configuration,
) -> Iterator[Target]:
    """Yields the files with a comment that names something which these changes removed.

    It runs one search of the project, and none if no name is gone that another file could use.
    """
    old_paths = {change.earlier_path for change in changes}

    def is_checked(path: str) -> bool:
        settings = configuration.settings(os.path.dirname(path), repository.root)
        is_test = in_test_folder(relative(path, str(settings.root)))
        is_exempt = is_test and "tests" in settings.exempt
        return not is_exempt and any(map(settings.runs, ("broken-link", "stale-name", "stale-tag")))

    wanted = [
        one
        for one in removals.by_key.values()
        if not one.is_private and one.path in old_paths and is_checked(one.path)
    ]
    # A link to an override goes on to the method above it, unless that is among these too.
    names = {one.name for one in wanted if not one.is_override}
    if not names:
        return
    tree = None if version.tree == INDEX else version.tree
    lines = _comment_lines(repository, names, tree)
    by_name: dict[bytes, list[Removal]] = {}
    for removal in wanted:
        by_name.setdefault(encode(removal.name), []).append(removal)
    named: dict[str, set[bytes]] = {}
    for path, line in lines:
        if words := set(_names_as_code(line, by_name)):
            named.setdefault(path, set()).update(words)
    for path in filter(is_checked, named):
        try:
            blob = repository.blob(f"{tree or ':0'}:{relative(path, repository.root)}")
        except UserError:
            continue  # It has conflicts, or a partial clone lacks it.
        owners = {encode(one.owner_name) for name in named[path] for one in by_name[name]}
        names_type = any(one.is_type for name in named[path] for one in by_name[name])
        is_unrelated = not names_type and not any(owner in blob for owner in owners)
        if is_unrelated and len(named) > _MOST_FILES_UNFILTERED:
            continue
        settings = configuration.settings(os.path.dirname(path), repository.root)
        yield Target(
            path,
            settings,
            version,
            blob=blob,
            earlier_blob=blob,
            earlier_version=Version(repository.root, changes[0].base),
            only=frozenset(),
            removals=removals,
            is_untouched=True,
        )


def _comment_lines(
    repository: Repository, names: set[str], tree: str | None
) -> list[tuple[str, bytes]]:
    """Returns the comment lines with one of the names, or else all of them, with their paths."""
    choice = "|".join(sorted(name.replace("$", r"\$") for name in names))
    if len(choice) > _LONGEST_PATTERN or not choice.isascii():
        return repository.grep(_COMMENT_LINE, tree)
    in_comment = f"{_COMMENT_LINE}.*({choice})"
    if min(map(len, names)) < _SHORTEST_RARE_NAME:
        return repository.grep(in_comment, tree)
    # git finds bare names twice as fast, and long ones leave few lines to sort out here.
    is_wanted = re.compile(in_comment.encode()).search
    return [(path, line) for path, line in repository.grep(choice, tree) if is_wanted(line)]


def _names_as_code(line: bytes, names: Collection[bytes]) -> Iterator[bytes]:
    """Yields the names in a line, but not one such as `size` where it is a word of a sentence."""
    for match in _WORD.finditer(line):
        if match[0] in names:
            is_plain_word = decode(match[0]).isalpha() and match[0].islower()
            before, after = line[: match.start()], line[match.end() :]
            is_marked = before.endswith((b"#", b".", b">", b"`", b"[")) or after[:1] in b"(}"
            if not is_plain_word or is_marked or before.rstrip().endswith((b"@link", b"@see")):
                yield match[0]
