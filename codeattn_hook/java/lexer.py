"""A flat view of Java source, for jobs that must not depend on a sound syntax tree."""

from codeattn_hook.lazy import lazy_pattern

_COMMENT = rb"//[^\r\n]*|/\*(?>(?:[^*]++|\*(?!/))*)(?:\*/|\Z)"
_LITERAL = rb'"""(?:\\.|[^\\])*?(?:"""|\Z)|"(?>(?:\\.|[^"\\\r\n])*)"?|\'(?>(?:\\.|[^\'\\\r\n])*)\'?'
TOKEN = lazy_pattern(rb"(?s)(?:%s)|(%s|[\w$\x80-\xff]+|\S)" % (_COMMENT, _LITERAL))
"""Matches each comment and token; group 1 is set for tokens alone."""


def code_tokens(source: bytes) -> list[bytes]:
    """Returns the tokens outside comments. Operators come one character at a time."""
    return list(filter(None, TOKEN.findall(source)))


def decode(data: bytes) -> str:
    """Returns text that `encode` turns back into the same bytes, whatever their encoding."""
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
