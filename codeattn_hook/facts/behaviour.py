"""What a walk through a body finds: the ways out of it, and what it does with its values."""

from dataclasses import dataclass, field
from enum import Enum, auto

from codeattn_hook.data_classes import frozen
from codeattn_hook.facts.expressions import TRUE, ClassName, Expression, FieldValue
from codeattn_hook.java.records import Method


@frozen
class Return:
    condition: Expression
    """If it holds on entry, the call returns here, unless it throws first."""
    value: Expression | None
    line: int
    is_idle: Expression
    """If this holds on entry too, the call has had no effect."""
    is_disturbed: bool
    is_doubtful: bool = False
    """Whether it may never be reached, because it follows a call that may always throw."""
    is_plain_null: bool = False
    """Whether the source says `null` here, rather than a variable that may hold it."""

    @property
    def has_acted(self) -> bool:
        return self.is_idle != TRUE


@frozen
class Throw:
    condition: Expression
    """If it holds on entry, the call throws here, unless it throws first."""
    type: ClassName | None
    message: Expression | None
    path: str
    line: int
    has_acted: bool
    depth: int = 0
    """How many calls lie between the method and the `throw`, apart from calls of checks."""
    supplier: Expression | None = None
    """In `throw supplier.get()`, the supplier, whose exception only a caller knows."""


class Usage(Enum):
    UNIT = auto()
    """It is taken as an amount of the unit in `detail`."""
    FORMAT = auto()
    PATTERN = auto()
    CASE_IGNORED = auto()
    CHARSET = auto()
    """Text is encoded or decoded in the charset in `detail`."""
    FILLED = auto()
    SORTED = auto()
    CLOSED = auto()
    APPENDED_TO = auto()
    WAITED_FOR = auto()
    NOTIFIED = auto()
    """Each of this object's listeners is called."""
    STORED = auto()
    """It is assigned to a field of this object."""
    NULL_TESTED = auto()
    DEREFERENCED = auto()
    """It is used in a way that does fail if it is null."""
    ASSERTED = auto()
    """The value is the condition of an `assert`."""
    TRIMMED = auto()
    NEEDED = auto()
    """It is used in a way that might fail if it is null."""


@frozen
class Use:
    how: Usage
    value: Expression
    line: int
    is_certain: bool
    """Whether it happens in every call that does not throw."""
    detail: str = ""
    field: FieldValue | None = None
    is_own: bool = True
    """Whether it is in the method itself, rather than in a callee."""


@dataclass(slots=True)
class Behaviour:
    method: Method
    returns: list[Return] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    written: set[FieldValue] = field(default_factory=set)
    unread_throws: list[ClassName | None] = field(default_factory=list)
    """What the calls that were not followed declare, with None for a callee that is unknown."""
    actions: int = 0
    """How many writes and unread calls there are, on all paths."""
    runs_unread_code: bool = False
    """Whether some call, on any path, was neither followed nor known to be harmless."""

    @property
    def is_harmless(self) -> bool:
        return not any(one.has_acted for one in self.returns)
