"""Dataclasses that are quick to define and quick to make.

The standard decorator compiles up to six methods for each class, and a run defines over a hundred
classes, which would take an eighth of a commit's time. Its guard against assignment also makes a
frozen object slow to make. Here only `__init__` is compiled, and mypy refuses the assignments.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(field_specifiers=(field,))
def mutable(cls: type[T]) -> type[T]:
    """Stands for `@dataclass`."""
    return _data_class(cls, is_hashable=False)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Stands for `@dataclass(frozen=True)`."""
    return _data_class(cls, is_hashable=True)


def _data_class(cls: type[T], *, is_hashable: bool) -> type[T]:
    # For a class with no docstring, `dataclass` would work one out from its signature.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(cls, repr=False, eq=False)
    compared = attrgetter("__class__", *(one.name for one in fields(made) if one.compare))

    def equals(self: T, other: object) -> Any:
        if other.__class__ is not self.__class__:
            return NotImplemented
        return compared(self) == compared(other)

    def hashed(self: T) -> int:
        return hash(compared(self))

    made.__eq__, made.__hash__, made.__repr__ = equals, hashed if is_hashable else None, _shown
    return cls


def _shown(self: Any) -> str:
    values = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
    return f"{type(self).__qualname__}({', '.join(values)})"
