"""The claims that can be read from a comment. Each keeps the words that make it."""

from enum import Enum

from codeattn_hook.data_classes import frozen
from codeattn_hook.english.claims.passages import Passage


@frozen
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


@frozen
class HasShape(Claim):
    shape: Shape
    is_loose: bool = False
    """Whether the word is also everyday English, as "a list of" is for any group of things."""


@frozen
class IsOfClass(Claim):
    name: str


@frozen
class IsFresh(Claim):
    """The result is a copy or a new object."""


@frozen
class Nullness(Claim):
    may_be_null: bool


@frozen
class InUnit(Claim):
    unit: str


@frozen
class HasDefault(Claim):
    value: bool | float | str
    has_unit: bool = False
    """Whether a word follows the number, so that the code may hold a multiple of it."""


@frozen
class RejectsNull(Claim):
    parameter: str


@frozen
class Limit:
    """The numbers on one side of a bound: `Limit("<=", 0)` is zero and all below it."""

    operator: str
    bound: float


@frozen
class RejectsNumbers(Claim):
    parameter: str
    limit: Limit
