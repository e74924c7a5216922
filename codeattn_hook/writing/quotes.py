"""Finds what people have already written, anywhere in the project, about a declaration's parts."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from codeattn_hook.data_classes import frozen
from codeattn_hook.english.fitness import unfitness
from codeattn_hook.english.inflection import uncapitalised
from codeattn_hook.english.phrases import comment_phrases
from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part, throws_part
from codeattn_hook.english.words import split_name
from codeattn_hook.facts.flows import Flows, read_flows
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Declaration, Field, Method, TypeDeclaration
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.project.project import Project

_DEEPEST_CALL = 3
_PACKAGE_FILES = 4
_ACCESSOR_OPENING = lazy_pattern(r"(?i)(?:gets?|returns?|sets?|retrieves?) (?=(?:the|whether) )")


class Relation(StrEnum):
    """How the quoted comment is tied to the declaration. The closest ties come first."""

    FIELD = "the field that holds the value"
    ACCESSOR = "an accessor of the same field"
    OVERLOAD = "the overload that it calls"
    CALLEE = "the method that it calls"
    SUPERTYPE = "its supertype"
    SAME_FILE = "the same name in this file"
    SAME_PACKAGE = "the same name in this package"


@frozen
class Quote:
    part: str
    """The part of the new comment that it bears on."""
    phrase: str
    relation: Relation
    origin: Declaration
    """The declaration whose comment it comes from."""

    @property
    def is_about_same_value(self) -> bool:
        """Whether the data flow vouches for it, so that it may say what the code does not."""
        if self.relation == Relation.CALLEE:
            # A callee's summary tells what the callee does, and its "this" is another object.
            return self.part != SUMMARY and "this" not in split_name(self.phrase)
        return self.relation in (Relation.FIELD, Relation.ACCESSOR, Relation.OVERLOAD)


def find_quotes(
    declaration: Declaration, similar: Sequence[Declaration], project: Project
) -> dict[str, list[Quote]]:
    """Returns quotes by part, the best first. `similar` ranks the file's other declarations."""
    if isinstance(declaration, Method):
        found = _MethodQuotes(declaration, similar, project).find()
    elif isinstance(declaration, Field):
        found = list(_about_field(declaration, SUMMARY, leave_out=declaration))
    else:
        assert isinstance(declaration, TypeDeclaration)
        found = list(_about_supertype(declaration, project))
    by_part: dict[str, list[Quote]] = {}
    for quote in found:
        by_part.setdefault(quote.part, []).append(quote)
    return by_part


@lru_cache(maxsize=256)  # Each entry keeps a whole syntax tree alive.
def fit_phrases(declaration: Declaration) -> dict[str, str]:
    """Returns the phrases of a declaration's comment that are fit to quote, by part."""
    phrases = comment_phrases(declaration.doc) if declaration.doc else {}
    return {part: text for part, text in phrases.items() if not unfitness(text)}


def _quote(part: str, origin: Declaration, its_part: str, relation: Relation) -> list[Quote]:
    text = fit_phrases(origin).get(its_part)
    return [Quote(part, text, relation, origin)] if text else []


def _about_field(field: Field, part: str, leave_out: Declaration) -> Iterator[Quote]:
    """Yields what the field's own comment, its getter's and its setter's say of its value."""
    if field is not leave_out:
        yield from _quote(part, field, SUMMARY, Relation.FIELD)
    for accessor in _documented_accessors(field.owner).get(field.name, ()):
        if accessor is leave_out:
            continue
        texts = fit_phrases(accessor)
        summary = texts.get(SUMMARY, "")
        tag = param_part(accessor.parameters[0].name) if accessor.parameters else RETURNS
        opening = _ACCESSOR_OPENING.match(summary)
        for text in (summary[opening.end() :] if opening else None, texts.get(tag)):
            if text:
                yield Quote(part, uncapitalised(text), Relation.ACCESSOR, accessor)


@lru_cache(maxsize=32)
def _documented_accessors(owner: TypeDeclaration) -> dict[str, list[Method]]:
    """Returns a type's documented getters and setters by field, the getters first."""
    found: dict[str, list[Method]] = {}
    for method in sorted(owner.methods, key=lambda method: len(method.parameters)):
        if method.documented and (name := accessed_field(method)):
            found.setdefault(name, []).append(method)
    return found


def _about_supertype(declared: TypeDeclaration, project: Project) -> Iterator[Quote]:
    for name in filter(None, (declared.superclass, *declared.interfaces[:1])):
        supertype = project.find_type(name, declared)
        if isinstance(supertype, TypeDeclaration) and supertype is not declared:
            yield from _quote(SUMMARY, supertype, SUMMARY, Relation.SUPERTYPE)


class _MethodQuotes:
    def __init__(self, method: Method, similar: Sequence[Declaration], project: Project) -> None:
        self._method, self._project = method, project
        self._similar = [other for other in similar if isinstance(other, Method)]
        self._flows: dict[Method, Flows] = {}

    def find(self) -> list[Quote]:
        method = self._method
        found = self._about_summary()
        for kind, name in method.parameters:
            found += self._about_parameter(kind, name)
        if method.returns:
            found += self._following_result(method, 0)
        for exception in method.throws:
            found += self._about_exception(throws_part(exception))
        if not any(quote.part == SUMMARY for quote in found):
            found += self._from_sibling_class()
        return found

    def _flows_of(self, method: Method) -> Flows:
        if method not in self._flows:
            self._flows[method] = read_flows(method, self._project)
        return self._flows[method]

    def _relation_to(self, callee: Method) -> Relation:
        method = self._method
        is_overload = callee.name == method.name or (
            callee.is_constructor and method.is_constructor
        )
        return Relation.OVERLOAD if is_overload else Relation.CALLEE

    def _about_summary(self) -> list[Quote]:
        flows, method = self._flows_of(self._method), self._method
        stored = list(flows.stored_in.values()) if len(method.parameters) == 1 else []
        field = flows.returned if isinstance(flows.returned, Field) else next(iter(stored), None)
        if field and not method.is_constructor:
            return list(_about_field(field, SUMMARY, leave_out=method))
        callee = flows.delegate
        if callee and callee is not method and callee.is_constructor == method.is_constructor:
            return _quote(SUMMARY, callee, SUMMARY, self._relation_to(callee))
        return []

    def _about_parameter(self, kind: str, name: str) -> list[Quote]:
        part = param_part(name)
        found = self._following_parameter(part, self._method, name, 0)
        namesakes = [other for other in self._similar if (kind, name) in other.parameters]
        for other in namesakes:
            found += _quote(part, other, part, Relation.SAME_FILE)
        if not found and len(name) > 2:
            for other in self._in_package(b"@param %s " % encode(name)):
                if (kind, name) in other.parameters:
                    found += _quote(part, other, part, Relation.SAME_PACKAGE)
        return found

    def _following_parameter(self, part: str, method: Method, name: str, depth: int) -> list[Quote]:
        """Follows a value through calls, as far as a field or the depth limit."""
        flows = self._flows_of(method)
        if field := flows.stored_in.get(name):
            return list(_about_field(field, part, leave_out=self._method))
        argument = flows.passed_as.get(name)
        if argument is None or argument.callee is self._method or depth == _DEEPEST_CALL:
            return []
        callee, relation = argument.callee, self._relation_to(argument.callee)
        further = self._following_parameter(part, callee, argument.name, depth + 1)
        return [*_quote(part, callee, param_part(argument.name), relation), *further]

    def _following_result(self, method: Method, depth: int) -> list[Quote]:
        returned = self._flows_of(method).returned
        if isinstance(returned, Field):
            return list(_about_field(returned, RETURNS, leave_out=self._method))
        if returned is None or returned is self._method or depth == _DEEPEST_CALL:
            return []
        own = _quote(RETURNS, returned, RETURNS, self._relation_to(returned))
        return [*own, *self._following_result(returned, depth + 1)]

    def _about_exception(self, part: str) -> list[Quote]:
        callee = self._flows_of(self._method).delegate
        is_other = callee is not None and callee is not self._method
        found = _quote(part, callee, part, self._relation_to(callee)) if callee and is_other else []
        for other in self._similar:
            found += _quote(part, other, part, Relation.SAME_FILE)
        return found

    def _from_sibling_class(self) -> list[Quote]:
        """Quotes a method of the same name and parameter types in another class of the package."""
        method = self._method
        if method.is_constructor or len(split_name(method.name)) < 2:
            return []
        types = [kind for kind, _ in method.parameters]
        for other in self._in_package(
            b"%s %s(" % (encode(method.returns or "void"), encode(method.name))
        ):
            if other.name == method.name and [kind for kind, _ in other.parameters] == types:
                parts = (SUMMARY, RETURNS)
                found = [q for p in parts for q in _quote(p, other, p, Relation.SAME_PACKAGE)]
                if found:
                    return found
        return []

    def _in_package(self, containing: bytes) -> Iterator[Method]:
        for file in self._project.package_files(self._method.file, containing, _PACKAGE_FILES):
            yield from (other for other in file.methods if other.documented)
