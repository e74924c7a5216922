"""`misplaced-javadoc`: documentation stands where javadoc ignores it."""

from collections.abc import Iterator

from codeattn_hook.java.comments import block_above, stranded_docs
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.records import Declaration, Kind, Method
from codeattn_hook.rules.exemptions import needs_comment, overrides
from codeattn_hook.rules.publishing import adoption
from codeattn_hook.rules.rule import Context, Fault, Rule
from codeattn_hook.rules.substance import (
    describes,
    has_signature_tags,
    is_heading,
    is_prose,
    reads_as_documentation,
)

ONE_STAR = "opened with /*"
"""The subject of a finding on a block that lacks its second star."""


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    if declaration.kind == Kind.RECORD_COMPONENT:
        yield from _on_component(declaration, context)
        return
    if declaration.misplaced_doc:
        yield from _after_modifier(declaration, declaration.misplaced_doc, context)
    elif block := tagged_block(declaration):
        message = "the comment has Javadoc's tags but opens with /*, so it is ignored"
        # On an override the one star may be meant, to let the inherited comment show.
        inherits = isinstance(declaration, Method) and overrides(declaration, context)
        fix = adoption(declaration, block, context, is_certain=not inherits)
        yield Fault(message, block.span, ONE_STAR, fix)
    for doc in stranded_documentation(declaration, context):
        line = declaration.file.lines.number(doc.start)
        message = f"the Javadoc at line {line} is attached to nothing, so it is ignored"
        opening = " ".join(doc.content.decode("ascii", "ignore").split()[:6])
        yield Fault(message, doc.span, f"stranded: {opening}")


def tagged_block(declaration: Declaration) -> Doc | None:
    """Returns the `/*` block above that would be the doc comment, had it a second star."""
    block = block_above(declaration)
    return block if block and has_signature_tags(block) and is_prose(block) else None


def stranded_documentation(declaration: Declaration, context: Context) -> list[Doc]:
    """Returns the stranded comments, without the headings and asides that look like them."""
    settings, own = context.settings, declaration.doc
    if own and own.markdown and settings.java_version is None and not own.tags:
        return []  # Before Java 23 a `///` aside does not displace the comment above it.
    return [
        doc
        for doc in stranded_docs(declaration, markdown=settings.reads_markdown)
        if (has_signature_tags(doc) or not doc.markdown)
        and reads_as_documentation(doc)
        and not is_heading(doc, declaration)
    ]


def _after_modifier(declaration: Declaration, doc: Doc, context: Context) -> Iterator[Fault]:
    message = "the Javadoc stands after an annotation or modifier, where it is ignored"
    is_documentation = describes(doc, declaration)
    fix = None
    if not is_documentation:
        is_plain_aside = doc.markdown and declaration.documented
        if is_plain_aside or not (
            reads_as_documentation(doc) or needs_comment(declaration, context)
        ):
            return
        message += "; move it if it documents the declaration, or else make it a plain comment"
    elif declaration.documented:
        message += "; merge it into the comment above by hand"
    else:
        fix = adoption(declaration, doc, context)
    yield Fault(message, doc.span, "after a modifier", fix)


def _on_component(component: Declaration, context: Context) -> Iterator[Fault]:
    """Javadoc reads no comment inside a record's header. Beside a `@param`, one loses nothing."""
    docs = [*stranded_docs(component, markdown=False), component.misplaced_doc]
    doc = next((one for one in docs if one and reads_as_documentation(one)), None)
    record_doc = component.owner.doc if component.owner else None
    if doc is None:
        return
    if not record_doc or all(tag.argument != component.name for tag in record_doc.named("param")):
        message = "Javadoc on a record component is ignored; make it a @param of the record"
        yield Fault(message, doc.span, "on a component")


RULE = Rule("misplaced-javadoc", "Documentation stands where javadoc ignores it.", check)
