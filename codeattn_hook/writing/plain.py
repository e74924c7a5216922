"""Words the parts of a comment from the signature alone, where that can be done decently.

Each function returns None in place of filler.
"""

import re
from collections.abc import Sequence

from codeattn_hook.english.declaration_words import (
    BOOLEAN_TYPES,
    CONSTANT_NOUNS,
    ORDINALS,
    PLAIN_VALUE_TYPES,
)
from codeattn_hook.english.inflection import listed, past_participle, plural
from codeattn_hook.english.labels import field_words, reads_as_label, type_words
from codeattn_hook.english.names import NameReader, simple_type
from codeattn_hook.english.words import LINKING_WORDS, split_name
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.model.sketch import Sketch
from codeattn_hook.writing.plain_declarations import constant_summary, reads_as_noun, type_summary

BOOLEANS = ("boolean", "Boolean")
_CONTAINERS = r"(?:List|Set|Collection|Iterable|Iterator|Stream|Queue|Deque)"
_SAYS_NOTHING = frozenset({"value", "val", "flag", "b", "arg", "param", "obj", "object", "o"})
_SETTER_VERBS = ("set", "with")
_GENERAL_CAUSES = {
    "IOException": "if an I/O error occurs",
    "SQLException": "if a database error occurs",
    "InterruptedException": "if the thread is interrupted",
    "TimeoutException": "if the operation times out",
    "FileNotFoundException": "if the file cannot be found",
    "ClassNotFoundException": "if a class cannot be found",
    "MalformedURLException": "if the URL is malformed",
    "URISyntaxException": "if the URI is malformed",
    "UnknownHostException": "if the host cannot be resolved",
    "UnsupportedEncodingException": "if the encoding is not supported",
    "NoSuchAlgorithmException": "if the algorithm is not available",
    "GeneralSecurityException": "if a security error occurs",
    "CloneNotSupportedException": "if cloning is not supported",
    "NoSuchMethodException": "if the method cannot be found",
    "NoSuchFieldException": "if the field cannot be found",
    "IllegalAccessException": "if access is denied",
    "ExecutionException": "if the task throws an exception",
}
_RESULT_IS_OBJECT = lazy_pattern(
    r"(?:returns|gets|retrieves|obtains|computes|calculates|finds|fetches|provides) "
    r"((?:the|an?|all|this) .+)"
)
_RESULT_IS_ANSWER = lazy_pattern(
    r"(?:returns true if|(?:returns|gets|checks|determines|tests|indicates|tells)"
    r" (?:whether(?: or not)?|if)) (.+?)(?:,? (?:and )?false otherwise|,? otherwise false| or not)?"
)
_RESULT_IS_NEW = lazy_pattern(
    r"(?:creates|builds|constructs|makes|generates) (?:an?|the) (?:new )?(.+)"
)
_RESULT_IS_CONVERTED = lazy_pattern(r"converts .+ (?:to|into) (?:an? |the |its )?(.+)")
_AFTER_THE_HEAD = lazy_pattern(
    r",| (?:with|from|for|using|that|which|based|given|by|in|to|and|on) "
)
_LONGEST_RESULT = 9


class PlainWording:
    def __init__(self, sketch: Sketch, names: NameReader) -> None:
        self._sketch, self._names = sketch, names
        self._verb, *self._object = split_name(sketch.name) or ("",)

    def summaries(self) -> list[str]:
        """Returns the ways in which the name reads as a summary. The model weighs them."""
        sketch, names = self._sketch, self._names
        if sketch.is_constructor:
            return self._constructor_summaries()
        if not sketch.is_method:
            text = self._field_summary() if sketch.is_field else type_summary(sketch, names)
            return [text] if text else []
        verb, rest = self._verb, self._object
        if sketch.returns in BOOLEANS and verb in ("is", "has", "can") and rest:
            owner = names.words(split_name(sketch.owner)[-2:])
            about_owner = f"returns whether this {owner} {verb} {names.words(rest)}"
            return [] if sketch.parameters else [about_owner]
        if verb not in names.verbs or not rest or not LINKING_WORDS.isdisjoint((rest[0], rest[-1])):
            return []
        opening = "returns" if verb == "get" else names.verbs[verb]
        is_flag = sketch.returns in BOOLEANS or [kind for kind, _ in sketch.parameters] == [
            "boolean"
        ]
        if verb in ("get", "set") and is_flag:
            question = names.question(rest)
            return [f"{opening} {question}"] if question else []
        return [f"{opening} {names.noun_phrase(rest)}"]

    def last_resort(self) -> str:
        """Returns a summary for a draft, when nothing usable has been found."""
        sketch = self._sketch
        words = self._names.words(split_name(sketch.name)) or "requested"
        if sketch.is_method:
            fallback = f"performs the {words} operation"
        elif sketch.is_field:
            noun = (
                "flag"
                if sketch.type in BOOLEANS
                else "constant"
                if sketch.name.isupper()
                else "value"
            )
            fallback = f"the `{sketch.name}` {noun}"
        else:
            fallback = f"the `{sketch.name}` {sketch.kind}"
        return next(iter(self.summaries()), fallback)

    def parameter(self, kind: str, name: str) -> str | None:
        """Describes a parameter by a name, or else by its type if no other parameter has it."""
        is_only_one = sum(other == kind for other, _ in self._sketch.parameters) == 1
        return self.named(kind, name) or (self.by_type(kind) if is_only_one else None)

    def named(self, kind: str, name: str) -> str | None:
        """Returns what a parameter's name says or, in a setter, what the method's name does."""
        is_setter = self._verb in _SETTER_VERBS and len(self._sketch.parameters) == 1
        is_short = len(name) < 3 and name != "id"
        ends_flags_name = kind in BOOLEANS and list(split_name(name)) == self._object[-1:]
        if is_setter and self._object and (is_short or name in _SAYS_NOTHING or ends_flags_name):
            return self.value(kind, " ".join(self._object))
        if numbered := self._numbered(name):
            return numbered
        if name in ("other", "that"):
            noun = self.by_type(kind)
            return f"the other {noun.removeprefix('the ')}" if noun else None
        return None if is_short else self.value(kind, name)

    def _numbered(self, name: str) -> str | None:
        """Describes one of `arg0`, `arg1` and so on by its place among them."""
        noun = name.rstrip("0123456789")
        names = [other for _, other in self._sketch.parameters]
        series = [other for other in names if other.rstrip("0123456789") == noun]
        words = split_name(noun)
        if name not in series or noun in series or not reads_as_label(words, self._names):
            return None
        numbers = [int(other[len(noun) :]) for other in series]
        is_counting = numbers[0] <= 1 and numbers == list(
            range(numbers[0], numbers[0] + len(series))
        )
        if not is_counting or len(series) > len(ORDINALS):
            return None
        place = f"{ORDINALS[series.index(name)]} " if series[1:] else ""
        return f"the {place}{self._names.words(words)}"

    def value(self, kind: str, name: str) -> str | None:
        """Describes a variable by its name: "the timeout in seconds", "whether to retry"."""
        words = split_name(name)
        if not words or not name.isascii():
            return None
        if kind in BOOLEANS:
            return self._names.question(words)
        if words[0] in ("a", "an", "the", "p", "m") and words[1:]:
            words = words[1:]  # These prefixes only mark a parameter or a member.
        if words[-1] in LINKING_WORDS or not self._names.is_readable(words):
            return None
        return self._names.noun_phrase(words)

    def by_type(self, kind: str) -> str | None:
        """Describes a value by its class: "the event", or "the events" for a list of them."""
        many = re.fullmatch(
            rf"{_CONTAINERS}<(?:\? extends )?([\w.]+)>|([\w.]+)(?:\[\]|\.\.\.)", kind
        )
        name = simple_type(many[1] or many[2]) if many else simple_type(kind)
        words = list(split_name(name))
        is_type_variable = name.isupper() and len(name) < 3
        says_nothing = is_type_variable or name in ("Object", "Void", "Optional", *BOOLEANS)
        if says_nothing or not name.isascii() or not (name[:1].isupper() or many) or not words:
            return None
        if words[0] == "i" and words[1:]:
            del words[0]  # `IEvent` is an event.
        if many:
            words[-1] = plural(words[-1])
        return f"the {self._names.words(words)}"

    def result_of(self, summary: str, *, longest: int = _LONGEST_RESULT) -> str | None:
        """Returns the result that a summary names: "finds the owner" gives "the owner".

        One of more than `longest` words is cut to its head.
        """
        if self._sketch.returns in BOOLEANS:
            answer = _RESULT_IS_ANSWER.fullmatch(summary)
            return f"whether {answer[1]}" if answer else None
        if named := _RESULT_IS_OBJECT.fullmatch(summary):
            is_long = len(named[1].split()) > longest
            return _AFTER_THE_HEAD.split(named[1])[0] if is_long else named[1]
        if self._sketch.returns.islower() and "[" not in self._sketch.returns:
            return None  # A number that `createTable` returns is not the table.
        if made := _RESULT_IS_NEW.fullmatch(summary):
            return f"the new {_AFTER_THE_HEAD.split(made[1])[0]}"
        if converted := _RESULT_IS_CONVERTED.fullmatch(summary):
            return f"the {_AFTER_THE_HEAD.split(converted[1])[0]}"
        return None

    def general_cause(self, exception: str) -> str | None:
        """Returns what one of the JDK's common checked exceptions always means."""
        return _GENERAL_CAUSES.get(exception.rpartition(".")[2])

    def failure(self) -> str | None:
        """Returns "if the index cannot be loaded" for a method named `loadIndex`."""
        sketch, verb, rest = self._sketch, self._verb, self._object
        if sketch.is_constructor:
            return f"if the {self._names.words(split_name(sketch.owner))} cannot be created"
        has_object = bool(rest) and LINKING_WORDS.isdisjoint(rest)
        judges = verb in ("check", "validate", "verify", "ensure", "assert", "require", "test")
        if verb not in self._names.verbs or not has_object or judges:
            return None
        done = "retrieved" if verb == "get" else past_participle(verb)
        return f"if {self._names.noun_phrase(rest)} cannot be {done}"

    def type_parameter(self, name: str) -> str | None:
        """Describes a type variable by the parameter or the result that it is the type of."""
        variable = rf"(?:\? (?:extends|super) )?{re.escape(name)}"
        uses = [(kind, f"`{parameter}`") for kind, parameter in self._sketch.parameters]
        for kind, what in [*uses, (self._sketch.returns, "the result")]:
            for pattern, text in (
                (variable, f"the type of {what}"),
                (rf"{_CONTAINERS}<{variable}>|{variable}(?:\[\]|\.\.\.)", "the element type"),
                (rf"Class<{variable}>", f"the type that {what} represents"),
                (rf"\w*Map<{variable},.*>", "the key type"),
                (rf"\w*Map<[^,]*, ?{variable}>", "the value type"),
                (rf"(?:Optional|Supplier|Callable|\w*Future)<{variable}>", "the value type"),
                (rf"(?:Bi)?Function<.*, ?{variable}>", f"the result type of {what}"),
            ):
                if re.fullmatch(pattern, kind):
                    return text
        return self._conventional_type_parameter(name)

    def _conventional_type_parameter(self, name: str) -> str | None:
        """Reads a name that is a word, as `TKey`, `KeyT` and `RESULT` are."""
        words = [word for word in split_name(name) if word not in ("t", "type")]
        is_word = len("".join(words)) > 2 or words == ["id"]
        is_readable = is_word and reads_as_label(words, self._names)
        return f"the {self._names.words(words)} type" if is_readable else None

    def _field_summary(self) -> str | None:
        sketch = self._sketch
        if constant := constant_summary(sketch, self._names):
            return constant
        words = field_words(sketch.name)
        is_short = len("".join(words)) < 3 and words not in (["id"], ["x"], ["y"], ["z"])
        if is_short:
            is_telling = (
                simple_type(sketch.type) not in PLAIN_VALUE_TYPES and not sketch.name.isupper()
            )
            return self.by_type(sketch.type) if is_telling else None
        if sketch.name.isupper() and not words[1:] and words[0] not in CONSTANT_NOUNS:
            return None  # `BLACK` is one of a kind that the name does not give.
        own_type = type_words(sketch.type) if sketch.type.partition("<")[0].isalnum() else []
        if (
            own_type[1:] == words
            and reads_as_label(own_type, self._names)
            and not sketch.name.isupper()
        ):
            is_plain = simple_type(sketch.type) in PLAIN_VALUE_TYPES
            words = words if is_plain else own_type  # `KeyType type` is the key type.
        if sketch.type in BOOLEAN_TYPES:
            return self.value("boolean", "_".join(words))
        return self.value(sketch.type, "_".join(words)) if reads_as_noun(sketch.name) else None

    def _constructor_summaries(self) -> list[str]:
        sketch = self._sketch
        bare = f"creates a new `{sketch.owner}`"
        given = _all([self.parameter(*one) for one in sketch.parameters])
        if not 1 <= len(given) <= 3 or not all(text.startswith("the ") for text in given):
            return [bare]
        nouns = [text.removeprefix("the ") for text in given]
        return [bare, f"{bare} with the given {listed(nouns, 'and')}"]


def _all(texts: Sequence[str | None]) -> list[str]:
    """Returns the texts if none is lacking, and otherwise nothing."""
    return [text for text in texts if text] if all(texts) else []
