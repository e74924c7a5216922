"""`incomplete-javadoc`: a comment lacks a description, a tag or the text of a tag."""

from collections.abc import Iterator

from codeattn_hook.fix.additions import AddDescription, AddTag
from codeattn_hook.fix.extend import head_of, tag_heads
from codeattn_hook.fix.fixes import EditComment
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.records import Declaration, Kind, Method, TypeDeclaration
from codeattn_hook.project.project import Project
from codeattn_hook.rules import stale_tag
from codeattn_hook.rules.empty_paragraphs import empty_paragraphs
from codeattn_hook.rules.exemptions import is_shown, needs_comment, overrides
from codeattn_hook.rules.renaming import renamed_tags
from codeattn_hook.rules.rule import Context, Fault, Rule
from codeattn_hook.rules.substance import why_it_says_nothing

_NEED_TEXT = ("param", "return", "throws", "exception", "author", "version", "since", "serialData")
_UNCHECKED = ("java.lang.RuntimeException", "java.lang.Error")


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    doc = declaration.doc
    if doc is None or doc.empty:
        return
    faults = list(lacking_parts(declaration, doc, context))
    is_left_to_missing_javadoc = (
        bool(faults)
        and why_it_says_nothing(declaration, doc, context) is not None
        and context.settings.runs("missing-javadoc")
        and needs_comment(declaration, context)
    )
    if faults and not is_left_to_missing_javadoc and is_shown(declaration, context):
        yield from faults


def lacking_parts(declaration: Declaration, doc: Doc, context: Context) -> Iterator[Fault]:
    """Yields a fault for each part that doclint misses, and that `stale-tag` does not report."""
    inherits = isinstance(declaration, Method) and overrides(declaration, context)
    # javadoc shows the text of `@deprecated` in place of a description.
    if not doc.description.strip() and not inherits and not doc.named("deprecated"):
        fix = AddDescription(declaration, doc)
        yield Fault("the Javadoc has no description", declaration.name_span, "description", fix)
    yield from _empty_tags(declaration, doc)
    if context.settings.follows_doclint and (paragraphs := list(empty_paragraphs(doc))):
        removal = EditComment(declaration, doc, [edit for _, edits in paragraphs for edit in edits])
        yield Fault("a paragraph is empty", paragraphs[0][0], "empty <p>", removal)
    if not inherits and not doc.inline_tags("inheritDoc"):
        yield from _missing_tags(declaration, doc, context)


def _empty_tags(declaration: Declaration, doc: Doc) -> Iterator[Fault]:
    heads = tag_heads(declaration)
    for head, tag in {head_of(tag): tag for tag in doc.named(*_NEED_TEXT) if not tag.text}.items():
        is_exception = head.startswith("@throws ") and isinstance(declaration, Method)
        fix = AddTag(declaration, doc, head, tag) if head in heads or is_exception else None
        yield Fault(f"{head} has no text", tag.head_span, f"empty {head}", fix)


def _missing_tags(declaration: Declaration, doc: Doc, context: Context) -> Iterator[Fault]:
    present = {head_of(tag) for tag in doc.tags}
    missing = [
        head
        for head in tag_heads(declaration)
        if head not in present and _is_asked_for(head, declaration, doc, context.project)
    ]
    if not missing:
        return
    reported, renamed = set[str](), dict[Tag, str]()
    strays = [tag for tag in doc.named("param") if head_of(tag) not in tag_heads(declaration)]
    if context.settings.runs("stale-tag"):
        reported = {fault.subject for fault in stale_tag.tag_faults(declaration, doc, context)}
        names = [head.removeprefix("@param ") for head in missing if head.startswith("@param ")]
        renames = renamed_tags(declaration, doc, strays, names, context) if strays else {}
        renamed = {tag: f"@param {rename.name}" for tag, rename in renames.items()}
    for head in missing:
        if f"no {head}" in reported or head in renamed.values():
            continue
        # A tag that names no parameter may be the author's text for this one.
        is_contested = head.startswith("@param") and len(renamed) < len(strays)
        fix = None if is_contested else AddTag(declaration, doc, head, renamed=renamed)
        yield Fault(f"the Javadoc has no {head}", declaration.name_span, f"no {head}", fix)


def _is_asked_for(head: str, declaration: Declaration, doc: Doc, project: Project) -> bool:
    if not isinstance(declaration, Method):
        return True
    if head == "@return":
        is_void = declaration.returns in ("Void", "java.lang.Void")
        return not is_void and not doc.inline_tags("return")
    if head.startswith("@throws "):
        return _needs_throws_tag(head.removeprefix("@throws "), declaration, doc, project)
    owner = declaration.owner
    # A record's own comment describes the parameters of its canonical constructor.
    return not (
        owner.kind == Kind.RECORD
        and declaration.is_constructor
        and declaration.parameters == owner.components
    )


def _needs_throws_tag(exception: str, method: Method, doc: Doc, project: Project) -> bool:
    """An unchecked exception needs none, and a tag for a subclass stands for the whole."""
    written = [tag.argument for tag in doc.named("throws", "exception")]
    if exception.rpartition(".")[2] in {name.rpartition(".")[2] for name in written}:
        return False
    declared = project.find_type(exception, method)
    if not isinstance(declared, TypeDeclaration):
        return True
    if any(project.is_subtype(declared, unchecked) for unchecked in _UNCHECKED):
        return False
    documented = (project.find_type(name, method) for name in written)
    return not any(
        isinstance(one, TypeDeclaration) and project.is_subtype(one, declared.qualified_key)
        for one in documented
    )


RULE = Rule(
    "incomplete-javadoc",
    "A comment lacks a description, a tag or the text of a tag.",
    check,
    on_by_default=False,
)
