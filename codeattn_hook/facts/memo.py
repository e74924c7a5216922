"""Remembers an answer for as long as the project that it is about."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from codeattn_hook.project.project import Project

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
_MAX_ANSWERS = 1000
"""Each answer keeps a syntax tree alive, so a long run starts afresh now and then."""


def per_project(compute: Callable[[K, Project], V]) -> Callable[[K, Project], V]:
    answers: WeakKeyDictionary[Project, dict[K, V]] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(key: K, project: Project) -> V:
        known = answers.setdefault(project, {})
        if key not in known:
            answer = compute(key, project)
            if len(known) >= _MAX_ANSWERS:
                known.clear()
            known[key] = answer
        return known[key]

    return remembered
