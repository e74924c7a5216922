"""What the names in one method mean, as far as facts need to know."""

from tree_sitter import Node

from codeattn_hook.facts.contracts import COLLECTION_KINDS, LOGGERS, REPORTING
from codeattn_hook.facts.expressions import (
    NULL,
    THIS,
    ClassName,
    Constant,
    Expression,
    FieldValue,
    Literal,
    literal_of,
    type_of,
)
from codeattn_hook.facts.nodes import arguments_of, part, read_literal, source, unwrapped
from codeattn_hook.java.records import Declaration, Field, Kind, Method, TypeDeclaration
from codeattn_hook.project.answers import ABSENT
from codeattn_hook.project.project import Project

_MAX_CONSTANT_HOPS = 3


def is_same(one: Declaration | None, other: Declaration) -> bool:
    return one is other or (one is not None and one.qualified_key == other.qualified_key)


class Names:
    def __init__(self, project: Project, inside: Declaration) -> None:
        self.project, self.inside = project, inside

    def class_named(self, written: str) -> ClassName:
        name, path = "".join(written.partition("<")[0].split()), self.inside.file.path
        if found := self.project.find_type(name, self.inside):
            return ClassName(found.qualified_key, found, path)
        return ClassName(self._imported(name, is_static=False) or name, None, path)

    def field(self, node: Node) -> Field | None:
        return self.project.accessed_field(node, self.inside) or None

    def callee(self, call: Node) -> Method | None:
        return self.project.callee(call, self.inside) or None

    def is_own(self, member: Field | Method) -> bool:
        """Returns whether an unqualified member belongs to `this`, not to an enclosing object."""
        owner = self.inside.owner
        assert owner is not None
        return is_same(member.owner, owner) or member.owner.qualified_key in self.lineage(owner)

    def outside_owners(self, call: Node, callee: Method | None) -> tuple[str, ...]:
        """Returns the classes, of the JDK or a library, whose contract a method call follows.

        The first is the receiver's class, and its supertypes follow. A library's class is known
        only from an import, and only for static methods.
        """
        receiver = call.child_by_field_name("object")
        if callee is not None and not self.project.is_jdk(callee):
            return ()
        if callee is not None and callee.is_static:
            return (callee.owner.qualified_key,)
        if receiver is None:
            imported = self._imported(source(part(call, "name")), is_static=True)
            return (imported.rpartition(".")[0],) if imported and not self._has_method(call) else ()
        if found := self.project.type_of(receiver, self.inside):
            return self.jdk_lineage(found)
        is_name = receiver.type in ("identifier", "field_access")
        if not is_name or not source(receiver).rpartition(".")[2][:1].isupper():
            return ()
        named = self.class_named(source(receiver))
        if named.declaration:
            return self.jdk_lineage(named.declaration)
        return () if self.field(receiver) else (named.name,)

    def jdk_lineage(self, declared: TypeDeclaration | None) -> tuple[str, ...]:
        """Returns the names of a JDK class and its supertypes, and nothing for any other class."""
        if declared is None or not self.project.is_jdk(declared):
            return ()
        return self.lineage(declared)

    def lineage(self, declared: TypeDeclaration) -> tuple[str, ...]:
        return tuple(
            one.qualified_key for one in (declared, *self.project.ancestry(declared).types)
        )

    def collection_kind(self, declared: TypeDeclaration | None) -> str | None:
        """Returns `list`, `set`, `map` or `collection` for one of the JDK's."""
        lineage = self.jdk_lineage(declared)
        return next((kind for name, kind in COLLECTION_KINDS.items() if name in lineage), None)

    def is_subclass(self, child: ClassName | None, parent: ClassName) -> bool | None:
        """Returns None where that cannot be known."""
        if child == parent or parent.name == "java.lang.Throwable":
            return True
        if child is None or child.declaration is None:
            return None
        if parent.name in self.lineage(child.declaration):
            return True
        return False if self.project.ancestry(child.declaration).complete else None

    def is_checked(self, exception: ClassName) -> bool:
        """Returns whether it is known to be neither an unchecked exception nor a parent of one."""
        if exception.name in ("java.lang.Exception", "java.lang.Throwable"):
            return False
        unchecked = (ClassName("java.lang.RuntimeException"), ClassName("java.lang.Error"))
        return all(self.is_subclass(exception, one) is False for one in unchecked)

    def is_array_or_collection(self, node: Node) -> bool:
        found = self.project.type_of(node, self.inside)
        return found is ABSENT or "java.util.Collection" in self.jdk_lineage(found or None)

    def only_reports(self, call: Node) -> bool:
        """Returns whether a call is known to print or to log, and so to come back."""
        receiver = call.child_by_field_name("object")
        name = source(part(call, "name"))
        if receiver is None or name not in REPORTING:
            return False
        if declared := self.field(receiver):
            return Names(self.project, declared).class_named(declared.type).name in LOGGERS
        return name == "printStackTrace" and not arguments_of(call)

    def enum_constant(self, selector: Expression, label: str) -> Constant | None:
        """Finds the constant that a `case` names, if the switch is on an enum."""
        home = selector.declaration if isinstance(selector, FieldValue) else self.inside
        written = type_of(selector)
        found = self.project.find_type(written, home) if written[:1].isupper() else None
        if selector == THIS:
            found = self.inside.owner
        if found and found.kind == Kind.ENUM and label in found.fields:
            return self.constant(found.fields[label])
        return None

    def literal(self, node: Node) -> Literal | None:
        """Returns nothing where the parser saw other bytes than the file holds."""
        is_exact = self.inside.file.source[node.start_byte : node.end_byte] == node.text
        return read_literal(node) if is_exact else None

    def constant(self, declared: Field, hops: int = _MAX_CONSTANT_HOPS) -> Constant:
        value = None
        if declared.kind == Kind.FIELD and declared.value is not None and hops:
            value = Names(self.project, declared).fixed_value(declared.value, hops - 1)
        return Constant(declared.qualified_key, declared, literal_of(value) if value else None)

    def fixed_value(self, node: Node, hops: int = _MAX_CONSTANT_HOPS) -> Literal | Constant | None:
        """Returns the value of a literal, or of a name that means a constant."""
        node = unwrapped(node)
        if node.has_error:
            return None
        if node.type == "cast_expression" and part(node, "value").type == "null_literal":
            return NULL
        if node.type not in ("identifier", "field_access"):
            return self.literal(node)
        declared = self.field(node)
        is_constant = declared is not None and declared.is_static and declared.is_final
        return self.constant(declared, hops) if declared and is_constant else None

    def _imported(self, name: str, *, is_static: bool) -> str | None:
        ending = f".{name}"
        for one in self.inside.file.imports:
            if one.is_static == is_static and one.name.endswith(ending):
                return one.name
        return None

    def _has_method(self, call: Node) -> bool:
        """Returns whether a method of the classes around the call hides a static import."""
        name = source(part(call, "name"))
        return any(
            self.project.find_methods(name, one)[0]
            for one in self.inside.with_enclosing_types()
            if isinstance(one, TypeDeclaration)
        )
