"""Mends stale `@param` tags. It renames and adds; it never removes what a person wrote."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from codeattn_hook.findings import Edit
from codeattn_hook.fix.place import Lines
from codeattn_hook.fix.render import Style, tag_lines
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Method
from codeattn_hook.model.contrasts import RIVALS, standard
from codeattn_hook.model.text import split_name
from codeattn_hook.rules import Staleness

_MARGIN = re.compile(rb"[ \t]*(?:\*+|///)?[ \t]*")
_EMPTY_WORDS = frozenset({"a", "an", "the", "p", "new", "given", "of", "to", "in", "value"})
_ARTICLES = ("a", "an", "the")
# In "@param list of items" the author left the name out, and the first word is prose.
_CONTINUES = re.compile(r"(?:of|if|to|for|in|on|that|which|with|from|when|or)\b")
_SYNONYMS = ({"count", "number", "many", "n"}, {"text", "string"}, {"index", "position"})


@dataclass(frozen=True)
class Mending:
    renames: dict[Tag, str]
    additions: list[str]
    complete: bool


def plan_mending(method: Method, doc: Doc, stale: Staleness) -> Mending:
    renames: dict[Tag, str] = {}
    tagged = {tag.argument for tag in doc.named("param")}
    free = [*stale.untagged, *(f"<{n}>" for n in method.type_parameters if f"<{n}>" not in tagged)]
    for tag in stale.unknown:
        fitting = [name for name in free if _still_true(tag, name, method, doc)]
        rivals = [
            other
            for other in stale.unknown
            if fitting and _still_true(other, fitting[0], method, doc)
        ]
        if len(fitting) == 1 and rivals == [tag]:
            renames[tag] = fitting[0]
    left = [tag for tag in stale.unknown if tag not in renames]
    # A tag that is left over may be the author's text for an untagged parameter.
    blocked = any(not tag.argument.startswith("<") for tag in left)
    additions = [] if blocked else [name for name in stale.untagged if name not in renames.values()]
    return Mending(renames, additions, complete=not left and not stale.contradictions)


def _still_true(tag: Tag, name: str, method: Method, doc: Doc) -> bool:
    """Whether the tag's text bears out every word of the new name, and none that it lost."""
    if name.startswith("<") or tag.argument.startswith("<"):
        return name == f"<{tag.argument}>"
    if re.search(rb"(?:\{@code |`|<code>)%s\b" % re.escape(encode(tag.argument)), doc.raw):
        return False
    if tag.argument.lower() == name.lower():
        return True
    old, new, text = ([standard(w) for w in split_name(s)] for s in (tag.argument, name, tag.text))
    around = {*split_name(method.name), *split_name(method.owner.name)} - RIVALS.keys()
    kind = next(parameter.type for parameter in method.parameters if parameter.name == name)

    def among(word: str, words: list[str]) -> bool:
        return any(_alike(word, other) for other in words)

    gained = [word for word in new if word not in _EMPTY_WORDS]
    # An `ItemList` is a list, not an item.
    heads = [standard(words[-1]) for token in tag.text.split() if (words := split_name(token))]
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


def tag_edits(
    method: Method, doc: Doc, mending: Mending, texts: Mapping[str, str], style: Style, lines: Lines
) -> list[Edit]:
    """Returns the renames, and each new tag at its parameter's place among the others."""
    edits = [Edit(*tag.argument_span, encode(name)) for tag, name in mending.renames.items()]
    tags = {mending.renames.get(tag, tag.argument): tag for tag in doc.named("param")}
    names = [parameter.name for parameter in method.parameters]
    for name in mending.additions:
        earlier = [tags[other] for other in names[: names.index(name)] if other in tags]
        anchor = earlier[-1] if earlier else next(tags[other] for other in names if other in tags)
        margin = lines.source[lines.start(anchor.start) : anchor.start]
        if not _MARGIN.fullmatch(margin):
            margin = lines.indent(doc.start) + (b"/// " if doc.markdown else b" * ")
        joint = lines.newline(anchor.start) + margin
        new = tag_lines(f"@param {name}", texts[name], doc.markdown, style.room(margin))
        text = joint.join(map(encode, new))
        if earlier:
            # The space keeps a final `*` of the text from meeting the comment's closing `/`.
            gap = b" " if lines.source[anchor.end : anchor.end + 1] == b"*" else b""
            edits.append(Edit(anchor.end, anchor.end, joint + text + gap))
        else:
            edits.append(Edit(anchor.start, anchor.start, text + joint))
    return edits
