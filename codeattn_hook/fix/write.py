"""Applies the chosen edits to a file's bytes, and proves that only comments changed."""

from collections.abc import Sequence

from codeattn_hook.errors import UserError
from codeattn_hook.findings import FileResult, Finding
from codeattn_hook.fix.place import splice
from codeattn_hook.java.lexer import code_tokens
from codeattn_hook.java.reader import read_java
from codeattn_hook.java.records import JavaFile


def outline(file: JavaFile) -> list[tuple[str, bool]]:
    """Lists each declaration's key and whether it is documented, leaving out local classes."""
    return [(one.key, one.documented) for one in file.declarations if not one.is_in_code]


def edited(result: FileResult, findings: Sequence[Finding]) -> bytes:
    """Returns the new file, once reading it again has shown the same code and no comment lost."""
    new = splice(result.original, [edit for finding in findings for edit in finding.edits])
    before, after = result.outline, outline(read_java(new))
    has_same_code = code_tokens(new) == code_tokens(result.original)
    has_same_declarations = [key for key, _ in before] == [key for key, _ in after]
    has_lost_comment = any(was > now for (_, was), (_, now) in zip(before, after, strict=False))
    if not has_same_code or not has_same_declarations or has_lost_comment:
        raise UserError(
            "was left alone, as the edit would change its code; write the comment by hand"
        )
    return new
