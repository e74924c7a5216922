"""`stale-tag`: a tag contradicts the declaration or is repeated, or only some are there."""

import re
from collections.abc import Iterator
from dataclasses import replace

from codeattn_hook.fix.fixes import AddParamTag, EditComment
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.records import Declaration, Field, Kind, Method, TypeDeclaration
from codeattn_hook.java.references import Name
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.rules.exceptions import cannot_throw
from codeattn_hook.rules.exemptions import may_override, needs_comment
from codeattn_hook.rules.link_changes import missing_type
from codeattn_hook.rules.renaming import Rename, parameters_of, renamed_tags
from codeattn_hook.rules.rule import Context, Fault, Rule
from codeattn_hook.rules.substance import has_nothing_to_inherit, why_it_says_nothing

_INHERIT_DOC = "{@inheritDoc}"
_NAME_LIST = lazy_pattern(r"(?:\s*(?:,|/|and\b)\s*[\w$]+)+")


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    doc = declaration.doc
    if doc is None or b"@" not in doc.raw:
        return
    is_left_to_missing_javadoc = (
        why_it_says_nothing(declaration, doc, context) is not None
        and context.settings.runs("missing-javadoc")
        and needs_comment(declaration, context)
    )
    for fault in tag_faults(declaration, doc, context):
        if not is_left_to_missing_javadoc:
            yield fault
        elif fault.subject != _INHERIT_DOC and fault.span != declaration.name_span:
            # That rule asks for a whole comment, so only the tags that are wrong are left to say.
            yield replace(fault, fix=None)


def tag_faults(declaration: Declaration, doc: Doc, context: Context) -> Iterator[Fault]:
    if isinstance(declaration, Field) and documents_accessors(declaration):
        return
    yield from _param_faults(declaration, doc, context)
    yield from _return_faults(declaration, doc)
    yield from _throws_faults(declaration, doc, context)
    inherited = doc.inline_tags("inheritDoc")
    if inherited and has_nothing_to_inherit(declaration, context):
        yield Fault(f"{_INHERIT_DOC} has nothing to inherit", inherited[0].span, _INHERIT_DOC)


def documents_accessors(field: Field) -> bool:
    """Lombok, and javadoc for a JavaFX property, copy a field's tags to its getter and setter."""
    libraries = {one.name.partition(".")[0] for one in field.file.imports}
    is_property = "javafx" in libraries and field.type.partition("<")[0].endswith("Property")
    return is_property or "lombok" in libraries


def _return_faults(declaration: Declaration, doc: Doc) -> Iterator[Fault]:
    spans = [tag.span for tag in doc.inline_tags("return")]
    spans += (tag.head_span for tag in doc.named("return"))
    if not spans:
        return
    if not isinstance(declaration, Method):
        yield Fault(f"@return on {_a_kind(declaration)}", spans[0], "@return")
    elif not declaration.returns:
        yield Fault("@return on a method that returns nothing", spans[0], "@return")
    elif len(spans) > 1:
        yield Fault("@return is repeated", spans[1], "repeated @return")


def _throws_faults(declaration: Declaration, doc: Doc, context: Context) -> Iterator[Fault]:
    for tag in _first_throws_tags(doc):
        subject = f"@throws {tag.argument}".rstrip()
        if not isinstance(declaration, Method):
            yield Fault(f"{subject} on {_a_kind(declaration)}", tag.head_span, subject)
        elif cannot_throw(declaration, tag.argument, context.project):
            message = f"{subject} is not thrown"
            if declaration.throws:
                message = f"{subject} is not covered by `throws {', '.join(declaration.throws)}`"
            yield Fault(message, tag.head_span, subject)
        elif fault := _missing_exception(declaration, doc, tag, context, only_by_change=False):
            yield fault


def check_bystander(declaration: Declaration, context: Context) -> Iterator[Fault]:
    if isinstance(declaration, Method) and (doc := declaration.doc):
        for tag in _first_throws_tags(doc):
            if fault := _missing_exception(declaration, doc, tag, context, only_by_change=True):
                yield fault


def _first_throws_tags(doc: Doc) -> list[Tag]:
    first_tags: dict[str, Tag] = {}
    for tag in doc.named("throws", "exception"):
        first_tags.setdefault(tag.argument, tag)
    return list(first_tags.values())


def _missing_exception(
    method: Method, doc: Doc, tag: Tag, context: Context, *, only_by_change: bool
) -> Fault | None:
    """Returns a fault if the tag names a class that is known not to exist."""
    if not tag.argument or tag.argument in method.throws:
        return None
    name = Name(tag.argument, tag.argument_span)
    diagnosis = missing_type(name, method, context, only_by_change=only_by_change)
    if diagnosis is None:
        return None
    subject = f"@throws {tag.argument}"
    return Fault(
        f"{subject} {diagnosis.problem}", tag.head_span, subject, diagnosis.fix(method, doc)
    )


def _a_kind(declaration: Declaration) -> str:
    kind = declaration.kind.value.replace("-", " ")
    return f"an {kind}" if kind[0] in "aeiou" else f"a {kind}"


def _param_faults(declaration: Declaration, doc: Doc, context: Context) -> Iterator[Fault]:
    tags = doc.named("param")
    if not tags:
        return
    names = [parameter.name for parameter in parameters_of(declaration)]
    if isinstance(declaration, Method | TypeDeclaration):
        names += (f"<{name}>" for name in declaration.type_parameters)
    known = {_unescape(name): name for name in names}
    tagged: dict[str, Tag] = {}
    unknown: list[Tag] = []
    repeated: dict[str, Tag] = {}
    for tag in tags:
        name = known.get(_unescape(tag.argument))
        if name is None:
            unknown.append(tag)
        elif tagged.setdefault(name, tag) is not tag:
            repeated.setdefault(name, tag)
    untagged = [name for name in names if name not in tagged]

    renames = renamed_tags(declaration, doc, unknown, untagged, context) if unknown else {}
    for tag in unknown:
        yield _unknown_tag_fault(declaration, doc, tag, renames.get(tag))
    for name, tag in repeated.items():
        yield Fault(f"@param {name} is repeated", tag.head_span, f"repeated @param {name}")

    tagged |= {rename.name: tag for tag, rename in renames.items()}
    left_over = [tag for tag in unknown if tag not in renames and not _is_type_tag(tag.argument)]
    lacking = [name for name in untagged if name not in tagged and not _is_type_tag(name)]
    documents_values = bool(left_over) or not all(map(_is_type_tag, tagged))
    if not lacking or not documents_values or _inherits_tags(declaration, doc, context):
        return
    # A tag that is left over or repeated may be the author's text for an untagged parameter.
    may_add = not left_over and not repeated and not _shares_a_tag(lacking, tags)
    for name in lacking:
        fix = AddParamTag(declaration, doc, name, tagged) if may_add else None
        yield Fault(f"{name} has no @param", declaration.name_span, f"no @param {name}", fix)


def _unknown_tag_fault(
    declaration: Declaration, doc: Doc, tag: Tag, rename: Rename | None
) -> Fault:
    subject = f"@param {tag.argument}".rstrip()
    if isinstance(declaration, Field):
        return Fault(f"{subject} on {_a_kind(declaration)}", tag.head_span, subject)
    what = "parameter"
    if isinstance(declaration, TypeDeclaration):
        what = "component" if declaration.kind == Kind.RECORD else "type parameter"
    message = f"{subject} names no {what}"
    if rename is None:
        return Fault(message, tag.head_span, subject)
    fix = EditComment(declaration, doc, rename.edits)
    return Fault(f"{message}; it describes {rename.name}", tag.head_span, subject, fix)


def _is_type_tag(argument: str) -> bool:
    return argument.startswith("<")


def _shares_a_tag(names: list[str], tags: list[Tag]) -> bool:
    """Returns whether one of the names is listed in another's tag, as in `@param x, y a point`."""
    listed = (match[0] for tag in tags if (match := _NAME_LIST.match(tag.text)))
    return not set(names).isdisjoint(re.findall(r"[\w$]+", " ".join(listed)))


def _inherits_tags(declaration: Declaration, doc: Doc, context: Context) -> bool:
    """A compact constructor's record, or an overridden method, supplies the tags it leaves out."""
    if not isinstance(declaration, Method):
        return False
    return (
        declaration.kind == Kind.COMPACT_CONSTRUCTOR
        or bool(doc.inline_tags("inheritDoc"))
        or may_override(declaration, context)
    )


def _unescape(name: str) -> str:
    if "\\" not in name:
        return name
    return re.sub(r"\\u+([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), name)


RULE = Rule(
    "stale-tag",
    "A tag contradicts the declaration or is repeated, or only some parameters have tags.",
    check,
    check_bystander=check_bystander,
)
