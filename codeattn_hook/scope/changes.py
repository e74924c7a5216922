"""The declarations that a change adds, alters or strips of Javadoc."""

import os
from collections import Counter
from collections.abc import Sequence

from codeattn_hook.config import Configuration
from codeattn_hook.errors import UserError
from codeattn_hook.java.comments import stranded_docs
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import code_tokens, encode
from codeattn_hook.java.records import Declaration, JavaFile, Method, TypeDeclaration
from codeattn_hook.project.version import Version
from codeattn_hook.scope.bystanders import bystanders_in
from codeattn_hook.scope.git import Change, Repository
from codeattn_hook.scope.removals import Removals, Versions, find_removals
from codeattn_hook.scope.target import Target

Fingerprint = int
"""Is equal for a declaration that was only moved, reformatted, or renamed with its class."""


def changed_declarations(
    repository: Repository,
    sides: Sequence[list[Change]],
    version: Version,
    configuration: Configuration,
) -> tuple[list[Target], Removals]:
    """Returns the changed files, and what is gone from them.

    It takes the changes against each parent. In a merge a declaration must differ from them all.
    """
    (first, removals), *others = (
        _against_parent(repository, side, version, configuration) for side in sides
    )
    for other, other_removals in others:
        removals.keep_only(other_removals)
        first = {path: target for path, target in first.items() if path in other}
        for path, target in first.items():
            if target.only is not None:
                target.only &= other[path].only or frozenset()
                target.bystanders &= other[path].bystanders
    return list(first.values()), removals


def _against_parent(
    repository: Repository, changes: list[Change], version: Version, configuration: Configuration
) -> tuple[dict[str, Target], Removals]:
    targets: dict[str, Target] = {}
    versions: dict[str, Versions] = {}
    added: dict[str, list[tuple[int, Fingerprint]]] = {}
    removed: Counter[Fingerprint] = Counter()
    for change in changes:
        settings = configuration.settings(os.path.dirname(change.path), repository.root)
        target = Target(change.path, settings, version)
        target.earlier_version = Version(repository.root, change.base)
        target.earlier_path = change.earlier_path
        if change.unmerged:
            target.error = "has unresolved conflicts; resolve them and stage the file"
            targets[change.path] = target
        if change.unmerged or change.old == change.new:
            continue
        target.earlier_blob = repository.blob(change.old) if change.old else b""
        target.blob = repository.blob(change.new) if change.new else b""
        if change.new:
            targets[change.path] = target
        try:
            new = target.parse(target.blob)
        except UserError:
            continue
        old = target.earlier_file()
        if old is None:
            old = _recognisable_in(target.earlier_blob, new)
        elif not new.problems:  # A method that cannot be parsed has not been removed.
            versions[change.path] = Versions(old, new)
        # A declaration that was reformatted in place has first claim on its own old form.
        gone = Counter(map(_fingerprint, _not_in(new, old)))
        arrived = [(one.name_start, _fingerprint(one)) for one in _not_in(old, new)]
        added[change.path] = _unclaimed(arrived, gone)
        removed.update(gone)
    for path, arrived in added.items():
        if path in targets:
            targets[path].only = frozenset(place for place, _ in _unclaimed(arrived, removed))
    removals = find_removals(list(versions.values()))
    for path, target in targets.items():
        target.removals = removals
        if path in versions:
            target.bystanders = bystanders_in(*versions[path], removals)
    return targets, removals


def _recognisable_in(broken: bytes, mended: JavaFile) -> JavaFile:
    """Stands in for an old version that does not parse: what its text shares with the new one."""
    text = _canonical(broken)
    kept = [one for one in mended.declarations if _canonical(_own_code(one)) in text]
    return JavaFile(mended.source, declarations=kept)


def _unclaimed(
    arrived: list[tuple[int, Fingerprint]], pool: Counter[Fingerprint]
) -> list[tuple[int, Fingerprint]]:
    """Takes each declaration's twin out of the pool, and returns those that have none."""
    left = []
    for place, fingerprint in arrived:
        if pool[fingerprint]:
            pool[fingerprint] -= 1
        else:
            left.append((place, fingerprint))
    return left


def _not_in(other: JavaFile, file: JavaFile) -> list[Declaration]:
    """Drops the declarations that `other` has byte for byte, which is most of them."""

    def exact(declaration: Declaration) -> tuple[str | bytes, ...]:
        place = declaration.owner.path if declaration.owner else ""
        docs = (doc.raw if doc else b"" for doc in _docs(declaration))
        return place, declaration.name, _own_code(declaration), *docs

    unchanged = set(map(exact, other.describable))
    return [one for one in file.describable if exact(one) not in unchanged]


def _docs(declaration: Declaration) -> list[Doc | None]:
    """Stranded comments count, so that deleting a method but not its comment is a change."""
    if declaration is declaration.file.package_or_module:
        return [declaration.doc]  # What stands before it is the file's licence.
    stranded = stranded_docs(declaration, markdown=False)
    return [declaration.doc, declaration.misplaced_doc, *stranded]


def _own_code(declaration: Declaration) -> bytes:
    """A type's own code is its header: its members are declarations in their own right."""
    end = declaration.end if isinstance(declaration, Method) else declaration.header_end
    return declaration.file.source[declaration.start : end]


def _canonical(code: bytes) -> bytes:
    # Joining on white space also evens out the indentation inside text blocks.
    return b" ".join(b" ".join(code_tokens(code)).split())


def _fingerprint(declaration: Declaration) -> Fingerprint:
    source, code = declaration.file.source, _own_code(declaration)
    modifiers = declaration.node.child(0)
    written: list[bytes] = []
    if modifiers is not None and modifiers.type == "modifiers":
        # The order of modifiers and annotations means nothing.
        written = sorted(_canonical(source[slice(*one.byte_range)]) for one in modifiers.children)
        code = code[modifiers.end_byte - declaration.start :]
    is_constructor = isinstance(declaration, Method) and declaration.is_constructor
    if is_constructor or isinstance(declaration, TypeDeclaration):
        code = code.replace(encode(declaration.name), b"", 1)
    texts = [b"".join(doc.content.split()) if doc else b"" for doc in _docs(declaration)]
    return hash((*filter(None, written), _canonical(code), *texts))
