"""A method as plain data: all that the model reads, in training and in the hook alike."""

from dataclasses import dataclass, field

from codeattn_hook.english.phrases import phrase
from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part, throws_part
from codeattn_hook.english.words import split_name
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.records import Method
from codeattn_hook.model.ordering import ordered_tokens

BODY_TOKENS = 80


@dataclass(slots=True)
class Sketch:
    owner_kind: str
    owner: str
    supertypes: str
    name: str
    is_constructor: bool
    modifiers: list[str]
    """Keywords, then annotations with their `@`."""
    returns: str
    parameters: list[tuple[str, str]]
    """Pairs of type and name."""
    throws: list[str]
    body: list[str]
    """The first tokens after Identifier Ordering, braces included; empty if there is no body."""
    field_doc: str = ""
    """For an accessor, the phrase that documents its field."""
    texts: dict[str, str] = field(default_factory=dict)
    """The method's own phrases, by part: SUMMARY, RETURNS, `param NAME` or `throws TYPE`."""


@dataclass(slots=True)
class Context:
    neighbours: list[Sketch] = field(default_factory=list)
    """The most similar methods that have a summary, best first."""
    hints: dict[str, tuple[str, Sketch]] = field(default_factory=dict)
    """By part, the text of the same tag on the most similar method that has it, and that method."""


def sketch(method: Method) -> Sketch:
    keywords = method.modifiers.keywords & {"static", "private", "abstract", "synchronized"}
    marks = method.modifiers.annotations.keys() - {"Override", "SuppressWarnings", "Deprecated"}
    return Sketch(
        owner_kind=method.owner.kind.value,
        owner=method.owner.name,
        supertypes=" ".join([method.owner.superclass, *method.owner.interfaces]).strip(),
        name=method.name,
        is_constructor=method.is_constructor,
        modifiers=[*sorted(keywords), *(f"@{name}" for name in sorted(marks)[:2])],
        returns=method.returns,
        parameters=[(p.type, p.name) for p in method.parameters],
        throws=list(method.throws),
        body=ordered_tokens(method.body, BODY_TOKENS) if method.body else [],
        field_doc=_field_doc(method),
        texts=texts(method.doc) if method.doc else {},
    )


def texts(doc: Doc) -> dict[str, str]:
    found = {SUMMARY: phrase(doc.description)}
    for tag in doc.tags:
        if tag.name == "return":
            found[RETURNS] = phrase(tag.text)
        elif tag.name == "param":
            found[param_part(tag.argument)] = phrase(tag.text)
        elif tag.name in ("throws", "exception"):
            found.setdefault(throws_part(tag.argument), phrase(tag.text))
    return {part: text for part, text in found.items() if text and "@" not in text}


def _field_doc(method: Method) -> str:
    """Reads the field that the body accesses or, failing that, the one that the name names."""
    fields = method.owner.fields
    name = accessed_field(method)
    if name is None and split_name(method.name)[:1] in (("get",), ("set",), ("is",), ("with",)):
        rest = method.name[len(split_name(method.name)[0]) :]
        name = rest[:1].lower() + rest[1:]
    found = fields.get(name or "")
    return phrase(found.doc.description) if found and found.doc else ""
