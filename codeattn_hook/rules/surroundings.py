"""The names that a declaration's comment could mean. Each is worked out when first needed."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from codeattn_hook.english.name_cues import ACCESSOR_PREFIXES
from codeattn_hook.java.lexer import code_tokens, decode
from codeattn_hook.java.records import Declaration, JavaFile, Parameter, TypeDeclaration
from codeattn_hook.project.project import Project
from codeattn_hook.rules.renaming import parameters_of


class Surroundings:
    def __init__(self, declaration: Declaration, project: Project) -> None:
        self.declaration, self.project = declaration, project

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return parameters_of(self.declaration)

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The tokens of the declaration's code. A type's code takes in all of its members."""
        one = self.declaration
        if one.owner is None:
            return self.file_words
        return frozenset(map(decode, code_tokens(one.file.source[one.start : one.end])))

    @property
    def file_words(self) -> frozenset[str]:
        return _words_of(self.declaration.file)

    @property
    def classes(self) -> list[TypeDeclaration]:
        """The types around the comment, from the innermost."""
        around = self.declaration.with_enclosing_types()
        return [one for one in around if isinstance(one, TypeDeclaration)]

    def member(self, name: str) -> Declaration | None:
        """Finds a member of one of those types, or of a supertype, whatever its access."""
        return next(filter(None, (self.member_of(one, name) for one in self.classes)), None)

    def member_of(self, owner: TypeDeclaration, name: str) -> Declaration | None:
        for one in self.family(owner):
            if found := one.fields.get(name) or one.types.get(name):
                return found
            methods = self.project.find_methods(name, one)[0]
            if method := next((each for each in methods if not each.is_constructor), None):
                return method
        return None

    def has_property(self, owner: TypeDeclaration, name: str) -> bool:
        """Returns whether `size` is a member, or stands for one such as `getSize` or `SIZE`."""
        names = {name, *(prefix + name[:1].upper() + name[1:] for prefix in ACCESSOR_PREFIXES)}
        return any(self.member_of(owner, one) for one in (*names, name.upper()))

    def is_property(self, name: str) -> bool:
        return any(self.has_property(one, name) for one in self.classes)

    def family(self, owner: TypeDeclaration) -> Iterator[TypeDeclaration]:
        yield owner
        yield from self.project.ancestry(owner).types


@lru_cache(maxsize=4)
def _words_of(file: JavaFile) -> frozenset[str]:
    return frozenset(map(decode, set(code_tokens(file.source))))
