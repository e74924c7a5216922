"""Says why a link leads nowhere, and what its author may have meant."""

import os
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from codeattn_hook.findings import Edit
from codeattn_hook.fix.fixes import EditComment
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.lines import Span
from codeattn_hook.java.records import Declaration, Method, TypeDeclaration
from codeattn_hook.java.references import Name, Reference
from codeattn_hook.project.answers import Lookup
from codeattn_hook.project.project import Project
from codeattn_hook.project.sorted_names import SortedNames
from codeattn_hook.project.types import BOXES, simple_name

_MOST_OVERLOADS_SHOWN = 3
_MOST_MEMBERS_COMPARED, _NEAREST_MEMBERS = 1000, 20
_LEAST_LIKENESS = 0.8


class Diagnosis(NamedTuple):
    problem: str
    """It continues a sentence that opens with the link."""
    edits: tuple[Edit, ...] = ()
    is_certain: bool = False
    """Whether `--fix` may make the edits. Otherwise they are a draft."""

    def fix(self, declaration: Declaration, doc: Doc) -> EditComment | None:
        if not self.edits:
            return None
        return EditComment(declaration, doc, list(self.edits), certain=self.is_certain)


def diagnose(
    reference: Reference, lookup: Lookup, seen_from: Declaration, project: Project
) -> Diagnosis:
    """Takes a reference whose target is known to be absent."""
    type_name, member, owner = reference.type_name, reference.member, lookup.owner
    if owner is None:
        if type_name is None:
            return Diagnosis("names no class, and a package or a module has no members")
        return diagnose_type(type_name, seen_from, project)
    if member is None:
        assert type_name is not None
        last = _last_word(type_name)
        if lookup.namesakes:
            return _dot_for_hash(last, owner)
        return missing_member(last, owner, project)
    if lookup.namesakes:
        return _wrong_parameters(reference, member, lookup.namesakes, seen_from, project)
    if member.text in owner.types and reference.parameters is None:
        sign = Span(member.span.start - 1, member.span.start)
        edit = Edit(*sign, b"." if type_name else b"")
        return Diagnosis(
            f"names a nested type, which takes no `#`: {owner.path}.{member.text}", (edit,)
        )
    if owner.is_interface and project.find_methods(member.text, owner)[0]:
        edit = Edit(reference.span.start, member.span.start, b"Object#")
        return Diagnosis(
            f"names a method of Object, which javadoc does not find in {owner.name}", (edit,)
        )
    return missing_member(member, owner, project)


def diagnose_malformed(reference: Reference, seen_from: Declaration, project: Project) -> Diagnosis:
    name = reference.type_name
    if name and reference.member is None and reference.parameters is not None:
        owner = project.find_type(name.text.rpartition(".")[0], seen_from)
        if owner and project.find_methods(_last_word(name).text, owner)[0]:
            return _dot_for_hash(_last_word(name), owner)
    return Diagnosis("is not of the form `Type#member(Type, Type)`, so javadoc makes no link")


def _last_word(name: Name) -> Name:
    word = name.text.rpartition(".")[2]
    return Name(word, Span(name.span.end - len(encode(word)), name.span.end))


def _dot_for_hash(member: Name, owner: TypeDeclaration) -> Diagnosis:
    edit = Edit(member.span.start - 1, member.span.start, b"#")
    return Diagnosis(f"needs `#` before a member: {owner.name}#{member.text}", (edit,))


def diagnose_type(name: Name, seen_from: Declaration, project: Project) -> Diagnosis:
    if name.text in BOXES or name.text == "void":
        return Diagnosis("names a primitive type, which has no page")
    if isinstance(seen_from, Method) and any(name.text == one.name for one in seen_from.parameters):
        return Diagnosis(f"names a parameter, which cannot be linked; write {{@code {name.text}}}")
    first, dot, rest = name.text.partition(".")
    is_qualified = bool(dot) and first[:1].islower()
    elsewhere = project.types_named(_last_word(name).text if is_qualified else first, seen_from)
    if len(elsewhere) > 1 and not is_qualified:
        return Diagnosis(f"leads nowhere: {' or '.join(elsewhere)} is not imported")
    if len(elsewhere) != 1:
        return Diagnosis(f"leads nowhere: nothing named {name.text} is in scope")
    meant = elsewhere[0] if is_qualified else elsewhere[0] + dot + rest
    problem = f"the class is {meant}" if is_qualified else f"{elsewhere[0]} is not imported"
    return Diagnosis(f"leads nowhere: {problem}", (Edit(*name.span, encode(meant)),))


class _Members:
    """A type's members. Only some of a huge type's are compared with a name, to stay linear."""

    def __init__(self, owner: TypeDeclaration, project: Project) -> None:
        self._all = [
            member
            for one in (owner, *project.ancestry(owner).types)
            for member in (*one.fields.values(), *one.methods, *one.types.values())
        ]
        self._by_name = {one.name.lower(): one for one in self._all}
        self._names = SortedNames(self._by_name)

    def near(self, name: str) -> list[Declaration]:
        if len(self._all) <= _MOST_MEMBERS_COMPARED:
            return self._all
        return [self._by_name[one] for one in self._names.near(name.lower(), _NEAREST_MEMBERS)]


_members = lru_cache(maxsize=8)(_Members)


def missing_member(name: Name, owner: TypeDeclaration, project: Project) -> Diagnosis:
    problem = f"leads nowhere: {owner.name} has no member {name.text}"
    nearest = most_alike(name.text, _members(owner, project).near(name.text))
    if nearest is None:
        return Diagnosis(problem)
    edit = Edit(*name.span, encode(nearest.name))
    return Diagnosis(f"{problem}, but has {nearest.name}{place_of(nearest)}", (edit,))


def most_alike(name: str, declarations: Iterable[Declaration]) -> Declaration | None:
    """Returns the declaration whose name is nearly the given one, if there is such a one."""
    from difflib import get_close_matches

    by_name = {one.name.lower(): one for one in declarations if one.name != name}
    close = get_close_matches(name.lower(), by_name, 1, _LEAST_LIKENESS)
    return by_name[close[0]] if close else None


def _wrong_parameters(
    reference: Reference,
    member: Name,
    namesakes: tuple[Declaration, ...],
    seen_from: Declaration,
    project: Project,
) -> Diagnosis:
    after_name = Span(member.span.end, reference.span.end)
    overloads: dict[str, Method] = {}
    for method in namesakes:
        if isinstance(method, Method):
            overloads.setdefault(parameter_list(method, seen_from, project), method)
    if not overloads:
        problem = f"has parentheses, but {member.text} is a field{place_of(namesakes[0])}"
        return Diagnosis(problem, (Edit(*after_name, b""),))
    shown = [f"{member.text}{types}{place_of(method)}" for types, method in overloads.items()]
    if len(shown) > _MOST_OVERLOADS_SHOWN:
        shown[_MOST_OVERLOADS_SHOWN:] = [f"{len(shown) - _MOST_OVERLOADS_SHOWN} more"]
    count = len(reference.parameters or ())
    as_long = [types for types, method in overloads.items() if len(method.parameters) == count]
    likeliest = as_long or list(overloads)
    edits = (Edit(*after_name, encode(likeliest[0])),) if len(likeliest) == 1 else ()
    return Diagnosis(f"has the wrong parameters: there is only {', '.join(shown)}", edits)


def parameter_list(method: Method, seen_from: Declaration, project: Project) -> str:
    """Returns a method's parameter types as a link in another comment has to spell them."""
    spellings = []
    for written, _ in method.parameters:
        element = project.erasure(written.partition("<")[0].rstrip(".[] "), method)
        dimensions = "[]" * written.rpartition(">")[2].count("[") + "..." * written.endswith("...")
        name = simple_name(element)
        if project.erasure(name, seen_from) != element:
            name = getattr(element, "name", name)
        spellings.append(name + dimensions)
    return f"({', '.join(spellings)})"


def place_of(declaration: Declaration) -> str:
    """Returns " (Shelf.java:12)", or nothing for what the JDK declares."""
    path = declaration.file.path
    return f" ({os.path.basename(path)}:{declaration.line})" if path else ""
