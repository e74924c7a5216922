"""Finds what a simple name means in code: a local variable, a parameter or a field."""

from typing import NamedTuple

from codeattn_hook.java.records import Field, JavaFile, TypeDeclaration
from codeattn_hook.project.answers import ABSENT, UNKNOWN, Answer
from codeattn_hook.project.code import Local
from codeattn_hook.project.members import Members
from codeattn_hook.project.names import Names
from codeattn_hook.project.scopes import Place
from codeattn_hook.project.types import ClassType, own_type


class LocalUse(NamedTuple):
    local: Local
    place: Place
    """Where it is declared."""


class FieldUse(NamedTuple):
    field: Field
    receiver: ClassType


class Variables:
    def __init__(self, names: Names, members: Members) -> None:
        self._names, self._members = names, members

    def find(self, name: str, place: Place) -> Answer[LocalUse | FieldUse]:
        possible: list[LocalUse] = []
        found: Answer[LocalUse | FieldUse] = ABSENT
        for around in self._names.scopes.outwards(place.declaration):
            for local in self._names.scopes.code(around).locals.get(name, ()):
                if local.start <= place.offset < local.end:
                    return LocalUse(local, Place(around, local.start))
                if local.start <= place.offset < local.possible_end:
                    possible.append(LocalUse(local, Place(around, local.start)))
            if isinstance(around, TypeDeclaration):
                field = self._members.field(name, around)
                if field is not ABSENT:
                    found = FieldUse(field, own_type(around)) if field else UNKNOWN
                    break
        if found is ABSENT:
            found = self._imported(name, place.file)
        if not possible:
            return found
        # The flow of the code is not followed, so a pattern's variable counts only without a rival.
        agree = len({use.local.type for use in possible}) == 1
        return possible[0] if found is ABSENT and agree else UNKNOWN

    def _imported(self, name: str, file: JavaFile) -> Answer[FieldUse]:
        static = self._names.imports(file).static
        for owners in (static.get(name, ()), static.get("*", ())):
            is_sure = True
            for owner in owners:
                declared = self._names.qualified(owner, file)
                field = self._members.field(name, declared) if declared else UNKNOWN
                if field and field.is_static:
                    return FieldUse(field, ClassType(field.owner))
                is_sure &= field is not UNKNOWN
            if not is_sure:
                return UNKNOWN
        return ABSENT
