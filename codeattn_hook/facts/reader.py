"""Reads every fact about a method."""

from codeattn_hook.facts.kinds import exceptions, overloads, parameters, results, shapes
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
    parameters.accepts_null,
    overloads.defaults,
    overloads.replacement,
    shapes.initial_values,
    shapes.created_once,
    shapes.collection_update,
    shapes.suppressed,
    shapes.listeners,
)


def read_facts(method: Method, project: Project) -> list[Fact]:
    """Returns nothing for a method without a body, or with one too tangled to read."""
    subject = read_subject(method, project)
    return [fact for read in READERS for fact in read(subject)] if subject else []
