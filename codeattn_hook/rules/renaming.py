"""Decides whether a `@param` tag that names nothing belongs to a renamed parameter."""

import re
from collections import Counter

from codeattn_hook.english.abbreviations import spelt_out
from codeattn_hook.english.opposites import RIVALS
from codeattn_hook.english.words import split_name
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Method

_EMPTY_WORDS = frozenset({"a", "an", "the", "p", "new", "given", "of", "to", "in", "value"})
_ARTICLES = ("a", "an", "the")
# In "@param list of items" the author left the name out, and the first word is prose.
_CONTINUES = re.compile(r"(?:of|if|to|for|in|on|that|which|with|from|when|or)\b")
_SYNONYMS = ({"count", "number", "many", "n"}, {"text", "string"}, {"index", "position"})


def renamed_tags(
    method: Method, doc: Doc, unknown: list[Tag], untagged: list[str]
) -> dict[Tag, str]:
    """Pairs each `@param` that names nothing with the one untagged parameter that it describes."""
    tagged = {tag.argument for tag in doc.named("param")}
    free = [*untagged, *(f"<{n}>" for n in method.type_parameters if f"<{n}>" not in tagged)]
    fitting = {
        tag: [name for name in free if _still_true(tag, name, method, doc)] for tag in unknown
    }
    claims = Counter(name for names in fitting.values() for name in names)
    return {
        tag: names[0]
        for tag, names in fitting.items()
        if len(names) == claims[(names or [""])[0]] == 1
    }


def _still_true(tag: Tag, name: str, method: Method, doc: Doc) -> bool:
    """Whether the tag's text bears out every word of the new name, and none that it lost."""
    if name.startswith("<") or tag.argument.startswith("<"):
        return name == f"<{tag.argument}>"
    if re.search(rb"(?:\{@code |`|<code>)%s\b" % re.escape(encode(tag.argument)), doc.raw):
        return False
    if tag.argument.lower() == name.lower():
        return True
    old, new, text = ([spelt_out(w) for w in split_name(s)] for s in (tag.argument, name, tag.text))
    around = {*split_name(method.name), *split_name(method.owner.name)} - RIVALS.keys()
    kind = next(parameter.type for parameter in method.parameters if parameter.name == name)

    def among(word: str, words: list[str]) -> bool:
        return any(_alike(word, other) for other in words)

    gained = [word for word in new if word not in _EMPTY_WORDS]
    # An `ItemList` is a list, not an item.
    heads = [spelt_out(words[-1]) for token in tag.text.split() if (words := split_name(token))]
    lost = [word for word in old if not among(word, new)]
    units = [word for word in text if "seconds" in RIVALS.get(word, ()) or word == "seconds"]
    return (
        bool(gained)
        and not (lost and (old[0] in _ARTICLES or _CONTINUES.match(tag.text)))
        and (len(gained[-1]) > 1 or gained[-1] in old or gained[-1] == "n")
        and among(gained[-1], old + heads)
        and not tag.text.startswith((name, "of "))
        and all(among(word, old + text) or word in around for word in gained)
        and not any(word in RIVALS and len(word) > 1 for word in lost)
        and not (old[-1:] and old[-1] in lost and old[-1] in text)
        and not any(RIVALS.get(word, set()) & {*text} and word not in text for word in new)
        and not (units and kind.endswith(("Duration", "Instant")))
    )


def _alike(a: str, b: str) -> bool:
    """Takes `msg` for `message` and `n` for `count`, but never one of two rivals for the other."""
    short, long = sorted((a, b), key=len)
    if a == b or any(a in group and b in group for group in _SYNONYMS):
        return True
    if len(short) < 3 or len(long) - len(short) < 2 or short in RIVALS or short[0] != long[0]:
        return False
    return bool(re.match(".*".join(short), long)) and (
        len(short) == 3 or not re.search("[aeiou]", short[1:])
    )
