"""Small typed trees for the values and conditions in facts.

An expression speaks of the arguments and the state as they were when the method was entered. What
cannot be put in those terms is `Unknown`. Equal trees mean the same thing, even in two versions of
a file, so the declarations that they point to take no part in comparisons.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from codeattn_hook.data_classes import frozen
from codeattn_hook.java.records import Field, Method, TypeDeclaration

INTEGRAL_TYPES = frozenset({"byte", "short", "char", "int", "long"})
NUMERIC_TYPES = INTEGRAL_TYPES | {"float", "double"}
PRIMITIVE_TYPES = NUMERIC_TYPES | {"boolean"}


class Expression:
    @property
    def parts(self) -> tuple["Expression", ...]:
        return ()

    @cached_property
    def size(self) -> int:
        return 1 + sum(part.size for part in self.parts)

    def walk(self) -> Iterator["Expression"]:
        """Yields this expression and all those inside it."""
        stack = [self]
        while stack:
            yield (expression := stack.pop())
            stack += expression.parts


@frozen
class ClassName:
    """A class that code names, whether or not the project can find it."""

    name: str
    """With its package if that is known, and otherwise as it is written."""
    declaration: TypeDeclaration | None = field(default=None, compare=False)
    path: str = field(default="", compare=False)
    """The file that names it."""

    @property
    def simple_name(self) -> str:
        return self.name.rpartition(".")[2]


@frozen
class Literal(Expression):
    type: str
    """A primitive type, `String` or `null`."""
    value: bool | int | float | str | None
    spelling: str = field(default="", compare=False)
    """Exactly as in the source."""


NULL = Literal("null", None, "null")
TRUE, FALSE = Literal("boolean", True, "true"), Literal("boolean", False, "false")
ZERO = Literal("int", 0, "0")


@frozen
class Argument(Expression):
    name: str
    type: str = field(default="", compare=False)


@frozen
class This(Expression):
    pass


THIS = This()


@frozen
class Constant(Expression):
    """A static final field or an enum constant."""

    key: str
    declaration: Field = field(compare=False)
    value: Literal | None = None


@frozen
class FieldValue(Expression):
    target: Expression
    """The object that has the field; NULL for a static field."""
    key: str
    declaration: Field = field(compare=False)

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.target,)


def own_field(declared: Field) -> FieldValue:
    """Returns the field of `this`. It also names the field, since a file may be read twice."""
    return FieldValue(THIS, declared.qualified_key, declared)


@frozen
class Query(Expression):
    """What a method such as `isEmpty` answers on entry. An array's length is one too."""

    target: Expression
    """NULL for a static method."""
    name: str
    arguments: tuple[Expression, ...] = ()
    type: str = field(default="", compare=False)
    method: Method | None = field(default=None, compare=False)
    """The project's method; None for one of the JDK or of a well-known library."""
    is_stable: bool = field(default=False, compare=False)
    """Whether the answer can never change, as with the length of a string."""

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.target, *self.arguments)


@frozen
class _Binary(Expression):
    operator: str
    left: Expression
    right: Expression

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.left, self.right)


class Arithmetic(_Binary):
    """A sum, a difference or a remainder."""


class Comparison(_Binary):
    """One of `==`, `<`, `>`, `<=` and `>=`. A constant stands on the right."""


@frozen
class InstanceOf(Expression):
    value: Expression
    type: ClassName

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.value,)


@frozen
class Not(Expression):
    """Never stands around `Not`, `AllOf` or `AnyOf`."""

    operand: Expression

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.operand,)


@frozen
class _Series(Expression):
    operands: tuple[Expression, ...]

    @property
    def parts(self) -> tuple[Expression, ...]:
        return self.operands


class AllOf(_Series):
    pass


class AnyOf(_Series):
    pass


class Concatenation(_Series):
    pass


@frozen
class Choice(Expression):
    condition: Expression
    if_true: Expression
    if_false: Expression

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.condition, self.if_true, self.if_false)


@frozen
class Empty(Expression):
    kind: str
    """Such as `list`, `map`, `array` or `Optional`."""


class Making(Enum):
    NEW = auto()
    NEW_EMPTY = auto()
    """A collection that starts with no elements."""
    COPY = auto()
    UNMODIFIABLE_VIEW = auto()
    UNMODIFIABLE_COPY = auto()


@dataclass(eq=False)
class Made(Expression):
    """An object that the method makes. It equals only itself."""

    how: Making
    type: ClassName | None = None
    arguments: tuple[Expression, ...] = ()
    """For a copy or a view, the first is the original."""

    @property
    def parts(self) -> tuple[Expression, ...]:
        return self.arguments

    @property
    def message(self) -> Expression | None:
        """The message, if the object is an exception."""
        return next((one for one in self.arguments if type_of(one) == "String"), None)


class Happening(Enum):
    NO_MATCH = auto()
    """A search comes to its end."""
    NO_ENTRY = auto()
    """A map has no value for the key that is the subject."""
    OUT_OF_RANGE = auto()
    """The subject is no index of a list or an array."""
    MALFORMED = auto()
    """The subject cannot be parsed as what `detail` names."""
    NULL_ELEMENT = auto()
    """The subject holds a null."""
    CAUGHT = auto()
    """One of the exceptions is caught."""
    ABSENT = auto()
    """Something that the method asks for is not there."""


@dataclass(eq=False)
class Event(Expression):
    """A condition that can be named, though it cannot be tested on entry."""

    what: Happening
    subject: Expression = NULL
    exceptions: tuple[ClassName, ...] = ()
    detail: str = ""

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.subject,)


@dataclass(eq=False)
class Unknown(Expression):
    """A value or a condition that the reader cannot express. It equals only itself."""

    is_non_null: bool = False
    unit: str = ""
    is_looked_up: bool = False
    """Whether it comes from a call such as `find` or `get`, whose null means "there is none"."""
    supplies: Made | None = None
    """For a lambda or a constructor reference, the object that calling it makes."""


def type_of(expression: Expression) -> str:
    """Returns the declared type, where the expression has one, as it is written."""
    match expression:
        case Literal() | Argument() | Query():
            return expression.type
        case Constant() | FieldValue():
            return expression.declaration.type
        case Arithmetic():
            both = {type_of(expression.left), type_of(expression.right)}
            return "long" if both <= INTEGRAL_TYPES else "double"
        case Concatenation():
            return "String"
    return ""


def literal_of(expression: Expression) -> Literal | None:
    """Returns a literal itself, or the one that a constant holds."""
    if isinstance(expression, Constant):
        return expression.value
    return expression if isinstance(expression, Literal) else None


def is_fixed(expression: Expression) -> bool:
    """Returns whether the value is the same in every call."""
    return isinstance(expression, Literal | Constant | Empty)


def arguments_in(expression: Expression) -> set[str]:
    return {part.name for part in expression.walk() if isinstance(part, Argument)}
