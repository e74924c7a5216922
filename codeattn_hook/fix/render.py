"""Lays a comment's texts out as lines."""

import textwrap

from codeattn_hook.data_classes import frozen
from codeattn_hook.findings import Comment
from codeattn_hook.fix.escape import GLUE, markup
from codeattn_hook.java.lexer import decode, encode

_NARROWEST = 24


@frozen
class Style:
    markdown: bool
    width: int
    tab_width: int
    one_line: bool = False
    """Whether a lone summary stands on one line with `/**` and `*/`."""
    google_format: bool = False
    """Whether google-java-format will rewrite any traditional comment that is not in its layout."""

    def markup(self, phrase: str) -> str:
        is_refilled = self.google_format and not self.markdown
        return markup(phrase, self.markdown, google_format=is_refilled)

    def fits(self, line: bytes) -> bool:
        return len(decode(line).expandtabs(self.tab_width)) <= self.width

    def room(self, margin: bytes) -> int:
        """Returns how many columns are left for text after `margin`."""
        return max(_NARROWEST, self.width - len(margin.expandtabs(self.tab_width)))

    @property
    def margin(self) -> bytes:
        return b"/// " if self.markdown else b" * "


def marked_up(phrases: Comment, style: Style) -> Comment:
    """Returns the texts as they will be inserted."""

    def convert(phrase: str) -> str:
        return style.markup(phrase).replace(GLUE, " ")

    return Comment(
        summary=convert(phrases.summary + ".") if phrases.summary else None,
        params={name: convert(phrase) for name, phrase in phrases.params.items()},
        returns=convert(phrases.returns) if phrases.returns else None,
        throws={name: convert(phrase) for name, phrase in phrases.throws.items()},
        deprecated=convert(phrases.deprecated) if phrases.deprecated else None,
    )


def tag_lines(head: str, phrase: str, style: Style, room: int, *, column: int = 0) -> list[str]:
    """Lays out one tag. With a `column`, its text starts that far from the `@` on each line."""
    # In Markdown, four spaces would start a code block.
    hanging = "  " if style.markdown else "    "
    if column and not style.markdown and column < room - _NARROWEST:
        hanging = " " * max(column, len(head) + 1)
    padded = head.ljust(column - 1).replace(" ", GLUE)
    return _wrap(f"{padded} {style.markup(phrase)}", room, hanging)


def description_lines(markup: str, room: int) -> list[str]:
    return _wrap(markup, room, "")


def render_javadoc(
    phrases: Comment, style: Style, indent: bytes, *, inline_return: bool = False
) -> str:
    """Returns the comment without its indentation, wrapped to fit once it has that.

    With `inline_return`, a summary that only repeats the `@return` tag becomes `{@return}`.
    """
    room = style.room(indent + style.margin)
    description, returns = style.markup(f"{phrases.summary}."), phrases.returns
    if inline_return and returns and phrases.summary == f"Returns {returns}":
        description, returns = f"{{@return{GLUE}{style.markup(returns)}}}", None
    lines = description_lines(description, room)
    tags = [(f"@param {name}", phrase) for name, phrase in phrases.params.items()]
    tags += [("@return", returns)] if returns else []
    tags += [(f"@throws {name}", phrase) for name, phrase in phrases.throws.items()]
    tags += [("@deprecated", phrases.deprecated)] if phrases.deprecated else []
    if style.one_line and not style.markdown and not tags and len(lines) == 1:
        folded = f"/** {lines[0]} */"
        if style.fits(indent + encode(folded)):
            return folded
    if tags:
        lines.append("")
    for head, phrase in tags:
        lines += tag_lines(head, phrase, style, room)
    body = [(style.margin.decode() + line).rstrip() for line in lines]
    return "\n".join(body if style.markdown else ["/**", *body, " */"])


def _wrap(text: str, room: int, hanging: str) -> list[str]:
    lines = [text]
    if len(text) > room:
        lines = textwrap.wrap(
            text, room, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
        )
    return [line.replace(GLUE, " ") for line in lines]
