"""Has markdown-it find the code and the links of a `///` comment, and says where each is."""

from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from codeattn_hook.java.doc_parts import Content, InlineTag, Verbatim
from codeattn_hook.java.lines import Span
from codeattn_hook.lazy import lazy_pattern

_JAVA_REFERENCE = lazy_pattern(r"(?:[\w$.]+/)?[\w$.]*(?:#[\w$]+(?:\([^()]*\))?)?")
_MARGIN = lazy_pattern(rb"[ \t\f]*///")


def markdown_parts(raw: bytes, content: Content) -> list[InlineTag | Verbatim]:
    """Returns the code blocks, the code spans and the links to Java elements."""
    lines = raw.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, lines))]
    environment: dict[str, object] = {}
    found: list[InlineTag | Verbatim] = []
    for block in _parser().parse(_without_margins(lines), environment):
        if block.map is None:
            continue
        start, end = (starts[line] for line in block.map)
        if block.type in ("fence", "code_block"):
            found.append(Verbatim(content.span(start, end)))
        elif block.type == "inline":
            # markdown-it keeps no positions within a paragraph, so the rules below record them.
            # Latin-1 makes each byte one character, so that positions are offsets.
            spans: list[tuple[str, Span, Span]] = []
            paragraph = content.text[start:end].decode("latin-1")
            _parser().inline.parse(paragraph, _parser(), environment | {"spans": spans}, [])
            for name, *places in spans:
                whole, inner = (Span(start + one.start, start + one.end) for one in places)
                found.append(content.inline_tag(name, whole, inner))
    return found


def _without_margins(lines: list[bytes]) -> str:
    """Removes the slashes, and then the indentation that all lines share, as javadoc does."""
    texts = [_MARGIN.sub(b"", line, count=1).rstrip(b"\r\n") for line in lines]
    shared = min((len(text) - len(text.lstrip()) for text in texts if text.strip()), default=0)
    return b"\n".join(text[shared:] for text in texts).decode("latin-1")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table").disable("inline")
    parser.inline.ruler.at("backticks", _code_span)
    parser.inline.ruler.after("link", "java_link", _java_link)
    return parser


def _code_span(state: StateInline, silent: bool) -> bool:
    start, tokens_before = state.pos, len(state.tokens)
    matched = rules_inline.backtick(state, silent)
    if len(state.tokens) > tokens_before:
        ticks = len(state.tokens[-1].markup)
        inner = Span(start + ticks, state.pos - ticks)
        state.env["spans"].append(("code", Span(start, state.pos), inner))
    return matched


def _java_link(state: StateInline, silent: bool) -> bool:
    """Matches `[List#add]` and `[label][List#add]`, which the `link` rule has found undefined."""
    start, source = state.pos, state.src
    if silent or source[start] != "[":
        return False
    opening, closing = start, state.md.helpers.parseLinkLabel(state, start)
    if closing >= 0 and source.startswith("[", closing + 1):
        opening, closing = closing + 1, state.md.helpers.parseLinkLabel(state, closing + 1)
    if closing <= opening + 1 or not _JAVA_REFERENCE.fullmatch(source, opening + 1, closing):
        return False
    state.pos = closing + 1
    state.env["spans"].append(("link", Span(start, state.pos), Span(opening + 1, closing)))
    return True
