"""Finds the methods of a Java file, and the doc comment that belongs to each."""

import re
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from codeattn_hook.errors import UserError
from codeattn_hook.java import declarations, syntax
from codeattn_hook.java.declarations import last_doc, text, type_text
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import TOKEN
from codeattn_hook.java.records import VISIBILITIES, Field, JavaFile, Kind, Method, Modifiers, Owner
from codeattn_hook.java.syntax import COMMENTS

MAX_TYPE_DEPTH = 100

_METHODS: dict[str, Kind] = {
    "method_declaration": "method",
    "constructor_declaration": "constructor",
    "compact_constructor_declaration": "compact",
    "annotation_type_element_declaration": "element",
}
_TYPES = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
}
_FIELDS = ("field_declaration", "constant_declaration")
_SUPERTYPES = ("superclass", "super_interfaces", "extends_interfaces")
_OPT_OUT = re.compile(rb"(?://|/\*)[ \t]*codeattn:[ \t]*ignore(?![\w-])")
_MAY_DECLARE_TYPE = re.compile(rb"\b(?:new|class|interface|enum|record)\b")
_PUBLIC = VISIBILITIES.index("public")


def read_java(source: bytes, *, markdown: bool = True, local: bool = False) -> JavaFile:
    """Reads a file. `markdown` counts `///` as documentation; `local` also enters code blocks."""
    return _Reader(source, markdown, local).read()


@cache
def _local_types() -> Query:
    return Query(syntax.JAVA, f"[(class_body) {' '.join(f'({t})' for t in _TYPES)}] @type")


class _Reader:
    def __init__(self, source: bytes, markdown: bool, local: bool) -> None:
        self.source, self.markdown, self.local = source, markdown, local
        self.syntax = syntax.parse(source)
        self.file = JavaFile(source)
        self.may_opt_out = b"codeattn:" in source

    def read(self) -> JavaFile:
        root = self.syntax.root
        if root.is_error:
            raise self._unparsable(root)
        header = []
        for node in root.children:
            if node.type in COMMENTS:
                header.append(self.source[node.start_byte : node.end_byte])
            elif node.type == "package_declaration":
                self.file.package = text(self.source, node.named_children[-1])
            elif node.type == "import_declaration":
                self.file.imports.append(text(self.source, node).rstrip("; ").split()[-1])
            else:
                break
        self.file.header = b"\n".join(header)
        # Methods at the top of a compact source file belong to a class that has no name.
        self._members(root.children, Owner("", "", "file", _PUBLIC), 0)
        self.file.methods.sort(key=lambda method: method.start)
        return self.file

    def _members(self, nodes: list[Node], owner: Owner, depth: int) -> None:
        if depth > MAX_TYPE_DEPTH:
            raise UserError(f"nests types over {MAX_TYPE_DEPTH} deep; flatten or exclude it")
        comments: list[Node] = []
        for node in nodes:
            kind = node.type
            if kind in COMMENTS:
                comments.append(node)
                continue
            if kind in _TYPES:
                self._type(node, comments, owner, depth, local=False)
            elif kind == "enum_body_declarations":
                self._members(node.children, owner, depth)
            else:
                self._member(node, comments, owner)
                if self.local:
                    self._code(node, owner, depth)
            comments = []

    def _member(self, node: Node, comments: list[Node], owner: Owner) -> None:
        kind = node.type
        if kind in _METHODS:
            self._method(node, comments, owner)
        elif kind in _FIELDS:
            field = Field(text(self.source, node.child_by_field_name("type")), self._doc(comments))
            for declarator in node.children_by_field_name("declarator"):
                owner.fields[text(self.source, declarator.child_by_field_name("name"))] = field
        elif owner.kind == "file" and kind.endswith("_statement"):
            raise self._unparsable(node)
        if node.has_error and kind not in _METHODS:
            # Only an initial value or an enum constant's arguments may hold unknown syntax.
            value = self.source.find(b"=" if kind in _FIELDS else b"(", *node.byte_range)
            for error in syntax.errors(node):
                if kind not in (*_FIELDS, "enum_constant") or not 0 <= value < error.start_byte:
                    raise self._unparsable(error)
                if error.is_missing and error.type == ";":
                    raise self._unparsable(error)

    def _type(
        self, node: Node, comments: list[Node], outer: Owner, depth: int, local: bool
    ) -> None:
        body = node.child_by_field_name("body")
        for child in node.children:
            if body is None or (child.has_error and child != body):
                raise self._unparsable(child)
        assert body is not None
        own = self._modifiers(node, comments, body.start_byte)
        name = text(self.source, node.child_by_field_name("name"))
        self.file.type_names.add(name)
        components = declarations.parameters(self.source, node.child_by_field_name("parameters"))
        owner = Owner(
            name=name,
            path=f"{outer.path}.{name}".lstrip("."),
            kind=_TYPES[node.type],
            visibility=min(outer.visibility, declarations.visibility(own.keywords, outer.kind)),
            modifiers=Modifiers(
                own.keywords,
                own.annotations | outer.modifiers.annotations,
                own.suppressed or outer.modifiers.suppressed,
            ),
            local=local or outer.local,
            supertypes=" ".join(
                type_text(self.source, c) for c in node.children if c.type in _SUPERTYPES
            ),
            components=components,
            doc=self._doc(comments),
            fields={part: Field(kind, None) for kind, part in components},
        )
        self._members(body.children, owner, depth + 1)

    def _code(self, member: Node, outer: Owner, depth: int) -> None:
        """Reads the local and anonymous classes, or the constant's body, inside a member."""
        if member.type != "enum_constant" and not _MAY_DECLARE_TYPE.search(
            self.source, *member.byte_range
        ):
            return
        found = QueryCursor(_local_types()).captures(member).get("type", [])
        done = 0
        for node in sorted(found, key=lambda node: node.start_byte):
            if node.start_byte < done:
                continue
            done = node.end_byte
            if node.type in _TYPES:
                self._type(node, [], outer, depth, local=True)
                continue
            parent = node.parent
            assert parent is not None
            base = parent.child_by_field_name("type") or parent.child_by_field_name("name")
            name = type_text(self.source, base).partition("<")[0].rpartition(".")[2]
            path = f"{outer.path}.{name}"
            owner = Owner(name, path, "class", outer.visibility, outer.modifiers, local=True)
            self._members(node.children, owner, depth + 1)

    def _method(self, node: Node, comments: list[Node], owner: Owner) -> None:
        source, kind, part = self.source, _METHODS[node.type], node.child_by_field_name
        name, body = part("name"), part("body")
        header_end = body.start_byte if body else node.end_byte
        if name is None or (
            node.has_error and any(e.start_byte <= header_end for e in syntax.errors(node))
        ):
            self.file.problems.append(
                f"line {node.start_point[0] + 1}: a method's header cannot be parsed, "
                "so the method was skipped; fix the syntax and run again"
            )
            return
        own = self._modifiers(node, comments, header_end)
        visibility = declarations.visibility(own.keywords, owner.kind)
        if owner.kind == "file" or (owner.kind == "enum" and kind == "constructor"):
            visibility = 0
        throws: tuple[str, ...] = ()
        inner: list[Node] = []
        for child in node.children:
            if child.type == "throws":
                types = (t for t in child.named_children if t.type not in COMMENTS)
                throws = tuple(dict.fromkeys(type_text(source, t) for t in types))
            elif child.type == "modifiers":
                inner += (c for c in child.children if c.type in COMMENTS)
            elif child.type in COMMENTS and child.start_byte < name.start_byte:
                inner.append(child)
        misplaced = last_doc(source, inner, self.markdown) if inner else None
        returns = type_text(source, part("type")) + type_text(source, part("dimensions"))
        parameters = declarations.parameters(source, part("parameters"))
        self.file.methods.append(
            Method(
                name=text(source, name),
                kind=kind,
                owner=owner,
                visibility=min(owner.visibility, visibility),
                modifiers=own,
                type_parameters=declarations.type_parameters(source, part("type_parameters")),
                parameters=owner.components if kind == "compact" else parameters,
                returns="" if returns == "void" else returns,
                throws=throws,
                doc=self._doc(comments),
                misplaced_doc=misplaced if misplaced and not misplaced.empty else None,
                start=node.start_byte,
                name_start=name.start_byte,
                header_end=header_end,
                end=node.end_byte,
                line=name.start_point[0] + 1,
                body=self.syntax.hidden_blocks.get(header_end, body) if body else None,
            )
        )

    def _doc(self, comments: list[Node]) -> Doc | None:
        doc = last_doc(self.source, comments, self.markdown) if comments else None
        if doc:
            self.file.docs.append(doc)
        return doc

    def _modifiers(self, node: Node, comments: list[Node], header_end: int) -> Modifiers:
        opted_out = self.may_opt_out and self._opted_out(node, comments, header_end)
        return declarations.modifiers(self.source, node, opted_out)

    def _opted_out(self, node: Node, comments: list[Node], header_end: int) -> bool:
        """Looks on the lines above the declaration, and on the lines of its header."""
        source = self.source
        for comment in comments:
            line_start = source.rfind(b"\n", 0, comment.start_byte) + 1
            alone = not source[line_start : comment.start_byte].strip()
            if alone and _OPT_OUT.match(source, comment.start_byte):
                return True
        line_end = source.find(b"\n", header_end)
        rest = TOKEN.finditer(source, node.start_byte, len(source) if line_end < 0 else line_end)
        return any(_OPT_OUT.match(token[0]) for token in rest)

    def _unparsable(self, node: Node) -> UserError:
        line = next(syntax.errors(node), node).start_point[0] + 1
        return UserError(f"cannot be parsed at line {line}; fix the syntax and run again")
