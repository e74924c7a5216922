"""`missing-javadoc`: a declaration needs a comment, and has none or one that says nothing."""

from collections.abc import Iterator
from functools import lru_cache

from codeattn_hook.english.comment_words import REMINDERS
from codeattn_hook.english.words import split_name, stem
from codeattn_hook.fix.extend import tag_heads
from codeattn_hook.fix.fixes import CompleteComment, Fix, NewComment
from codeattn_hook.fix.tidiness import is_tidy
from codeattn_hook.java.comments import (
    DIRECTIVE,
    block_above,
    comments_directly_above,
    is_code,
    stranded_docs,
)
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import Declaration, Kind, Method, TypeDeclaration, Visibility
from codeattn_hook.rules import incomplete_javadoc
from codeattn_hook.rules.exemptions import is_shown, needs_comment
from codeattn_hook.rules.misplaced_javadoc import stranded_documentation, tagged_block
from codeattn_hook.rules.publishing import adoption
from codeattn_hook.rules.rule import Context, Fault, Rule
from codeattn_hook.rules.stale_tag import tag_faults
from codeattn_hook.rules.substance import (
    describes,
    opens_with_name,
    reads_as_documentation,
    why_it_says_nothing,
)

_SUBJECT = "description"
_FEWEST_WORDS_OF_A_DESCRIPTION = 3


def is_described(declaration: Declaration, context: Context) -> bool:
    """Returns whether the declaration has a comment that says something. Coverage counts these."""
    doc = declaration.doc
    return doc is not None and why_it_says_nothing(declaration, doc, context) is None


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    yield from _missing_comment(declaration, context)
    if context.settings.follows_doclint and _has_default_constructor(declaration, context):
        message = "the default constructor cannot have a comment; declare the constructor"
        yield Fault(message, declaration.name_span, "default constructor")


def _has_default_constructor(declaration: Declaration, context: Context) -> bool:
    return (
        isinstance(declaration, TypeDeclaration)
        and declaration.kind == Kind.CLASS
        and "methods" in context.settings.declarations
        and not any(method.is_constructor for method in declaration.methods)
        and declaration.visibility >= Visibility[context.settings.visibility.upper()]
        and is_shown(declaration, context)
    )


def _missing_comment(declaration: Declaration, context: Context) -> Iterator[Fault]:
    if declaration.misplaced_doc or is_described(declaration, context):
        return
    if not needs_comment(declaration, context):
        return
    doc = declaration.doc
    if doc and not doc.empty:
        message = f"the Javadoc {why_it_says_nothing(declaration, doc, context)}"
        yield Fault(message, doc.span, _SUBJECT, _filling(declaration, doc, context))
    elif not tagged_block(declaration):
        yield Fault("no Javadoc", declaration.name_span, _SUBJECT, _fix(declaration, context))
    elif not context.settings.runs("misplaced-javadoc"):
        yield Fault("no Javadoc", declaration.name_span, _SUBJECT)


def _filling(declaration: Declaration, doc: Doc, context: Context) -> Fix:
    """Fills bare tags in where they stand, if a new comment would not have them all."""
    heads = [f"@{tag.name} {tag.argument}".rstrip() for tag in doc.tags]
    is_bare = not doc.description.strip() and not any(tag.text for tag in doc.tags)
    completes = incomplete_javadoc.RULE.name in (context.settings.rules or ())
    if not (is_bare and completes) or set(heads) <= set(tag_heads(declaration)):
        return NewComment(declaration)
    faults = list(incomplete_javadoc.lacking_parts(declaration, doc, context))
    faults += tag_faults(declaration, doc, context) if context.settings.runs("stale-tag") else ()
    return CompleteComment(declaration, doc, [fault.fix for fault in faults if fault.fix])


def _fix(declaration: Declaration, context: Context) -> Fix:
    """Prefers the author's own words. A new comment beside them is only a draft."""
    block = block_above(declaration)
    if block and block.span in comments_directly_above(declaration):
        is_own = opens_with_name(block, declaration) and describes(block, declaration)
        if (
            is_own
            and is_tidy(declaration, block)
            and (fix := adoption(declaration, block, context)).certain
        ):
            return fix
    has_own_words = (
        (block is not None and reads_as_documentation(block))
        or bool(stranded_documentation(declaration, context))
        or _has_note_above(declaration)
        or _may_own_stranded_comment(declaration)
    )
    return NewComment(declaration, certain=not has_own_words)


def _has_note_above(declaration: Declaration) -> bool:
    """Returns whether plain comments describe it, as a heading, a reminder or old code does not."""
    source = declaration.file.source
    comments = [source[start:end] for start, end in comments_directly_above(declaration)]
    notes = [one for one in comments if not DIRECTIVE.match(one) and not is_code(one)]
    text = decode(b" ".join(notes))
    words = split_name(text.lower())
    if words and words[0] in REMINDERS:
        return False
    names_it = not {*map(stem, words)}.isdisjoint(map(stem, split_name(declaration.name)))
    return len(words) >= _FEWEST_WORDS_OF_A_DESCRIPTION or names_it or not text.isascii()


def _may_own_stranded_comment(declaration: Declaration) -> bool:
    if declaration.owner is None:
        return False
    clues = {stem(word) for word in split_name(declaration.name)} - {"get", "set", "is"}
    if isinstance(declaration, Method):
        clues.update(f"@param {parameter.name}" for parameter in declaration.parameters)
    return not clues.isdisjoint(_stranded_clues(declaration.owner))


@lru_cache(maxsize=128)
def _stranded_clues(owner: TypeDeclaration) -> frozenset[str]:
    """Returns the first words and the `@param` names of the comments stranded in a type."""
    clues = set[str]()
    for member in (owner, *owner.methods, *owner.fields.values(), *owner.types.values()):
        for doc in filter(reads_as_documentation, stranded_docs(member, markdown=False)):
            clues.update(map(stem, split_name(doc.description)[:4]))
            clues.update(f"@param {tag.argument}" for tag in doc.named("param"))
    return frozenset(clues)


RULE = Rule("missing-javadoc", "A declaration has no doc comment, or one that says nothing.", check)
