"""Decides whether a `@param` tag that names nothing belongs to a renamed parameter.

The evidence is either the change that is being checked, or the tag's own name and text.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from codeattn_hook.english.comment_words import PHRASE_ENDS, meaning
from codeattn_hook.english.opposites import RIVALS
from codeattn_hook.english.words import ARTICLES, STOP_WORDS, split_name
from codeattn_hook.findings import Edit
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.lexer import code_tokens, decode, encode
from codeattn_hook.java.records import Declaration, Method, Parameter, TypeDeclaration
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.rules.mentions import Mentions
from codeattn_hook.rules.rule import Context

_TIME_UNITS = frozenset({"seconds", *RIVALS["seconds"]})
_TYPES_WITH_OWN_UNIT = ("Duration", "Instant")
_CLAUSE_END = lazy_pattern(r"[,;:(]|\.(?:\s|$)")


class Rename(NamedTuple):
    name: str
    edits: list[Edit]
    """They rename the tag, and each other mention of the parameter in the comment."""


def parameters_of(declaration: Declaration) -> tuple[Parameter, ...]:
    """Returns a method's parameters, or a record's components."""
    if isinstance(declaration, Method):
        return declaration.parameters
    return declaration.components if isinstance(declaration, TypeDeclaration) else ()


def renamed_tags(
    declaration: Declaration, doc: Doc, unknown: list[Tag], untagged: list[str], context: Context
) -> dict[Tag, Rename]:
    """Pairs tags that name nothing with the untagged parameters that they certainly describe."""
    if not untagged:
        return {}
    free_names = set(untagged)
    free = {one.name: one for one in parameters_of(declaration) if one.name in free_names}
    earlier = context.earlier_form(declaration)
    earlier_types = {name: kind for kind, name in parameters_of(earlier)} if earlier else {}
    shown = renames_in_change(earlier, declaration) if earlier else {}
    likeliest = _likeliest_parameters(declaration, doc, unknown, free)

    names: dict[Tag, str] = {}
    for tag in unknown:
        old = tag.argument
        if f"<{old}>" in free_names:  # Only its brackets are missing.
            names[tag] = f"<{old}>"
        elif shown.get(old) in free_names:
            if old.startswith("<") or not _contradicts(tag, free[shown[old]]):
                names[tag] = shown[old]
        elif new := likeliest.get(tag):
            has_changed_type = earlier_types.get(old, new.type) != new.type
            if not has_changed_type and _describes(tag, new) and not _contradicts(tag, new):
                names[tag] = new.name

    claims, spellings = Counter(names.values()), Counter(tag.argument for tag in unknown)
    mentions = Mentions(declaration, doc)
    renames = {}
    for tag, name in names.items():
        is_only_match = claims[name] == 1 and spellings[tag.argument] == 1
        if is_only_match and (others := mentions.edits(tag, name)) is not None:
            renames[tag] = Rename(name, [Edit(*tag.argument_span, encode(name)), *others])
    return renames


def renames_in_change(before: Declaration, after: Declaration) -> dict[str, str]:
    """Maps old names to new ones, for parameters that kept their place, type and use."""
    old_list, new_list = parameters_of(before), parameters_of(after)
    old_names, new_names = ({one.name for one in some} for some in (old_list, new_list))
    renames = {
        old.name: new.name
        for old, new in zip(old_list, new_list, strict=False)
        if old.type == new.type and old.name not in new_names and new.name not in old_names
    }
    old_uses, new_uses = _uses(before, renames), _uses(after, {n: n for n in renames.values()})
    # When the list grew or shrank, a place proves nothing unless the body bears it out.
    has_same_length = len(old_list) == len(new_list)
    shown = {
        old: new
        for old, new in renames.items()
        if old_uses[new] == new_uses[new] and (has_same_length or new_uses[new])
    }
    return shown | _renamed_type_parameters(before, after)


def _renamed_type_parameters(before: Declaration, after: Declaration) -> dict[str, str]:
    if not isinstance(before, Method | TypeDeclaration):
        return {}
    if not isinstance(after, Method | TypeDeclaration):
        return {}
    old_list, new_list = before.type_parameters, after.type_parameters
    if len(old_list) != len(new_list):
        return {}
    pairs = zip(old_list, new_list, strict=True)
    return {f"<{old}>": f"<{new}>" for old, new in pairs if new not in old_list}


def _uses(declaration: Declaration, new_names: Mapping[str, str]) -> dict[str, list[int]]:
    """Lists, by new name, a hash of each statement that uses a parameter once it is renamed."""
    uses: dict[str, list[int]] = defaultdict(list)
    if not isinstance(declaration, Method):
        return uses
    statement, used = list[str](), set[str]()
    body = declaration.file.source[declaration.header_end : declaration.end]
    for token in map(decode, code_tokens(body)):
        is_member = statement[-1:] == ["."]
        if token in new_names and not is_member:
            token = new_names[token]
            used.add(token)
        statement.append(token)
        if token in (";", "{", "}"):
            # `this.size = size` says the same as `size = newSize`.
            summary = hash("\0".join(statement).replace("this\0.\0", ""))
            for name in used:
                uses[name].append(summary)
            statement, used = [], set()
    return uses


def _likeliest_parameters(
    declaration: Declaration, doc: Doc, unknown: list[Tag], free: Mapping[str, Parameter]
) -> dict[Tag, Parameter]:
    """Gives each tag at most one candidate: by its spelling, by its place, or as the last left."""
    parameters = parameters_of(declaration)
    tags = [tag for tag in doc.named("param") if not tag.argument.startswith("<")]
    by_place = dict(zip(tags, parameters, strict=True)) if len(tags) == len(parameters) else {}
    by_spelling = {spelling(name): parameter for name, parameter in free.items()}
    only_one = next(iter(free.values())) if len(free) == len(unknown) == 1 else None
    candidates = {
        tag: by_spelling.get(spelling(tag.argument)) or only_one or by_place.get(tag)
        for tag in unknown
        if not tag.argument.startswith("<")
    }
    return {tag: one for tag, one in candidates.items() if one and one.name in free}


def _meanings(text: str) -> list[str]:
    return [meaning(word) for word in split_name(text)]


def spelling(name: str) -> str:
    """Returns what `maxLen`, `max_length` and `maximumlength` share."""
    return "".join(_meanings(name)) if name.isascii() else name


def _subject(text: str) -> list[str]:
    """Returns the noun phrase that a text opens with: "the file size in bytes" gives file, size."""
    words = _meanings(_CLAUSE_END.split(text.lstrip("-: "), maxsplit=1)[0].replace("{@code", ""))
    if words and words[0] in ARTICLES:
        del words[0]
    end = next((place for place, word in enumerate(words) if word in PHRASE_ENDS), len(words))
    return words[:end]


def _describes(tag: Tag, new: Parameter) -> bool:
    """Returns whether the tag's name or its text is, in other words, the parameter's name."""
    old = tag.argument
    opens_with_new_name = tag.text.lower().split()[:1] == [new.name.lower()]
    is_type = old[:1].isupper() or old == new.type
    if not old or (is_type and (opens_with_new_name or old.islower())):
        return False  # As in `@param Plant plant the one that is dry`.
    if old.lower() == new.name.lower() or spelling(old) == spelling(new.name):
        return True
    # In "@param the size" and "@param list of items" the name was left out, and the word is prose.
    is_prose = old.lower() in STOP_WORDS - {"value", "object", "s"} or not _opens_with_article(tag)
    new_words, subject = _meanings(new.name), _subject(tag.text)
    if is_prose or not new_words or not new.name.isascii():
        return False
    # "The hashed password" is no password, and `maxSize` says more than `size` does.
    qualifiers = {*subject} - {*new_words} - STOP_WORDS
    loses_a_sense = any(word in RIVALS for word in {*_meanings(old)} - {*new_words} if word[1:])
    is_about_new_name = subject[-1:] == new_words[-1:] and not qualifiers and not loses_a_sense
    bears_out_every_word = {*new_words} <= {*_meanings(tag.text), *_meanings(old)}
    return is_about_new_name and bears_out_every_word


def _opens_with_article(tag: Tag) -> bool:
    return not ARTICLES.isdisjoint(split_name(tag.text)[:1])


def _contradicts(tag: Tag, new: Parameter) -> bool:
    """Returns whether the tag's name or text says something that the new name rules out."""
    old_words, new_words = _meanings(tag.argument), _meanings(new.name)
    text = set(_meanings(tag.text))
    lost = [word for word in old_words if word not in new_words]
    gained = [word for word in new_words if word not in old_words]

    names_a_rival = any(
        word not in text and not RIVALS.get(word, set()).isdisjoint({*text, *lost})
        for word in gained
    )
    loses_a_unit = any(word in _TIME_UNITS for word in lost)
    has_needless_unit = new.type.endswith(_TYPES_WITH_OWN_UNIT) and bool(text & _TIME_UNITS)
    # "The digest of the password" describes a digest, and "the id of the user" no user.
    head = new_words[-1] if new_words else ""
    is_only_an_object = head in gained and head in text and head not in _subject(tag.text)
    is_about_something_else = is_only_an_object and head not in _TIME_UNITS
    return names_a_rival or loses_a_unit or has_needless_unit or is_about_something_else
