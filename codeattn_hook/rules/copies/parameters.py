"""A `@param` tag has the text of another parameter."""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Reading
from codeattn_hook.english.claims.topics import (
    in_own_words,
    is_elliptical,
    is_hinted_at,
    terms,
    words_with,
)
from codeattn_hook.java.records import Declaration, Method
from codeattn_hook.rules.conflicts import conflict, declared
from codeattn_hook.rules.rule import Context, Fault

_MOST_PARAMETERS = 40
_MOST_TWINS = 3
"""A text that more parameters share, such as "the value", is a general one."""


def check(declaration: Declaration, reading: Reading, context: Context) -> Iterator[Fault]:
    if not isinstance(declaration, Method):
        return
    parameters = declaration.parameters[:_MOST_PARAMETERS]
    if len(parameters) < 2 or b"@param" not in reading.lowered:
        return
    tags = reading.parameter_tags
    has_twins = len({" ".join(tag.text.split()) for tag in tags.values()}) < len(tags)
    if not has_twins and all(name.lower() in tag.text.lower() for name, tag in tags.items()):
        return
    texts = {name: reading.parameter(name) for _, name in parameters}
    for kind, name in parameters:
        text, own = texts[name], terms(name)
        said = terms(in_own_words(text.first_sentence))
        if sum(one.text == text.text for one in texts.values()) > _MOST_TWINS:
            continue
        for _, other in parameters:
            theirs = terms(other)
            is_twin = text.text == texts[other].text
            is_swapped = said == theirs and terms(texts[other].text) == own
            if other == name or not said or not (is_twin or is_swapped):
                continue
            only_own = [word for word in own if word not in theirs]
            only_theirs = [word for word in theirs if word not in own]
            if not only_own or not only_theirs or not all(word in said for word in only_theirs):
                continue
            is_numbered = only_theirs[0].isdigit()
            is_formula = len(other) == 1 and other not in "xyz"
            is_pointer = is_elliptical(text) or (len(said) > 12 and len(theirs) == 1)
            if is_numbered or is_formula or is_pointer:
                continue
            fits_its_type = all(word in terms(kind) for word in only_theirs)
            if not fits_its_type and not any(is_hinted_at(word, text.text) for word in only_own):
                objection = f"that describes `{other}`, not `{name}`: {declared(declaration)}"
                yield conflict(words_with(text, theirs), objection)
                break
