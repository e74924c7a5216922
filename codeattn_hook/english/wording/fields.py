"""Words the facts about a field or an enum constant."""

import re
from collections.abc import Iterator, Sequence

from codeattn_hook.english import declaration_words as known
from codeattn_hook.english.inflection import listed
from codeattn_hook.english.labels import field_words, reads_as_label
from codeattn_hook.english.names import NameReader
from codeattn_hook.english.phrases import link
from codeattn_hook.english.statements import REMARK, SUMMARY, Source, SourceKind, Statement
from codeattn_hook.english.wording.sources import source_of
from codeattn_hook.english.wording.vocabulary import is_secret
from codeattn_hook.english.words import split_name
from codeattn_hook.facts.expressions import Constant, Literal
from codeattn_hook.facts.field_roles import (
    Carries,
    DefaultValue,
    FixedValue,
    OwnInstance,
    ReadBy,
)
from codeattn_hook.facts.nodes import source
from codeattn_hook.facts.records import Fact
from codeattn_hook.java.records import Field, Visibility
from codeattn_hook.lazy import lazy_pattern

# A key or a token has digits among its letters, or is one long run of them.
_HARMLESS_TEXT = lazy_pattern(r"[-.]{0,2}(?:(?:[A-Z]?[a-z]{1,14}|[A-Z]{1,14})[-._/ :]?+){1,9}\d?")
_GIBBERISH = lazy_pattern(r"(?i)[^aeiouy\W_]{6}")
_LONGEST_TEXT = 60
_LONGEST_NUMBER = 10


class FieldWording:
    def __init__(self, field: Field, names: NameReader) -> None:
        self._field, self._names, self._words = field, names, field_words(field.name)

    def statements(self, facts: Sequence[Fact]) -> Iterator[Statement]:
        field = self._field
        if not self._words or not field.name.isascii():
            return
        sharing = _names_in_declaration(field)
        if summary := self._several(sharing) if sharing[1:] else self._by_convention():
            yield Statement(
                SUMMARY, summary, Source(SourceKind.SIGNATURE, field.file.path, field.line)
            )
        if summary or sharing[1:]:
            return  # In `int width, height;` a fact about one field would be shown for both.
        # The first fact of each part is the most telling.
        statements = [one for one in map(self._statement, facts) if one]
        for part in (SUMMARY, REMARK):
            yield from [one for one in statements if one.part == part][:1]

    def _several(self, names: Sequence[str]) -> str | None:
        labels = [field_words(name) for name in names]
        is_flag = self._field.type in known.BOOLEAN_TYPES
        # `IDLE` and `BUSY` are of a kind that their names do not give.
        is_bare_constant = self._field.name.isupper() and any(len(one) == 1 for one in labels)
        if (
            is_flag
            or is_bare_constant
            or not all(reads_as_label(words, self._names) for words in labels)
        ):
            return None
        return listed([self._names.noun_phrase(words) for words in labels], "and")

    def _by_convention(self) -> str | None:
        field = self._field
        if field.name == "serialVersionUID":
            return "the version of the serialized form"
        if field.name == "TAG" and source(field.value).endswith(".class.getSimpleName()"):
            return "the tag for log messages"
        is_logger = field.type.endswith(("Logger", "Log"))
        return "the logger" if is_logger and self._words in (["log"], ["logger"]) else None

    def _statement(self, fact: Fact) -> Statement | None:
        match fact:
            case OwnInstance() if self._words in (["instance"], ["singleton"]):
                return Statement(SUMMARY, "the shared instance", source_of(fact, "its value"))
            case ReadBy() if summary := self._by_getter(fact):
                return Statement(SUMMARY, summary, source_of(fact, "its getter"))
            case FixedValue():
                return self._fixed_value(fact)
            case DefaultValue() if value := self._default(fact.value):
                return Statement(REMARK, f"Defaults to {value}", source_of(fact, "its value"))
            case Carries() if remark := self._carried(fact):
                return Statement(REMARK, remark, source_of(fact, "its argument"))
        return None

    def _by_getter(self, fact: ReadBy) -> str | None:
        """A getter's name often spells out what the field's abbreviates."""
        verb, *words = split_name(fact.getter.name) or ("",)
        is_fuller = len("".join(words)) > len("".join(self._words))
        if not is_fuller or not words or not self._names.is_readable(words):
            return None
        is_flag = self._field.type in known.BOOLEAN_TYPES
        is_noun = verb == "get" and not is_flag and reads_as_label(words, self._names)
        return self._names.noun_phrase(words) if is_noun else None

    def _fixed_value(self, fact: FixedValue) -> Statement | None:
        words, origin = self._words, source_of(fact, "its value")
        value = self._shown(fact.value, self._field.name)
        if value is None:
            return None
        remark = Statement(REMARK, f"Its value is {value}", origin)
        is_quantity = not (known.LIMITS | known.QUANTITIES).isdisjoint(words)
        if fact.value.type != "String":
            is_code = words[0] in known.FAMILIES and known.LIMITS.isdisjoint(words)
            is_wanted = is_quantity and not is_code and fact.value.type != "boolean"
            return remark if is_wanted else None
        ends = (words[0], *[word for word in words[1:] if word != "name"][-1:])
        things = [known.NAMED_THINGS[word] for word in ends if word in known.NAMED_THINGS]
        # `DEFAULT_TABLE` and `PROP_MODE_FAST_VALUE` hold values, whatever else their names say.
        is_name = known.LIMITS.isdisjoint(words) and known.NOT_NAMES.isdisjoint(words)
        if fact.value.value == self._field.name:
            return None
        if things and is_name and " " not in value and self._is_named_after(str(fact.value.value)):
            return Statement(SUMMARY, f"the name of the `{fact.value.value}` {things[0]}", origin)
        return remark

    def _is_named_after(self, text: str) -> bool:
        own = [word for word in self._words if word not in known.NAMED_THINGS and word != "name"]
        return bool(own) and own[-1][:4] in text.lower() and own[0][:4] in text.lower()

    def _default(self, value: Literal | Constant) -> str | None:
        if isinstance(value, Literal):
            return self._shown(value, self._field.name) if value.value else None
        constant = value.declaration
        if constant.visibility >= Visibility.PROTECTED and constant.owner is self._field.owner:
            return link(f"#{constant.name}")
        return self._shown(value.value, self._field.name, constant.name) if value.value else None

    def _carried(self, fact: Carries) -> str | None:
        words, value = (
            field_words(fact.field),
            self._shown(fact.value, self._field.name, fact.field),
        )
        repeats_name = "".join(split_name(str(fact.value.value))) == "".join(self._words)
        is_singular = reads_as_label(words, self._names) and not words[-1].endswith("s")
        if not value or repeats_name or fact.value.type == "boolean" or not is_singular:
            return None
        # `name()` is another thing.
        return None if words == ["name"] else f"Its {self._names.words(words)} is {value}"

    def _shown(self, literal: Literal, *about: str) -> str | None:
        """Returns a literal as a comment shows it, unless it might be a secret."""
        spelling, text = literal.spelling, literal.value
        if literal.type == "boolean":
            return spelling
        if text is None or is_secret(self._field.owner.name, *about):
            return None
        if literal.type == "char":
            return None
        if isinstance(text, str):
            is_words = len(text) <= _LONGEST_TEXT and _HARMLESS_TEXT.fullmatch(text)
            is_harmless = is_words and not _GIBBERISH.search(text) and not is_secret(text)
            return f"`{spelling}`" if is_harmless else None
        is_decimal = re.fullmatch(r"(-?(?:0|[1-9][\d_]*)(?:\.\d+)?)[lLfFdD]?", spelling)
        number = is_decimal[1].replace("_", "") if is_decimal else ""
        return number if 0 < len(number) <= _LONGEST_NUMBER else None


def _names_in_declaration(field: Field) -> list[str]:
    declarators = field.node.children_by_field_name("declarator")
    return [source(one.child_by_field_name("name")) for one in declarators]
