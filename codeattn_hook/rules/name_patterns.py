"""The ways in which a name is seen to be stale from one version of the code alone.

Comments name many things that are rightly not in the project, such as a library's classes and a
format's keys. So it is not enough that a name leads nowhere: something must show what was meant.
"""

from codeattn_hook.english import name_cues
from codeattn_hook.english.words import split_name
from codeattn_hook.findings import Edit
from codeattn_hook.java.doc_names import CodeName, Setting, has_hump
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Method, TypeDeclaration
from codeattn_hook.java.references import Name
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.rules.link_diagnosis import Diagnosis, missing_member
from codeattn_hook.rules.renaming import spelling
from codeattn_hook.rules.surroundings import Surroundings

_SHORTEST_MISSPELT = 8
"""Shorter names differ by one letter too often."""
_IN_EVERY_LIBRARY = lazy_pattern(r".*Utils?|Builder|Context|Config|Logger|Options?|Result|Status")


def stale_in_any_version(name: CodeName, around: Surroundings) -> Diagnosis | None:
    if len(name.words) > 1:
        return _absent_member(name, around)
    if name.setting is Setting.EXAMPLE:
        return None
    patterns = (_absent_parameter, _other_name_for_type, _misspelt)
    return next(filter(None, (pattern(name, around) for pattern in patterns)), None)


def _replaced(word: Name, new: str) -> tuple[Edit]:
    return (Edit(*word.span, encode(new)),)


def _absent_member(name: CodeName, around: Surroundings) -> Diagnosis | None:
    """Finds `Shelf.open()` where Shelf, a class of the project, has no such member."""
    project, (first, member, *_) = around.project, name.words
    is_no_member = member.text in name_cues.JAVA_WORDS or member.text in name_cues.FILE_EXTENSIONS
    if not first.text[0].isupper() or is_no_member or _IN_EVERY_LIBRARY.fullmatch(first.text):
        return None
    # "Shelf.It holds" may only lack a space, and "Shelf.com" is an address.
    is_code = name.is_call or has_hump(member.text) or member.text.isupper()
    is_marked_up = name.setting not in (Setting.PROSE, Setting.EXAMPLE)
    # Even in a code span, "Shelf.full" may be the key of a message.
    is_nested_type = is_marked_up and member.text[0].isupper()
    is_constructor = member.text == first.text
    if name_cues.may_be_invented(member.text, "") or is_constructor:
        return None
    if not is_code and not is_nested_type:
        return None
    owner = project.find_type(first.text, around.declaration)
    if not owner or project.is_jdk(owner) or around.has_property(owner, member.text):
        return None
    sees_all_members = project.find_methods(member.text, owner)[1]
    if not sees_all_members or project.has_namesake(owner, around.declaration):
        return None
    return missing_member(member, owner, project)


def _absent_parameter(name: CodeName, around: Surroundings) -> Diagnosis | None:
    """Finds "the given `x`" and "if `x` is null" where the method has no `x`."""
    word, method = name.text, around.declaration
    if not isinstance(method, Method) or not method.parameters:
        return None
    is_about_throwing = name.tag in ("throws", "exception")
    is_compared = is_about_throwing and name.opens_comparison
    is_in_formula = name.setting is Setting.EXPRESSION and not is_compared
    if not word[0].islower() or name.is_call or is_in_formula:
        return None
    names = [parameter.name for parameter in method.parameters]
    is_brand = name.setting is Setting.PROSE and word[1:2].isupper()  # As `iCalendar` is.
    if word in names or is_brand:
        return None
    respelt = [one for one in names if has_hump(word) and _is_respelling(word, one)]
    is_tested = is_compared or (is_about_throwing and name_cues.is_tested(name.before, name.after))
    if not (respelt or is_tested or name_cues.is_called_given(name.before, name.after)):
        return None
    if word in around.own_words or around.is_property(word):
        return None
    if not respelt and _describes_a_parameter(word, method, around):
        return None
    if not (respelt or is_tested or has_hump(word)) and _is_in_a_param_tag(word, method):
        return None
    meant = respelt or names
    edits = _replaced(name.words[0], meant[0]) if len(meant) == 1 else ()
    return Diagnosis(f"is not a parameter of {method.name}({', '.join(names)})", edits)


def _is_respelling(word: str, parameter: str) -> bool:
    """`maxSize` for `maximumSize` counts, but not `userID` for `userId` or `user_id`."""
    has_same_letters = word.lower() == parameter.lower().replace("_", "")
    return not has_same_letters and spelling(word) == spelling(parameter)


def _describes_a_parameter(word: str, method: Method, around: Surroundings) -> bool:
    """Returns whether the word is a parameter's type, a part of its name, or a property of it."""
    words = set(split_name(word))
    for written, name in method.parameters:
        if words <= {*split_name(written), *split_name(name)}:
            return True
        kind = around.project.find_type(written, method)
        if kind and around.has_property(kind, word):
            return True
    return False


def _is_in_a_param_tag(word: str, method: Method) -> bool:
    """After `@param allele the value`, "the given `value`" may be just a way to say it."""
    tags = method.doc.named("param") if method.doc else []
    return any(word in split_name(tag.text) for tag in tags)


def _other_name_for_type(name: CodeName, around: Surroundings) -> Diagnosis | None:
    """Finds the comment of a class that opens by defining a class which exists nowhere."""
    word, declared = name.text, around.declaration
    if not isinstance(declared, TypeDeclaration) or declared is declared.file.package_or_module:
        return None
    is_type_name = word[0].isupper() and has_hump(word) and "_" not in word
    if not is_type_name or name.tag or not name_cues.is_defined_first(name.before, name.after):
        return None
    is_short_for_it = word.lower() in declared.path.replace(".", "").lower()
    said, own = split_name(word), split_name(declared.name)
    is_related = said[0] == own[0] or said[-1] == own[-1]
    if is_short_for_it or not is_related or _exists(word, around):
        return None
    problem = f"is nowhere in the project, and this is the comment of {declared.name}"
    return Diagnosis(problem, _replaced(name.words[0], declared.name))


def _misspelt(name: CodeName, around: Surroundings) -> Diagnosis | None:
    """Finds a name that exists nowhere, and is one letter away from one that the file uses."""
    word = name.text
    if len(word) < _SHORTEST_MISSPELT or not has_hump(word) or word in around.file_words:
        return None
    # Prose spells a product's name as its maker does, so case counts only in a code span.
    miscased = word.lower() if name.setting is Setting.ALONE else ""
    near = [
        one
        for one in around.file_words
        if one[0] == word[0]
        and (one.lower() == miscased or name_cues.is_misspelling(word, one))
        and has_hump(one)
    ]
    if (
        not near
        or name_cues.may_be_invented(word, name.before)
        or _differs_in_a_letter_word(word, near[0])
    ):
        return None
    if around.is_property(word) or _exists(word, around):
        return None
    meant = min(near)
    problem = f"is nowhere in the project, but the code has {meant}"
    return Diagnosis(problem, _replaced(name.words[0], meant))


def _differs_in_a_letter_word(word: str, name: str) -> bool:
    """Returns whether they differ in a word of one letter, as `getMinX` and `getMinY` do."""
    return any(len(one) == 1 for one in {*split_name(word)} ^ {*split_name(name)})


def _exists(word: str, around: Surroundings) -> bool:
    project, declaration = around.project, around.declaration
    if word in around.file_words or project.uses_name(word, declaration):
        return True
    return word[0].isupper() and bool(project.types_named(word, declaration))
