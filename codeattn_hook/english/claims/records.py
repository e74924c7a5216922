"""The claims that can be read from a comment. Each keeps the words that make it."""

from dataclasses import dataclass
from enum import Enum

from codeattn_hook.english.claims.passages import Passage


@dataclass(frozen=True)
class Claim:
    quote: Passage


class Shape(Enum):
    """A broad kind of value, which both a phrase and a type can have."""

    TRUTH = "a boolean"
    NUMBER = "a number"
    TEXT = "a string"
    LIST = "a list"
    SET = "a set"
    MAP = "a map"
    ARRAY = "an array"
    COLLECTION = "a collection"
    OPTIONAL = "an optional"
    THIS = "this object"


@dataclass(frozen=True)
class HasShape(Claim):
    shape: Shape
    is_loose: bool = False
    """Whether the word is also everyday English, as "a list of" is for any group of things."""


@dataclass(frozen=True)
class IsOfClass(Claim):
    name: str


@dataclass(frozen=True)
class IsFresh(Claim):
    """The result is a copy or a new object."""


@dataclass(frozen=True)
class Nullness(Claim):
    may_be_null: bool


@dataclass(frozen=True)
class InUnit(Claim):
    unit: str


@dataclass(frozen=True)
class HasDefault(Claim):
    value: bool | float | str
    has_unit: bool = False
    """Whether a word follows the number, so that the code may hold a multiple of it."""


@dataclass(frozen=True)
class RejectsNull(Claim):
    parameter: str


@dataclass(frozen=True)
class Limit:
    """The numbers on one side of a bound: `Limit("<=", 0)` is zero and all below it."""

    operator: str
    bound: float


@dataclass(frozen=True)
class RejectsNumbers(Claim):
    parameter: str
    limit: Limit
