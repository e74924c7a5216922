"""Joins the parts that resolve names. It holds all that they have learnt, and is dropped whole."""

from tree_sitter import Node

from codeattn_hook.java.records import Declaration, Field, JavaFile, Method, TypeDeclaration
from codeattn_hook.project.answers import ABSENT, UNKNOWN, Answer
from codeattn_hook.project.doubts import Doubts
from codeattn_hook.project.exports import Exports
from codeattn_hook.project.expressions import Expressions
from codeattn_hook.project.generics import Generics, same_erasure
from codeattn_hook.project.layout import Layout
from codeattn_hook.project.members import Members
from codeattn_hook.project.names import Names
from codeattn_hook.project.packages import Packages
from codeattn_hook.project.scopes import Scopes, header_of
from codeattn_hook.project.sources import Sources
from codeattn_hook.project.types import BOXES, NO_TYPE, ArrayType, ClassType, Primitive, Type
from codeattn_hook.project.variables import FieldUse, LocalUse
from codeattn_hook.project.written import parse_type

MOST_BYTES_HELD = 6 * 2**20
"""How much source may be held, with its syntax trees, before all is dropped."""
_BYTES_PER_FILE = 2000
"""What even the smallest file costs, in the same measure."""


class Resolver:
    def __init__(self, layout: Layout | None) -> None:
        self.sources = Sources(layout.tree, layout) if layout else None
        self.exports = Exports(self.sources) if self.sources else None
        self._scopes = Scopes()
        self.names = Names(Packages(self.sources), self._scopes)
        self.doubts = Doubts(self.names, self.sources)
        self.generics = Generics(self.names)
        self.members = Members(self.generics, self.doubts)
        self._expressions = Expressions(self.generics, self.members)
        self._askers: set[JavaFile] = set()
        self._bytes_of_askers = 0

    def note(self, asker: JavaFile) -> None:
        """Counts a file in which a question starts, since the answers keep it in memory."""
        if asker not in self._askers:
            self._askers.add(asker)
            self._bytes_of_askers += len(asker.source) + _BYTES_PER_FILE

    @property
    def is_full(self) -> bool:
        held = self._bytes_of_askers + (self.sources.bytes_held if self.sources else 0)
        # What a single file leads to is kept whatever its size, or each question would reread it.
        return held > MOST_BYTES_HELD and len(self._askers) > 1

    def find_type(self, name: str, seen_from: Declaration) -> Answer[TypeDeclaration]:
        written, place = parse_type(name), header_of(seen_from)
        is_name = all(word.replace("$", "_").isidentifier() for word in written.name.split("."))
        if not is_name or written.dimensions or written.name in (*BOXES, "void", "var"):
            return UNKNOWN
        found = self.names.find(written.name, place)
        if isinstance(found, TypeDeclaration):
            return found
        is_absent = found is ABSENT and self.doubts.is_absent_type(written.name, place)
        return ABSENT if is_absent else UNKNOWN

    def resolve(self, written: str, seen_from: Declaration) -> Type:
        return self.generics.resolve(written, header_of(seen_from))

    def erasure(self, written: str, seen_from: Declaration) -> Type:
        return self.generics.erase(self.resolve(written, seen_from))

    def same_erasure(
        self, one: str, one_from: Declaration, other: str, other_from: Declaration
    ) -> bool | None:
        return same_erasure(self.erasure(one, one_from), self.erasure(other, other_from))

    def callee(self, call: Node, inside: Declaration) -> Answer[Method]:
        place = self._scopes.place(call, inside)
        found = place and not call.has_error and self._expressions.call(call, place)
        return found.candidate.method if found else UNKNOWN

    def accessed_field(self, expression: Node, inside: Declaration) -> Answer[Field]:
        place = self._scopes.place(expression, inside)
        use = self._expressions.variable(expression, place) if place else UNKNOWN
        if isinstance(use, LocalUse):
            return ABSENT
        if (parent := expression.parent) and parent.type == "switch_label":
            return UNKNOWN  # The name after `case` may be a constant of the enum switched on.
        if isinstance(use, FieldUse):
            return use.field
        return use

    def type_of(self, expression: Node, inside: Declaration) -> Type:
        place = self._scopes.place(expression, inside)
        is_readable = place is not None and not expression.has_error
        return self._expressions.type_of(expression, place) if place and is_readable else NO_TYPE

    def class_of(self, expression: Node, inside: Declaration) -> Answer[TypeDeclaration]:
        kind = self.type_of(expression, inside)
        if isinstance(kind, ClassType):
            return kind.declaration
        return ABSENT if isinstance(kind, Primitive | ArrayType) else UNKNOWN
