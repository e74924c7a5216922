"""`stale-tag`: a tag contradicts the declaration, or only some parameters have tags."""

import re
from collections.abc import Iterator

from codeattn_hook.findings import Edit
from codeattn_hook.fix.fixes import AddParamTag, EditComment
from codeattn_hook.java.exceptions import cannot_throw
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Declaration, Kind, Method
from codeattn_hook.rules.exemptions import overrides
from codeattn_hook.rules.renaming import renamed_tags
from codeattn_hook.rules.rule import Context, Fault, Rule


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    if declaration.doc and declaration.doc.raw.count(b"@"):
        yield from tag_faults(declaration, declaration.doc, context)


def tag_faults(declaration: Declaration, doc: Doc, context: Context) -> Iterator[Fault]:
    if not isinstance(declaration, Method):
        return
    yield from _param_faults(declaration, doc, context)
    if not declaration.returns:
        spans = [tag.head_span for tag in doc.named("return")]
        spans += (tag.span for tag in doc.inline_tags("return"))
        if spans:
            yield Fault("@return on a method that returns nothing", spans[0], "@return")
    for tag in doc.named("throws", "exception"):
        if cannot_throw(declaration, tag.argument):
            subject = f"@throws {tag.argument}"
            yield Fault(f"{subject} is not thrown", tag.head_span, subject)


def _param_faults(method: Method, doc: Doc, context: Context) -> Iterator[Fault]:
    names = [parameter.name for parameter in method.parameters]
    known = {*map(_unescape, names), *(f"<{name}>" for name in method.type_parameters)}
    tags = doc.named("param")
    unknown = [tag for tag in tags if _unescape(tag.argument) not in known]
    tagged = {_unescape(tag.argument) for tag in tags}
    untagged = [name for name in names if _unescape(name) not in tagged]
    documents_parameters = any(name and not name.startswith("<") for name in tagged)
    if untagged and (not documents_parameters or _inherits_tags(method, doc, context)):
        untagged = []

    renames = renamed_tags(method, doc, unknown, untagged)
    for tag in unknown:
        fix = None
        if tag in renames:
            fix = EditComment(method, doc, [Edit(*tag.argument_span, encode(renames[tag]))])
        subject = f"@param {tag.argument}"
        yield Fault(f"{subject} names no parameter", tag.head_span, subject, fix)

    # A tag that is left over may be the author's text for an untagged parameter.
    may_add = all(tag in renames or tag.argument.startswith("<") for tag in unknown)
    by_name = {renames.get(tag, tag.argument): tag for tag in tags}
    for name in untagged:
        if name not in by_name:
            addition = AddParamTag(method, doc, name, by_name) if may_add else None
            yield Fault(f"{name} has no @param", method.name_span, f"no @param {name}", addition)


def _inherits_tags(method: Method, doc: Doc, context: Context) -> bool:
    """A compact constructor's record, or an overridden method, supplies the tags it leaves out."""
    return (
        method.kind == Kind.COMPACT_CONSTRUCTOR
        or bool(doc.inline_tags("inheritDoc"))
        or overrides(method, context)
    )


def _unescape(name: str) -> str:
    if "\\" not in name:
        return name
    return re.sub(r"\\u+([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), name)


RULE = Rule(
    "stale-tag", "A tag contradicts the declaration, or only some parameters have tags.", check
)
