"""Gathers what the suggester needs to know about the methods of one file."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from codeattn_hook.english.phrases import phrase
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.guards import always_throws, thrown_when
from codeattn_hook.java.records import JavaFile, Method
from codeattn_hook.java.remarks import Remarks
from codeattn_hook.model.sketch import Context, Sketch, sketch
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
    remarks = Remarks(file)
    found = []
    for method in methods:
        own = sketches.get(method) or sketch(method)
        ranked = neighbourhood.ranked(own, bisect_left(starts, method.start))
        found.append(
            Request(
                method=own,
                context=context(own, ranked),
                type_parameters=method.type_parameters,
                is_accessor=accessed_field(method) is not None,
                guards=thrown_when(method, file.source, [one.name for one in file.imports]),
                always_throws=always_throws(method, file.source),
                remark=remarks.of(method),
                owner_doc=phrase(method.owner.doc.description) if method.owner.doc else "",
                explain=explain,
            )
        )
    return found
