"""Works out the types of expressions, and the methods and fields that they name."""

from typing import NamedTuple

from tree_sitter import Node

from codeattn_hook.java.headers import text, type_text
from codeattn_hook.java.records import Declaration, Field, JavaFile, Method, TypeDeclaration
from codeattn_hook.java.syntax import children
from codeattn_hook.project.answers import ABSENT, UNKNOWN, Answer
from codeattn_hook.project.calls import Calls, Choice
from codeattn_hook.project.generics import Generics, small
from codeattn_hook.project.members import Members
from codeattn_hook.project.names import is_qualified_creation
from codeattn_hook.project.operators import COMPARISONS, SHIFTS, either, primitive_literal, promoted
from codeattn_hook.project.overloads import Argument, Candidate, Function
from codeattn_hook.project.scopes import Place, header_of
from codeattn_hook.project.types import (
    BOOLEAN,
    INT,
    NO_TYPE,
    OBJECT,
    STRING,
    VOID,
    ArrayType,
    Bindings,
    ClassType,
    Type,
    Wildcard,
    is_class,
    own_type,
    substitute,
    variables_in,
    variables_of,
)
from codeattn_hook.project.variables import FieldUse, LocalUse, Variables

_DEEPEST_EXPRESSION = 50
_INFERRED = ("var", "val", "lombok.val", "lombok.var")


class Call(NamedTuple):
    candidate: Candidate
    receiver: ClassType | None


class Expressions:
    def __init__(self, generics: Generics, members: Members) -> None:
        self._generics, self._names, self._members = generics, generics.names, members
        self._calls, self._variables = Calls(generics, members), Variables(self._names, members)
        self._types: dict[tuple[Declaration, int], Type] = {}
        self._callees: dict[tuple[Declaration, int], Call | None] = {}
        self._depth = 0

    def type_of(self, node: Node | None, place: Place) -> Type:
        if node is None or self._depth > _DEEPEST_EXPRESSION:
            return NO_TYPE
        key = (place.declaration, node.id)
        if key not in self._types:
            self._types[key] = NO_TYPE  # This is the answer for `var a = a`.
            self._depth += 1
            try:
                kind = self._type_of(node, Place(place.declaration, node.start_byte))
            finally:
                self._depth -= 1
            self._types[key] = (kind.upper or NO_TYPE) if isinstance(kind, Wildcard) else kind
        return self._types[key]

    def _type_of(self, node: Node, place: Place) -> Type:
        part, file = node.child_by_field_name, place.file
        match node.type:
            case "identifier" | "field_access":
                return self._type_of_variable(node, place)
            case "method_invocation":
                return self._result(node, place)
            case "this":
                return own_type(place.type)
            case "string_literal":
                return self._generics.java_lang("String", file)
            case "class_literal":
                named = self._generics.boxed(self._written(children(node)[0], place), file)
                argument = NO_TYPE if named == VOID else named
                return ClassType(self._names.java_lang("Class", file), (argument,))
            case "object_creation_expression":
                return self._created(node, place)
            case "cast_expression" if len(node.children_by_field_name("type")) == 1:
                return self._written(part("type"), place)
            case "parenthesized_expression" | "update_expression" | "assignment_expression":
                return self.type_of(next(iter(children(node)), None), place)
            case "array_access":
                array = self.type_of(part("array"), place)
                return array.element if isinstance(array, ArrayType) else NO_TYPE
            case "array_creation_expression":
                sizes = node.children_by_field_name("dimensions")
                count = sum(child.type == "[" for size in sizes for child in size.children)
                element = type_text(file.source, part("type"))
                return self._generics.resolve(element + "[]" * count, place)
            case "unary_expression":
                is_negation = text(file.source, part("operator")) == "!"
                return BOOLEAN if is_negation else promoted(self.type_of(part("operand"), place))
            case "binary_expression":
                return self._binary(node, place)
            case "ternary_expression":
                branches = (part("consequence"), part("alternative"))
                return either(*(self.type_of(branch, place) for branch in branches))
        return primitive_literal(node, file.source) or NO_TYPE

    def _written(self, node: Node | None, place: Place) -> Type:
        return self._generics.resolve(type_text(place.file.source, node), place)

    def _binary(self, node: Node, place: Place) -> Type:
        part = node.child_by_field_name
        operator = text(place.file.source, part("operator"))
        if operator in COMPARISONS:
            return BOOLEAN
        if operator in SHIFTS:
            return promoted(self.type_of(part("left"), place))
        operands = []
        # The right side is the shallow one in a long sum.
        for side in ("right", "left"):
            operands.append(self.type_of(part(side), place))
            if operator == "+" and is_class(operands[-1], STRING):
                return operands[-1]
        return promoted(*operands)

    def _created(self, creation: Node, place: Place) -> Type:
        body = creation.children[-1]
        if body.type == "class_body":
            anonymous = self._names.scopes.class_in_code(body, place.declaration)
            return ClassType(anonymous) if anonymous else NO_TYPE
        return self._named_by(creation, place)

    def _named_by(self, creation: Node, place: Place) -> Type:
        if is_qualified_creation(creation):
            return NO_TYPE
        written = type_text(place.file.source, creation.child_by_field_name("type"))
        kind = self._generics.resolve(written, place)
        if isinstance(kind, ClassType) and written.replace(" ", "").endswith("<>"):
            return ClassType(kind.declaration, (NO_TYPE,) * len(kind.declaration.type_parameters))
        return kind

    def variable(self, node: Node, place: Place) -> Answer[LocalUse | FieldUse]:
        """Finds what `name` or `x.name` means. ABSENT says that it is no variable at all."""
        source, part = place.file.source, node.child_by_field_name
        if node.type == "identifier":
            return self._variables.find(text(source, node), place)
        name = part("field")
        if node.type != "field_access" or name is None or name.type != "identifier":
            return UNKNOWN
        receiver = self._receiver(node, place)
        if isinstance(receiver, ArrayType):
            return ABSENT
        if not isinstance(receiver, ClassType):
            return UNKNOWN
        field = self._members.field(text(source, name), receiver.declaration)
        return FieldUse(field, receiver) if isinstance(field, Field) else field

    def _type_of_variable(self, node: Node, place: Place) -> Type:
        part = node.child_by_field_name
        if (name := part("field")) and name.type == "this":
            outer = self._as_type_name(part("object"), place)
            return own_type(outer) if outer else NO_TYPE
        use = self.variable(node, place)
        if isinstance(use, LocalUse):
            return self._type_of_local(use)
        if isinstance(use, FieldUse):
            field, receiver = use
            bindings = self._generics.member_bindings(receiver, field.owner)
            return self._member_type(field.type, field, receiver, bindings, place)
        is_length = name is not None and isinstance(self._receiver(node, place), ArrayType)
        return INT if is_length else NO_TYPE

    def _type_of_local(self, use: LocalUse) -> Type:
        local, place = use
        if local.type not in _INFERRED:
            return self._generics.resolve(local.type, place)
        value = self.type_of(local.value, place)
        if not local.is_element:
            return value
        if isinstance(value, ClassType):
            iterable = self._names.java_lang("Iterable", place.file)
            return next(iter(self._generics.member_bindings(value, iterable).values()), NO_TYPE)
        return value.element if isinstance(value, ArrayType) else NO_TYPE

    def _member_type(
        self,
        written: str,
        member: Field | Method,
        receiver: ClassType | None,
        bindings: Bindings,
        place: Place,
    ) -> Type:
        """Returns a field's or a result's type, as the code at `place` sees it."""
        kind = self._generics.resolve(written, header_of(member))
        view = receiver and self._generics.view_as(receiver, member.owner)
        if view and view.is_raw and not member.is_static:
            return self._generics.erase(kind)
        kind = small(substitute(kind, bindings))
        # The variables of a class around the member's own are not followed.
        around = set(self._names.scopes.outwards(place.declaration))
        foreign = [one for one in variables_in(kind) if one.declared_by not in around]
        return substitute(kind, dict.fromkeys(foreign, NO_TYPE))

    def _receiver(self, node: Node, place: Place) -> Type:
        """Returns the type in which the name after the dot of `x.name` is looked up."""
        target = node.child_by_field_name("object")
        if target is None:
            return NO_TYPE
        if any(child.type == "super" for child in node.children):
            return self._super(target, place)
        kind = self.type_of(target, place)
        if kind == NO_TYPE and (named := self._as_type_name(target, place)):
            kind = ClassType(named)
        bounds = self._generics.upper_bounds(kind)
        return _own_copy(bounds[0], place.file) if len(bounds) == 1 else NO_TYPE

    def _super(self, target: Node | None, place: Place) -> Type:
        """Takes `super`, the `Name` of `Name.super`, or None for the call of a constructor."""
        heir: TypeDeclaration | None = place.type
        if target is not None and target.type != "super":
            heir = self._as_type_name(target, place)
            if heir and heir.is_interface:
                return self._generics.view_as(own_type(place.type), heir) or NO_TYPE
        above = heir and self._calls.superclass(heir)
        return (heir and above and self._generics.view_as(own_type(heir), above)) or NO_TYPE

    def _as_type_name(self, node: Node | None, place: Place) -> TypeDeclaration | None:
        """Returns the class that `a.b.C` names, unless it starts with a variable."""
        words: list[str] = []
        while node and node.type == "field_access" and len(words) < _DEEPEST_EXPRESSION:
            words.append(text(place.file.source, node.child_by_field_name("field")))
            node = node.child_by_field_name("object")
        if node is None or node.type != "identifier":
            return None
        words.append(text(place.file.source, node))
        # A field that is out of sight is taken not to be named like a class.
        if not words[0][:1].isupper() or self._variables.find(words[-1], place):
            return None
        found = self._names.find(".".join(reversed(words)), place)
        return found if isinstance(found, TypeDeclaration) else None

    def call(self, node: Node, place: Place) -> Call | None:
        key = (place.declaration, node.id)
        if key not in self._callees:
            choice, receiver = self._choice(node, place)
            count = len(children(node.child_by_field_name("arguments")))
            picked = self._calls.pick(choice, count, lambda: self._arguments(node, place), place)
            self._callees[key] = picked and Call(picked, receiver)
        return self._callees[key]

    def _choice(self, node: Node, place: Place) -> tuple[Choice, ClassType | None]:
        part, calls = node.child_by_field_name, self._calls
        nothing = Choice([]), None
        if node.type == "method_invocation":
            name = text(place.file.source, part("name"))
            if part("object") is None:
                return calls.unqualified(name, place)
            receiver = self._receiver(node, place)
            if isinstance(receiver, ArrayType) and name != "clone":
                receiver = self._generics.java_lang("Object", place.file)
            if not isinstance(receiver, ClassType):
                return nothing
            return calls.on_receiver(name, receiver, place), receiver
        by_subclass = True
        if node.type == "object_creation_expression":
            created = _own_copy(self._named_by(node, place), place.file)
            by_subclass = node.children[-1].type == "class_body"
        elif node.type == "enum_constant":
            created = own_type(place.type)
        elif node.type == "explicit_constructor_invocation":
            calls_own = text(place.file.source, part("constructor")) == "this"
            created = own_type(place.type) if calls_own else self._super(None, place)
        else:
            return nothing
        if not isinstance(created, ClassType):
            return nothing
        return calls.constructors(created, place, by_subclass=by_subclass), created

    def _arguments(self, call: Node, place: Place) -> list[Argument]:
        found: list[Argument] = []
        for node in children(call.child_by_field_name("arguments")):
            if node.type == "method_reference":
                found.append(Function(None))
            elif node.type == "lambda_expression":
                names = node.child_by_field_name("parameters")
                is_bare = names is not None and names.type == "identifier"
                found.append(Function(1 if is_bare else len(children(names))))
            else:
                found.append(self.type_of(node, place))
        return found

    def _result(self, node: Node, place: Place) -> Type:
        call = self.call(node, place)
        if call is None:
            is_clone = text(place.file.source, node.child_by_field_name("name")) == "clone"
            receiver = self._receiver(node, place) if is_clone else NO_TYPE
            return receiver if isinstance(receiver, ArrayType) else NO_TYPE
        method, bindings = call.candidate
        if method.name == "getClass" and method.owner.qualified_key == OBJECT and call.receiver:
            bound = Wildcard(ClassType(call.receiver.declaration))
            return ClassType(self._names.java_lang("Class", place.file), (bound,))
        if method.type_parameters:
            bindings = bindings | self._type_arguments(method, node, place)
        return self._member_type(method.returns or "void", method, call.receiver, bindings, place)

    def _type_arguments(self, method: Method, call: Node, place: Place) -> Bindings:
        written = children(call.child_by_field_name("type_arguments"))
        if len(written) == len(method.type_parameters):
            given = (self._written(one, place) for one in written)
            return dict(zip(variables_of(method), given, strict=True))
        return self._calls.overloads.infer(method, self._arguments(call, place), place.file)


def _own_copy(kind: Type, file: JavaFile) -> Type:
    """Swaps a class for its twin in `file`, if it came from another reading of that file."""
    if not isinstance(kind, ClassType):
        return kind
    declared = kind.declaration
    if declared.file is file or declared.is_local or declared.file.package != file.package:
        return kind
    siblings, twin = file.types, None
    for name in declared.path.split("."):
        if (twin := siblings.get(name)) is None:
            return kind
        siblings = twin.types
    return ClassType(twin or declared, kind.arguments)
