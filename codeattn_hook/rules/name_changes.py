"""Finds the names in a comment's text that the change being checked has left behind."""

from codeattn_hook.findings import Edit
from codeattn_hook.java.doc_names import CodeName, Setting, has_hump
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.records import Declaration, Method, TypeDeclaration
from codeattn_hook.java.references import Name
from codeattn_hook.rules.link_changes import earlier_place, may_still_exist, what_happened
from codeattn_hook.rules.link_diagnosis import Diagnosis
from codeattn_hook.rules.renaming import parameters_of, renames_in_change
from codeattn_hook.rules.rule import Context
from codeattn_hook.rules.surroundings import Surroundings
from codeattn_hook.scope.removals import Removal


def stale_by_change(name: CodeName, around: Surroundings, context: Context) -> Diagnosis | None:
    if context.earlier_project is None:
        return None
    if lost := _lost_parameter(name, around, context):
        return lost
    gone = [word for word in name.words if word.text in context.removals.by_name]
    earlier = earlier_place(around.declaration, context) if gone else None
    if earlier is None or not _was_in_the_file(gone[0], earlier):
        return None
    before = Surroundings(earlier, context.earlier_project)
    first = name.words[0]
    removal = _lost_name(name, before, around, context) if first in gone else None
    if removal:
        return _diagnosis(first, removal, name)
    if len(name.words) > 1 and name.words[1] in gone:
        removal = _lost_member(first, name.words[1], before, around, context)
    return _diagnosis(name.words[1], removal, name) if removal else None


def _was_in_the_file(word: Name, earlier: Declaration) -> bool:
    """A name that the change itself writes into a file, knowing that it is gone, is meant."""
    return encode(word.text) in earlier.file.source


def _diagnosis(word: Name, removal: Removal, name: CodeName) -> Diagnosis:
    problem = f"is stale: {what_happened(removal)}"
    if not removal.new_name:
        return Diagnosis(problem)
    is_surely_code = has_hump(word.text) or name.is_call or len(name.words) > 1
    is_certain = removal.is_certain and (is_surely_code or name.setting is Setting.ALONE)
    return Diagnosis(problem, (Edit(*word.span, encode(removal.new_name)),), is_certain)


def _lost_parameter(name: CodeName, around: Surroundings, context: Context) -> Diagnosis | None:
    declaration, word = around.declaration, name.words[0]
    if not isinstance(declaration, Method) or (name.is_call and len(name.words) == 1):
        return None
    earlier = context.earlier_form(declaration)
    if earlier is None or all(word.text != one.name for one in parameters_of(earlier)):
        return None
    is_code = has_hump(word.text) or name.setting is not Setting.PROSE
    has_own_tag = (
        any(tag.argument == word.text for tag in declaration.doc.tags) if declaration.doc else False
    )
    if not is_code or has_own_tag or name.setting is Setting.EXAMPLE:
        return None
    if word.text in around.own_words or around.is_property(word.text):
        return None
    new = renames_in_change(earlier, declaration).get(word.text)
    if new is None:
        return Diagnosis(f"is stale: this change removes the parameter {word.text}")
    problem = f"is stale: this change renames the parameter {word.text} to {new}"
    return Diagnosis(problem, (Edit(*word.span, encode(new)),), is_certain=True)


def _lost_name(
    name: CodeName, before: Surroundings, around: Surroundings, context: Context
) -> Removal | None:
    """Returns the removal of what the first word of a name meant, if it now means nothing."""
    word, project = name.words[0].text, context.project
    is_plain_word = not has_hump(word)
    is_marked = name.is_call or name.setting is Setting.ALONE or len(name.words) > 1
    if (is_plain_word and not is_marked) or word in around.file_words:
        return None
    was = before.member(word) or before.project.find_type(word, before.declaration) or None
    if was is None:
        return None if is_plain_word else _renamed_out_of_scope(word, around, context)
    removal = context.removals.of(was)
    if removal is None or removal.new_name == word or around.is_property(word):
        return None
    if isinstance(was, TypeDeclaration):
        # Prose needs no import, so a class of the name anywhere will do.
        lives_on = project.types_named(word, around.declaration) or (
            not removal.is_certain and project.uses_name(word, around.declaration)
        )
        return None if lives_on or around.member(word) else removal
    if all(may_still_exist(was, owner, context) for owner in around.classes):
        return None
    # An example declares its own variables, and a member that has moved is still called the same.
    is_variable = name.setting is Setting.EXAMPLE and not name.is_call and word[0].islower()
    has_moved = not removal.is_certain and project.uses_name(word, around.declaration)
    return None if is_variable or has_moved else removal


def _renamed_out_of_scope(word: str, around: Surroundings, context: Context) -> Removal | None:
    """A name from another class counts if one thing had it, and no code has it now."""
    removals = context.removals.by_name[word]
    is_one_rename = len({one.new_name for one in removals}) == 1 and all(
        one.is_certain and not one.is_private and one.new_name != word for one in removals
    )
    if not is_one_rename or context.project.uses_name(word, around.declaration):
        return None
    return None if context.project.types_named(word, around.declaration) else removals[0]


def _lost_member(
    owner_name: Name, word: Name, before: Surroundings, around: Surroundings, context: Context
) -> Removal | None:
    """Takes `Shelf.open`, or the `shelf.open` of an example."""
    if not owner_name.text[0].isupper():
        return _renamed_out_of_scope(word.text, around, context) if has_hump(word.text) else None
    old_owner = before.project.find_type(owner_name.text, before.declaration)
    owner = context.project.find_type(owner_name.text, around.declaration)
    if not old_owner or not owner:
        is_named = any(
            one.owner_name == owner_name.text for one in context.removals.by_name[word.text]
        )
        return _renamed_out_of_scope(word.text, around, context) if is_named else None
    was = before.member_of(old_owner, word.text)
    if was is None or around.member_of(owner, word.text) or may_still_exist(was, owner, context):
        return None
    return context.removals.of(was)
