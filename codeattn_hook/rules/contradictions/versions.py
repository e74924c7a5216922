"""Pairs a declaration with its form before the change."""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Passage, Reading, read
from codeattn_hook.java.records import Declaration
from codeattn_hook.rules.rule import Context


def earlier_form(declaration: Declaration, context: Context) -> Declaration | None:
    """Finds it by its key or, if its name or parameters have changed, by its comment."""
    earlier = context.earlier_declarations.get(declaration.key)
    if earlier is None and declaration.doc:
        earlier = context.earlier_by_comment.get(declaration.doc.raw)
        if earlier and any(one.key == earlier.key for one in declaration.file.declarations):
            return None  # It is still there, so this is a new declaration with the same comment.
    return earlier if earlier and earlier.kind == declaration.kind else None


def passages(reading: Reading) -> Iterator[Passage]:
    """Yields the description, and the text of each tag that describes the code."""
    yield reading.description
    for tag in reading.doc.named("param", "return", "throws", "exception"):
        yield reading.of_tag(tag)


def is_left_as_it_was(words: Passage, earlier: Declaration) -> bool:
    """Returns whether the earlier comment had these words too."""
    return earlier.doc is not None and any(
        words.text in passage.text for passage in passages(read(earlier.doc))
    )
