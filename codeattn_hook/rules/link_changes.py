"""Finds the links that led somewhere before the change being checked, and no longer do."""

import os

from codeattn_hook.findings import Edit
from codeattn_hook.fix.place import splice
from codeattn_hook.java.lexer import encode
from codeattn_hook.java.lines import Span
from codeattn_hook.java.records import Declaration, Method, TypeDeclaration
from codeattn_hook.java.references import Name, Reference, parse_reference
from codeattn_hook.project.answers import ABSENT, Lookup
from codeattn_hook.project.project import Project
from codeattn_hook.rules.link_diagnosis import Diagnosis, diagnose, diagnose_type
from codeattn_hook.rules.rule import Context
from codeattn_hook.scope.removals import Removal


def broken_by_change(
    reference: Reference, now: Lookup, declaration: Declaration, context: Context
) -> Diagnosis | None:
    """Takes a link in a declaration's comment, and where it leads after the change."""
    earlier_project = context.earlier_project
    if earlier_project is None or reference.is_malformed:
        return None
    words = {word for name in reference.names for word in name.text.split(".")}
    names_a_removal = not words.isdisjoint(context.removals.by_name)
    if now.target is not ABSENT and not names_a_removal:
        return None
    earlier = earlier_place(declaration, context)
    was = earlier_project.follow(reference, earlier).target if earlier else None
    if not was or earlier is None:
        return None

    type_names = [name for name in reference.names if name is not reference.member]
    changes = [
        one for name in type_names if (one := lost_type(name, earlier, declaration, context))
    ]
    if not now.target and (lost := _lost_member(reference, was, now, bool(changes), context)):
        changes.append(lost)
    if not changes:
        if now.target is not ABSENT:
            return None
        found = diagnose(reference, now, declaration, context.project)
        return found._replace(problem=f"{found.problem}; it worked before this change")

    edits = tuple(edit for change in changes for edit in change.edits)
    problem = "is broken: " + "; ".join(dict.fromkeys(change.problem for change in changes))
    if not edits:
        if now.namesakes and now.target is ABSENT:
            edits = diagnose(reference, now, declaration, context.project).edits
        return Diagnosis(problem, edits)
    is_certain = all(change.is_certain for change in changes)
    return Diagnosis(
        problem, edits, is_certain and _leads_somewhere(reference, edits, declaration, context)
    )


def missing_type(
    name: Name, declaration: Declaration, context: Context, *, only_by_change: bool
) -> Diagnosis | None:
    """Explains a name that must be a class's, as after `@throws`, if there is no such class."""
    now = context.project.find_type(name.text, declaration)
    if now:
        return None
    earlier = earlier_place(declaration, context)
    if earlier and (lost := lost_type(name, earlier, declaration, context)):
        return lost._replace(problem=f"is broken: {lost.problem}")
    earlier_project = context.earlier_project
    was_found = earlier and earlier_project and earlier_project.find_type(name.text, earlier)
    is_absent = now is ABSENT or context.project.lacks_only_an_import(name.text, declaration)
    if is_absent and (was_found or not only_by_change):
        return diagnose_type(name, declaration, context.project)
    return None


def earlier_place(declaration: Declaration, context: Context) -> Declaration | None:
    """Returns the declaration before the change or, for one that is new, the class around it."""
    forms = map(context.earlier_form, declaration.with_enclosing_types())
    if found := next(filter(None, forms), None):
        return found
    # Its class has been renamed, or has moved into this file.
    keys = {one.qualified_key for one in declaration.with_enclosing_types()}
    renamed = (
        one
        for one in reversed(context.earlier_declarations.values())
        if (removal := context.removals.of(one)) and removal.new_key in keys
    )
    return next(renamed, None)


def what_happened(removal: Removal) -> str:
    """Returns, for example, "this change renames size to count (Shelf.java:12)"."""
    place = f"({os.path.basename(removal.path)}:{removal.line})"
    if not removal.new_name:
        return f"this change removes {removal.name} {place}"
    if removal.new_name != removal.name:
        if removal.is_certain:
            return f"this change renames {removal.name} to {removal.new_name} {place}"
        return f"this change removes {removal.name} {place} and adds {removal.new_name}"
    if removal.is_type:
        return f"this change moves {removal.name} to {removal.new_key}"
    return f"this change turns it into {removal.new_key.partition('#')[2]} {place}"


def lost_type(
    name: Name, earlier: Declaration, declaration: Declaration, context: Context
) -> Diagnosis | None:
    """Explains a name that meant a type which the change removed, renamed or moved."""
    project, earlier_project = context.project, context.earlier_project
    if earlier_project is None or context.removals.by_name.keys().isdisjoint(name.text.split(".")):
        return None
    was = earlier_project.find_type(name.text, earlier)
    removal = context.removals.of(was) if was else None
    if not was or removal is None or (now := project.find_type(name.text, declaration)):
        return None
    if now is not ABSENT and not _is_surely_gone(name, removal, declaration, project):
        return None
    if not removal.new_key:
        return Diagnosis(what_happened(removal))
    edit = Edit(*name.span, encode(_spelling(name, removal.new_key, declaration, project)))
    return Diagnosis(what_happened(removal), (edit,), removal.is_certain)


def _is_surely_gone(name: Name, removal: Removal, seen_from: Declaration, project: Project) -> bool:
    """A deleted class may live on in a library, in generated code or in another language."""
    first = name.text.partition(".")[0]
    imported = [one.name for one in seen_from.file.imports if one.name.endswith(f".{first}")]
    if any(not f"{removal.key}.".startswith(f"{one}.") for one in imported):
        return False
    return bool(removal.new_key) or not project.may_live_on(removal.name, seen_from)


def _spelling(old: Name, qualified: str, seen_from: Declaration, project: Project) -> str:
    """Returns the shortest name for a type that is at least as full as the author's was."""
    words = qualified.split(".")
    is_qualified = old.text[:1].islower()
    for length in () if is_qualified else range(old.text.count(".") + 1, len(words)):
        found = project.find_type(name := ".".join(words[-length:]), seen_from)
        if found and found.qualified_key == qualified:
            return name
    return qualified


def _lost_member(
    reference: Reference, was: Declaration, now: Lookup, has_lost_type: bool, context: Context
) -> Diagnosis | None:
    name = reference.member or reference.type_name
    if name is None or isinstance(was, TypeDeclaration):
        return None
    assert was.owner is not None
    removal, old_owner = context.removals.of(was), context.removals.of(was.owner)
    is_constructor = isinstance(was, Method) and was.is_constructor
    if is_constructor and old_owner and old_owner.new_name not in ("", old_owner.name):
        removal = old_owner  # A constructor is renamed with its class.
    if removal is None:
        return None
    if now.target is not ABSENT and not has_lost_type and may_still_exist(was, now.owner, context):
        return None
    if has_lost_type and removal.new_name == removal.name:
        return None  # Only the name of a parameter's type has changed.
    if removal.new_name in ("", removal.name):
        return Diagnosis(what_happened(removal))
    edit = Edit(*name.span, encode(removal.new_name))
    return Diagnosis(what_happened(removal), (edit,), removal.is_certain)


def may_still_exist(was: Declaration, owner: TypeDeclaration | None, context: Context) -> bool:
    """Returns whether a library supertype, or Lombok, may supply a member that was removed."""
    assert was.owner is not None and context.earlier_project is not None
    if owner is None or "Override" in was.modifiers.annotations:
        return True
    ancestry = context.project.ancestry(owner).types
    heirs = [one for one in (owner, *ancestry) if one.qualified_key == was.owner.qualified_key]
    if not heirs or any(map(context.project.may_hide_members, (owner, *ancestry))):
        return True
    return (heirs[0].superclass, heirs[0].interfaces) != (
        was.owner.superclass,
        was.owner.interfaces,
    )


def _leads_somewhere(
    reference: Reference, edits: tuple[Edit, ...], declaration: Declaration, context: Context
) -> bool:
    doc, span = declaration.doc, Span(*reference.span)
    assert doc is not None
    text = splice(doc.content[span.start - doc.start : span.end - doc.start], edits, span.start)
    mended = parse_reference(reference.tag, text, span.start)
    return bool(context.project.follow(mended, declaration).target)
