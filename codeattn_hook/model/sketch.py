"""A declaration as plain data: all that the model reads, in training and in the hook alike."""

from dataclasses import dataclass, field

from codeattn_hook.english.phrases import comment_phrases
from codeattn_hook.java.records import Declaration, Field, Kind, Method, TypeDeclaration
from codeattn_hook.model.ordering import ordered_tokens

BODY_TOKENS = 80
_TELLING_KEYWORDS = frozenset({"static", "private", "abstract", "synchronized"})
_SILENT_ANNOTATIONS = frozenset({"Override", "SuppressWarnings", "Deprecated"})
_CONSTRUCTORS = (Kind.CONSTRUCTOR, Kind.COMPACT_CONSTRUCTOR)
_METHODS = (Kind.METHOD, Kind.ANNOTATION_ELEMENT, *_CONSTRUCTORS)
_FIELDS = (Kind.FIELD, Kind.ENUM_CONSTANT, Kind.RECORD_COMPONENT)


@dataclass(slots=True)
class Sketch:
    kind: str
    """One of `Kind`'s values."""
    name: str
    owner_kind: str
    owner: str
    """The type around it; empty for a top-level type."""
    supertypes: str
    """Those of a type itself, and for a member those of its owner."""
    modifiers: list[str]
    """Keywords, then annotations with their `@`."""
    type: str = ""
    """A field's type, or a method's result type. It is empty for `void`."""
    parameters: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of type and name: a method's parameters, or a record's components."""
    throws: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    """The first tokens of a body or a value after Identifier Ordering, or a type's members."""
    texts: dict[str, str] = field(default_factory=dict)
    """The phrases of its own comment, by part."""

    @property
    def is_method(self) -> bool:
        return self.kind in _METHODS

    @property
    def is_constructor(self) -> bool:
        return self.kind in _CONSTRUCTORS

    @property
    def is_field(self) -> bool:
        return self.kind in _FIELDS

    @property
    def returns(self) -> str:
        """The type that a `@return` tag would describe, if there is one."""
        return self.type if self.is_method else ""

    @property
    def category(self) -> str:
        """Which of `methods`, `fields` and `types` it is among."""
        return "methods" if self.is_method else "fields" if self.is_field else "types"


@dataclass(slots=True)
class Context:
    """What people have written elsewhere in the project, as the model is shown it."""

    neighbours: list[Sketch] = field(default_factory=list)
    """The file's most similar declarations that have a summary, the best first."""
    field_doc: str = ""
    """For an accessor, the phrase that documents its field."""
    hints: dict[str, str] = field(default_factory=dict)
    """By part, the best phrase that the project has for it."""

    def __bool__(self) -> bool:
        return bool(self.neighbours or self.field_doc or self.hints)

    def phrases(self) -> list[str]:
        told = (text for other in self.neighbours for text in other.texts.values())
        return [self.field_doc, *self.hints.values(), *told]


def sketch(declaration: Declaration) -> Sketch:
    owner, modifiers = declaration.owner, declaration.modifiers
    home = declaration if isinstance(declaration, TypeDeclaration) else owner
    assert home is not None
    annotations = sorted(modifiers.annotations.keys() - _SILENT_ANNOTATIONS)[:2]
    found = Sketch(
        kind=declaration.kind.value,
        name=declaration.name,
        owner_kind=owner.kind.value if owner else "",
        owner=owner.name if owner else "",
        supertypes=" ".join([home.superclass, *home.interfaces]).strip(),
        modifiers=[
            *sorted(modifiers.keywords & _TELLING_KEYWORDS),
            *(f"@{a}" for a in annotations),
        ],
        texts=comment_phrases(declaration.doc) if declaration.doc else {},
    )
    if isinstance(declaration, Method):
        found.type, found.throws = declaration.returns, list(declaration.throws)
        found.parameters = [(kind, name) for kind, name in declaration.parameters]
        found.body = ordered_tokens(declaration.body, BODY_TOKENS) if declaration.body else []
    elif isinstance(declaration, Field):
        found.type = declaration.type
        found.modifiers += sorted(modifiers.keywords & {"final"})
        found.body = ordered_tokens(declaration.value, BODY_TOKENS) if declaration.value else []
    else:
        found.parameters = [(kind, name) for kind, name in home.components]
        found.body = _member_names(home)
    return found


def _member_names(declared: TypeDeclaration) -> list[str]:
    """Lists what a type offers: its constants and its methods, then its other fields."""
    constants = [name for name, one in declared.fields.items() if one.kind == Kind.ENUM_CONSTANT]
    methods = [one.name for one in declared.methods if not one.is_constructor]
    fields = [name for name, one in declared.fields.items() if not one.is_static]
    names = list(dict.fromkeys([*constants[:8], *methods[:12], *fields[:8]]))
    return [token for name in names for token in (name, ";")]
