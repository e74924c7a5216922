"""Drafts made by rule, from the name or the file's comments. The model weighs them like its own."""

from collections.abc import Iterator, Mapping

from codeattn_hook.english.phrases import CLOSE, OPEN
from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.english.words import LINKING_WORDS, split_name, stem
from codeattn_hook.model.sketch import Sketch
from codeattn_hook.model.vocabulary import Vocabulary
from codeattn_hook.writing.request import Request


def by_rule(request: Request, part: str, warm: bool, vocabulary: Vocabulary) -> Iterator[list[str]]:
    """Warm, yields the same part of similar methods, renamed for this one. Cold, the name."""
    method, context = request.method, request.context
    if warm:
        for other in [context.hints[part][1]] if part in context.hints else context.neighbours:
            # The vocabulary would drop the letters that are not ASCII, and with them the meaning.
            if part in other.texts and other.texts[part].isascii():
                words = vocabulary.voiced(other.texts[part], is_summary=part == SUMMARY)
                yield _renamed(words, other, method, vocabulary.conjugated)
    elif part == SUMMARY and (plain := _rewording(method, vocabulary.conjugated)):
        yield plain


def _rewording(method: Sketch, verbs: Mapping[str, str]) -> list[str] | None:
    """Returns the name as a sentence, if it reads as one."""
    verb, *rest = split_name(method.name) or ("",)
    if method.is_constructor:
        return ["creates", "a", "new", OPEN, *split_name(method.owner), CLOSE]
    if verb not in verbs or not rest or not LINKING_WORDS.isdisjoint((rest[0], rest[-1])):
        return None
    return ["returns" if verb == "get" else verbs[verb], *["the"] * (rest[0] != "all"), *rest]


def _renamed(
    words: list[str], other: Sketch, method: Sketch, verbs: Mapping[str, str]
) -> list[str]:
    theirs, ours = split_name(other.name), split_name(method.name)
    old = [stem(word) for word in theirs if word not in ours]
    new = [word for word in ours if word not in theirs]
    if not old or not new or other.is_constructor != method.is_constructor:
        return words
    result: list[str] = []
    at, in_name = 0, False
    while at < len(words):
        in_name = words[at] == OPEN or (in_name and words[at] != CLOSE)
        if [stem(word) for word in words[at : at + len(old)]] != old:
            result.append(words[at])
            at += 1
            continue
        # The new words take the ending of the old: "Opens" gives "Closes", "days" gives "hours".
        was, swapped = words[at + len(old) - 1], list(new)
        if at == 0 and words[0] not in theirs:
            swapped[0] = verbs.get(new[0], new[0])
        elif not in_name and was not in theirs and was.endswith("s") and not new[-1].endswith("s"):
            swapped[-1] += "s"
        result += swapped
        at += len(old)
    return result
