"""Reads every fact about a method."""

from codeattn_hook.facts.kinds import (
    constructors,
    declared,
    exceptions,
    overloads,
    parameters,
    results,
    shapes,
)
from codeattn_hook.facts.records import Fact
from codeattn_hook.facts.subject import read_subject
from codeattn_hook.java.records import Method
from codeattn_hook.project.project import Project

READERS = (
    exceptions.throws,
    results.special_results,
    results.every_result,
    results.nullness,
    results.does_nothing,
    parameters.uses,
    parameters.stored,
    parameters.substitutes,
    parameters.accepts_null,
    parameters.preconditions,
    parameters.unused,
    overloads.defaults,
    constructors.starting_values,
    overloads.replacement,
    shapes.initial_values,
    shapes.created_once,
    shapes.collection_update,
    shapes.suppressed,
    shapes.runs_later,
)


def read_facts(method: Method, project: Project) -> list[Fact]:
    """Returns few facts or none for a method without a body, or with one too tangled to read."""
    if subject := read_subject(method, project):
        facts = [fact for read in READERS for fact in read(subject)]
    else:
        facts = list(declared.shared_guards(method, project))
    return [*facts, *declared.annotated(method, facts)]
