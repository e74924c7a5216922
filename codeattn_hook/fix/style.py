"""Works out how comments look in one file."""

from pathlib import Path

import editorconfig

from codeattn_hook.errors import UserError
from codeattn_hook.fix import google_format
from codeattn_hook.fix.build_files import SUN_WIDTH, Build, read_build
from codeattn_hook.fix.render import Style
from codeattn_hook.java.headers import modifiers, parameter_nodes
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.records import JavaFile
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.settings import Settings

DEFAULT_WIDTH, DEFAULT_TAB_WIDTH = 100, 4

_NEXT_LINE = lazy_pattern(rb"(?:\r\n?|\n)[ \t]*[^\s/]")
_SENTENCE = lazy_pattern(
    r"(?s)\s*(?:[A-Z].{0,500}?\.(?:\s|$)|[A-Z][a-z]+s (?:the|an?) |[^\0-\x7f])"
)


def _shows_a_style(doc: Doc, source: bytes) -> bool:
    """Older code uses `///` for headings and asides, which say nothing of its Java version."""
    if not doc.markdown:
        return not doc.empty
    attached = _NEXT_LINE.match(source, doc.end)
    return bool(doc.tags or (attached and _SENTENCE.match(doc.description)))


def file_style(file: JavaFile, settings: Settings, root: str) -> Style:
    """Follows the settings, then the build files up to `root`, then the file's own habits."""
    try:
        properties = editorconfig.get_properties(file.path)
    except (editorconfig.EditorConfigError, UnicodeError) as error:
        cause = " ".join(str(error).split())
        raise UserError(f"its .editorconfig cannot be read ({cause}); correct that file") from error

    def number(key: str, default: int) -> int:
        value = properties.get(key, "")
        return int(value) if value.isdecimal() and int(value) else default

    docs = (one.doc for one in file.declarations if one.doc)
    written = [doc.markdown for doc in docs if _shows_a_style(doc, file.source)]
    usual = 2 * sum(written) > len(written)
    build = read_build(Path(file.path).parent, Path(root))
    limit = build.line_limit
    tab_width = max(number("tab_width", DEFAULT_TAB_WIDTH), limit.tab_width if limit else 0)
    limits = (number("max_line_length", 0), limit.width if limit else 0)
    width = settings.width or min(filter(None, limits), default=0)
    allows_formatter = settings.width in (None, google_format.WIDTH) and not (
        0 < width < google_format.WIDTH
    )
    is_formatted = allows_formatter and _is_google_formatted(file, build)
    if is_formatted:
        width = google_format.WIDTH
    elif not width:
        # A file without a long line may be held to Checkstyle's default.
        width = SUN_WIDTH if _is_narrow(file) else DEFAULT_WIDTH
    return Style(
        markdown=usual if settings.style == "auto" else settings.style == "markdown",
        width=width,
        tab_width=tab_width,
        one_line=is_formatted or _folds_lone_summaries(file),
        google_format=is_formatted,
    )


def _is_google_formatted(file: JavaFile, build: Build) -> bool:
    """Most tidy files could be in the formatter's four-space style, so that needs more evidence."""
    indent = google_format.formatter_indent(file)
    if indent != google_format.AOSP_INDENT or build.uses_google_format:
        return indent is not None
    has_comments = any(one.documented for one in file.declarations)
    return has_comments and not (_is_narrow(file) and _has_final_parameters(file))


def _is_narrow(file: JavaFile) -> bool:
    lines = file.source.splitlines()
    return all(len(line) <= SUN_WIDTH or len(decode(line)) <= SUN_WIDTH for line in lines)


def _has_final_parameters(file: JavaFile) -> bool:
    """Returns whether there are parameters and all are `final`, as `sun_checks.xml` demands."""
    lists = (one.node.child_by_field_name("parameters") for one in file.methods if one.body)
    nodes = [node for one in lists for _, node, _ in parameter_nodes(file.source, one)]
    return bool(nodes) and all("final" in modifiers(file.source, one).keywords for one in nodes)


def _folds_lone_summaries(file: JavaFile) -> bool:
    """Returns whether most of the methods' comments of one line of text have no other line."""
    docs = (one.doc for one in file.methods if one.doc and one.documented)
    lone = [doc for doc in docs if not doc.markdown and len(doc.content.strip().splitlines()) == 1]
    return 2 * sum(len(doc.raw.splitlines()) == 1 for doc in lone) > len(lone)
