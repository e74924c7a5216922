"""Answers questions about names, reading only the files that each question leads to."""

import gc
import os
from collections import OrderedDict
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from tree_sitter import Node

from codeattn_hook.java.records import Declaration, Field, JavaFile, Method, TypeDeclaration
from codeattn_hook.project.answers import ABSENT, UNKNOWN, Ancestry, Answer, Lookup
from codeattn_hook.project.version import Version

if TYPE_CHECKING:
    from codeattn_hook.java.references import Reference
    from codeattn_hook.project.layout import Layout
    from codeattn_hook.project.resolver import Resolver
    from codeattn_hook.project.types import Type
    from codeattn_hook.project.usage import Usage

_PROJECTS_KEPT = 4


class Project:
    """One version of a project, and the JDK.

    What is learnt is dropped now and then to bound memory, so two answers may be different objects
    for one declaration: compare them by `qualified_key`.
    """

    def __init__(self, version: Version | None = None) -> None:
        """Without a version, the project is the JDK and whichever file a question starts in."""
        self.version = version
        self._layout: Layout | None = None
        self._resolver: Resolver | None = None
        self._usage: Usage | None = None

    def _asked_in(self, file: JavaFile) -> "Resolver":
        if self._resolver is None or self._resolver.is_full:
            # A run that asks nothing does not pay for these imports.
            from codeattn_hook.project.layout import Layout
            from codeattn_hook.project.resolver import Resolver
            from codeattn_hook.project.trees import open_tree

            if self.version and self._layout is None:
                self._layout = Layout(open_tree(self.version))
            was_full, self._resolver = self._resolver is not None, Resolver(self._layout)
            if was_full:
                # Records refer to one another, and the collector does not see their trees' size.
                gc.collect()
        self._resolver.note(file)
        return self._resolver

    def close(self) -> None:
        """Ends any git process and forgets what was read. The project can still be asked."""
        if self._layout:
            self._layout.tree.close()
        self._layout = self._resolver = self._usage = None

    def find_type(self, name: str, seen_from: Declaration) -> Answer[TypeDeclaration]:
        """Finds the class that a name such as `Map.Entry<K, V>` means inside a declaration.

        A primitive, an array and a type variable are UNKNOWN: they exist, but are no class.
        """
        return self._asked_in(seen_from.file).find_type(name, seen_from)

    def lacks_only_an_import(self, name: str, seen_from: Declaration) -> bool:
        """Returns whether a simple name surely means a class of the project in another package."""
        from codeattn_hook.project.scopes import header_of

        resolver = self._asked_in(seen_from.file)
        sources = resolver.sources if seen_from.file.path else None
        is_own = sources is not None and bool(sources.types_named(name, seen_from.file))
        return is_own and resolver.doubts.lacks_only_an_import(name, header_of(seen_from))

    def follow(self, reference: "Reference", seen_from: Declaration) -> Lookup:
        """Finds what a link in a declaration's comment leads to, by javadoc's rules."""
        from codeattn_hook.project.links import Links

        return Links(self._asked_in(seen_from.file)).follow(reference, seen_from)

    def resolve(self, written: str, seen_from: Declaration) -> "Type":
        """Returns any type that a declaration spells, with its type arguments."""
        return self._asked_in(seen_from.file).resolve(written, seen_from)

    def erasure(self, written: str, seen_from: Declaration) -> "Type":
        """Like `resolve`, but without type arguments, and with its bound for a type variable."""
        return self._asked_in(seen_from.file).erasure(written, seen_from)

    def same_erasure(
        self, one: str, one_from: Declaration, other: str, other_from: Declaration
    ) -> bool | None:
        """Compares two written types without their type arguments, as a link's parameter is
        compared with a method's. None means that it cannot be told."""
        return self._asked_in(one_from.file).same_erasure(one, one_from, other, other_from)

    def types_named(self, name: str, seen_from: Declaration) -> list[str]:
        """Returns the qualified names of the top-level types of a name, imported or not.

        The JDK's are given only if the project has none.
        """
        return self._asked_in(seen_from.file).doubts.types_named(name, seen_from.file)

    def has_namesake(self, declared: TypeDeclaration, seen_from: Declaration) -> bool:
        """Returns whether the project or the JDK has another top-level type of the same name."""
        from codeattn_hook.project import jdk

        others = set(self.types_named(declared.name, seen_from)) - {declared.qualified_key}
        return bool(others or jdk.packages_with(declared.name))

    def uses_name(self, name: str, seen_from: Declaration) -> bool:
        """Returns whether any code in the project may use a name. It searches every file."""
        from codeattn_hook.project.usage import Usage

        sources = self._asked_in(seen_from.file).sources
        if sources is None:
            return True
        sources.home(seen_from.file)  # Outside git, this may widen the project to the source root.
        self._usage = self._usage or Usage(sources.tree)
        return self._usage.has(name)

    def may_live_on(self, name: str, seen_from: Declaration) -> bool:
        """Returns whether a class whose source is gone may still come from somewhere unseen."""
        return self._asked_in(seen_from.file).doubts.may_live_on(name, seen_from.file)

    def may_hide_members(self, declared: TypeDeclaration) -> bool:
        """Returns whether the class may itself have members that were not read, as Lombok's."""
        return self._asked_in(declared.file).doubts.may_hide_members(declared)

    def ancestry(self, declared: TypeDeclaration) -> Ancestry:
        return self._asked_in(declared.file).names.ancestry(declared)

    def is_subtype(self, declared: TypeDeclaration, qualified_name: str) -> bool | None:
        """Returns whether a class is, extends or implements another, or None if that is unknown."""
        ancestry = self.ancestry(declared)
        if any(one.qualified_key == qualified_name for one in (declared, *ancestry.types)):
            return True
        return False if ancestry.complete else None

    def overridden(self, method: Method) -> Answer[Method]:
        """Finds the nearest method that this one overrides or implements."""
        found, is_all = self.all_overridden(method)
        return found[0] if found else ABSENT if is_all else UNKNOWN

    def all_overridden(self, method: Method) -> tuple[list[Method], bool]:
        """Returns the methods that this one overrides, nearest first, and whether that is all."""
        if method.is_constructor or method.is_static:
            return [], True
        return self._asked_in(method.file).members.overridden(method)

    def find_field(self, name: str, owner: TypeDeclaration) -> Answer[Field]:
        """Finds a field that the type declares or inherits. A private one is not inherited."""
        return self._asked_in(owner.file).members.field(name, owner)

    def find_methods(self, name: str, owner: TypeDeclaration) -> tuple[list[Method], bool]:
        """Returns the overloads that the type declares or inherits, and whether that is all.

        The type's own name gives its constructors.
        """
        resolver = self._asked_in(owner.file)
        methods = resolver.members.methods(name, owner)
        if name == owner.name:
            constructors = resolver.members.constructors(owner)
            return [*constructors, *methods], not resolver.doubts.may_hide_members(owner)
        return list(methods), resolver.doubts.sees_all_members(owner)

    def callee(self, call: Node, inside: Declaration) -> Answer[Method]:
        """Finds the method that a call, a `new`, a `this(...)` or a `super(...)` names."""
        return self._asked_in(inside.file).callee(call, inside)

    def accessed_field(self, expression: Node, inside: Declaration) -> Answer[Field]:
        """Finds the field that `name` or `x.name` means. A local or a parameter is ABSENT."""
        return self._asked_in(inside.file).accessed_field(expression, inside)

    def type_of(self, expression: Node, inside: Declaration) -> Answer[TypeDeclaration]:
        """Finds the class of an expression. Primitives and arrays are ABSENT."""
        return self._asked_in(inside.file).class_of(expression, inside)

    def full_type_of(self, expression: Node, inside: Declaration) -> "Type":
        """Returns any expression's type, with its type arguments. NO_TYPE stands for unknown."""
        return self._asked_in(inside.file).type_of(expression, inside)

    def is_jdk(self, declaration: Declaration) -> bool:
        """Returns whether it comes from the table of the JDK's API, which has no code or text."""
        from codeattn_hook.project import jdk

        return jdk.is_stub(declaration.file)

    def is_implicit(self, method: Method) -> bool:
        """Returns whether the compiler adds it, like a record's accessor, so it has no source."""
        return method.node == method.owner.node

    def is_unexported(self, file: JavaFile) -> bool:
        """Returns whether the file is in a module that is known not to export its package."""
        exports = self._asked_in(file).exports
        return bool(exports and file.path and exports.is_unexported(file))

    def package_files(self, file: JavaFile, containing: bytes, limit: int) -> Iterator[JavaFile]:
        """Yields up to `limit` other files of the package that hold these bytes.

        It looks at a bounded number, starting with those whose names are most like the file's.
        """
        sources = self._asked_in(file).sources
        if sources is None or not file.path:
            return iter(())
        return islice(sources.package_files(file, containing), limit)


_open: OrderedDict[tuple[int, Version], Project] = OrderedDict()


def open_project(version: Version) -> Project:
    """Returns this process's project for a version. A forked worker gets one of its own."""
    key = (os.getpid(), version)
    project = _open.setdefault(key, Project(version))
    _open.move_to_end(key)
    _close_all_but(_PROJECTS_KEPT)
    return project


def forget_projects() -> None:
    """Drops all that was read, for a process that goes on after the files have changed."""
    _close_all_but(0)


def _close_all_but(kept: int) -> None:
    # The parent's projects stay as they are in a worker, since their git processes are not its own.
    own = [key for key in _open if key[0] == os.getpid()]
    for key in own[: max(0, len(own) - kept)]:
        _open.pop(key).close()
