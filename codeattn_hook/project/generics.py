"""Turns written types into resolved ones, and carries type arguments up to supertypes."""

from itertools import islice

from codeattn_hook.java.headers import type_bounds
from codeattn_hook.java.records import JavaFile, Method, TypeDeclaration
from codeattn_hook.project.names import Names
from codeattn_hook.project.scopes import Place, header_of
from codeattn_hook.project.types import (
    BOXES,
    NO_TYPE,
    ArrayType,
    Bindings,
    ClassType,
    Primitive,
    Type,
    TypeVariable,
    Unresolved,
    Wildcard,
    own_type,
    parts,
    same_class,
    substitute,
    variables_of,
)
from codeattn_hook.project.written import Written, parse_type

_LONGEST_CHAIN_OF_BOUNDS = 10
_MOST_DIMENSIONS = 30
_MOST_PARTS = 60
"""Substitution can double the size of a type at each step."""


class Generics:
    def __init__(self, names: Names) -> None:
        self.names = names
        self._parameters: dict[Method, tuple[Type, ...]] = {}
        self._bounds: dict[TypeVariable, list[Type]] = {}
        self._views: dict[TypeDeclaration, dict[str, ClassType]] = {}

    def resolve(self, text: str, place: Place) -> Type:
        return self._resolve(parse_type(text), place)

    def _resolve(self, written: Written, place: Place) -> Type:
        name = written.name
        if not name or written.dimensions > _MOST_DIMENSIONS:
            return NO_TYPE
        kind: Type
        if name in BOXES or name == "void":
            kind = Primitive(name)
        elif name.startswith("?"):
            bound = self._resolve(written.arguments[0], place) if written.arguments else None
            kind = Wildcard(lower=bound) if name == "? super" else Wildcard(upper=bound)
        elif isinstance(found := self.names.find(name, place), TypeDeclaration):
            kind = self._with_arguments(found, written, place)
        else:
            first, dot, rest = name.partition(".")
            imported = self.names.imports(place.file).single.get(first, first)
            kind = found or Unresolved(imported + dot + rest)
        for _ in range(written.dimensions):
            kind = ArrayType(kind)
        return kind

    def _with_arguments(self, found: TypeDeclaration, written: Written, place: Place) -> ClassType:
        return ClassType(found, tuple(self._resolve(one, place) for one in written.arguments))

    def java_lang(self, name: str, asker: JavaFile) -> ClassType:
        return ClassType(self.names.java_lang(name, asker))

    def boxed(self, kind: Type, asker: JavaFile) -> Type:
        if isinstance(kind, Primitive) and kind.name in BOXES:
            return self.java_lang(BOXES[kind.name], asker)
        return kind

    def parameters(self, method: Method) -> tuple[Type, ...]:
        if method not in self._parameters:
            place = header_of(method)
            resolved = tuple(self.resolve(kind, place) for kind, _ in method.parameters)
            self._parameters[method] = resolved
        return self._parameters[method]

    def bounds(self, variable: TypeVariable) -> list[Type]:
        if variable not in self._bounds:
            generic = variable.declared_by
            node = generic.node.child_by_field_name("type_parameters")
            written = type_bounds(generic.file.source, node, variable.name)
            found = [self.resolve(one, header_of(generic)) for one in written]
            self._bounds[variable] = found or [self.java_lang("Object", generic.file)]
        return self._bounds[variable]

    def upper_bounds(self, kind: Type) -> list[Type]:
        """Returns the types whose members a value has: a variable's bounds, or the type itself."""
        for _ in range(_LONGEST_CHAIN_OF_BOUNDS):
            if isinstance(kind, Wildcard):
                kind = kind.upper or NO_TYPE
            elif not isinstance(kind, TypeVariable):
                return [kind]
            elif len(bounds := self.bounds(kind)) > 1:
                return bounds
            else:
                kind = bounds[0]
        return [NO_TYPE]

    def erase(self, kind: Type, bindings: Bindings | None = None) -> Type:
        """Returns a type without type arguments, after putting in those of `bindings`."""
        for _ in range(_LONGEST_CHAIN_OF_BOUNDS):
            match kind:
                case ClassType(declaration):
                    return ClassType(declaration)
                case ArrayType(element):
                    return ArrayType(self.erase(element, bindings))
                case TypeVariable() if bindings and kind in bindings:
                    kind, bindings = bindings[kind], None
                case TypeVariable():
                    kind = self.bounds(kind)[0]
                    if isinstance(kind, ArrayType):
                        break  # Java allows no such bound, and it could be followed for ever.
                case Wildcard(upper):
                    kind = upper or NO_TYPE
                case _:
                    return kind
        return NO_TYPE

    def bindings(self, kind: ClassType) -> Bindings:
        """Returns what each of the class's type variables stands for."""
        variables = variables_of(kind.declaration)
        if kind.is_raw:
            return {variable: self.erase(variable) for variable in variables}
        if len(variables) != len(kind.arguments):
            return dict.fromkeys(variables, NO_TYPE)
        bindings: Bindings = {}
        for variable, argument in zip(variables, kind.arguments, strict=True):
            if isinstance(argument, Wildcard) and argument.upper is None:
                bounds = self.bounds(variable)
                is_plain = len(bounds) == 1 and bounds[0] == self.erase(bounds[0])
                upper = bounds[0] if is_plain else self._with_unknown_arguments(bounds)
                argument = Wildcard(upper, argument.lower)
            bindings[variable] = argument
        return bindings

    def _with_unknown_arguments(self, bounds: list[Type]) -> Type:
        if len(bounds) == 1 and isinstance(bound := bounds[0], ClassType):
            return ClassType(bound.declaration, (NO_TYPE,) * len(bound.arguments))
        return NO_TYPE

    def view_as(self, kind: ClassType, ancestor: TypeDeclaration) -> ClassType | None:
        """Returns `Iterable<String>` for `List<String>` and the ancestor `Iterable`."""
        if same_class(kind.declaration, ancestor):
            return ClassType(ancestor, kind.arguments)
        if not ancestor.type_parameters:
            is_ancestor = self.names.is_subclass(kind.declaration, ancestor)
            return ClassType(ancestor) if is_ancestor else None
        view = self._generic_views(kind.declaration).get(ancestor.qualified_key)
        if view is None:
            return None
        return ClassType(ancestor, self._arguments_through(view, kind))

    def member_bindings(self, receiver: ClassType, owner: TypeDeclaration) -> Bindings:
        """Returns what the type variables of a member's class stand for, in a receiver."""
        if not owner.type_parameters:
            return {}
        view = self.view_as(receiver, owner)
        return self.bindings(view) if view else dict.fromkeys(variables_of(owner), NO_TYPE)

    def _arguments_through(self, supertype: ClassType, kind: ClassType) -> tuple[Type, ...]:
        if kind.is_raw:
            return ()
        bindings = self.bindings(kind)
        return tuple(small(substitute(one, bindings)) for one in supertype.arguments)

    def _generic_views(self, declared: TypeDeclaration) -> dict[str, ClassType]:
        """Returns each ancestor with its type arguments, in terms of the class's own variables."""
        if declared not in self._views:
            views = self._views[declared] = {}
            wanted = {one.qualified_key for one in self.names.ancestry(declared).types}
            queue = [own_type(declared)]
            for current in queue:
                for text, above in self.names.supertypes(current.declaration):
                    if above and (key := above.qualified_key) in wanted and key not in views:
                        place = header_of(current.declaration)
                        supertype = self._with_arguments(above, parse_type(text), place)
                        if "<>" in text:
                            supertype = ClassType(above, (NO_TYPE,) * len(above.type_parameters))
                        views[key] = ClassType(above, self._arguments_through(supertype, current))
                        queue.append(views[key])
        return self._views[declared]


def small(kind: Type) -> Type:
    """Gives up on a type that has grown out of bounds."""
    return NO_TYPE if next(islice(parts(kind), _MOST_PARTS, None), None) else kind


def same_erasure(one: Type, other: Type) -> bool | None:
    """Compares two erased types. None means that it cannot be told."""
    while isinstance(one, ArrayType) and isinstance(other, ArrayType):
        one, other = one.element, other.element
    if NO_TYPE in (one, other):
        return None
    if isinstance(one, ClassType) and isinstance(other, ClassType):
        return same_class(one.declaration, other.declaration)
    if not (isinstance(one, ClassType | Unresolved) and isinstance(other, ClassType | Unresolved)):
        return one == other
    if one.name == other.name:
        return True
    if one.name.rpartition(".")[2] != other.name.rpartition(".")[2]:
        return False
    both_are_qualified = one.name[0].islower() and other.name[0].islower()
    return False if both_are_qualified else None
