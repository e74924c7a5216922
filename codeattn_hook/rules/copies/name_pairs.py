"""Sets the name of a declaration beside that of another, whose text it may have."""

from functools import cached_property

from codeattn_hook.english.claims.topics import has_run, opposites_of, terms, without_filler
from codeattn_hook.english.words import split_name
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.lexer import decode, encode
from codeattn_hook.java.records import Declaration, Field, Method, TypeDeclaration
from codeattn_hook.rules.conflicts import code_of

Terms = tuple[str, ...]


class NamePair:
    def __init__(self, declaration: Declaration, other: Declaration) -> None:
        self.declaration, self.other = declaration, other
        self.own, self.theirs = terms(declaration.name), terms(other.name)
        self.only_own = [word for word in self.own if word not in self.theirs]
        self.only_theirs = [word for word in self.theirs if word not in self.own]
        self.shared = [word for word in self.own if word in self.theirs]

    @property
    def differ_in_one_word(self) -> bool:
        return len(self.only_own) == len(self.only_theirs) == 1

    @property
    def are_opposites(self) -> bool:
        return self.differ_in_one_word and self.only_theirs[0] in opposites_of(self.only_own[0])

    @property
    def are_accessors(self) -> bool:
        pair = (self.declaration, self.other)
        return all(split_name(one.name)[:1] in (("get",), ("set",)) for one in pair)

    @property
    def differ_in_verb(self) -> bool:
        """Verbs have many near synonyms: "Executes" is as true of `invoke` as of `execute`."""
        is_action = isinstance(self.other, Method) and bool(self.other.parameters)
        return is_action and not self.are_accessors and self.theirs[0] in self.only_theirs

    @property
    def have_one_type(self) -> bool:
        return _type(self.declaration) == _type(self.other)

    def is_spelt_in(self, said: Terms) -> bool:
        """Returns whether the other's name stands in a text, word after word."""
        return has_run(without_filler(said), without_filler(self.theirs))

    @cached_property
    def may_be_one_thing(self) -> bool:
        """Whether one stands in for the other, or this one's code has the other's words."""
        one, other = self.declaration, self.other
        if _stands_in_for(one, other) or _stands_in_for(other, one):
            return True
        if isinstance(one, Method) and isinstance(other, Method):
            field = accessed_field(one)
            if field is not None and field == accessed_field(other):
                return True
        in_code = terms(_own_code(one))
        return all(word in in_code for word in self.only_theirs)


def _type(declaration: Declaration) -> str:
    if isinstance(declaration, Method):
        return " ".join((declaration.returns, *(kind for kind, _ in declaration.parameters)))
    return declaration.type if isinstance(declaration, Field) else ""


def _own_code(declaration: Declaration) -> str:
    """Returns the code from which a true comment may take its words."""
    around = " ".join(one.name for one in declaration.with_enclosing_types())
    if isinstance(declaration, TypeDeclaration):
        return " ".join((around, declaration.superclass, *declaration.interfaces))
    return f"{around} {decode(code_of(declaration))}".replace("[]", " array ")


def _stands_in_for(one: Declaration, other: Declaration) -> bool:
    has_tag = one.doc is not None and b"@deprecated" in one.doc.raw
    if has_tag or "Deprecated" in one.modifiers.annotations:
        return True
    if isinstance(one, TypeDeclaration):
        return other.name in " ".join((one.superclass, *one.interfaces))
    if isinstance(one, Field):
        return one.value is not None and encode(other.name) in (one.value.text or b"")
    return encode(other.name) in one.file.source[one.header_end : one.end]
