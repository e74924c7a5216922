"""What the reader of one method's documentation can see, and how its comment must name it."""

import re

from codeattn_hook.english.phrases import link
from codeattn_hook.english.wording.vocabulary import (
    COMPOUND_NOUNS,
    in_full,
    is_plural,
    is_secret,
    noun_phrase,
    readable_words,
)
from codeattn_hook.english.words import split_name
from codeattn_hook.facts.expressions import (
    PRIMITIVE_TYPES,
    Argument,
    ClassName,
    Constant,
    Empty,
    Expression,
    Literal,
)
from codeattn_hook.facts.names import Names, is_same
from codeattn_hook.java.records import Declaration, Field, Kind, Method, TypeDeclaration, Visibility
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.project.project import Project

_MAX_TEXT = 16
_PLAIN_TEXT = lazy_pattern(r"[A-Z]?[a-z]*(?: [a-z]+)*|[A-Z]+")
_CHARSET = lazy_pattern(r"(?i)UTF-(?:8|16)|US-ASCII|ISO-8859-1")
_PUNCTUATION = lazy_pattern(r"[ -/:-@\[-_{-~]*")
_TYPE_ARGUMENTS = lazy_pattern(r"<.*>")


class Page:
    def __init__(self, method: Method, project: Project) -> None:
        self.method, self.names = method, Names(project, method)

    def can_see(self, declaration: Declaration) -> bool:
        if declaration.is_in_code or declaration.visibility == Visibility.PRIVATE:
            return False
        is_for_package = self.method.visibility <= Visibility.PACKAGE
        is_in_package = declaration.file.package == self.method.file.package
        return declaration.visibility >= Visibility.PROTECTED or (is_for_package and is_in_package)

    @property
    def this(self) -> str:
        """The object that the method is called on, such as "this pool"."""
        words = split_name(self.method.owner.name.removesuffix("Impl"))
        words = tuple(word for word in words if len(word) > 1 and not word.isdigit())
        if (compound := " ".join(words[-2:])) in COMPOUND_NOUNS:
            return f"this {compound}"
        noun = noun_phrase(readable_words(words[-1])) if words else None
        return f"this {noun}" if noun and not is_plural(noun) else "this object"

    @property
    def this_code(self) -> str:
        """What opens a sentence that holds of the body, but perhaps not of an override."""
        if self.method.is_constructor:
            return "This constructor"
        if self.method.owner.is_interface and not self.method.is_static:
            return "The default implementation"
        return "This implementation" if self.method.can_be_overridden else "This method"

    @property
    def result_kind(self) -> str | None:
        """Such as `list` or `array`, if the method returns a container."""
        if self.method.returns.endswith("]"):
            return "array"
        return self.names.collection_kind(self.names.class_named(self.method.returns).declaration)

    @property
    def is_null_marked(self) -> bool:
        """Whether an annotation says that nothing here is null unless it is marked so."""
        around = self.method.with_enclosing_types()
        return any("NullMarked" in one.modifiers.annotations for one in around)

    def noun_for(self, declared: Field) -> str | None:
        """Returns the English for a field, unless that would give away a private name.

        One word, such as "parent", is plain English. Several must occur in a name that is visible.
        """
        words = readable_words(declared.name)
        is_known = len(words) == 1 or self.can_see(declared)
        return noun_phrase(words) if is_known or self._is_named_openly(declared) else None

    def _is_named_openly(self, declared: Field) -> bool:
        wanted = " ".join(readable_words(declared.name))
        return any(
            wanted in " ".join(map(in_full, split_name(name)))
            for method in declared.owner.methods
            if self.can_see(method)
            for name in (method.name, *(one.name for one in method.parameters))
        )

    def spelling(self, name: ClassName) -> str | None:
        """Returns a name for the class that resolves in this file, if the reader can see it."""
        declared = name.declaration
        if declared is not None and not self.can_see(declared):
            return None
        short_forms = (name.simple_name, declared.path) if declared else (name.simple_name,)
        is_found_here = (
            declared is not None or "." in name.name or name.path == self.method.file.path
        )
        for written in short_forms:
            if is_found_here and self.names.class_named(written) == name:
                return written
        # A library's class is on this file's class path only if this file names it.
        is_reachable = declared is not None or name.path == self.method.file.path
        return name.name if is_reachable else None

    def link_to_class(self, name: ClassName) -> str | None:
        written = self.spelling(name)
        return written and (link(written) if name.declaration else f"`{written}`")

    def link_to(self, member: Field | Method) -> str | None:
        """Returns a link to a method or a field, if the reader can see it."""
        is_inherited = not (isinstance(member, Method) and member.is_constructor)
        is_own = is_same(member.owner, self.method.owner) or (
            is_inherited and self.names.is_own(member)
        )
        owner = "" if is_own else self._spelling_of(member.owner)
        if owner is None or not self.can_see(member):
            return None
        if not isinstance(member, Method):
            return link(f"{owner}#{member.name}")
        types = [self._parameter_type(member, kind) for kind, _ in member.parameters]
        if None in types:
            return None
        return link(f"{owner}#{member.name}({', '.join(filter(None, types))})")

    def value(self, value: Expression, *about: str, is_result: bool = False) -> str | None:
        """Returns the English for a constant or an argument, unless it might be a secret.

        `about` names what the value is given for or compared with.
        """
        match value:
            case Argument():
                return f"`{value.name}`"
            case Empty(kind="Optional"):
                return "an empty `Optional`"
            case Empty():
                return f"an empty {value.kind}"
            case Constant():
                declared = value.declaration
                if linked := self.link_to(declared):
                    return linked
                return self.value(value.value, declared.name, *about) if value.value else None
            case Literal():
                return self._literal(value, about, is_result=is_result)
        return None

    def setting(self, value: Expression, name: str) -> str | None:
        """Like `value`, but a bare null or -1, which only stands for "not set", gives nothing."""
        text = self.value(value, name)
        return None if text in ("null", "-1") else text

    def _literal(self, literal: Literal, about: tuple[str, ...], *, is_result: bool) -> str | None:
        text, spelling = literal.value, literal.spelling
        if literal.type in ("null", "boolean"):
            return spelling
        if text == "":
            return "an empty string"
        may_be_secret = is_secret(self.method.name, self.method.owner.name, *about)
        if not isinstance(text, str):
            number = spelling if spelling.lower().startswith("0x") else spelling.rstrip("lLfFdD")
            is_octal = literal.type in ("int", "long") and re.fullmatch(r"0\d+", number)
            if may_be_secret and text not in (-1, 0, 1):
                return None
            return f"`{number}`" if is_octal or not number.lstrip("-")[:1].isdigit() else number
        if not (spelling.isascii() and spelling.isprintable()) or "`" in spelling:
            return None
        is_word = is_result and not is_secret(text) and _PLAIN_TEXT.fullmatch(text)
        is_harmless = is_word or literal.type == "char" or _PUNCTUATION.fullmatch(text.strip())
        is_safe = _CHARSET.fullmatch(text) or (is_harmless and not may_be_secret)
        return f"`{spelling}`" if is_safe and len(text) <= _MAX_TEXT else None

    def _spelling_of(self, declared: TypeDeclaration) -> str | None:
        if declared.kind == Kind.IMPLICIT_CLASS:
            return None
        return self.spelling(ClassName(declared.qualified_key, declared))

    def _parameter_type(self, method: Method, written: str) -> str | None:
        """Returns a parameter's type as a link has it: erased, and resolving in this file."""
        erased = _TYPE_ARGUMENTS.sub("", written).replace(" ", "")
        name = erased.rstrip("[].")
        brackets = erased[len(name) :]
        if name in PRIMITIVE_TYPES:
            return erased
        for holder in method.with_enclosing_types():
            if isinstance(holder, Method | TypeDeclaration) and name in holder.type_parameters:
                declared = holder.node.child_by_field_name("type_parameters")
                is_bounded = declared is None or b"extends" in (declared.text or b"")
                return None if is_bounded else f"Object{brackets}"
        if is_same(method.owner, self.method.owner):
            return erased
        spelling = self.spelling(Names(self.names.project, method).class_named(name))
        return spelling and spelling + brackets
