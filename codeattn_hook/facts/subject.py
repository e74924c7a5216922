"""A method together with what the readers of facts share about it."""

from tree_sitter import Node

from codeattn_hook.data_classes import frozen
from codeattn_hook.facts.behaviour import Behaviour
from codeattn_hook.facts.execution import read_behaviour
from codeattn_hook.facts.memo import per_project
from codeattn_hook.facts.names import Names
from codeattn_hook.facts.nodes import source, unwrapped
from codeattn_hook.java.records import Method
from codeattn_hook.java.syntax import children
from codeattn_hook.project.project import Project

CALL_DEPTH = 3
"""How many levels of calls are followed."""
_MAX_CALLEES = {3: 30, 2: 12, 1: 6, 0: 0}
"""How many different methods one body may lead into, by the number of levels that are left."""


@frozen
class Subject:
    method: Method
    names: Names
    behaviour: Behaviour

    @property
    def path(self) -> str:
        return self.method.file.path

    def at(self, node: Node) -> tuple[str, int]:
        return self.path, node.start_point[0] + 1

    @property
    def steps(self) -> list[Node]:
        """The body's statements, without a last `return this`."""
        steps = children(self.method.body)
        ends_with_this = len(steps) > 1 and source(unwrapped(steps[-1])) == "this"
        return steps[:-1] if ends_with_this else steps

    def parameter(self, node: Node) -> str | None:
        """Returns the name of the parameter that an expression consists of."""
        name = source(unwrapped(node))
        return name if any(one.name == name for one in self.method.parameters) else None


def read_subject(method: Method, project: Project) -> Subject | None:
    behaviour = _behaviour((method, CALL_DEPTH), project)
    return Subject(method, Names(project, method), behaviour) if behaviour else None


@per_project
def _behaviour(key: tuple[Method, int], project: Project) -> Behaviour | None:
    """The depth is part of the key, so that no answer depends on what was asked before."""
    method, depth = key
    followed = set[str]()

    def follow(callee: Method) -> Behaviour | None:
        if callee.qualified_key not in followed and len(followed) >= _MAX_CALLEES[depth]:
            return None
        followed.add(callee.qualified_key)
        return _behaviour((callee, depth - 1), project)

    return read_behaviour(method, project, follow)
