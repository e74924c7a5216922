"""Builds the fix that turns a comment which javadoc ignores into one that it reads."""

from codeattn_hook.fix.fixes import AdoptComment
from codeattn_hook.java.doc_parts import InlineTag, Prose, Verbatim
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.records import Declaration, Method, TypeDeclaration
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.rules import incomplete_javadoc
from codeattn_hook.rules.exemptions import is_shown
from codeattn_hook.rules.rule import Context
from codeattn_hook.rules.stale_tag import tag_faults
from codeattn_hook.rules.substance import SIGNATURE_TAGS, why_it_says_nothing

_SAFE_INLINE_TAGS = ("code", "literal", "return")
_PARAGRAPH = lazy_pattern(r"<p>(?=\s*\w)")
_MARKUP = lazy_pattern(r"[<>]|&(?!(?:lt|gt|amp|quot|nbsp);)|\{@")
_PLAIN_REFERENCE = lazy_pattern(r"([\w.]*)(?:#(\w+)(\(\))?)?(?:\s|$)")


def adoption(
    declaration: Declaration, doc: Doc, context: Context, *, is_certain: bool = True
) -> AdoptComment:
    """Its tags are mended on the way, so that a second run has nothing left to do."""
    faults = list(tag_faults(declaration, doc, context))
    fixes = [fault.fix for fault in faults if fault.fix]
    is_safe = len(fixes) == len(faults) and _javadoc_accepts(declaration, doc, context)
    says_something = why_it_says_nothing(declaration, doc, context) is None
    settings = context.settings
    if incomplete_javadoc.RULE.name in (settings.rules or ()) and is_shown(declaration, context):
        lacking = incomplete_javadoc.lacking_parts(declaration, doc, context)
        fixes += (fault.fix for fault in lacking if fault.fix)
    certain = is_certain and is_safe and says_something
    return AdoptComment(declaration, doc, fixes, certain, minds_style=not settings.follows_doclint)


def _javadoc_accepts(declaration: Declaration, doc: Doc, context: Context) -> bool:
    """Returns whether the comment has only such markup as is certain to give no error."""
    for tag in doc.tags:
        if tag.name in ("throws", "exception"):
            is_declared = isinstance(declaration, Method) and tag.argument in declaration.throws
            is_safe = is_declared or bool(context.project.find_type(tag.argument, declaration))
        elif tag.name == "see":
            is_safe = _resolves(tag.text, declaration, context)
        elif tag.name == "deprecated":  # The tag alone would deprecate the compiled method.
            is_safe = "Deprecated" in declaration.modifiers.annotations
        elif tag.name in ("author", "version"):
            is_safe = isinstance(declaration, TypeDeclaration)
        else:
            is_safe = tag.name in (*SIGNATURE_TAGS, "since")
        if not is_safe:
            return False
    for part in doc.walk():
        match part:
            case Prose(text=text):
                is_safe = doc.markdown or not _MARKUP.search(_PARAGRAPH.sub("", text))
            case InlineTag(name="link" | "linkplain", text=text):
                is_safe = _resolves(text, declaration, context)
            case InlineTag(name=name):
                is_safe = name in _SAFE_INLINE_TAGS
            case Verbatim():
                is_safe = doc.markdown
        if not is_safe:
            return False
    return True


def _resolves(reference: str, declaration: Declaration, context: Context) -> bool:
    """Follows a reference to a type, a field, or a method that is named without parameters."""
    project, match = context.project, _PLAIN_REFERENCE.match(reference)
    if not match or not match[0].strip():
        return False
    type_name, member, brackets = match.groups()
    home = declaration if isinstance(declaration, TypeDeclaration) else declaration.owner
    target = project.find_type(type_name, declaration) if type_name else home
    if not isinstance(target, TypeDeclaration):
        return False
    if not member:
        return True
    methods, _ = project.find_methods(member, target)
    if brackets:
        return any(not method.parameters for method in methods)
    return bool(methods or project.find_field(member, target))
