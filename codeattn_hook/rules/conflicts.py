"""Words a conflict between a comment and the code, showing both sides."""

import re
from collections.abc import Iterable, Iterator

from codeattn_hook.english.claims.passages import Passage
from codeattn_hook.java.lexer import decode, encode
from codeattn_hook.java.records import Declaration, Field, JavaFile, Method
from codeattn_hook.java.syntax import children
from codeattn_hook.rules.rule import Context, Fault, Rule

_LONGEST_QUOTE = 90


def conflict(claim: Passage, objection: str, holder: Declaration | None = None) -> Fault:
    """Returns a fault that quotes the claim. `holder` is for a claim in another's comment."""
    words = _shortened(str(claim))
    if holder:
        message = f'the comment on `{holder.name}` says "{words}", but {objection}'
        return Fault(message, claim.span, f"{holder.key} {words}")
    return Fault(f'the comment says "{words}", but {objection}', claim.span, words)


def not_yet_reported(
    faults: Iterable[Fault], declaration: Declaration, context: Context, *others: Rule
) -> Iterator[Fault]:
    """Drops the faults in words that an earlier one, or one of the other rules, has reported."""
    faults = list(faults)
    if not faults:
        return
    running = [rule for rule in others if context.settings.runs(rule.name)]
    taken = [fault.span for rule in running for fault in rule.check(declaration, context)]
    subjects = set()
    for fault in faults:
        start, end = fault.span
        is_taken = any(start < other.end and other.start < end for other in taken)
        if not is_taken and fault.subject not in subjects:
            taken.append(fault.span)
            subjects.add(fault.subject)
            yield fault


def declared(declaration: Declaration) -> str:
    """Shows a declaration, and a field's value, with its line."""
    code = declaration.signature
    if isinstance(declaration, Field) and declaration.value and declaration.kind == "field":
        code += f" = {decode(declaration.value.text or b'')}"
    return f"`{_shortened(code)}` (line {declaration.line})"


def code_at(file: JavaFile, offset: int) -> str:
    """Shows the line of code that holds an offset, with its number."""
    lines = file.lines
    start = max(lines.start(offset), offset - 4 * _LONGEST_QUOTE)
    end = min(lines.next_start(offset), offset + 4 * _LONGEST_QUOTE)
    line = re.sub(r"^.*\*/", "", decode(file.source[start:end]))
    return f"`{_shortened(line.rstrip().removesuffix('{'))}` (line {lines.number(offset)})"


def code_on_line(file: JavaFile, line: int) -> str:
    offset = 0
    for _ in range(line - 1):
        offset = file.lines.next_start(offset)
    return code_at(file, offset)


def guard_on(name: str, method: Method) -> str:
    """Shows the line on which a body first tests a name or, failing that, first uses it."""
    word = rb"\b%s\b" % re.escape(encode(name))
    for pattern in (word + rb"[\w.()]*\s*(?:[<>]|[=!]=)|[<>]=?\s*" + word, word):
        if use := re.compile(pattern).search(method.file.source, method.header_end, method.end):
            return code_at(method.file, use.start())
    return declared(method)


def last_statement(method: Method) -> str:
    steps = children(method.body)
    return code_at(method.file, steps[-1].start_byte) if steps else declared(method)


def code_of(declaration: Declaration) -> bytes:
    """Returns the source of a field or a method, with its annotations."""
    return declaration.file.source[declaration.start : declaration.end]


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_QUOTE else f"{line[: _LONGEST_QUOTE - 3]}..."
