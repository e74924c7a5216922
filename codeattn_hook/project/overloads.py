"""Chooses among overloads as Java does, but only where the choice is sure.

The code is taken to compile, so a candidate that alone could apply is the one.
"""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple, TypeAlias

from codeattn_hook.java.records import JavaFile, Method, TypeDeclaration
from codeattn_hook.project.conversions import Conversions, all_of
from codeattn_hook.project.generics import Generics, same_erasure
from codeattn_hook.project.types import (
    NO_TYPE,
    ArrayType,
    Bindings,
    ClassType,
    Primitive,
    Type,
    TypeVariable,
    Wildcard,
    substitute,
    variables_in,
    variables_of,
)

_OBJECT_METHODS = frozenset({("equals", 1), ("hashCode", 0), ("toString", 0)})


class Function(NamedTuple):
    """A lambda, or a method reference, whose number of parameters is not known."""

    arity: int | None


Argument: TypeAlias = Type | Function


class Candidate(NamedTuple):
    method: Method
    bindings: Bindings
    """What the type variables of the method's class stand for in this call."""


class _Phase(Enum):
    STRICT = 1
    BOXING = 2
    VARARGS = 3


def takes_varargs(method: Method) -> bool:
    return bool(method.parameters) and method.parameters[-1].type.endswith("...")


def accepts_count(method: Method, count: int) -> bool:
    declared = len(method.parameters)
    return count >= declared - 1 if takes_varargs(method) else count == declared


class Overloads:
    def __init__(self, generics: Generics) -> None:
        self._generics = generics
        self._conversions = Conversions(generics)

    def choose(
        self, candidates: list[Candidate], arguments: Sequence[Argument], asker: JavaFile
    ) -> Candidate | None:
        """Takes every overload that accepts this number of arguments."""
        phases = [
            [
                (candidate, verdict)
                for candidate in candidates
                if (verdict := self._applies(candidate, arguments, phase, asker)) is not False
            ]
            for phase in _Phase
        ]
        possible = {candidate.method: candidate for phase in phases for candidate, _ in phase}
        if len(possible) == 1:
            return next(iter(possible.values()))
        for phase, verdicts in zip(_Phase, phases, strict=True):
            for candidate, verdict in verdicts:
                rivals = (other for other, _ in verdicts if other is not candidate)
                if verdict and all(
                    self._beats(candidate, one, phase, len(arguments)) for one in rivals
                ):
                    return candidate
            if verdicts:
                break
        return None

    def matches_exactly(self, candidate: Candidate, arguments: Sequence[Argument]) -> bool:
        """Returns whether no overload, even one out of sight, could fit the arguments better."""
        parameters, erase = self._generics.parameters(candidate.method), self._generics.erase
        return len(parameters) == len(arguments) and all(
            not isinstance(argument, Function)
            and same_erasure(erase(argument), erase(parameter, candidate.bindings))
            for argument, parameter in zip(arguments, parameters, strict=True)
        )

    def _parameters(self, candidate: Candidate, phase: _Phase, count: int) -> list[Type]:
        """Returns the type that each of `count` arguments must have."""
        method, generics = candidate.method, self._generics
        own = variables_of(method)
        # The method's own variables can be anything within their bounds.
        outside = candidate.bindings | dict.fromkeys(own, NO_TYPE)
        wanted = []
        for kind in generics.parameters(method):
            element = kind
            while isinstance(element, ArrayType):
                element = element.element
            is_own = element in own
            wanted.append(
                generics.erase(kind, candidate.bindings) if is_own else substitute(kind, outside)
            )
        if phase == _Phase.VARARGS:
            last = wanted.pop()
            wanted += [last.element if isinstance(last, ArrayType) else NO_TYPE] * (
                count - len(wanted)
            )
        return wanted

    def _applies(
        self, candidate: Candidate, arguments: Sequence[Argument], phase: _Phase, asker: JavaFile
    ) -> bool | None:
        method = candidate.method
        if phase == _Phase.VARARGS:
            if not takes_varargs(method):
                return False
        elif len(method.parameters) != len(arguments):
            return False
        wanted = self._parameters(candidate, phase, len(arguments))
        verdict = all_of(
            self._fits(argument, parameter, phase, asker)
            for argument, parameter in zip(arguments, wanted, strict=True)
        )
        has_further_bounds = any(
            len(self._generics.bounds(one)) > 1 for one in variables_of(method)
        )
        return None if verdict and has_further_bounds else verdict

    def _fits(
        self, argument: Argument, wanted: Type, phase: _Phase, asker: JavaFile
    ) -> bool | None:
        if isinstance(argument, Function):
            if isinstance(wanted, ClassType):
                return self._takes_function(wanted.declaration, argument.arity)
            return False if isinstance(wanted, Primitive | ArrayType) else None
        if phase == _Phase.STRICT:
            return self._conversions.is_subtype(argument, wanted)
        return self._conversions.with_boxing(argument, wanted, asker)

    def _takes_function(self, declared: TypeDeclaration, arity: int | None) -> bool | None:
        if not declared.is_interface:
            return False
        ancestry = self._generics.names.ancestry(declared)
        if arity is None or not ancestry.complete:
            return None
        arities = {
            len(method.parameters)
            for interface in (declared, *ancestry.types[:-1])
            for method in interface.methods
            if method.modifiers.keywords.isdisjoint(("default", "static", "private"))
            and (method.name, len(method.parameters)) not in _OBJECT_METHODS
        }
        return None if arity in arities else False

    def _beats(self, one: Candidate, other: Candidate, phase: _Phase, count: int) -> bool:
        """Returns whether the first is surely more specific than the second."""
        if phase == _Phase.VARARGS:
            count = max(count, len(one.method.parameters), len(other.method.parameters))
        own, others = self._parameters(one, phase, count), self._parameters(other, phase, count)
        is_subtype = self._conversions.is_subtype
        return all(map(is_subtype, own, others)) and not all(map(is_subtype, others, own))

    def infer(self, method: Method, arguments: Sequence[Argument], asker: JavaFile) -> Bindings:
        """Returns what the method's own type variables stand for, where the arguments agree."""
        evidence: dict[TypeVariable, set[Type]] = {one: set() for one in variables_of(method)}
        parameters = list(self._generics.parameters(method))
        if takes_varargs(method) and isinstance(last := parameters[-1], ArrayType):
            passes_array = len(arguments) == len(parameters) and isinstance(
                arguments[-1], ArrayType
            )
            if not passes_array:
                parameters[-1:] = [last.element] * (len(arguments) - len(parameters) + 1)
        for parameter, argument in zip(parameters, arguments, strict=False):
            given = (
                NO_TYPE if isinstance(argument, Function) else self._generics.boxed(argument, asker)
            )
            self._match(parameter, given, evidence)
        return {
            variable: found.pop() if len(found) == 1 else NO_TYPE
            for variable, found in evidence.items()
        }

    def _match(self, wanted: Type, given: Type, evidence: dict[TypeVariable, set[Type]]) -> None:
        if isinstance(wanted, TypeVariable) and wanted in evidence:
            evidence[wanted].add(NO_TYPE if isinstance(given, Primitive) else given)
        elif isinstance(wanted, Wildcard):
            if wanted.upper:
                bound = (given.upper or NO_TYPE) if isinstance(given, Wildcard) else given
                self._match(wanted.upper, bound, evidence)
        elif isinstance(wanted, ArrayType) and isinstance(given, ArrayType):
            self._match(wanted.element, given.element, evidence)
        elif isinstance(wanted, ClassType):
            view = isinstance(given, ClassType) and self._generics.view_as(
                given, wanted.declaration
            )
            known = view.arguments if view else ()
            for place, inner in enumerate(wanted.arguments):
                self._match(inner, known[place] if place < len(known) else NO_TYPE, evidence)
        else:
            for variable in evidence.keys() & variables_in(wanted):
                evidence[variable].add(NO_TYPE)
