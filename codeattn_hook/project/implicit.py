"""The methods and constructors that the compiler adds to a class."""

from codeattn_hook.java.records import (
    Kind,
    Method,
    Modifiers,
    Parameter,
    TypeDeclaration,
    Visibility,
)


def implicit_methods(declared: TypeDeclaration) -> list[Method]:
    """Returns all that a class of its kind gets, unless it declares them itself."""
    if declared.kind == Kind.ENUM:
        name = Parameter("java.lang.String", "name")
        return [
            _method(declared, "values", f"{declared.name}[]", is_static=True),
            _method(declared, "valueOf", declared.name, name, is_static=True),
        ]
    if declared.kind != Kind.RECORD:
        return []
    return [
        *(_method(declared, name, kind.replace("...", "[]")) for kind, name in declared.components),
        _method(declared, "toString", "java.lang.String"),
        _method(declared, "hashCode", "int"),
        _method(declared, "equals", "boolean", Parameter("java.lang.Object", "other")),
    ]


def implicit_constructor(declared: TypeDeclaration) -> Method:
    """Returns a class's default constructor, or a record's canonical one."""
    constructor = _method(declared, declared.name, "", *declared.components)
    constructor.kind = Kind.CONSTRUCTOR
    constructor.access = Visibility.PRIVATE if declared.kind == Kind.ENUM else declared.access
    constructor.visibility = min(constructor.access, declared.visibility)
    return constructor


def _method(
    owner: TypeDeclaration, name: str, returns: str, *parameters: Parameter, is_static: bool = False
) -> Method:
    return Method(
        name=name,
        kind=Kind.METHOD,
        file=owner.file,
        owner=owner,
        node=owner.node,
        modifiers=Modifiers(frozenset({"public", "static"} if is_static else {"public"})),
        access=Visibility.PUBLIC,
        visibility=owner.visibility,
        comments=(),
        doc=None,
        misplaced_doc=None,
        start=owner.start,
        name_start=owner.name_start,
        header_end=owner.header_end,
        end=owner.header_end,
        line=owner.line,
        type_parameters=(),
        parameters=parameters,
        returns=returns,
        throws=(),
        body=None,
    )
