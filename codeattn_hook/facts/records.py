"""The facts that can be read from a method's code.

A fact describes this implementation, called on an object of the class that declares it. Whether a
fact is worth saying is not decided here.
"""

from dataclasses import field
from enum import Enum, auto

from codeattn_hook.data_classes import frozen
from codeattn_hook.facts.expressions import ClassName, Expression
from codeattn_hook.java.records import Field, Method


@frozen
class Fact:
    """Facts that differ only in where they were read are equal."""

    path: str = field(compare=False)
    line: int = field(compare=False)


@frozen
class Cause:
    """One place that throws."""

    condition: Expression
    """It may have unknown parts."""
    message: Expression | None
    depth: int
    """How many calls lie between the method and that place, apart from calls of checks."""


@frozen
class Throws(Fact):
    """If the condition holds on entry, the call throws this, or something else before it."""

    type: ClassName
    condition: Expression
    """FALSE if no cause can be expressed. Then the exception may also be one that never occurs."""
    is_complete: bool
    """Whether no `throw` that a call can reach, in any method, throws it in another case."""
    causes: tuple[Cause, ...] = field(compare=False)
    may_be_passed_on: bool = field(default=False, compare=False)
    """Whether a call that was not followed may throw it too, if it is a checked exception."""


@frozen
class ImplementationsThrow(Fact):
    """The method is abstract, and all its implementations in the package have this guard."""

    type: ClassName
    condition: Expression
    are_all_seen: bool
    """Whether the type is one that no other package can implement."""


@frozen
class AlwaysThrows(Fact):
    type: ClassName


@frozen
class ReturnsWhen(Fact):
    """If the condition holds on entry, the call returns this constant or argument, or throws."""

    value: Expression
    condition: Expression
    is_complete: bool
    """Whether the code names this result in no other case. A computed one may still equal it."""


@frozen
class AlwaysReturns(Fact):
    value: Expression


@frozen
class ReturnsOnly(Fact):
    """Every result is one of these constants."""

    values: frozenset[Expression]


@frozen
class MayReturnNull(Fact):
    pass


@frozen
class NeverNull(Fact):
    pass


@frozen
class ReturnsThis(Fact):
    pass


@frozen
class ReturnsArgument(Fact):
    parameter: str


@frozen
class ReturnsNew(Fact):
    type: ClassName
    changes_nothing: bool
    """Whether the method is known to leave this object as it was."""


@frozen
class Copy(Fact):
    """The result is a copy of a field's collection or array, or the argument is stored as one."""

    parameter: str | None = None


@frozen
class Shared(Fact):
    """A field's own array is returned, or an argument's array or collection is stored uncopied."""

    parameter: str | None = None


@frozen
class Unmodifiable(Fact):
    is_view: bool = field(default=False, compare=False)
    """Whether it shows the later changes of a collection in a field."""


@frozen
class CreatedOnce(Fact):
    """The result is made when a field is first found null, and is kept there."""


@frozen
class DoesNothing(Fact):
    """If the condition holds on entry, the call has no effect, though a guard may throw."""

    condition: Expression


@frozen
class Default(Fact):
    """The method only calls an overload, and supplies one of its arguments itself."""

    parameter: str
    value: Expression
    overload: Method = field(compare=False)
    passes_rest_on: bool = True
    """Whether every argument that is not supplied is one of the method's own, unchanged."""


@frozen
class Supplies(Fact):
    """Like `Default`, for a lone call of a constructor or a method that is no overload."""

    parameter: str
    value: Expression
    callee: Method = field(compare=False)
    passes_rest_on: bool


@frozen
class StartsWith(Fact):
    """A constructor leaves this constant in a field that callers can set in some other way."""

    name: str
    """What that other way, a constructor's parameter or a setter, calls the field."""
    value: Expression
    declaration: Field = field(compare=False)


@frozen
class Replacement(Fact):
    """A deprecated method only calls one that is not deprecated."""

    method: Method


@frozen
class InitialValue(Fact):
    """The field that the method gets or sets starts with this constant."""

    declaration: Field = field(compare=False)
    value: Expression


@frozen
class Unit(Fact):
    parameter: str | None
    """None for the result."""
    unit: str


@frozen
class Encoding(Fact):
    charset: str


class Role(Enum):
    FORMAT = auto()
    PATTERN = auto()
    CASE_IGNORED = auto()
    TRIMMED = auto()


@frozen
class ReadAs(Fact):
    parameter: str
    role: Role


class Change(Enum):
    CONTENTS = auto()
    APPENDED_TO = auto()
    SORTED = auto()
    CLOSED = auto()


@frozen
class Mutates(Fact):
    parameter: str
    change: Change


@frozen
class AcceptsNull(Fact):
    parameter: str


@frozen
class RejectsNull(Fact):
    """If the argument is null, the call throws, with or without a guard that says so.

    A checked exception that the method handles may end the call before that.
    """

    parameter: str


@frozen
class Asserts(Fact):
    """Every call passes an `assert` of this condition on one argument."""

    parameter: str
    condition: Expression


@frozen
class Unused(Fact):
    parameter: str


@frozen
class Substitutes(Fact):
    """If the condition holds on entry, this constant is stored in place of the argument."""

    parameter: str
    value: Expression
    condition: Expression
    declaration: Field = field(compare=False)


class Update(Enum):
    REPLACES_ENTRY = auto()
    KEEPS_ENTRY = auto()
    ADDS_ONCE = auto()
    APPENDS = auto()
    REMOVES_IF_PRESENT = auto()
    REPLACES_ALL = auto()


@frozen
class UpdatesCollection(Fact):
    """All that the method does is to change the map, set or list in one of its fields."""

    parameter: str
    update: Update


@frozen
class Suppresses(Fact):
    """These exceptions are caught, and at most logged."""

    exceptions: tuple[ClassName, ...]
    is_logged: bool


@frozen
class NotifiesListeners(Fact):
    """Every call that does not throw goes through a list of listeners, calling each."""


@frozen
class MayBlock(Fact):
    pass


@frozen
class RunsLater(Fact):
    """All that the method does, past its guards, is to hand a task to another thread."""
