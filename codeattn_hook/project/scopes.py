"""Which declarations surround a place in a file, with the classes that are declared in code."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from codeattn_hook.errors import UserError
from codeattn_hook.java.reader import read_type_in_code
from codeattn_hook.java.records import Declaration, Field, JavaFile, Method, TypeDeclaration
from codeattn_hook.java.syntax import children
from codeattn_hook.project.code import Code, Local

_INITIALISERS = ("block", "static_initializer")


class Place(NamedTuple):
    declaration: Declaration
    """The innermost declaration around the place."""
    offset: int

    @property
    def file(self) -> JavaFile:
        return self.declaration.file

    @property
    def type(self) -> TypeDeclaration:
        """The class that `this` means here."""
        declaration = self.declaration
        declared = declaration if isinstance(declaration, TypeDeclaration) else declaration.owner
        assert declared is not None
        return declared


def header_of(declaration: Declaration) -> Place:
    return Place(declaration, declaration.start)


class Scopes:
    def __init__(self) -> None:
        self._code: dict[Declaration, Code] = {}
        self._members: dict[TypeDeclaration, list[Declaration]] = {}
        self._classes: dict[JavaFile, dict[int, TypeDeclaration | None]] = {}

    def place(self, node: Node, inside: Declaration) -> Place | None:
        """Returns the place of a node, or None if the code around it cannot be read."""
        offset = node.start_byte
        if not inside.start <= offset < inside.end:
            return None
        while True:
            if isinstance(inside, TypeDeclaration) and (member := self._member_at(inside, offset)):
                inside = member
                continue
            if isinstance(inside, Method) and inside.body and not inside.readable_body:
                return None
            classes = self.code(inside).classes
            before = bisect_right(classes, offset, key=lambda one: one.start_byte)
            if not before or offset >= classes[before - 1].end_byte:
                return Place(inside, offset)
            declared = self.class_in_code(classes[before - 1], inside)
            if declared is None:
                return None
            inside = declared

    def outwards(self, declaration: Declaration) -> Iterator[Declaration]:
        """Yields a declaration and those around it, with the method around a local class."""
        for one in declaration.with_enclosing_types():
            yield one
            is_local_class = isinstance(one, TypeDeclaration) and one.is_local
            if is_local_class and one.owner:
                member = self._member_at(one.owner, one.start)
                if isinstance(member, Method | Field):
                    yield member

    def code(self, declaration: Declaration) -> Code:
        if declaration not in self._code:
            code = self._code[declaration] = Code(declaration.file.source)
            if isinstance(declaration, Method):
                for kind, name in declaration.parameters:
                    code.locals[name] = [Local(kind, declaration.start, declaration.end)]
            for root in _code_of(declaration):
                code.read(root)
            code.classes.sort(key=lambda node: node.start_byte)
        return self._code[declaration]

    def class_in_code(self, node: Node, around: Declaration) -> TypeDeclaration | None:
        """Returns the declaration of a local class or an anonymous body, if it can be read."""
        file = around.file
        if file not in self._classes:
            # A file that was read with its local classes already has declarations for them.
            self._classes[file] = {
                one.start: one
                for declaration in file.declarations
                for one in (declaration, declaration.owner)
                if isinstance(one, TypeDeclaration) and one.is_local
            }
        known = self._classes[file]
        if node.start_byte not in known:
            try:
                known[node.start_byte] = read_type_in_code(node, header_of(around).type)
            except UserError:
                known[node.start_byte] = None
        return known[node.start_byte]

    def _member_at(self, declared: TypeDeclaration, offset: int) -> Declaration | None:
        if declared not in self._members:
            members = [*declared.methods, *declared.fields.values(), *declared.types.values()]
            self._members[declared] = sorted(members, key=_own_start)
        members = self._members[declared]
        before = bisect_right(members, offset, key=_own_start)
        return members[before - 1] if before and offset < members[before - 1].end else None


def _own_start(member: Declaration) -> int:
    shares_start = isinstance(member, Field) and member.follows_another
    return member.name_start if shares_start else member.start


def _code_of(declaration: Declaration) -> list[Node]:
    body = declaration.node.child_by_field_name("body")
    if isinstance(declaration, Method):
        roots = [declaration.readable_body]
    elif isinstance(declaration, Field):
        roots = [declaration.value, body]
    else:
        members = children(body or declaration.node)
        if members and members[-1].type == "enum_body_declarations":
            members = children(members[-1])
        roots = [member for member in members if member.type in _INITIALISERS]
    return [root for root in roots if root is not None]
