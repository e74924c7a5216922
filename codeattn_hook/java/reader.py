"""Finds the declarations of a Java file, and the doc comment that belongs to each."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from tree_sitter import Node, Query, QueryCursor

from codeattn_hook.errors import UserError
from codeattn_hook.java import headers, syntax
from codeattn_hook.java.headers import text, type_text
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lines import Span
from codeattn_hook.java.records import (
    Field,
    Import,
    JavaFile,
    Kind,
    Method,
    TypeDeclaration,
    Visibility,
)
from codeattn_hook.java.syntax import COMMENTS
from codeattn_hook.lazy import lazy_pattern

MAX_TYPE_DEPTH = 100
_FILES_KEPT = 256

_METHODS = {
    "method_declaration": Kind.METHOD,
    "constructor_declaration": Kind.CONSTRUCTOR,
    "compact_constructor_declaration": Kind.COMPACT_CONSTRUCTOR,
    "annotation_type_element_declaration": Kind.ANNOTATION_ELEMENT,
}
_TYPES = {
    "class_declaration": Kind.CLASS,
    "interface_declaration": Kind.INTERFACE,
    "enum_declaration": Kind.ENUM,
    "record_declaration": Kind.RECORD,
    "annotation_type_declaration": Kind.ANNOTATION,
}
_FIELDS = ("field_declaration", "constant_declaration")
_MAY_DECLARE_TYPE = lazy_pattern(rb"\b(?:new|class|interface|enum|record)\b")


def read_java(
    source: bytes, path: str = "", *, markdown: bool = True, local: bool = False
) -> JavaFile:
    """Reads a file. `markdown` counts `///` as documentation; `local` also enters code blocks."""
    return _Reader(JavaFile(source, path), markdown, local).read()


@lru_cache(maxsize=_FILES_KEPT)
def read_java_once(source: bytes, path: str, markdown: bool, local: bool) -> JavaFile:
    """Like `read_java`, but the scope, the rules and the project share one reading of a file."""
    return read_java(source, path, markdown=markdown, local=local)


def read_type_in_code(node: Node, outer: TypeDeclaration) -> TypeDeclaration:
    """Reads one local class, or the body of an anonymous one, in a file read without `local`.

    The class belongs to the file of `outer`, but is not added to that file's declarations.
    """
    file = outer.file
    reader = _Reader(JavaFile(file.source), True, False, syntax.Syntax(outer.node, {}))
    declared = reader.type_in_code(node, outer, 0)
    if reader.file.problems:
        raise _unparsable(node)
    for declaration in (declared, *reader.file.declarations):
        declaration.file = file
    return declared


@cache
def _local_types() -> Query:
    return Query(syntax.JAVA, f"[(class_body) {' '.join(f'({t})' for t in _TYPES)}] @type")


class _Reader:
    def __init__(
        self, file: JavaFile, markdown: bool, local: bool, parsed: syntax.Syntax | None = None
    ) -> None:
        self.file, self.source, self.markdown, self.local = file, file.source, markdown, local
        self.syntax = parsed or syntax.parse(file.source)

    def read(self) -> JavaFile:
        root = self.syntax.root
        if root.is_error:
            raise _unparsable(root)
        for node in root.children:
            if node.type in COMMENTS:
                self.file.header.append(Span(*node.byte_range))
            elif node.type == "package_declaration":
                self.file.package = "".join(text(self.source, node.named_children[-1]).split())
                if self.file.path.endswith("package-info.java"):
                    self._package_or_module(node, node.named_children[-1], Kind.PACKAGE)
            elif node.type == "module_declaration" and (name := node.child_by_field_name("name")):
                self._package_or_module(node, name, Kind.MODULE)
            elif node.type == "import_declaration":
                _, *words = text(self.source, node).removesuffix(";").split()
                is_static = words[:1] == ["static"]
                self.file.imports.append(Import("".join(words[is_static:]), is_static))
            else:
                break
        # Members at the top of a compact source file belong to a class that has no name.
        implicit_class = TypeDeclaration(
            **self._common(root, root, 0, (), None, Visibility.PRIVATE, name=""),
            kind=Kind.IMPLICIT_CLASS,
            path="",
            types=self.file.types,
        )
        self._members(root.children, implicit_class, 0)
        self.file.declarations.sort(key=lambda declaration: declaration.name_start)
        return self.file

    def _package_or_module(self, node: Node, name: Node, kind: Kind) -> None:
        common = self._common(node, name, name.end_byte, self.file.header, None, Visibility.PUBLIC)
        self.file.package_or_module = TypeDeclaration(**common, kind=kind, path=f"{kind}-info")

    def _members(self, nodes: list[Node], owner: TypeDeclaration, depth: int) -> None:
        if depth > MAX_TYPE_DEPTH:
            raise UserError(f"nests types over {MAX_TYPE_DEPTH} deep; flatten or exclude it")
        comments: list[Span] = []
        for node in nodes:
            kind = node.type
            if kind in COMMENTS:
                comments.append(Span(*node.byte_range))
                continue
            if kind in _TYPES:
                member_type = self._type(node, comments, owner, depth, is_local=False)
                owner.types.setdefault(member_type.name, member_type)
            elif kind == "enum_body_declarations":
                self._members(node.children, owner, depth)
            elif node.is_named or node.has_error:
                self._member(node, comments, owner)
                if self.local:
                    self._types_in_code(node, owner, depth)
            comments = []

    def _member(self, node: Node, comments: list[Span], owner: TypeDeclaration) -> None:
        kind = node.type
        if kind in _METHODS:
            self._method(node, comments, owner)
            return
        if owner.kind == Kind.IMPLICIT_CLASS and kind.endswith("_statement"):
            raise _unparsable(node)
        if node.has_error:
            self._refuse_errors_outside_value(node)
        if kind in _FIELDS:
            self._fields(node, comments, owner)
        elif kind == "enum_constant":
            self._enum_constant(node, comments, owner)

    def _refuse_errors_outside_value(self, node: Node) -> None:
        """Only an initial value or an enum constant's arguments may hold unknown syntax."""
        has_value = node.type in (*_FIELDS, "enum_constant")
        value_start = self.source.find(b"=" if node.type in _FIELDS else b"(", *node.byte_range)
        for error in syntax.errors(node):
            is_in_value = has_value and 0 <= value_start < error.start_byte
            if not is_in_value or (error.is_missing and error.type == ";"):
                raise _unparsable(error)

    def _type(
        self,
        node: Node,
        comments: list[Span],
        outer: TypeDeclaration,
        depth: int,
        *,
        is_local: bool,
    ) -> TypeDeclaration:
        source, part = self.source, node.child_by_field_name
        name, body = part("name"), part("body")
        superclass, interfaces = "", tuple[str, ...]()
        for child in node.children:
            if name is None or body is None or (child.has_error and child != body):
                raise _unparsable(child)
            if child.type == "superclass":
                superclass = headers.type_list(source, child)[0]
            elif child.type in ("super_interfaces", "extends_interfaces"):
                listed = next(one for one in child.children if one.type == "type_list")
                interfaces = headers.type_list(source, listed)
        assert name is not None and body is not None
        owner = None if outer.kind == Kind.IMPLICIT_CLASS else outer
        declared = TypeDeclaration(
            **self._common(node, name, body.start_byte, comments, owner),
            kind=_TYPES[node.type],
            path=f"{outer.path}.{text(source, name)}".lstrip("."),
            is_local=is_local or outer.is_local,
            type_parameters=headers.type_parameters(source, part("type_parameters")),
            superclass=superclass,
            interfaces=interfaces,
            components=headers.parameters(source, part("parameters")),
        )
        self.file.declarations.append(declared)
        for component, own, own_name in headers.parameter_nodes(source, part("parameters")):
            common = self._common(own, own_name, own.end_byte, (), declared, Visibility.PRIVATE)
            self._add_field(Field(**common, kind=Kind.RECORD_COMPONENT, type=component.type))
        self._members(body.children, declared, depth + 1)
        return declared

    def _types_in_code(self, member: Node, outer: TypeDeclaration, depth: int) -> None:
        """Reads the local and anonymous classes, or the constant's body, inside a member."""
        is_constant = member.type == "enum_constant"
        if not is_constant and not _MAY_DECLARE_TYPE.search(self.source, *member.byte_range):
            return
        found = QueryCursor(_local_types()).captures(member).get("type", [])
        read_up_to = 0
        for node in sorted(found, key=lambda node: node.start_byte):
            if node.start_byte < read_up_to:
                continue
            read_up_to = node.end_byte
            self.type_in_code(node, outer, depth)

    def type_in_code(self, node: Node, outer: TypeDeclaration, depth: int) -> TypeDeclaration:
        if node.type in _TYPES:
            return self._type(node, [], outer, depth, is_local=True)
        anonymous = self._anonymous_class(node, outer)
        self._members(node.children, anonymous, depth + 1)
        return anonymous

    def _anonymous_class(self, body: Node, outer: TypeDeclaration) -> TypeDeclaration:
        """It has no place for a comment, so it is not listed among the file's declarations."""
        creation = body.parent
        assert creation is not None
        supertype = creation.child_by_field_name("type")
        written = type_text(self.source, supertype or creation.child_by_field_name("name"))
        name = written.partition("<")[0].rpartition(".")[2]
        return TypeDeclaration(
            **self._common(body, body, body.start_byte, (), outer, Visibility.PUBLIC, name=name),
            kind=Kind.CLASS,
            path=f"{outer.path}.{name}",
            is_local=True,
            superclass=written if supertype else outer.name,
        )

    def _fields(self, node: Node, comments: list[Span], owner: TypeDeclaration) -> None:
        kind = type_text(self.source, node.child_by_field_name("type"))
        common: dict[str, Any] = {}
        for place, declarator in enumerate(node.children_by_field_name("declarator")):
            part = declarator.child_by_field_name
            name = part("name")
            assert name is not None
            # The fields of `int a, b;` share their modifiers and comments, which are read once.
            common = common or self._common(node, name, declarator.end_byte, comments, owner)
            own: dict[str, Any] = {
                "name": text(self.source, name),
                "name_start": name.start_byte,
                "header_end": declarator.end_byte,
                "line": name.start_point[0] + 1,
            }
            self._add_field(
                Field(
                    **common | own,
                    kind=Kind.FIELD,
                    type=kind + type_text(self.source, part("dimensions")),
                    value=part("value"),
                    follows_another=place > 0,
                )
            )

    def _enum_constant(self, node: Node, comments: list[Span], owner: TypeDeclaration) -> None:
        name, arguments, body = map(node.child_by_field_name, ("name", "arguments", "body"))
        assert name is not None
        header_end = body.start_byte if body else node.end_byte
        common = self._common(node, name, header_end, comments, owner, Visibility.PUBLIC)
        self._add_field(Field(**common, kind=Kind.ENUM_CONSTANT, type=owner.name, value=arguments))

    def _add_field(self, field: Field) -> None:
        field.owner.fields[field.name] = field
        self.file.declarations.append(field)

    def _method(self, node: Node, comments: list[Span], owner: TypeDeclaration) -> None:
        source, kind, part = self.source, _METHODS[node.type], node.child_by_field_name
        name, body = part("name"), part("body")
        header_end = body.start_byte if body else node.end_byte
        is_damaged = node.has_error and any(
            error.start_byte <= header_end for error in syntax.errors(node)
        )
        if name is None or is_damaged:
            self.file.problems.append(
                f"line {node.start_point[0] + 1}: a method's header cannot be parsed, "
                "so the method was skipped; fix the syntax and run again"
            )
            return
        is_enum_constructor = owner.kind == Kind.ENUM and kind == Kind.CONSTRUCTOR
        access = Visibility.PRIVATE if is_enum_constructor else None
        throws = next((child for child in node.children if child.type == "throws"), None)
        returns = type_text(source, part("type")) + type_text(source, part("dimensions"))
        parameters = headers.parameters(source, part("parameters"))
        method = Method(
            **self._common(node, name, header_end, comments, owner, access),
            kind=kind,
            type_parameters=headers.type_parameters(source, part("type_parameters")),
            parameters=owner.components if kind == Kind.COMPACT_CONSTRUCTOR else parameters,
            returns="" if returns == "void" else returns,
            throws=headers.type_list(source, throws) if throws else (),
            body=self.syntax.hidden_blocks.get(header_end, body) if body else None,
        )
        owner.methods.append(method)
        self.file.declarations.append(method)

    def _common(
        self,
        node: Node,
        name_node: Node,
        header_end: int,
        comments: Sequence[Span],
        owner: TypeDeclaration | None,
        access: Visibility | None = None,
        name: str | None = None,
    ) -> dict[str, Any]:
        """Returns what all kinds of declaration share. `access` and `name` overrule the source."""
        start, name_start = node.start_byte, name_node.start_byte
        modifiers = headers.modifiers(self.source, node)
        if access is None:
            access = headers.access(modifiers.keywords, owner)
        misplaced = None
        if self.source.find(b"/", start, name_start) >= 0:
            misplaced = self._doc(headers.comments_before_name(node, name_start))
        return {
            "name": text(self.source, name_node) if name is None else name,
            "file": self.file,
            "owner": owner,
            "node": node,
            "modifiers": modifiers,
            "access": access,
            "visibility": min(access, owner.visibility) if owner else access,
            "comments": tuple(comments),
            "doc": self._doc(comments),
            "misplaced_doc": misplaced if misplaced and not misplaced.empty else None,
            "start": start,
            "name_start": name_start,
            "header_end": header_end,
            "end": node.end_byte,
            "line": name_node.start_point[0] + 1,
        }

    def _doc(self, comments: Sequence[Span]) -> Doc | None:
        docs = headers.doc_comments(self.source, comments, markdown=self.markdown)
        return docs[-1] if docs else None


def _unparsable(node: Node) -> UserError:
    line = next(syntax.errors(node), node).start_point[0] + 1
    return UserError(f"cannot be parsed at line {line}; fix the syntax and run again")
