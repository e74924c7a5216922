"""A piece of a comment, with the place in the project that makes it true."""

from enum import StrEnum
from typing import NamedTuple

SUMMARY, RETURNS, REMARK, DEPRECATED = "summary", "return", "remark", "deprecated"
"""The parts of a comment, beside the tags that name something. A remark follows the summary."""


def param_part(name: str) -> str:
    return f"param {name}"


def throws_part(exception: str) -> str:
    return f"throws {exception.rpartition('.')[2]}"


class SourceKind(StrEnum):
    SIGNATURE = "signature"
    CODE = "code"
    COMMENT = "comment"
    MODEL = "model"
    LLM = "llm"


class Source(NamedTuple):
    kind: SourceKind
    path: str
    """Absolute."""
    line: int
    detail: str = ""
    """Says what stands there, such as "guard" or "the comment of the field size"."""


class Statement(NamedTuple):
    part: str
    phrase: str
    source: Source
    is_addition: bool = False
    """Whether it follows the part's main text after a comma, as "or null if it is empty" does."""
    exception: str = ""
    """For a `@throws` text, the exception, spelt so that it resolves in the method's file."""
