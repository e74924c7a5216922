"""Gathers the methods that a call could mean, and picks one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from codeattn_hook.java.records import Method, TypeDeclaration, Visibility
from codeattn_hook.project.generics import Generics
from codeattn_hook.project.members import Members
from codeattn_hook.project.overloads import Argument, Candidate, Overloads, accepts_count
from codeattn_hook.project.scopes import Place
from codeattn_hook.project.types import OBJECT, ClassType, own_type, same_class


class Choice(NamedTuple):
    """The methods that a call could mean."""

    candidates: list[Candidate]
    complete: bool = True
    certain: Sequence[TypeDeclaration] = ()
    """If not complete, the classes whose methods nothing out of sight can override."""


class Calls:
    def __init__(self, generics: Generics, members: Members) -> None:
        self._generics, self._names, self._members = generics, generics.names, members
        self.overloads = Overloads(generics)

    def on_receiver(self, name: str, receiver: ClassType, place: Place) -> Choice:
        declared = receiver.declaration
        candidates = [
            Candidate(method, self._generics.member_bindings(receiver, method.owner))
            for method in self._members.methods(name, declared)
            if self._is_accessible(method, place)
        ]
        if self._members.doubts.sees_all_members(declared):
            return Choice(candidates)
        return Choice(candidates, complete=False, certain=self._classes_in_sight(declared))

    def unqualified(self, name: str, place: Place) -> tuple[Choice, ClassType | None]:
        """Also returns the class around the call that receives it, unless it is imported."""
        for around in place.declaration.with_enclosing_types():
            if isinstance(around, TypeDeclaration):
                choice = self.on_receiver(name, own_type(around), place)
                if choice.candidates or not choice.complete:
                    return choice, own_type(around)
        return self._imported(name, place), None

    def _imported(self, name: str, place: Place) -> Choice:
        static = self._names.imports(place.file).static
        found: dict[Method, Candidate] = {}
        complete, owners = True, []
        # An import by name hides only the imports on demand that have the same parameters.
        for owner in dict.fromkeys([*static.get(name, ()), *static.get("*", ())]):
            if not (declared := self._names.qualified(owner, place.file)):
                complete = False
                continue
            choice = self.on_receiver(name, ClassType(declared), place)
            found |= {one.method: one for one in choice.candidates if one.method.is_static}
            complete &= choice.complete
            owners.append(declared)
        if name in static:
            by_name = [self._names.qualified(owner, place.file) for owner in static[name]]
            owners = [one for one in by_name if one]
        return Choice(list(found.values()), complete, owners)

    def constructors(self, created: ClassType, place: Place, *, by_subclass: bool) -> Choice:
        declared, bindings = created.declaration, self._generics.bindings(created)
        is_outside = declared.file.package != place.file.package and not by_subclass
        candidates = [
            Candidate(one, bindings)
            for one in self._members.constructors(declared)
            if (by_subclass and one.access == Visibility.PROTECTED)
            or (
                self._is_accessible(one, place)
                and not (is_outside and one.access < Visibility.PUBLIC)
            )
        ]
        if not self._members.doubts.may_hide_members(declared):
            return Choice(candidates)
        written = [one for one in candidates if one.method in declared.methods]
        return Choice(written, complete=False, certain=[declared])

    def pick(
        self, choice: Choice, count: int, arguments: Callable[[], list[Argument]], place: Place
    ) -> Candidate | None:
        """The types of the arguments are asked for only if their number does not decide."""
        fitting = [one for one in choice.candidates if accepts_count(one.method, count)]
        if not fitting:
            return None
        if not choice.complete:
            given = arguments()
            exact = [one for one in fitting if self.overloads.matches_exactly(one, given)]
            is_sure = len(exact) == 1 and exact[0].method.owner in choice.certain
            return exact[0] if is_sure else None
        if len(fitting) == 1:
            return fitting[0]
        return self.overloads.choose(fitting, arguments(), place.file)

    def superclass(self, declared: TypeDeclaration) -> TypeDeclaration | None:
        """Returns the class that `super` means, or None if it is not in sight."""
        supertypes = self._names.supertypes(declared)
        if supertypes:
            text, first = supertypes[0]
            if first and not first.is_interface:
                return first
            if not first and text not in declared.interfaces:
                return None
        return self._names.java_lang("Object", declared.file)

    def _classes_in_sight(self, declared: TypeDeclaration) -> list[TypeDeclaration]:
        """Returns a class and its superclasses, up to one that may have unseen members."""
        chain = [declared]
        ancestors = self._names.ancestry(declared).types
        while not self._members.doubts.may_hide_members(chain[-1]):
            above = self.superclass(chain[-1])
            if above is None or above not in ancestors or above.qualified_key == OBJECT:
                break
            chain.append(above)
        return chain

    def _is_accessible(self, method: Method, place: Place) -> bool:
        if method.access == Visibility.PUBLIC:
            return True
        around = [
            one
            for one in place.declaration.with_enclosing_types()
            if isinstance(one, TypeDeclaration)
        ]
        if method.access == Visibility.PRIVATE:
            *_, outermost = method.owner.with_enclosing_types()
            return isinstance(outermost, TypeDeclaration) and same_class(outermost, around[-1])
        if method.file.package == place.file.package:
            return True
        return method.access == Visibility.PROTECTED and any(
            self._names.is_subclass(one, method.owner) or not self._names.ancestry(one).complete
            for one in around
        )
