"""The types, fields and methods that a change takes away, and what it puts in their place."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from codeattn_hook.java.lexer import code_tokens, encode
from codeattn_hook.java.records import (
    Declaration,
    Field,
    JavaFile,
    Method,
    TypeDeclaration,
    Visibility,
)

_FEWEST_TELLING_TOKENS = 8
"""A body with fewer, such as `{ return null; }`, is shared by methods that are not related."""
_MOST_COMPARED_CLOSELY = 200
"""Some comparisons go through the whole class for each member that came or went."""


class Removal(NamedTuple):
    """A declaration whose key is gone. It is plain data, so that it can be sent to a worker."""

    name: str
    key: str
    """The qualified key that it had."""
    owner_name: str
    """The simple name of the type that it was in; empty for a top-level type."""
    is_type: bool
    is_private: bool
    path: str
    line: int
    """With `path`, where it was before the change."""
    new_name: str = ""
    new_key: str = ""
    """With `new_name`, the declaration that takes its place, if one does."""
    is_certain: bool = False
    """Whether that one is surely the same thing, renamed or moved."""


@dataclass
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
    successors = _type_successors(gone, arrived, files) if gone and arrived else {}

    removals = Removals()
    for key, old in old_types.items():
        new = new_types.get(key) or successors.get(old)
        if key not in new_types:
            removals.add(_removal(old, new, is_certain=new is not None))
        if new is not None:
            _add_members(old, new, removals)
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
        path=old.file.path,
        line=old.line,
        new_name=new.name if new else "",
        new_key=new.qualified_key if new else "",
        is_certain=is_certain,
    )


def _pairs(
    gone: Sequence[Declaration],
    arrived: Sequence[Declaration],
    likeness: Callable[[Declaration], Hashable],
) -> dict[Declaration, Declaration]:
    """Pairs the declarations that are alike, where each side has only one. None is like nothing."""
    groups: dict[Hashable, tuple[list[Declaration], list[Declaration]]] = defaultdict(
        lambda: ([], [])
    )
    for side, declarations in enumerate((gone, arrived)):
        for one in declarations:
            groups[likeness(one)][side].append(one)
    groups.pop(None, None)
    return {old[0]: new[0] for old, new in groups.values() if len(old) == len(new) == 1}


def _pairs_by_any(
    gone: Sequence[Declaration],
    arrived: Sequence[Declaration],
    likenesses: Sequence[Callable[[Declaration], Hashable]],
) -> dict[Declaration, Declaration]:
    """Tries each kind of likeness on what the ones before it left."""
    paired: dict[Declaration, Declaration] = {}
    for likeness in likenesses:
        taken = set(paired.values())
        old, new = [x for x in gone if x not in paired], [x for x in arrived if x not in taken]
        if old and new:
            paired |= _pairs(old, new, likeness)
    return paired


def _nameless(declaration: Declaration, code: bytes) -> tuple[bytes, ...]:
    """Returns the tokens of some code, with a blank for the declaration's own name."""
    name = encode(declaration.name)
    return tuple(b"" if token == name else token for token in code_tokens(code))


def _whole_code(declaration: Declaration) -> tuple[bytes, ...]:
    return _nameless(declaration, declaration.file.source[declaration.start : declaration.end])


def _comment(declaration: Declaration) -> bytes:
    text = declaration.doc.content if declaration.doc else b""
    return b"".join(text.replace(encode(declaration.name), b"").split())


def _type_successors(
    gone: list[TypeDeclaration], arrived: list[TypeDeclaration], files: Sequence[Versions]
) -> dict[TypeDeclaration, TypeDeclaration]:
    """Finds the types that were renamed or moved."""
    file_numbers = {file: number for number, versions in enumerate(files) for file in versions}

    def member_names(one: Declaration) -> frozenset[str]:
        assert isinstance(one, TypeDeclaration)
        return frozenset({*one.fields, *(method.name for method in one.methods)} - {one.name})

    def same_members(one: Declaration) -> Hashable:
        # Siblings that implement one interface have the same members too, so more must agree.
        return (one.kind, member_names(one), _comment(one), file_numbers[one.file])

    def same_code(one: Declaration) -> Hashable:
        return (_whole_code(one), _comment(one)) if member_names(one) or one.doc else None

    def same_name(one: Declaration) -> Hashable:
        return one.name, one.kind, member_names(one)

    def same_name_and_file(one: Declaration) -> Hashable:
        return one.name, one.kind, file_numbers[one.file]

    def same_code_and_file(one: Declaration) -> Hashable:
        return (_whole_code(one), file_numbers[one.file]) if member_names(one) else None

    likenesses = (same_name_and_file, same_name, same_code, same_code_and_file, same_members)
    return {
        old: new
        for old, new in _pairs_by_any(gone, arrived, likenesses).items()
        if isinstance(old, TypeDeclaration) and isinstance(new, TypeDeclaration)
    }


def _add_members(old: TypeDeclaration, new: TypeDeclaration, removals: Removals) -> None:
    """Notes the fields and methods that a type has lost, whether or not it kept its own name."""
    old_members, new_members = _members(old), _members(new)
    gone = [one for key, one in old_members.items() if key not in new_members]
    if not gone:
        return
    arrived = [one for key, one in new_members.items() if key not in old_members]
    likenesses = [_same_body, _same_comment]
    if len(gone) + len(arrived) <= _MOST_COMPARED_CLOSELY:
        likenesses += (_same_code, _same_uses)
    renamed = _pairs_by_any(gone, arrived, likenesses)
    rest = [one for one in gone if one not in renamed]
    taken = set(renamed.values())
    likely = _pairs_by_any(rest, [x for x in arrived if x not in taken], (_same_name, _outline))
    for one in gone:
        successor = renamed.get(one) or likely.get(one)
        removals.add(_removal(one, successor, is_certain=one in renamed))


def _members(declared: TypeDeclaration) -> dict[Hashable, Declaration]:
    methods: dict[Hashable, Declaration] = {
        ("" if one.is_constructor else one.name, tuple(kind for kind, _ in one.parameters)): one
        for one in declared.methods
    }
    return methods | {(name,): one for name, one in declared.fields.items()}


def _outline(member: Declaration) -> Hashable:
    """Returns all that a member's header says, apart from its names."""
    if isinstance(member, Method):
        return member.kind, member.returns, tuple(kind for kind, _ in member.parameters)
    assert isinstance(member, Field)
    return member.kind, member.type


def _same_name(member: Declaration) -> Hashable:
    return member.kind, member.name


def _same_body(member: Declaration) -> Hashable:
    if not isinstance(member, Method):
        return None
    body = _nameless(member, member.file.source[member.header_end : member.end])
    return (_outline(member), body) if len(body) >= _FEWEST_TELLING_TOKENS else None


def _same_comment(member: Declaration) -> Hashable:
    text = _comment(member)
    return (_outline(member), text) if text and b"{@inheritDoc}" not in text else None


def _same_code(member: Declaration) -> Hashable:
    """A bare field or constant that takes the place of another may well mean something else."""
    if isinstance(member, Field) and member.value is None:
        return None
    return _whole_code(member), _comment(member), _place(member)


def _place(member: Declaration) -> int:
    assert member.owner is not None
    siblings = member.owner.methods if isinstance(member, Method) else member.owner.fields.values()
    return next(place for place, one in enumerate(siblings) if one is member)


def _same_uses(member: Declaration) -> Hashable:
    """Returns the lines of the file that name a member, if there is more than its declaration."""
    name = encode(member.name)
    lines = (_nameless(member, line) for line in member.file.source.splitlines() if name in line)
    uses = tuple(line for line in lines if b"" in line and line[0] != b"*")
    return (_outline(member), uses) if len(uses) > 1 else None
