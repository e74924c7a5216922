"""Facts that need no body: those of annotations, and those that all implementations share."""

from collections.abc import Iterator

from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import (
    FALSE,
    THIS,
    Argument,
    ClassName,
    Event,
    Expression,
    FieldValue,
)
from codeattn_hook.facts.kinds.exceptions import throws
from codeattn_hook.facts.nodes import parameter_annotations
from codeattn_hook.facts.overriding import implementations
from codeattn_hook.facts.records import (
    AcceptsNull,
    Fact,
    ImplementationsThrow,
    MayReturnNull,
    NeverNull,
    Throws,
)
from codeattn_hook.facts.state import State
from codeattn_hook.facts.subject import read_subject
from codeattn_hook.facts.substitution import Substitution
from codeattn_hook.java.records import Method, Visibility
from codeattn_hook.project.project import Project

_NULLABLE = frozenset({"Nullable", "CheckForNull"})


def annotated(method: Method, found: list[Fact]) -> Iterator[Fact]:
    """Yields what `@Nullable` says, unless the body's own facts say it or contradict it."""
    path, line = method.file.path, method.line
    is_settled = any(isinstance(fact, MayReturnNull | NeverNull) for fact in found)
    if method.returns and not is_settled and not _NULLABLE.isdisjoint(method.modifiers.annotations):
        yield MayReturnNull(path, line)
    guards = [part for fact in found if isinstance(fact, Throws) for part in fact.condition.walk()]
    for name, annotations in parameter_annotations(method).items():
        fact = AcceptsNull(path, line, name)
        is_new = fact not in found and logic.is_null(Argument(name)) not in guards
        if is_new and not _NULLABLE.isdisjoint(annotations):
            yield fact


def shared_guards(method: Method, project: Project) -> Iterator[Fact]:
    is_public = method.owner.visibility >= Visibility.PROTECTED
    found = implementations(method, project)
    if len(found) < 2:
        return
    first, *others = (_guards(method, one, project) for one in found)
    for exception, tests in first.items():
        shared = [test for test in tests if all(test in one.get(exception, ()) for one in others)]
        if (condition := logic.any_of(shared)) != FALSE:
            where = found[0].file.path, found[0].line
            yield ImplementationsThrow(*where, exception, condition, are_all_seen=not is_public)


def _guards(
    abstract: Method, implementation: Method, project: Project
) -> dict[ClassName, list[Expression]]:
    """Returns the guards that are about the arguments alone, with the abstract method's names."""
    subject = read_subject(implementation, project)
    arguments = tuple(Argument(name, kind) for kind, name in abstract.parameters)
    restate = Substitution(implementation, THIS, arguments, State())
    return {
        fact.type: [
            test
            for test in logic.alternatives(restate.condition(fact.condition))
            if not any(part == THIS or isinstance(part, FieldValue | Event) for part in test.walk())
        ]
        for fact in (throws(subject) if subject else ())
        if isinstance(fact, Throws)
    }
