"""What a question about the project can come to, when it does not find a declaration."""

from enum import Enum
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from codeattn_hook.java.records import Declaration, TypeDeclaration

T = TypeVar("T")


class NotFound(Enum):
    ABSENT = "absent"
    """Everything that could declare it has been read, and nothing does."""
    UNKNOWN = "unknown"
    """It may be in a library, in generated code or in a file that cannot be read.

    This answer must never lead to a finding or to a claim.
    """

    def __bool__(self) -> Literal[False]:
        return False


ABSENT, UNKNOWN = NotFound.ABSENT, NotFound.UNKNOWN
Answer: TypeAlias = T | NotFound


class Ancestry(NamedTuple):
    types: list[TypeDeclaration]
    """Every supertype that was found, the nearest first. `Object` is among them."""
    complete: bool
    """Whether no supertype is unknown."""


class Lookup(NamedTuple):
    """Where a Javadoc reference leads."""

    target: Answer[Declaration]
    owner: TypeDeclaration | None = None
    """The class in which a member was looked for, if it got that far."""
    namesakes: tuple[Declaration, ...] = ()
    """That class's fields and methods of the name, whatever their parameters."""
