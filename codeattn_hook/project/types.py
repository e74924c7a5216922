"""Java's types, once their names have been resolved."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from codeattn_hook.data_classes import frozen
from codeattn_hook.java.records import Method, TypeDeclaration


@frozen
class Primitive:
    name: str
    """Also `void`, and `null` for the type of that literal."""


@frozen
class ClassType:
    declaration: TypeDeclaration
    arguments: tuple[Type, ...] = ()

    @property
    def name(self) -> str:
        return self.declaration.qualified_key

    @property
    def is_raw(self) -> bool:
        return bool(self.declaration.type_parameters) and not self.arguments


@frozen
class ArrayType:
    element: Type


@frozen
class TypeVariable:
    name: str
    declared_by: TypeDeclaration | Method


@frozen
class Wildcard:
    upper: Type | None = None
    lower: Type | None = None


@frozen
class Unresolved:
    """A type that is not in sight, such as a library's."""

    name: str = ""
    """Qualified if an import says where it is from; empty if nothing at all is known."""


Type: TypeAlias = Primitive | ClassType | ArrayType | TypeVariable | Wildcard | Unresolved
Bindings: TypeAlias = dict[TypeVariable, Type]

NO_TYPE = Unresolved()
NULL, VOID = Primitive("null"), Primitive("void")
BOOLEAN, INT = Primitive("boolean"), Primitive("int")
OBJECT, STRING = "java.lang.Object", "java.lang.String"
BOXES = {
    "boolean": "Boolean",
    "byte": "Byte",
    "short": "Short",
    "char": "Character",
    "int": "Integer",
    "long": "Long",
    "float": "Float",
    "double": "Double",
}
_UNBOXED = {f"java.lang.{box}": Primitive(name) for name, box in BOXES.items()}


def unboxed(kind: Type) -> Type:
    """Returns `int` for `Integer`, and any type that is no box as it is."""
    return _UNBOXED.get(kind.name, kind) if isinstance(kind, ClassType) else kind


def simple_name(erased: Type) -> str:
    """Returns `Entry[]` for an array of `java.util.Map.Entry`, and "" for an unknown type."""
    if isinstance(erased, ArrayType):
        element = simple_name(erased.element)
        return element and f"{element}[]"
    return "" if isinstance(erased, Wildcard) else erased.name.rpartition(".")[2]


def is_class(kind: Type, name: str) -> bool:
    return isinstance(kind, ClassType) and kind.name == name


def same_class(one: TypeDeclaration, other: TypeDeclaration) -> bool:
    """A file may have been read twice, so two declarations can stand for one class."""
    if one is other:
        return True
    is_alike = one.path == other.path and one.file.package == other.file.package
    return is_alike and (not one.is_local or one.start == other.start)


def variables_of(generic: TypeDeclaration | Method) -> tuple[TypeVariable, ...]:
    return tuple(TypeVariable(name, generic) for name in generic.type_parameters)


def own_type(declared: TypeDeclaration) -> ClassType:
    """Returns the type of `this` in a class."""
    return ClassType(declared, variables_of(declared))


def substitute(kind: Type, bindings: Bindings) -> Type:
    if not bindings:
        return kind
    match kind:
        case TypeVariable():
            return bindings.get(kind, kind)
        case ClassType(declaration, arguments) if arguments:
            return ClassType(declaration, tuple(substitute(one, bindings) for one in arguments))
        case ArrayType(element):
            return ArrayType(substitute(element, bindings))
        case Wildcard(upper, lower):
            upper = upper and substitute(upper, bindings)
            lower = lower and substitute(lower, bindings)
            return Wildcard(
                upper.upper if isinstance(upper, Wildcard) else upper,
                lower.lower if isinstance(lower, Wildcard) else lower,
            )
    return kind


def parts(kind: Type) -> Iterator[Type]:
    """Yields a type and every type that is written inside it."""
    stack = [kind]
    while stack:
        yield (part := stack.pop())
        match part:
            case ClassType(_, arguments):
                stack += arguments
            case ArrayType(element):
                stack.append(element)
            case Wildcard(upper, lower):
                stack += [bound for bound in (upper, lower) if bound]


def variables_in(kind: Type) -> list[TypeVariable]:
    return [part for part in parts(kind) if isinstance(part, TypeVariable)]
