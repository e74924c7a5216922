"""What a type's own code, and that of its package, shows it to be for."""

from collections.abc import Iterator

from codeattn_hook.data_classes import frozen
from codeattn_hook.facts.nodes import descendants, source
from codeattn_hook.facts.records import Fact
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Field, Kind, Method, TypeDeclaration, Visibility
from codeattn_hook.java.syntax import children
from codeattn_hook.project.project import Project

_MOST_THROWING_FILES = 4
_FACTORY_VERBS = ("create", "new", "make")


@frozen
class Thrown(Fact):
    """The type is an exception."""

    throwers: tuple[Method, ...]
    """Methods of its package that throw a new one. There may be others."""


@frozen
class Makes(Fact):
    """The type's `build` method, or each of its factory methods, returns one other type."""

    product: str
    """As it is written, without type arguments."""
    is_builder: bool


@frozen
class OnlyStatic(Fact):
    """The type has no member that needs an instance."""

    has_methods: bool


@frozen
class Extends(Fact):
    supertype: str
    """As it is written, without type arguments."""
    is_interface: bool


def read_type_facts(declared: TypeDeclaration, project: Project) -> Iterator[Fact]:
    path, line = declared.file.path, declared.line
    if _is_exception(declared, project):
        yield Thrown(path, line, tuple(_throwers(declared, project)))
        return
    yield from _products(declared)
    if _is_only_static(declared):
        yield OnlyStatic(path, line, any(not one.is_constructor for one in declared.methods))
    if declared.superclass:
        yield Extends(path, line, erased(declared.superclass), is_interface=False)
    for interface in declared.interfaces:
        yield Extends(path, line, erased(interface), is_interface=True)


def erased(written: str) -> str:
    return written.partition("<")[0].strip()


def _is_exception(declared: TypeDeclaration, project: Project) -> bool:
    if not declared.superclass:
        return False
    known = project.is_subtype(declared, "java.lang.Throwable")
    return erased(declared.superclass).endswith("Exception") if known is None else known


def _throwers(exception: TypeDeclaration, project: Project) -> Iterator[Method]:
    sign = b"throw new %s(" % encode(exception.name)
    others = project.package_files(exception.file, sign, _MOST_THROWING_FILES)
    for file in (exception.file, *others):
        for method in file.methods:
            body = method.readable_body
            if body is None or file.source.find(sign, *body.byte_range) < 0:
                continue
            thrown = (children(one)[0] for one in descendants(body, ("throw_statement",)))
            names = {source(one.child_by_field_name("type")) for one in thrown}
            found = exception.name in names and project.find_type(exception.name, method)
            if found and found.qualified_key == exception.qualified_key:
                yield method


def _products(declared: TypeDeclaration) -> Iterator[Makes]:
    offered = [one for one in declared.methods if one.access != Visibility.PRIVATE and one.returns]
    builds = [one for one in offered if one.name == "build" and not one.is_static]
    makers = builds or [one for one in offered if one.name.startswith(_FACTORY_VERBS)]
    products = {erased(one.returns) for one in makers}
    if len(products) != 1:
        return
    product, first = products.pop(), makers[0]
    holders = (one for one in first.with_enclosing_types())
    is_variable = any(product in getattr(one, "type_parameters", ()) for one in holders)
    is_class = product.rpartition(".")[2][:1].isupper() and not product.endswith("]")
    if is_class and not is_variable and product not in (declared.name, "Object", "String"):
        yield Makes(first.file.path, first.line, product, is_builder=bool(builds))


def _is_only_static(declared: TypeDeclaration) -> bool:
    if declared.kind not in (Kind.CLASS, Kind.INTERFACE) or declared.superclass:
        return False
    methods = [one for one in declared.methods if not one.is_constructor]
    members: list[Method | Field] = [*methods, *declared.fields.values()]
    return bool(members) and not declared.interfaces and all(one.is_static for one in members)
