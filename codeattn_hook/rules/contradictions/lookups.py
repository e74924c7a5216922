"""Reads facts on demand. Most comments need none, and their readers are slow to import."""

from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from codeattn_hook.java.records import Method
from codeattn_hook.project.project import Project

if TYPE_CHECKING:
    from codeattn_hook.facts.records import Fact

F = TypeVar("F", bound="Fact")


def facts_of(method: Method, project: Project, kind: type[F]) -> list[F]:
    return [fact for fact in _all_facts(method, project) if isinstance(fact, kind)]


@lru_cache(maxsize=2)
def _all_facts(method: Method, project: Project) -> list["Fact"]:
    from codeattn_hook.facts.reader import read_facts

    return read_facts(method, project)
