"""Whether a value of one type may be passed as another. None means that it cannot be told."""

from collections.abc import Iterable

from codeattn_hook.java.records import JavaFile, Kind
from codeattn_hook.project.generics import Generics, same_erasure
from codeattn_hook.project.types import (
    NO_TYPE,
    NULL,
    OBJECT,
    ArrayType,
    ClassType,
    Primitive,
    Type,
    TypeVariable,
    Unresolved,
    Wildcard,
    is_class,
    same_class,
    simple_name,
    unboxed,
)

NUMBERS = ("byte", "short", "int", "long", "float", "double")
_SUPERTYPES_OF_ARRAYS = (OBJECT, "java.lang.Cloneable", "java.io.Serializable")


def all_of(verdicts: Iterable[bool | None]) -> bool | None:
    result: bool | None = True
    for verdict in verdicts:
        if verdict is False:
            return False
        if verdict is None:
            result = None
    return result


def widens(source: str, target: str) -> bool:
    if source == target:
        return True
    if source == "char":
        source = "short" if target != "short" else ""
    return source in NUMBERS and target in NUMBERS[NUMBERS.index(source) :]


class Conversions:
    def __init__(self, generics: Generics) -> None:
        self._generics, self._names = generics, generics.names

    def with_boxing(self, source: Type, target: Type, asker: JavaFile) -> bool | None:
        if isinstance(target, Primitive) and not isinstance(source, Primitive):
            bound = self._generics.upper_bounds(source)[0]
            return self.is_subtype(unboxed(bound), target)
        if not isinstance(target, Primitive):
            source = self._generics.boxed(source, asker)
        return self.is_subtype(source, target)

    def is_subtype(self, source: Type, target: Type) -> bool | None:
        if NO_TYPE in (source, target):
            return None
        if source == NULL:
            return not isinstance(target, Primitive)
        if isinstance(source, Primitive) and isinstance(target, Primitive):
            return widens(source.name, target.name)
        if isinstance(source, Primitive) or isinstance(target, Primitive):
            return False
        if source == target or is_class(target, OBJECT):
            return True
        if isinstance(target, Wildcard):
            return (target.lower and self.is_subtype(source, target.lower)) or None
        if isinstance(source, TypeVariable | Wildcard):
            if isinstance(target, TypeVariable):
                return None
            bounds = self._generics.upper_bounds(source)
            verdicts = [
                None if isinstance(one, TypeVariable) else self.is_subtype(one, target)
                for one in bounds
            ]
            return True if True in verdicts else None if None in verdicts else False
        if isinstance(target, TypeVariable):
            return None
        if isinstance(source, ArrayType):
            return self._is_array_subtype(source, target)
        if isinstance(target, ArrayType):
            return False
        if isinstance(source, ClassType) and isinstance(target, ClassType):
            return self._is_class_subtype(source, target)
        return self._is_subtype_out_of_sight(source, target)

    def _is_array_subtype(self, source: ArrayType, target: Type) -> bool | None:
        if not isinstance(target, ArrayType):
            return isinstance(target, ClassType) and target.name in _SUPERTYPES_OF_ARRAYS
        if isinstance(source.element, Primitive) and isinstance(target.element, Primitive):
            return source.element == target.element
        return self.is_subtype(source.element, target.element)

    def _is_class_subtype(self, source: ClassType, target: ClassType) -> bool | None:
        if not self._names.is_subclass(source.declaration, target.declaration):
            is_sure = self._names.ancestry(source.declaration).complete or _is_final(target)
            return False if is_sure else None
        view = self._generics.view_as(source, target.declaration) if target.arguments else None
        if view is None or len(view.arguments) != len(target.arguments):
            return True
        return None if any(map(self._clash, view.arguments, target.arguments)) else True

    def _clash(self, given: Type, wanted: Type) -> bool:
        """Returns whether one type argument is seen not to fit another."""
        if isinstance(wanted, Wildcard):
            given, wanted = self._generics.erase(given), self._generics.erase(wanted)
            if isinstance(given, ClassType) and isinstance(wanted, ClassType):
                return not self._names.is_subclass(given.declaration, wanted.declaration)
            return False
        if isinstance(given, ClassType) and isinstance(wanted, ClassType):
            return not same_class(given.declaration, wanted.declaration)
        return isinstance(given, Wildcard | TypeVariable) and isinstance(wanted, ClassType)

    def _is_subtype_out_of_sight(
        self, source: ClassType | Unresolved, target: ClassType | Unresolved
    ) -> bool | None:
        verdict = same_erasure(source, target)
        if verdict is not False:
            return verdict
        if isinstance(source, ClassType):
            ancestry = self._names.ancestry(source.declaration)
            # The target may be one of the ancestors, under a name that was in doubt.
            has_namesake = any(one.name == simple_name(target) for one in ancestry.types)
            return False if ancestry.complete and not has_namesake else None
        return False if isinstance(target, ClassType) and _is_final(target) else None


def _is_final(kind: ClassType) -> bool:
    declared = kind.declaration
    return "final" in declared.modifiers.keywords or declared.kind in (Kind.ENUM, Kind.RECORD)
