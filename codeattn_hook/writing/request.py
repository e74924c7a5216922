"""Gathers what the suggester needs to know about the methods of one file."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from codeattn_hook.english.phrases import phrase
from codeattn_hook.english.statements import REMARK, SUMMARY
from codeattn_hook.english.wording import statements_for
from codeattn_hook.facts.reader import read_facts
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.records import JavaFile, Method
from codeattn_hook.model.sketch import Context, Sketch, sketch
from codeattn_hook.project.project import Project
from codeattn_hook.writing.neighbours import Neighbourhood, context


@dataclass
class Request:
    method: Sketch
    context: Context
    type_parameters: tuple[str, ...] = ()
    is_accessor: bool = False
    guards: dict[str, str] = field(default_factory=dict)
    """By exception, the condition that a guard clause states."""
    always_throws: str | None = None
    remark: str | None = None
    owner_doc: str = ""
    """The phrase that documents the class."""
    explain: bool = False


def requests(file: JavaFile, methods: Sequence[Method], explain: bool) -> list[Request]:
    documented = [method for method in file.methods if method.documented]
    starts = [method.start for method in documented]
    sketches = {method: sketch(method) for method in documented}
    neighbourhood = Neighbourhood(list(sketches.values()))
    project = Project()
    found = []
    for method in methods:
        own = sketches.get(method) or sketch(method)
        ranked = neighbourhood.ranked(own, bisect_left(starts, method.start))
        said = statements_for(method, read_facts(method, project), project)
        guards = {
            one.exception: one.phrase for one in said if one.exception and not one.is_addition
        }
        always_throws = any(one.part == SUMMARY for one in said)
        found.append(
            Request(
                method=own,
                context=context(own, ranked),
                type_parameters=method.type_parameters,
                is_accessor=accessed_field(method) is not None,
                guards=guards,
                always_throws=next(iter(guards)) if always_throws else None,
                remark=next((one.phrase for one in said if one.part == REMARK), None),
                owner_doc=phrase(method.owner.doc.description) if method.owner.doc else "",
                explain=explain,
            )
        )
    return found
