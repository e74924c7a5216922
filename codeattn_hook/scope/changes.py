"""The methods that a change adds, alters or strips of Javadoc."""

import os
from collections import Counter
from collections.abc import Sequence

from codeattn_hook.config import Configuration
from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import code_tokens
from codeattn_hook.java.records import JavaFile, Method
from codeattn_hook.scope.git import Change, Repository
from codeattn_hook.scope.target import Target


def changed_methods(
    repository: Repository, sides: Sequence[list[Change]], configuration: Configuration
) -> list[Target]:
    """Takes the changes against each parent. In a merge a method must differ from them all."""
    first, *others = (_against_parent(repository, changes, configuration) for changes in sides)
    for other in others:
        first = {path: target for path, target in first.items() if path in other}
        for path, target in first.items():
            if target.only is not None:
                target.only &= other[path].only or frozenset()
    return list(first.values())


def _against_parent(
    repository: Repository, changes: list[Change], configuration: Configuration
) -> dict[str, Target]:
    targets: dict[str, Target] = {}
    added: dict[str, list[tuple[int, int]]] = {}
    removed: Counter[int] = Counter()
    for change in changes:
        settings = configuration.settings(os.path.dirname(change.path), repository.root)
        target = Target(change.path, settings)
        if change.unmerged:
            target.error = "has unresolved conflicts; resolve them and stage the file"
            targets[change.path] = target
        if change.unmerged or change.old == change.new:
            continue
        before = repository.blob(change.old) if change.old else b""
        target.blob = repository.blob(change.new) if change.new else b""
        old, new = _read(before, target), _read(target.blob, target)
        if change.new:
            targets[change.path] = target
        if new is None:
            continue
        if old is None:
            # The change mends a file that did not parse: look for each method in its text.
            text = _canonical(before)
            kept = [m for m in new.methods if _canonical(new.source[m.start : m.end]) in text]
            old = JavaFile(new.source, kept)
        # A method that was reformatted in place has first claim on its own old form.
        gone = Counter(_essence(method, old) for method in _unmatched(old, new))
        added[change.path] = _unclaimed(
            [(m.start, _essence(m, new)) for m in _unmatched(new, old)], gone
        )
        removed.update(gone)
    for path, methods in added.items():
        if path in targets:
            targets[path].only = frozenset(start for start, _ in _unclaimed(methods, removed))
    return targets


def _unclaimed(methods: list[tuple[int, int]], pool: Counter[int]) -> list[tuple[int, int]]:
    """Takes each method's twin out of the pool, and returns the methods that have none."""
    left = []
    for start, essence in methods:
        if pool[essence]:
            pool[essence] -= 1
        else:
            left.append((start, essence))
    return left


def _read(source: bytes, target: Target) -> JavaFile | None:
    try:
        return target.parse(source)
    except UserError:
        return None


def _unmatched(file: JavaFile, other: JavaFile) -> list[Method]:
    """Drops the methods that stand in the other version byte for byte, which is most of them."""

    def exact(method: Method, source: bytes) -> tuple[str, bytes, bytes]:
        doc = method.doc.raw if method.doc else b""
        return method.owner.path, doc, source[method.start : method.end]

    same = {exact(method, other.source) for method in other.methods}
    return [method for method in file.methods if exact(method, file.source) not in same]


def _canonical(code: bytes) -> bytes:
    # Joining on white space also evens out the indentation inside text blocks.
    return b" ".join(b" ".join(code_tokens(code)).split())


def _essence(method: Method, file: JavaFile) -> int:
    """Is equal for a method that was only moved, reformatted, or renamed with its class."""
    code = _canonical(file.source[method.start : method.end])
    if method.is_constructor:
        code = code.replace(method.name.encode(errors="replace"), b"", 1)
    docs = [
        b"".join(doc.content.split()) if doc else b"" for doc in (method.doc, method.misplaced_doc)
    ]
    return hash((code, *docs))
