"""Lets the reviewer rewrite a comment in their editor, with the code below it for reference."""

import re
from collections.abc import Sequence

import click

from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import TOKEN, decode, encode

_REFERENCE = "// |"
_HEADING = "The code, for reference. Lines that start like this one are left out."
_BAD_ESCAPE = re.compile(r"(?<!\\)(?:\\\\)*\\u")


def edit_comment(comment: str, code: Sequence[str]) -> str:
    """Returns what was saved, without the code."""
    reference = [f"{_REFERENCE} {line}".rstrip() for line in (_HEADING, "", *code)]
    buffer = "\n".join([comment, "", *reference, ""])
    try:
        saved = click.edit(encode(buffer), extension=".java", require_save=False)
    except click.ClickException as error:
        raise UserError(f"{error.message}; set EDITOR to your editor") from error
    lines = re.split(r"\r\n?|\n", decode(saved or b"").lstrip("\ufeff"))
    kept = (line.rstrip() for line in lines if not line.lstrip().startswith(_REFERENCE))
    return "\n".join(kept).strip()


def is_doc_comment(text: str) -> bool:
    tokens = [token[0] for token in TOKEN.finditer(encode(text))]
    traditional = len(tokens) == 1 and text.startswith("/**") and text.endswith("*/")
    markdown = bool(tokens) and all(token.startswith(b"///") for token in tokens)
    return (traditional or markdown) and not _BAD_ESCAPE.search(text)
