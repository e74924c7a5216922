"""What the rest of the program knows about a Java file. Offsets count bytes; lines start at 1."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.lines import Lines, Span


class Visibility(IntEnum):
    """Java's levels of access, from the narrowest to the widest."""

    PRIVATE = 0
    PACKAGE = 1
    PROTECTED = 2
    PUBLIC = 3


class Kind(StrEnum):
    CLASS = "class"
    INTERFACE = "interface"
    ENUM = "enum"
    RECORD = "record"
    ANNOTATION = "annotation"
    IMPLICIT_CLASS = "file"
    """The nameless class that holds the top-level members of a compact source file."""
    PACKAGE = "package"
    MODULE = "module"
    FIELD = "field"
    ENUM_CONSTANT = "enum-constant"
    RECORD_COMPONENT = "record-component"
    METHOD = "method"
    CONSTRUCTOR = "constructor"
    COMPACT_CONSTRUCTOR = "compact-constructor"
    ANNOTATION_ELEMENT = "annotation-element"


class Parameter(NamedTuple):
    type: str
    """As it is written, without annotations: `List<String>`, `int[]` or `Object...`."""
    name: str


class Import(NamedTuple):
    name: str
    """As it is written: `java.util.List`, `java.util.*` or `java.util.Objects.hash`."""
    is_static: bool


@dataclass(slots=True)
class Modifiers:
    keywords: frozenset[str] = frozenset()
    """Only those that are written. An interface's fields are static without saying so."""
    annotations: dict[str, Node] = field(default_factory=dict)
    """Each annotation's syntax, by its simple name: without `@` or a package."""


@dataclass(slots=True, eq=False, kw_only=True, repr=False)
class Declaration:
    """Anything that Javadoc can describe: a type, a field or a method."""

    name: str
    kind: Kind
    file: "JavaFile"
    owner: "TypeDeclaration | None"
    """The type that it is declared in; None for a top-level type."""
    node: Node
    modifiers: Modifiers
    access: Visibility
    """What its own modifiers say, or imply."""
    visibility: Visibility
    """The narrowest of its own access and that of the types around it."""
    comments: tuple[Span, ...]
    """Every comment, of any kind, between the previous member and this one."""
    doc: Doc | None
    """The one of those comments that javadoc takes."""
    misplaced_doc: Doc | None
    """A doc comment after an annotation or a modifier, where javadoc ignores it."""
    start: int
    """Where its first annotation or modifier is. In `int a, b;` both fields start at `int`."""
    name_start: int
    header_end: int
    """Where its body opens, or its end if it has no body."""
    end: int
    line: int
    """The line of its name."""

    def __repr__(self) -> str:
        return f"<{self.kind} {self.qualified_key}>"

    @property
    def documented(self) -> bool:
        return self.doc is not None and not self.doc.empty

    @property
    def key(self) -> str:
        """Names the declaration within its file: `Map.Entry`, `Map#size()` or `Point#x`."""
        raise NotImplementedError

    @property
    def qualified_key(self) -> str:
        """Names the declaration within the project, wherever its file or its line moves to."""
        return f"{self.file.package}.{self.key}".lstrip(".")

    @property
    def signature(self) -> str:
        """The declaration as reports show it, such as `int size()` or `class Shelf`."""
        raise NotImplementedError

    @property
    def name_span(self) -> Span:
        return Span(self.name_start, self.name_start + len(encode(self.name)))

    @property
    def is_in_code(self) -> bool:
        """Whether it is a local class, or belongs to a local or an anonymous one."""
        home = self if isinstance(self, TypeDeclaration) else self.owner
        return home is not None and home.is_local

    def with_enclosing_types(self) -> Iterator["Declaration"]:
        """Yields this declaration, and then each type around it, from the innermost."""
        declaration: Declaration | None = self
        while declaration is not None:
            yield declaration
            declaration = declaration.owner


@dataclass(slots=True, eq=False, kw_only=True, repr=False)
class TypeDeclaration(Declaration):
    """A class, an interface, an enum, a record or an annotation type."""

    path: str
    """The name with those of the enclosing types, as in `Map.Entry`."""
    is_local: bool = False
    """Whether it is declared inside code. An anonymous class takes the name of its supertype."""
    type_parameters: tuple[str, ...] = ()
    superclass: str = ""
    """As it is written after `extends`, with any type arguments; empty if there is none."""
    interfaces: tuple[str, ...] = ()
    components: tuple[Parameter, ...] = ()
    """A record's components. Each is also among `fields`."""
    fields: dict[str, "Field"] = field(default_factory=dict)
    methods: list["Method"] = field(default_factory=list)
    types: dict[str, "TypeDeclaration"] = field(default_factory=dict)
    """Its member types, by simple name."""

    @property
    def key(self) -> str:
        return self.path

    @property
    def signature(self) -> str:
        keyword = "@interface" if self.kind == Kind.ANNOTATION else self.kind.value
        return f"{keyword} {self.name}"

    @property
    def is_interface(self) -> bool:
        return self.kind in (Kind.INTERFACE, Kind.ANNOTATION)


@dataclass(slots=True, eq=False, kw_only=True, repr=False)
class Field(Declaration):
    """A field, an enum constant or a record component."""

    owner: TypeDeclaration
    type: str
    value: Node | None = None
    """A field's initialiser, or an enum constant's argument list."""
    follows_another: bool = False
    """Whether it is the `b` of `int a, b;`, and so shares its comment with the field before."""

    @property
    def key(self) -> str:
        return f"{self.owner.path}#{self.name}"

    @property
    def signature(self) -> str:
        return f"{self.type} {self.name}"

    @property
    def is_static(self) -> bool:
        implied = self.kind == Kind.ENUM_CONSTANT or self.owner.is_interface
        return implied or "static" in self.modifiers.keywords

    @property
    def is_final(self) -> bool:
        implied = self.kind != Kind.FIELD or self.owner.is_interface
        return implied or "final" in self.modifiers.keywords


@dataclass(slots=True, eq=False, kw_only=True, repr=False)
class Method(Declaration):
    """A method, a constructor or an annotation element."""

    owner: TypeDeclaration
    type_parameters: tuple[str, ...]
    parameters: tuple[Parameter, ...]
    returns: str
    """The result type; empty for constructors and `void`."""
    throws: tuple[str, ...]
    body: Node | None

    @property
    def key(self) -> str:
        types = ",".join("".join(parameter.type.split()) for parameter in self.parameters)
        return f"{self.owner.path}#{self.name}({types})"

    @property
    def signature(self) -> str:
        parameters = ", ".join(f"{kind} {name}" for kind, name in self.parameters)
        result = "" if self.is_constructor else f"{self.returns or 'void'} "
        return f"{result}{self.name}({parameters})"

    @property
    def is_constructor(self) -> bool:
        return self.kind in (Kind.CONSTRUCTOR, Kind.COMPACT_CONSTRUCTOR)

    @property
    def is_static(self) -> bool:
        return "static" in self.modifiers.keywords

    @property
    def can_be_overridden(self) -> bool:
        is_fixed = not self.modifiers.keywords.isdisjoint(("static", "final", "private"))
        owner_is_final = "final" in self.owner.modifiers.keywords or self.owner.kind == Kind.RECORD
        return not (self.is_constructor or is_fixed or owner_is_final)

    @property
    def readable_body(self) -> Node | None:
        """The body, unless it holds syntax that the grammar could not read."""
        body = self.body
        if body is None or body.has_error or body.start_byte != self.header_end:
            return None
        return body


@dataclass(eq=False, repr=False)
class JavaFile:
    source: bytes
    path: str = ""
    """Absolute; empty for source that comes from no file."""
    package: str = ""
    header: list[Span] = field(default_factory=list)
    """The comments before the first type, that type's own doc comment among them."""
    imports: list[Import] = field(default_factory=list)
    types: dict[str, TypeDeclaration] = field(default_factory=dict)
    """The top-level types, by name."""
    declarations: list[Declaration] = field(default_factory=list)
    """Every type, field and method, at any depth, in the order of their names."""
    package_or_module: TypeDeclaration | None = None
    """What a `package-info.java` or a `module-info.java` describes, as a type with no members.

    It is not among `declarations`, since few rules apply to its comment.
    """
    problems: list[str] = field(default_factory=list)
    """A message for each method that was skipped because its header is damaged."""

    @cached_property
    def methods(self) -> list[Method]:
        return [one for one in self.declarations if isinstance(one, Method)]

    @property
    def describable(self) -> list[Declaration]:
        """The declarations, after the package or the module if the file describes one."""
        own = self.package_or_module
        return [own, *self.declarations] if own else self.declarations

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.source)
