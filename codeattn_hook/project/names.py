"""Resolves the names of types by Java's scoping rules, and follows supertypes.

The two belong together: a name may mean an inherited member type, and a supertype is a name.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import field
from graphlib import CycleError, TopologicalSorter

from tree_sitter import Node

from codeattn_hook.data_classes import mutable
from codeattn_hook.java.lexer import code_tokens, decode
from codeattn_hook.java.records import (
    Declaration,
    JavaFile,
    Kind,
    Method,
    TypeDeclaration,
    Visibility,
)
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.project import jdk
from codeattn_hook.project.answers import ABSENT, UNKNOWN, Ancestry, Answer
from codeattn_hook.project.packages import Packages, is_importable
from codeattn_hook.project.scopes import Place, Scopes
from codeattn_hook.project.types import OBJECT, TypeVariable, same_class
from codeattn_hook.project.written import parse_type

_MOST_ANCESTORS = 300
_DEEPEST_LOOKUP = 25
_MODULE_IMPORT = lazy_pattern(r"\bimport module ((?:\w+ \. )*\w+) ;")
COMMON_MEMBER_TYPES = frozenset(
    "Action Adapter Builder Callback Config Configuration Context Entry Event Factory Feature "
    "Filter Handler Key Kind Level Listener Mode Node Options Parameters Provider Result State "
    "Status Type Value Visitor".split()
)
"""A supertype that is not in sight is too likely to have a member type of one of these names."""
_IMPLIED_SUPERTYPES = {
    Kind.ENUM: "java.lang.Enum",
    Kind.RECORD: "java.lang.Record",
    Kind.ANNOTATION: "java.lang.annotation.Annotation",
}


@mutable
class Imports:
    single: dict[str, str] = field(default_factory=dict)
    """The qualified name of each type that is imported by name."""
    static: dict[str, list[str]] = field(default_factory=dict)
    """The types from which each name is imported statically; `*` stands for any name."""
    on_demand: list[str] = field(default_factory=lambda: ["java.lang"])
    """The packages and types before each `.*`."""
    modules: list[str] = field(default_factory=list)


class Names:
    """Here ABSENT only means that nothing in sight has the name; see `Doubts` for the rest."""

    def __init__(self, packages: Packages, scopes: Scopes) -> None:
        self.packages, self.scopes = packages, scopes
        self._imports: dict[JavaFile, Imports] = {}
        self._in_file: dict[tuple[JavaFile, str], Answer[TypeDeclaration]] = {}
        self._qualified: dict[tuple[JavaFile, str], TypeDeclaration] = {}
        self._supertypes: dict[TypeDeclaration, list[tuple[str, Answer[TypeDeclaration]]]] = {}
        self._ancestries: dict[TypeDeclaration, Ancestry] = {}
        self._in_progress: set[object] = set()

    def find(
        self, name: str, place: Place, *, in_header: bool = False
    ) -> Answer[TypeDeclaration | TypeVariable]:
        """Resolves a simple or qualified name. A class's header cannot see its members."""
        first, *rest = name.split(".")
        if rest and jdk.is_stub(place.file):
            return self.qualified(name, place.file)
        if rest and first[:1].islower() and (found := self.qualified(name, place.file)):
            return found
        outer = self._simple(first, place, in_header=in_header)
        if not rest:
            return outer
        if isinstance(outer, TypeDeclaration):
            return self._nested(outer, rest)
        return self.qualified(name, place.file) if outer is ABSENT else UNKNOWN

    def qualified(self, name: str, asker: JavaFile) -> Answer[TypeDeclaration]:
        """Resolves a name that starts with its package, as in an import."""
        if known := self._qualified.get((asker, name)):
            return known
        words = name.split(".")
        # A type usually begins at the first capital letter, but packages can have capitals too.
        capitals = [at for at, word in enumerate(words) if word[:1].isupper()]
        for split in capitals or [len(words) - 1]:
            package = ".".join(words[:split])
            if not package and asker.package:
                continue
            outer = self.packages.anywhere(package, words[split], asker)
            if outer is not ABSENT:
                found = self._nested(outer, words[split + 1 :]) if outer else UNKNOWN
                if found:
                    self._qualified[asker, name] = found
                return found
        return ABSENT

    def _nested(self, outer: TypeDeclaration, names: list[str]) -> Answer[TypeDeclaration]:
        for name in names:
            if not (member := self.member_type(outer, name)):
                return member
            outer = member
        return outer

    def member_type(self, owner: TypeDeclaration, name: str) -> Answer[TypeDeclaration]:
        if name in owner.types:
            return owner.types[name]
        ancestry = self.ancestry(owner)
        for ancestor in ancestry.types:
            if (member := ancestor.types.get(name)) and is_inherited(member, owner):
                return member
        return ABSENT if ancestry.complete else UNKNOWN

    def _simple(
        self, name: str, place: Place, *, in_header: bool
    ) -> Answer[TypeDeclaration | TypeVariable]:
        may_be_inherited = False
        for around in self.scopes.outwards(place.declaration):
            if around.header_end <= place.offset or not isinstance(around, Method):
                local = self._local_class(name, around, place.offset)
                if local is not ABSENT:
                    return local
            if isinstance(around, TypeDeclaration | Method) and name in around.type_parameters:
                return TypeVariable(name, around)
            sees_members = not (in_header and around is place.declaration)
            if isinstance(around, TypeDeclaration) and sees_members:
                if member := self.member_type(around, name):
                    return member
                may_be_inherited |= member is UNKNOWN
        found = self.in_file(name, place.file)
        if not may_be_inherited:
            return found
        is_named_by_file = name in place.file.types or name in self.imports(place.file).single
        is_doubtful = name in COMMON_MEMBER_TYPES and not is_named_by_file
        return found if found and not is_doubtful else UNKNOWN

    def _local_class(self, name: str, around: Declaration, offset: int) -> Answer[TypeDeclaration]:
        is_in_code = around.header_end <= offset or around.kind == Kind.FIELD
        if not is_in_code:
            return ABSENT
        for node, end in self.scopes.code(around).named_classes.get(name, ()):
            if node.start_byte <= offset < end:
                return self.scopes.class_in_code(node, around) or UNKNOWN
        return ABSENT

    def in_file(self, name: str, file: JavaFile) -> Answer[TypeDeclaration]:
        """Resolves a simple name by the file's own types, its imports and its package."""
        key = (file, name)
        if key in self._in_file:
            return self._in_file[key]
        found = next((one for one in self._searches(name, file) if one is not ABSENT), ABSENT)
        if found or not self._in_progress:
            self._in_file[key] = found
        return found

    def _searches(self, name: str, file: JavaFile) -> Iterator[Answer[TypeDeclaration]]:
        """Yields what each place has, in Java's order, except that costly places come last."""
        imports, packages = self.imports(file), self.packages
        yield file.types.get(name, ABSENT)
        if name in imports.single:
            yield self.qualified(imports.single[name], file) or UNKNOWN
        for owner in imports.static.get(name, ()):
            yield (
                self.qualified(f"{owner}.{name}", file) if self.qualified(owner, file) else UNKNOWN
            )
        yield packages.near(file.package, name, file)
        imported = [one for one in imports.on_demand if not names_type(one)]
        yield _only_one(name, imported, file, packages.near)
        for owner in [*filter(names_type, imports.on_demand), *imports.static.get("*", ())]:
            member = self.qualified(f"{owner}.{name}", file)
            yield member if member and is_importable(member, file) else ABSENT
        of_modules = {
            one for module in imports.modules for one in jdk.module_packages(module) or ()
        }
        yield _only_one(name, of_modules, file, packages.near)
        yield packages.far(file.package, name, file)
        yield _only_one(name, imported, file, packages.far)
        if sources := packages.sources_for(file):
            yield sources.secondary(name, file)

    def imports(self, file: JavaFile) -> Imports:
        if file not in self._imports:
            self._imports[file] = _read_imports(file)
        return self._imports[file]

    def java_lang(self, name: str, asker: JavaFile) -> TypeDeclaration:
        found = self.packages.near("java.lang", name, asker) or jdk.top_level("java.lang", name)
        assert found is not None
        return found

    def supertypes(self, declared: TypeDeclaration) -> list[tuple[str, Answer[TypeDeclaration]]]:
        """Returns each direct supertype but `Object`, as it is written and as it resolves."""
        if declared in self._supertypes:
            return self._supertypes[declared]
        if declared in self._in_progress or len(self._in_progress) > _DEEPEST_LOOKUP:
            return [("", UNKNOWN)]
        self._in_progress.add(declared)
        try:
            written = filter(None, (declared.superclass, *declared.interfaces))
            found = [(text, self._supertype(text, declared)) for text in written]
            if implied := _IMPLIED_SUPERTYPES.get(declared.kind):
                text = f"{implied}<{declared.name}>" if declared.kind == Kind.ENUM else implied
                found.insert(0, (text, self.qualified(implied, declared.file)))
        finally:
            self._in_progress.remove(declared)
        self._supertypes[declared] = found
        return found

    def _supertype(self, text: str, declared: TypeDeclaration) -> Answer[TypeDeclaration]:
        creation = declared.node.parent if declared.node.type == "class_body" else None
        if creation and is_qualified_creation(creation):
            return UNKNOWN
        found = self.find(parse_type(text).name, Place(declared, declared.start), in_header=True)
        return found if isinstance(found, TypeDeclaration) else UNKNOWN

    def ancestry(self, declared: TypeDeclaration) -> Ancestry:
        if declared in self._ancestries:
            return self._ancestries[declared]
        queue, complete = [declared], True
        seen = {(OBJECT, False), (declared.qualified_key, declared.is_local)}
        for current in queue:
            for _, supertype in self.supertypes(current):
                if not supertype or len(queue) > _MOST_ANCESTORS:
                    complete = False
                elif (key := (supertype.qualified_key, supertype.is_local)) not in seen:
                    seen.add(key)
                    queue.append(supertype)
        if self._has_cycle(queue):
            queue, complete = [declared], False
        if declared.qualified_key != OBJECT:
            queue.append(self.java_lang("Object", declared.file))
        ancestry = Ancestry(queue[1:], complete)
        if complete or not self._in_progress:
            self._ancestries[declared] = ancestry
        return ancestry

    def _has_cycle(self, types: list[TypeDeclaration]) -> bool:
        if len(types) == 1:
            return any(one and same_class(one, types[0]) for _, one in self.supertypes(types[0]))
        graph = {
            (one.qualified_key, one.is_local and one.start): [
                (above.qualified_key, above.is_local and above.start)
                for _, above in self.supertypes(one)
                if above
            ]
            for one in types
        }
        try:
            TopologicalSorter(graph).prepare()
        except CycleError:
            return True
        return False

    def is_subclass(self, declared: TypeDeclaration, other: TypeDeclaration) -> bool:
        """Returns whether a class is known to be the other one, or to extend or implement it."""
        return any(same_class(one, other) for one in (declared, *self.ancestry(declared).types))


def is_inherited(member: Declaration, heir: TypeDeclaration) -> bool:
    """Returns whether the access of a supertype's member lets a class inherit it."""
    if member.access == Visibility.PACKAGE:
        return member.file.package == heir.file.package
    return member.access > Visibility.PRIVATE


def is_qualified_creation(creation: Node) -> bool:
    """Returns whether it is `outer.new Inner()`, where the name is looked up in `outer`."""
    return any(child.type == "." for child in creation.children)


def names_type(imported: str) -> bool:
    """Returns whether what stands before an import's `.*` is a type rather than a package."""
    return imported.rpartition(".")[2][:1].isupper()


def _only_one(
    name: str,
    packages: Iterable[str],
    file: JavaFile,
    search: Callable[[str, str, JavaFile], Answer[TypeDeclaration]],
) -> Answer[TypeDeclaration]:
    answers = [search(package, name, file) for package in packages]
    found = [one for one in answers if one and is_importable(one, file)]
    if len(found) > 1 or UNKNOWN in answers:
        # Java refuses a name that two imports supply, so the build's JDK lacks one of the two.
        own = [one for one in found if not jdk.is_stub(one.file)]
        return own[0] if len(own) == 1 and UNKNOWN not in answers else UNKNOWN
    return found[0] if found else ABSENT


def _read_imports(file: JavaFile) -> Imports:
    imports = Imports()
    for name, is_static in file.imports:
        owner, _, last = name.rpartition(".")
        if is_static:
            imports.static.setdefault(last, []).append(owner)
        elif last != "*":
            imports.single[last] = name
        elif owner not in imports.on_demand:
            imports.on_demand.append(owner)
    # The grammar does not know `import module`, so these are not among the file's imports.
    header = file.source[: file.declarations[0].start] if file.declarations else b""
    if b"module" in header:
        tokens = decode(b" ".join(code_tokens(header)))
        imports.modules = [name.replace(" ", "") for name in _MODULE_IMPORT.findall(tokens)]
    if any(one.owner and one.owner.kind == Kind.IMPLICIT_CLASS for one in file.declarations):
        imports.modules.append("java.base")
    return imports
