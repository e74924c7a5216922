"""The fields and methods that a class declares or inherits, and which method overrides which."""

from collections.abc import Iterable
from typing import TypeAlias

from codeattn_hook.java.records import Field, Kind, Method, TypeDeclaration, Visibility
from codeattn_hook.project import jdk
from codeattn_hook.project.answers import ABSENT, UNKNOWN, Answer
from codeattn_hook.project.conversions import all_of
from codeattn_hook.project.doubts import Doubts
from codeattn_hook.project.generics import Generics, same_erasure
from codeattn_hook.project.implicit import implicit_constructor, implicit_methods
from codeattn_hook.project.names import is_inherited
from codeattn_hook.project.types import OBJECT, Type, own_type, simple_name

_Outline: TypeAlias = tuple[str, ...]
"""The simple names of a method's parameter types. Only methods of one outline need comparing."""


class Members:
    def __init__(self, generics: Generics, doubts: Doubts) -> None:
        self._generics, self._names, self.doubts = generics, generics.names, doubts
        self._declared: dict[TypeDeclaration, dict[str, list[Method]]] = {}
        self._constructors: dict[TypeDeclaration, list[Method]] = {}
        self._methods: dict[tuple[TypeDeclaration, str], list[Method]] = {}
        self._overridable: dict[
            tuple[TypeDeclaration, str], tuple[dict[_Outline, list[Method]], bool]
        ] = {}

    def field(self, name: str, owner: TypeDeclaration) -> Answer[Field]:
        if name in owner.fields:
            return owner.fields[name]
        for ancestor in self._names.ancestry(owner).types:
            # Even a field that is not inherited hides those above it.
            if found := ancestor.fields.get(name):
                if is_inherited(found, owner):
                    return found
                if not ancestor.is_interface:
                    return self._interface_constant(name, owner, hidden_by=ancestor)
        return ABSENT if self.doubts.sees_all_members(owner) else UNKNOWN

    def _interface_constant(
        self, name: str, owner: TypeDeclaration, *, hidden_by: TypeDeclaration
    ) -> Answer[Field]:
        others = (one for one in self._names.ancestry(owner).types if one is not hidden_by)
        is_elsewhere = any(one.is_interface and name in one.fields for one in others)
        return UNKNOWN if is_elsewhere or not self.doubts.sees_all_members(owner) else ABSENT

    def declared(self, name: str, owner: TypeDeclaration) -> list[Method]:
        """Returns the class's own methods of one name, with those that the compiler adds."""
        if owner not in self._declared:
            by_name: dict[str, list[Method]] = {}
            for method in owner.methods:
                if not method.is_constructor:
                    by_name.setdefault(method.name, []).append(method)
            for added in implicit_methods(owner):
                written = by_name.setdefault(added.name, [])
                if not any(self._same_parameters(one, added, owner) for one in written):
                    written.append(added)
            self._declared[owner] = by_name
        return self._declared[owner].get(name, [])

    def constructors(self, owner: TypeDeclaration) -> list[Method]:
        if owner not in self._constructors:
            written = [method for method in owner.methods if method.is_constructor]
            added = implicit_constructor(owner)
            if owner.kind == Kind.RECORD:
                has_added = not any(self._same_parameters(one, added, owner) for one in written)
            else:
                # The table leaves out private constructors, and lists default ones.
                has_added = not (written or owner.is_interface or jdk.is_stub(owner.file))
            self._constructors[owner] = [*written, added] if has_added else written
        return self._constructors[owner]

    def methods(self, name: str, owner: TypeDeclaration) -> list[Method]:
        """Returns the methods of one name that are in sight, without those that are overridden."""
        if (owner, name) not in self._methods:
            found = list(self.declared(name, owner))
            kept = self._by_outline(found, owner)
            for method in self._inherited(name, owner):
                alike = kept.setdefault(self._outline(method, owner), [])
                others = (one for one in alike if one.owner is not method.owner)
                if not any(self._same_parameters(one, method, owner) for one in others):
                    found.append(method)
                    alike.append(method)
            self._methods[owner, name] = found
        return self._methods[owner, name]

    def _inherited(self, name: str, heir: TypeDeclaration) -> list[Method]:
        return self._most_derived_first(
            method
            for ancestor in self._names.ancestry(heir).types
            for method in self.declared(name, ancestor)
            if is_inherited(method, heir)
            and not (method.is_static and ancestor.is_interface)
            and not (heir.is_interface and method.access != Visibility.PUBLIC)
        )

    def _most_derived_first(self, methods: Iterable[Method]) -> list[Method]:
        """Puts classes before interfaces, and each type before its supertypes."""

        def rank(method: Method) -> tuple[int, int]:
            owner = method.owner
            group = 2 if owner.qualified_key == OBJECT else 1 if owner.is_interface else 0
            return group, -len(self._names.ancestry(owner).types)

        return sorted(methods, key=rank)

    def _same_parameters(self, one: Method, other: Method, heir: TypeDeclaration) -> bool | None:
        """Compares two methods as members of one class. None means that it cannot be told."""
        if len(one.parameters) != len(other.parameters):
            return False
        verdicts = list(map(same_erasure, self._erased(one, heir), self._erased(other, heir)))
        return all_of(verdicts)

    def _erased(self, method: Method, heir: TypeDeclaration) -> list[Type]:
        """Returns the erased types of a method's parameters, as a member of some class."""
        generics, bindings = self._generics, None
        if method.parameters and method.owner is not heir:
            bindings = generics.member_bindings(own_type(heir), method.owner)
        return [generics.erase(kind, bindings) for kind in generics.parameters(method)]

    def _outline(self, method: Method, heir: TypeDeclaration) -> _Outline:
        return tuple(map(simple_name, self._erased(method, heir)))

    def _by_outline(
        self, methods: list[Method], heir: TypeDeclaration
    ) -> dict[_Outline, list[Method]]:
        groups: dict[_Outline, list[Method]] = {}
        for method in methods:
            groups.setdefault(self._outline(method, heir), []).append(method)
        return groups

    def overridden(self, method: Method) -> tuple[list[Method], bool]:
        """Returns the methods that one overrides, the nearest first, and whether that is all."""
        if method.is_constructor or method.is_static or method.access == Visibility.PRIVATE:
            return [], True
        owner, found = method.owner, []
        ancestry = self._names.ancestry(owner)
        if (owner, method.name) not in self._overridable:
            groups = self._by_outline(self._inherited(method.name, owner), owner)
            self._overridable[owner, method.name] = groups, not any("" in one for one in groups)
        groups, all_are_known = self._overridable[owner, method.name]
        outline = self._outline(method, owner) if groups else ()
        is_all = ancestry.complete and all_are_known and "" not in outline
        for other in groups.get(outline, ()):
            verdict = not other.is_static and self._same_parameters(method, other, owner)
            if verdict:
                found.append(other)
            is_all &= verdict is not None
        return found, is_all and not any(map(self.doubts.may_hide_members, ancestry.types))
