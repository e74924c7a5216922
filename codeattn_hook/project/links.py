"""Follows a Javadoc reference as javadoc does, which is not quite as the compiler would.

javadoc ignores access, so it finds a supertype's private members. It does not look in `Object` for
an interface, and it knows nothing of static imports. A parameter type that it cannot find matches
any type. A type variable is not erased, so one method's `T` does not match another's.
"""

from collections.abc import Iterator

from codeattn_hook.java.records import Declaration, Field, Kind, Method, TypeDeclaration
from codeattn_hook.java.references import Reference
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.project import jdk
from codeattn_hook.project.answers import ABSENT, UNKNOWN, Answer, Lookup
from codeattn_hook.project.conversions import Conversions, all_of
from codeattn_hook.project.generics import same_erasure
from codeattn_hook.project.resolver import Resolver
from codeattn_hook.project.scopes import Place, header_of
from codeattn_hook.project.types import (
    BOXES,
    OBJECT,
    ArrayType,
    ClassType,
    Type,
    TypeVariable,
    Unresolved,
    same_class,
)

_SHAPED_LIKE_MEMBER = lazy_pattern(r"[a-z_][\w$]*|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+")


class Links:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver, self._names = resolver, resolver.names
        self._doubts, self._generics = resolver.doubts, resolver.generics
        self._conversions = Conversions(resolver.generics)

    def follow(self, reference: Reference, seen_from: Declaration) -> Lookup:
        type_name, member = reference.type_name, reference.member
        if reference.is_malformed or reference.names_module or not (type_name or member):
            return Lookup(UNKNOWN)
        if type_name is None:
            assert member is not None
            return self._member(member.text, reference, _enclosing_types(seen_from), seen_from)
        if member is None:
            return self._without_hash(type_name.text, reference, seen_from)
        owner = self._type(type_name.text, seen_from)
        if not isinstance(owner, TypeDeclaration):
            return Lookup(owner)
        return self._member(member.text, reference, [owner], seen_from)

    def _type(self, name: str, seen_from: Declaration) -> Answer[TypeDeclaration]:
        found = self._resolver.find_type(name, seen_from)
        if found is not UNKNOWN:
            return found
        place = header_of(seen_from)
        if "." in name:
            return ABSENT if self._is_absent_from_package(name, place) else UNKNOWN
        if not _SHAPED_LIKE_MEMBER.fullmatch(name):
            return ABSENT if self._doubts.lacks_only_an_import(name, place) else UNKNOWN
        # Code that uses such a name means a variable or a method by it, and no class.
        is_known = isinstance(self._names.find(name, place), TypeVariable)
        is_imported = name in self._names.imports(place.file).single
        may_exist = is_known or is_imported or self._doubts.may_be_package(name, place.file)
        return UNKNOWN if may_exist else ABSENT

    def _is_absent_from_package(self, name: str, place: Place) -> bool:
        """Judges `org.acme.Shelf`, taking it that no unseen supertype has a class named `org`."""
        words = name.split(".")
        return (
            all(word.isidentifier() for word in words)
            and self._doubts.may_be_package(words[0], place.file)
            and self._names.qualified(name, place.file) is ABSENT
            and self._doubts.is_absent_type(name, place)
        )

    def _without_hash(self, name: str, reference: Reference, seen_from: Declaration) -> Lookup:
        """Follows `Shelf`, `org.acme.Shelf`, and the `size` that javadoc reads as `#size`."""
        if name in BOXES or name == "void":
            return Lookup(ABSENT)
        found = self._type(name, seen_from)
        if found:
            return Lookup(found)
        outer_name, dot, last = name.rpartition(".")
        if not dot:
            as_member = self._member(name, reference, _enclosing_types(seen_from), seen_from)
            is_settled = as_member.target or (found is ABSENT and as_member.target is UNKNOWN)
            if is_settled and (as_member.target or _SHAPED_LIKE_MEMBER.fullmatch(name)):
                return as_member
            return Lookup(found)
        outer = self._resolver.find_type(outer_name, seen_from)
        if not isinstance(outer, TypeDeclaration):
            return Lookup(found)
        # In `Color.RED` and `List.add`, a `#` was meant.
        namesakes = tuple(self._namesakes(last, outer))
        return Lookup(ABSENT if namesakes or last[:1].islower() else found, outer, namesakes)

    def _member(
        self, name: str, reference: Reference, owners: list[TypeDeclaration], seen_from: Declaration
    ) -> Lookup:
        """Looks in each of the owners in turn, and in its supertypes."""
        if not owners:
            return Lookup(ABSENT)  # A package's comment has no class for `#` to start from.
        owner = owners[0]
        namesakes: list[Declaration]
        if name == owner.name:
            namesakes = list(self._resolver.members.constructors(owner))
            if reference.parameters is None and name in owner.fields:
                namesakes.append(owner.fields[name])
            sees_all = not self._doubts.may_hide_members(owner)
        else:
            namesakes = [one for outer in owners for one in self._namesakes(name, outer)]
            sees_all = all(map(self._doubts.sees_all_members, owners))
        if reference.parameters is None:
            fields = (one for one in namesakes if isinstance(one, Field))
            if namesakes:
                return Lookup(next(fields, namesakes[0]), owner, tuple(namesakes))
            # The JDK's table leaves out private fields, which javadoc would find.
            sees_all = sees_all and (owner.is_interface or not jdk.is_stub(owner.file))
        elif methods := [one for one in namesakes if isinstance(one, Method)]:
            given = [self._resolver.resolve(one.written, seen_from) for one in reference.parameters]
            has_variable = any(_is_usable_variable(_element(one), seen_from) for one in given)
            for fits in (self._has_same_erasure, self._takes_subtypes):
                verdicts = [
                    len(one.parameters) == len(given)
                    and not (has_variable and self._refuses_unerased(given, one, seen_from))
                    and fits(given, one)
                    for one in methods
                ]
                if True in verdicts:
                    return Lookup(methods[verdicts.index(True)], owner, tuple(namesakes))
                sees_all = sees_all and None not in verdicts
        return Lookup(ABSENT if sees_all else UNKNOWN, owner, tuple(namesakes))

    def _namesakes(self, name: str, owner: TypeDeclaration) -> Iterator[Field | Method]:
        for one in (owner, *self._names.ancestry(owner).types):
            if owner.is_interface and one.qualified_key == OBJECT:
                continue
            if name in one.fields:
                yield one.fields[name]
            yield from self._resolver.members.declared(name, one)

    def _refuses_unerased(self, given: list[Type], method: Method, seen_from: Declaration) -> bool:
        """Returns whether a list with a type variable surely misses the method's declared types.

        No erased signature has a type variable, so each type must be a subtype of its parameter's.
        """
        for one, wanted in zip(given, self._generics.parameters(method), strict=True):
            while isinstance(one, ArrayType) and isinstance(wanted, ArrayType):
                one, wanted = one.element, wanted.element
            if isinstance(wanted, TypeVariable) and _is_usable_variable(one, seen_from):
                assert isinstance(one, TypeVariable)
                if not self._may_extend(one, wanted):
                    return True
            is_raw = isinstance(one, ClassType) and one.is_raw
            if is_raw and isinstance(wanted, ClassType) and wanted.arguments:
                return True
        return False

    def _may_extend(self, variable: TypeVariable, wanted: TypeVariable) -> bool:
        # A file may have been read twice, so the declarations are compared by their keys.
        is_same = (
            variable.name == wanted.name
            and variable.declared_by.qualified_key == wanted.declared_by.qualified_key
        )
        bounds = self._generics.bounds(variable)
        return is_same or not all(isinstance(one, ClassType) for one in bounds)

    def _has_same_erasure(self, given: list[Type], method: Method) -> bool | None:
        erase = self._generics.erase
        return all_of(
            _or_unseen(one, same_erasure(erase(one), erase(wanted)))
            for one, wanted in zip(given, self._generics.parameters(method), strict=True)
        )

    def _takes_subtypes(self, given: list[Type], method: Method) -> bool | None:
        """javadoc's second try, by which `#add(String)` finds `add(Object)`."""
        return all_of(map(self._is_subtype, given, self._generics.parameters(method)))

    def _is_subtype(self, given: Type, wanted: Type) -> bool | None:
        if isinstance(_element(given), Unresolved):
            return None
        if isinstance(_element(wanted), TypeVariable) and isinstance(_element(given), ClassType):
            return False  # No class is a subtype of `T`.
        is_raw = isinstance(given, ClassType) and given.is_raw
        if is_raw and isinstance(wanted, ClassType) and wanted.arguments:
            assert isinstance(given, ClassType)
            if not same_class(given.declaration, wanted.declaration):
                return False  # Nor is a raw `ArrayList` one of `List<String>`.
        return self._conversions.is_subtype(given, wanted)


def _element(kind: Type) -> Type:
    while isinstance(kind, ArrayType):
        kind = kind.element
    return kind


def _is_usable_variable(kind: Type, seen_from: Declaration) -> bool:
    """Returns whether a type is a variable that javadoc surely finds, as in no static context."""
    if not isinstance(kind, TypeVariable):
        return False
    for around in seen_from.with_enclosing_types():
        if around is kind.declared_by:
            return True
        is_in_interface = isinstance(around.owner, TypeDeclaration) and around.owner.is_interface
        is_implicitly_static = not isinstance(around, Method) and (
            is_in_interface or around.kind not in (Kind.CLASS, Kind.FIELD)
        )
        if is_implicitly_static or "static" in around.modifiers.keywords:
            return False
    return False


def _or_unseen(given: Type, verdict: bool | None) -> bool | None:
    """Turns a mismatch into a doubt for a type that javadoc may fail to find, and so accept."""
    element = _element(given)
    is_unseen = isinstance(element, Unresolved)
    return None if verdict is False and is_unseen else verdict


def _enclosing_types(declaration: Declaration) -> list[TypeDeclaration]:
    return [
        one
        for one in declaration.with_enclosing_types()
        if isinstance(one, TypeDeclaration) and one.kind not in (Kind.PACKAGE, Kind.MODULE)
    ]
