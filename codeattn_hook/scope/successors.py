"""Pairs what a change takes away with what it adds, to tell a rename from a removal."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from codeattn_hook.java.lexer import code_tokens, encode
from codeattn_hook.java.records import Declaration, Field, JavaFile, Method, TypeDeclaration

_FEWEST_TELLING_TOKENS = 8
"""A body with fewer, such as `{ return null; }`, is shared by methods that are not related."""
_MOST_COMPARED_CLOSELY = 200
"""Some comparisons go through the whole class for each member that came or went."""
_FEWEST_SHARED_MEMBERS = 3
Successors = dict[Declaration, Declaration]


def member_successors(
    gone: Sequence[Declaration], arrived: Sequence[Declaration]
) -> tuple[Successors, Successors]:
    """Returns the members of a class that were surely renamed, and those that may have been."""
    likenesses = [_same_body, _same_comment]
    if len(gone) + len(arrived) <= _MOST_COMPARED_CLOSELY:
        likenesses += (_same_code, _same_uses)
    renamed = _pairs_by_any(gone, arrived, likenesses)
    rest = [one for one in gone if one not in renamed]
    taken = set(renamed.values())
    likely = _pairs_by_any(rest, [x for x in arrived if x not in taken], (_same_name, _outline))
    return renamed, likely


def _pairs(
    gone: Sequence[Declaration],
    arrived: Sequence[Declaration],
    likeness: Callable[[Declaration], Hashable],
) -> Successors:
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
) -> Successors:
    """Tries each kind of likeness on what the ones before it left."""
    paired: Successors = {}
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


def type_successors(
    gone: list[TypeDeclaration],
    arrived: list[TypeDeclaration],
    files: Sequence[tuple[JavaFile, JavaFile]],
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
    paired = _pairs_by_any(gone, arrived, likenesses)
    # Git pairs files by their lines, and a licence can be most of those. So members must agree too.
    taken = set(paired.values())
    left_old, left_new = (
        [x for x in gone if x not in paired],
        [x for x in arrived if x not in taken],
    )
    by_file = _pairs(left_old, left_new, lambda x: (x.kind, x.owner is None, file_numbers[x.file]))
    for old, new in by_file.items():
        before, after = member_names(old), member_names(new)
        shared = len(before & after)
        if shared >= _FEWEST_SHARED_MEMBERS and 3 * shared >= 2 * len(before | after):
            paired[old] = new
    return {
        old: new
        for old, new in paired.items()
        if isinstance(old, TypeDeclaration) and isinstance(new, TypeDeclaration)
    }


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
