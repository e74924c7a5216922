"""Builds the encoder's input. Training and the hook both call `build_input`."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part, throws_part
from codeattn_hook.english.words import split_name
from codeattn_hook.model.sketch import Context, Sketch
from codeattn_hook.model.vocabulary import Vocabulary

MAX_PARAMS, MAX_THROWS = 10, 3
SLOTS = 3 + MAX_PARAMS + MAX_THROWS
"""A slot ties one part of the comment to the tokens that it is about. Slot 0 is no part."""
MAX_OUTPUT = 32
BODY_IDS = 56
WORD, CATEGORY, ROLE, SLOT = range(4)
"""The columns of an input."""

_TOKEN = re.compile(r"[\w$]+|\.\.\.|\S")
_SILENT = frozenset({"final", "(", ")"})


class Role(IntEnum):
    """Where a token stands. Roles from FIELD_DOC on are context, which the code never sees."""

    PADDING = 0
    OWNER = auto()
    SUPERTYPE = auto()
    MODIFIER = auto()
    RESULT = auto()
    NAME = auto()
    CONSTRUCTOR = auto()
    PARAM_TYPE = auto()
    PARAM_NAME = auto()
    THROWS = auto()
    BODY = auto()
    LITERAL = auto()
    FIELD_DOC = auto()
    HINT = auto()
    FIRST_SIGNATURE = auto()
    FIRST_DOC = auto()
    SECOND_SIGNATURE = auto()
    SECOND_DOC = auto()


VARIABLE_CATEGORIES = 2 * len(Role)
"""Token Encoding's ids for variables: by role, and by whether the token starts a name."""


def slots(sketch: Sketch) -> dict[str, int]:
    """Numbers the parts of the comment that the model writes."""
    found = {SUMMARY: 1, RETURNS: 2} if sketch.returns else {SUMMARY: 1}
    for i, (_, name) in enumerate(sketch.parameters[:MAX_PARAMS]):
        found[param_part(name)] = 3 + i
    for i, exception in enumerate(sketch.throws[:MAX_THROWS]):
        found[throws_part(exception)] = 3 + MAX_PARAMS + i
    return found


class _Input:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.cells: list[int] = []

    def __len__(self) -> int:
        return len(self.cells) // 4

    def code(self, tokens: Sequence[str], role: Role, slot: int, limit: int) -> None:
        """Adds code, encoding each token as a symbol, a keyword or a variable."""
        cells, vocabulary = self.cells, self.vocabulary
        stop = len(cells) + 4 * limit
        for token in tokens:
            entry = vocabulary.dictionary.get(token)
            if entry is None:
                category, ids = 2 * role + 1, vocabulary.encode(split_name(token))
            else:
                category, ids = VARIABLE_CATEGORIES + entry, vocabulary.word(token)
            for word in ids:
                cells += (word, category, role, slot)
                category = 2 * role
        del cells[stop:]

    def text(self, text: str, role: Role, slot: int, limit: int) -> None:
        self.code(_TOKEN.findall(text[:400]), role, slot, limit)

    def phrase(self, text: str, role: Role, slot: int, limit: int, is_summary: bool) -> None:
        """Adds a phrase as the decoder would write it, end mark and all, ready to be copied."""
        ids = self.vocabulary.phrase(text, is_summary)[:limit] + self.vocabulary.word("<end>")
        for i, word in enumerate(ids):
            self.cells += (word, 2 * role + (i == 0), role, slot)


def build_input(
    sketch: Sketch, context: Context | None, vocabulary: Vocabulary
) -> NDArray[np.int16]:
    """Returns [length, 4]: class, signature and body, then any context."""
    out, slot_of = _Input(vocabulary), slots(sketch)
    out.code([sketch.owner_kind, sketch.owner], Role.OWNER, 0, 9)
    out.code(re.findall(r"\b[A-Z]\w+", sketch.supertypes[:200])[:1], Role.SUPERTYPE, 0, 4)
    out.code([word.lstrip("@") for word in sketch.modifiers], Role.MODIFIER, 0, 5)
    if sketch.is_constructor:
        out.code(["new", sketch.name], Role.CONSTRUCTOR, 1, 12)
    elif sketch.is_method:
        out.text(sketch.returns or "void", Role.RESULT, slot_of.get(RETURNS, 0), 8)
        out.code([sketch.name], Role.NAME, 1, 12)
    else:
        # A token that no method has opens the name, and so sets the summary's topic apart.
        out.text(sketch.type, Role.RESULT, 0, 8)
        out.code(["=" if sketch.is_field else sketch.kind, sketch.name], Role.NAME, 1, 12)
    parameter_slots = {}
    for kind, name in sketch.parameters[:MAX_PARAMS]:
        slot = parameter_slots[name] = slot_of[param_part(name)]
        out.text(kind, Role.PARAM_TYPE, slot, 6)
        out.code([name], Role.PARAM_NAME, slot, 6)
    for exception in sketch.throws[:MAX_THROWS]:
        out.code([exception.rpartition(".")[2]], Role.THROWS, slot_of[throws_part(exception)], 5)
    _add_body(out, sketch.body, parameter_slots)
    if context is not None:
        _add_context(out, sketch, context, slot_of)
    return np.array(out.cells, dtype=np.int16).reshape(-1, 4)


def _add_body(out: _Input, body: Sequence[str], parameter_slots: dict[str, int]) -> None:
    """Brackets of calls are left out: they are a quarter of all tokens and say little."""
    stop, previous = len(out) + BODY_IDS, ""
    for token in body:
        room = stop - len(out)
        if room <= 0:
            break
        if token[0] in "\"'":
            out.code(['"', token], Role.LITERAL, 0, min(room, 9))
        elif token not in _SILENT:
            slot = 0 if previous == "." else parameter_slots.get(token, 0)
            out.code([token], Role.BODY, slot, min(room, 8))
        previous = token


def _add_context(out: _Input, sketch: Sketch, context: Context, slot_of: dict[str, int]) -> None:
    if context.field_doc:
        out.phrase(context.field_doc, Role.FIELD_DOC, 1, 24, is_summary=False)
    roles = ((Role.FIRST_SIGNATURE, Role.FIRST_DOC), (Role.SECOND_SIGNATURE, Role.SECOND_DOC))
    returns_shown = not sketch.returns or RETURNS in context.hints
    for other, (signature, doc) in zip(context.neighbours, roles, strict=False):
        out.code(["new" if other.is_constructor else other.name], signature, 1, 8)
        out.code([name for _, name in other.parameters], signature, 0, 6)
        out.phrase(other.texts[SUMMARY], doc, 1, MAX_OUTPUT - 1, is_summary=sketch.is_method)
        if not returns_shown and RETURNS in other.texts:
            out.phrase(other.texts[RETURNS], doc, 2, 20, is_summary=False)
            returns_shown = True
    for part, text in context.hints.items():
        if part in slot_of:
            is_summary = part == SUMMARY and sketch.is_method
            out.phrase(text, Role.HINT, slot_of[part], 24, is_summary)


def pad(inputs: Sequence[NDArray[np.int16]], multiple: int = 1) -> NDArray[np.int64]:
    """Stacks [length, columns] arrays into [batch, longest, columns], filled with zeros."""
    length = -(-max(map(len, inputs)) // multiple) * multiple
    batch = np.zeros((len(inputs), length, inputs[0].shape[1]), dtype=np.int64)
    for row, one in zip(batch, inputs, strict=True):
        row[: len(one)] = one
    return batch
