"""What the rest of the program knows about a Java file. Offsets count bytes; lines start at 1."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tree_sitter import Node

from codeattn_hook.java.javadoc import Doc

VISIBILITIES = ("private", "package", "protected", "public")
Kind = Literal["method", "constructor", "compact", "element"]


class Parameter(NamedTuple):
    type: str
    name: str


class Field(NamedTuple):
    type: str
    doc: Doc | None


@dataclass(slots=True)
class Modifiers:
    keywords: frozenset[str] = frozenset()
    annotations: frozenset[str] = frozenset()
    """Simple names, without `@` or package."""
    suppressed: bool = False
    """Whether `@SuppressWarnings("javadoc")` or an opt-out comment covers the declaration."""


@dataclass(slots=True, eq=False)
class Owner:
    """A type that declares methods. Its modifiers include the enclosing types' annotations."""

    name: str
    path: str
    """The name with those of the enclosing types, as in `Map.Entry`."""
    kind: str
    visibility: int
    """An index into VISIBILITIES: the narrowest of this type and those around it."""
    modifiers: Modifiers = field(default_factory=Modifiers)
    local: bool = False
    supertypes: str = ""
    components: tuple[Parameter, ...] = ()
    fields: dict[str, Field] = field(default_factory=dict)
    doc: Doc | None = None


@dataclass(slots=True, eq=False)
class Method:
    """A method, constructor or annotation element."""

    name: str
    kind: Kind
    owner: Owner
    visibility: int
    modifiers: Modifiers
    type_parameters: tuple[str, ...]
    parameters: tuple[Parameter, ...]
    returns: str
    """The result type; empty for constructors and `void`."""
    throws: tuple[str, ...]
    doc: Doc | None
    misplaced_doc: Doc | None
    start: int
    name_start: int
    header_end: int
    end: int
    line: int
    body: Node | None

    @property
    def is_constructor(self) -> bool:
        return self.kind in ("constructor", "compact")

    @property
    def documented(self) -> bool:
        return self.doc is not None and not self.doc.empty

    @property
    def key(self) -> str:
        """Names the method within its file, whatever line it is on."""
        types = ",".join("".join(parameter.type.split()) for parameter in self.parameters)
        return f"{self.owner.path}#{self.name}({types})"


@dataclass(slots=True, eq=False)
class JavaFile:
    source: bytes
    methods: list[Method] = field(default_factory=list)
    package: str = ""
    header: bytes = b""
    """The comments before the first type."""
    imports: list[str] = field(default_factory=list)
    type_names: set[str] = field(default_factory=set)
    docs: list[Doc] = field(default_factory=list)
    """The doc comments of all types, fields and methods."""
    problems: list[str] = field(default_factory=list)
    """A message for each method that was skipped because its header is damaged."""
