"""Finds the comments around a declaration that javadoc does not take, and sorts them by kind."""

from itertools import pairwise

from tree_sitter import Node

from codeattn_hook.java.headers import doc_comments
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lines import Span
from codeattn_hook.java.records import Declaration, Kind, TypeDeclaration
from codeattn_hook.java.syntax import COMMENTS
from codeattn_hook.lazy import lazy_pattern

DIRECTIVE = lazy_pattern(
    rb"(?://|/\*)[ \t*]*(?:-?@cs|(?i:(?:begin |start )?suppress[ -]?checkstyle|checkstyle|codeattn:"
    rb"|noinspection|nosemgrep|skipcq|@formatter:|spotless:|language=|(?:lgtm|codeql) ?\[)"
    rb"|SUPPRESS|ALLOW |CS[.:_ -]?(?:OFF|ON|IGNORE|SUPPRESS)|CPD-O|NO(?:PMD|SONAR|LINT|CHECKSTYLE))"
)
"""Matches the start of a comment that is addressed to a tool."""
_ENDS_A_RANGE = lazy_pattern(
    rb"(?i)(?://|/\*)[ \t*]*(?:checkstyle|cs|cpd|@formatter|spotless)[.:_ -]*(?:on|resume)\b"
)
_CODE_LINE = lazy_pattern(
    rb"(?m)^[ \t/*]*(?:@[A-Z]\w*|[{}][ \t;]*\r?$)|(?:\)[ \t]*[;{]|=.{0,200};)[ \t*/]*\r?$"
    rb"|^[ \t/*]*(?:public|protected|private|import|return) .{0,200}[;{}(,)][ \t*/]*\r?$"
)


def is_code(text: bytes) -> bool:
    """Returns whether a comment holds a line of Java, as code that was commented out does."""
    return bool(_CODE_LINE.search(text.replace(b"\r", b"\n")))


def comments_directly_above(declaration: Declaration) -> list[Span]:
    """Returns the comments that open the lines above, as far as a blank line or a doc comment."""
    lines, doc = declaration.file.lines, declaration.doc
    found, below = [], declaration.start
    for comment in reversed(declaration.comments):
        is_adjacent = lines.number(below) - lines.number(comment.end - 1) <= 1
        is_doc = doc is not None and comment.start < doc.end
        if is_doc or not is_adjacent or not lines.opens_line(comment.start):
            break
        found.append(comment)
        below = comment.start
    return found[::-1]


def start_with_directives(declaration: Declaration) -> int:
    """Returns where the declaration starts, counting the directives that are aimed at it."""
    source, start = declaration.file.source, declaration.start
    for comment in reversed(comments_directly_above(declaration)):
        if _ENDS_A_RANGE.match(source, comment.start):
            break
        if DIRECTIVE.match(source, comment.start):
            start = comment.start
    return start


def block_above(declaration: Declaration) -> Doc | None:
    """Reads the `/* */` block before an undocumented declaration as if it were a doc comment."""
    file, source = declaration.file, declaration.file.source
    for start, end in () if declaration.doc else reversed(declaration.comments):
        if not DIRECTIVE.match(source, start):
            is_block = source.startswith(b"/*", start) and file.lines.opens_line(start)
            return Doc(source[start:end], start) if is_block else None
    return None


def stranded_docs(declaration: Declaration, *, markdown: bool) -> list[Doc]:
    """Returns the doc comments that are attached to nothing, and are nearest to this declaration.

    They stand before its own doc comment, above a file's imports, or at the end of a type's body.
    """
    source, own = declaration.file.source, declaration.doc
    runs = [list(declaration.comments)] if len(declaration.comments) > 1 else []
    if isinstance(declaration, TypeDeclaration):
        body = declaration.node.child_by_field_name("body")
        runs += (_comments_at_end(body), _comments_among_imports(declaration))
    elif declaration.kind == Kind.RECORD_COMPONENT:
        runs.append(_comments_before(declaration.node))
    found = []
    for run in runs:
        following = {one.end: after for one, after in pairwise(run)}
        for doc in doc_comments(source, run, markdown=markdown):
            after = following.get(doc.end)
            next_comment = source[slice(*after)] if after else b""
            # Its declaration was commented out, and may come back.
            is_parked = not next_comment.startswith(b"/**") and is_code(next_comment)
            if doc != own and not is_parked:
                found.append(doc)
    return found


def _comments_before(node: Node) -> list[Span]:
    found, before = [], node.prev_sibling
    while before is not None and before.type in COMMENTS:
        found.append(Span(*before.byte_range))
        before = before.prev_sibling
    return found[::-1]


def _comments_at_end(body: Node | None) -> list[Span]:
    found = []
    for child in reversed(body.children[:-1]) if body else ():
        if child.type not in COMMENTS:
            break
        found.append(Span(*child.byte_range))
    return found[::-1]


def _comments_among_imports(declared: TypeDeclaration) -> list[Span]:
    """Returns the comments between `package` and the last import, for a first type without one."""
    file, root = declared.file, declared.node.parent
    if declared.doc or root is None or declared is not next(iter(file.types.values()), None):
        return []
    package = next((one for one in root.children if one.type == "package_declaration"), None)
    end = declared.comments[0].start if declared.comments else declared.start
    return [one for one in file.header if package and package.end_byte <= one.start < end]
