"""The types, fields and methods that a change takes away, and what it puts in their place."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import field
from typing import NamedTuple

from codeattn_hook.data_classes import mutable
from codeattn_hook.java.records import (
    Declaration,
    JavaFile,
    TypeDeclaration,
    Visibility,
)
from codeattn_hook.scope.successors import member_successors, type_successors


class Removal(NamedTuple):
    """A declaration whose key is gone. It is plain data, so that it can be sent to a worker."""

    name: str
    key: str
    """The qualified key that it had."""
    owner_name: str
    """The simple name of the type that it was in; empty for a top-level type."""
    is_type: bool
    is_private: bool
    is_override: bool
    path: str
    line: int
    """With `path`, where it was before the change."""
    new_name: str = ""
    new_key: str = ""
    """With `new_name`, the declaration that takes its place, if one does."""
    is_certain: bool = False
    """Whether that one is surely the same thing, renamed or moved."""


@mutable
class Removals:
    by_key: dict[str, Removal] = field(default_factory=dict)
    by_name: dict[str, list[Removal]] = field(default_factory=dict)

    def add(self, removal: Removal) -> None:
        self.by_key[removal.key] = removal
        self.by_name.setdefault(removal.name, []).append(removal)

    def keep_only(self, other: "Removals") -> None:
        """Forgets what the other does not have too."""
        kept = [removal for key, removal in self.by_key.items() if key in other.by_key]
        self.by_key, self.by_name = {}, {}
        for removal in kept:
            self.add(removal)

    def of(self, declaration: Declaration) -> Removal | None:
        """Takes a declaration of the project as it was before the change."""
        return self.by_key.get(declaration.qualified_key)


class Versions(NamedTuple):
    """One file on both sides of a change. A file that is not there has no declarations."""

    old: JavaFile
    new: JavaFile


def find_removals(files: Sequence[Versions]) -> Removals:
    old_types = _types_by_key([versions.old for versions in files])
    new_types = _types_by_key([versions.new for versions in files])
    gone = [one for key, one in old_types.items() if key not in new_types]
    arrived = [one for key, one in new_types.items() if key not in old_types]
    successors = type_successors(gone, arrived, files) if gone and arrived else {}

    new_names = {old.name: new.name for old, new in successors.items() if old.name != new.name}

    removals = Removals()
    for key, old in old_types.items():
        new = new_types.get(key) or successors.get(old)
        if key not in new_types:
            removals.add(_removal(old, new, is_certain=new is not None))
        if new is not None:
            _add_members(old, new, new_names, removals)
    return removals


def _types_by_key(files: list[JavaFile]) -> dict[str, TypeDeclaration]:
    return {
        one.qualified_key: one
        for file in files
        for one in file.declarations
        if isinstance(one, TypeDeclaration) and not one.is_local
    }


def _removal(old: Declaration, new: Declaration | None, *, is_certain: bool) -> Removal:
    return Removal(
        name=old.name,
        key=old.qualified_key,
        owner_name=old.owner.name if old.owner else "",
        is_type=isinstance(old, TypeDeclaration),
        is_private=old.visibility == Visibility.PRIVATE,
        is_override="Override" in old.modifiers.annotations,
        path=old.file.path,
        line=old.line,
        new_name=new.name if new else "",
        new_key=new.qualified_key if new else "",
        is_certain=is_certain,
    )


def _add_members(
    old: TypeDeclaration, new: TypeDeclaration, new_names: Mapping[str, str], removals: Removals
) -> None:
    """Notes the fields and methods that a type has lost, whether or not it kept its own name."""
    old_members, new_members = _members(old, new_names), _members(new, new_names)
    gone = [one for key, one in old_members.items() if key not in new_members]
    if not gone:
        return
    arrived = [one for key, one in new_members.items() if key not in old_members]
    renamed, likely = member_successors(gone, arrived)
    for one in gone:
        successor = renamed.get(one) or likely.get(one)
        removals.add(_removal(one, successor, is_certain=one in renamed))


def _members(
    declared: TypeDeclaration, new_names: Mapping[str, str]
) -> dict[Hashable, Declaration]:
    """Keys a type's members so that none is lost when only a class in its signature is renamed."""
    members: dict[Hashable, Declaration] = {}
    members.update(declared.fields.items())
    for method in declared.methods:
        written = ",".join(parameter.type for parameter in method.parameters)
        types = tuple(new_names.get(word, word) for word in re.findall(r"[\w$]+|\S", written))
        members["" if method.is_constructor else method.name, types] = method
    return members
