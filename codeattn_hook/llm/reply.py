"""Takes a reply apart into phrases. Whatever is not a phrase of a comment is thrown away."""

import json
import re
from dataclasses import dataclass
from typing import Any

from codeattn_hook.english.inflection import uncapitalised
from codeattn_hook.english.phrases import LITERALS
from codeattn_hook.english.statements import REMARK, RETURNS, SUMMARY, param_part, throws_part
from codeattn_hook.java.javadoc import Doc

_LONGEST_REPLY = 20_000
_JAVADOC = re.compile(r"(?s)/\*\*.*?\*/")
_INLINE_TAG = re.compile(r"\{@(?:code|literal|link|linkplain)\s+#?([^{}]*)\}|<code>([^<>]*)</code>")
_PLAIN_MARKS = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"', "\u2011": "-", "\u2013": "-"}
    | {"\u2014": " - ", "\u2026": "..."}
)


class MalformedError(Exception):
    """The reply does not have the form that was asked for."""


@dataclass
class Reply:
    phrases: dict[str, str]
    """By part. The sentences after the summary are one remark."""
    is_sure: bool = True


def _json_object(reply: str) -> dict[str, Any] | None:
    """Finds the object in a reply, which may be fenced or follow the model's reasoning."""
    text = after_reasoning(reply)
    try:
        found, _ = json.JSONDecoder(strict=False).raw_decode(text, max(0, text.find("{")))
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def read_reply(reply: str) -> Reply:
    """Reads the JSON that was asked for, or the Javadoc that some models write instead."""
    fields = _json_object(reply)
    if fields is None or "summary" not in fields:
        comment = _JAVADOC.search(after_reasoning(reply))
        if comment is None:
            raise MalformedError
        fields = _fields_of(Doc(comment[0].encode(errors="replace"), 0))
    phrases = {SUMMARY: _phrase(fields["summary"]), REMARK: _phrase(fields.get("details"))}
    tags = {param_part(name): text for name, text in _named(fields.get("params"))}
    tags[RETURNS] = fields.get("returns")
    tags |= {throws_part(name): text for name, text in _named(fields.get("throws"))}
    proper_names = set(re.findall(r"(?<=[^.] )[A-Z]\w+", " . ".join(phrases.values())))
    for part, text in tags.items():
        phrase = _phrase(text)
        is_proper = re.split(r"\W", phrase)[0] in proper_names
        phrases[part] = phrase if is_proper else uncapitalised(phrase)
    if not phrases[SUMMARY]:
        raise MalformedError
    is_sure = fields.get("sure") not in (False, "false")
    return Reply({part: text for part, text in phrases.items() if text}, is_sure)


def after_reasoning(reply: str) -> str:
    return reply.rpartition("</think>")[2][:_LONGEST_REPLY]


def _fields_of(doc: Doc) -> dict[str, Any]:
    return {
        "summary": doc.description.replace("<p>", " ").replace("</p>", " "),
        "params": {tag.argument: tag.text for tag in doc.named("param")},
        "returns": next((tag.text for tag in doc.named("return")), ""),
        "throws": {tag.argument: tag.text for tag in doc.named("throws", "exception")},
    }


def _named(tags: object) -> list[tuple[str, Any]]:
    """Reads a list of names and texts, or an object that maps the one to the other."""
    if isinstance(tags, dict):
        return list(tags.items())
    if not tags:
        return []
    if not isinstance(tags, list) or not all(map(_is_tag, tags)):
        raise MalformedError
    return [(tag["name"].strip("` "), tag["text"]) for tag in tags]


def _is_tag(tag: object) -> bool:
    return isinstance(tag, dict) and isinstance(tag.get("name"), str) and "text" in tag


def _phrase(text: object) -> str:
    if text is None:
        return ""
    if not isinstance(text, str):
        raise MalformedError
    text = " ".join(text.translate(_PLAIN_MARKS).split())
    # A phrase marks its links with control characters, which a reply must not be able to forge.
    if not text.isprintable():
        raise MalformedError
    text = _INLINE_TAG.sub(lambda tag: f"`{(tag[1] or tag[2] or '').strip()}`", text)
    for literal in LITERALS:
        text = text.replace(f"`{literal}`", literal)
    return text.rstrip(" .")
