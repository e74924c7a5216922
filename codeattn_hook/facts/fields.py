"""What a class puts in its fields."""

from collections import defaultdict

from tree_sitter import Node

from codeattn_hook.facts.expressions import Expression
from codeattn_hook.facts.memo import per_project
from codeattn_hook.facts.names import Names
from codeattn_hook.facts.nodes import assignments, descendants, source
from codeattn_hook.java.records import Field, Kind, TypeDeclaration, Visibility
from codeattn_hook.java.syntax import children
from codeattn_hook.project.project import Project

_SET_UP = ("constructor_declaration", "block", "static_initializer", "field_declaration")


@per_project
def holds_ordinary_collection(declared: Field, project: Project) -> bool | None:
    """Returns whether the field only ever gets a `new` object of one of the JDK's classes.

    It is False if some object is of another class or an anonymous one, and None if some are unseen.
    """
    names = Names(project, declared)
    values = _assigned_values(declared.owner, project).get(declared.name, [])
    verdicts = set[bool | None]()
    for value in [declared.value, *values] if declared.value else values:
        if value is None or value.type != "object_creation_expression":
            verdicts.add(None)
            continue
        made = names.class_named(source(value.child_by_field_name("type")))
        is_anonymous = children(value)[-1].type == "class_body"
        verdicts.add(bool(names.jdk_lineage(made.declaration)) and not is_anonymous)
    if False in verdicts:
        return False
    return True if verdicts == {True} else None


def initial_value(declared: Field, project: Project) -> Expression | None:
    """Returns the constant that a changeable field has in every new object, if there is one."""
    if declared.value is None or declared.kind != Kind.FIELD or declared.is_final:
        return None
    touched = _names_touched_in_set_up(declared.owner, project)
    if touched is None or declared.name in touched:
        return None
    return Names(project, declared).fixed_value(declared.value)


def starts_as_false(declared: Field, project: Project) -> bool:
    """Returns whether it is a private flag with no initialiser, which only one place assigns."""
    is_flag = declared.type == "boolean" and declared.kind == Kind.FIELD
    # An annotation may have a framework fill the field in.
    is_private = declared.access == Visibility.PRIVATE and not declared.modifiers.annotations
    if not is_flag or not is_private or declared.value is not None:
        return False
    touched = _names_touched_in_set_up(declared.owner, project)
    places = _assigned_values(declared.owner, project).get(declared.name, [])
    return touched is not None and declared.name not in touched and len(places) == 1


@per_project
def _assigned_values(owner: TypeDeclaration, project: Project) -> dict[str, list[Node | None]]:
    """Goes by name alone, so a local variable of the same name counts too."""
    values = defaultdict(list)
    for target, value in assignments(owner.node):
        values[source(target.child_by_field_name("field") or target)].append(value)
    return values


@per_project
def _names_touched_in_set_up(owner: TypeDeclaration, project: Project) -> set[str] | None:
    """Returns the names that making an object assigns, or None if it may assign any."""
    members = children(owner.node.child_by_field_name("body"))
    members += children(members[-1]) if owner.kind == Kind.ENUM and members else []
    touched = set()
    for member in members:
        if member.type not in _SET_UP:
            continue
        if any(map(_lets_this_act, descendants(member, ("method_invocation", "this"), skip=()))):
            return None
        for target, _ in assignments(member):
            touched.add(source(target.child_by_field_name("field") or target))
    return touched


def _lets_this_act(node: Node) -> bool:
    """Returns whether it is a call on the object being made, or a `this` that is handed out."""
    if node.type == "method_invocation":
        return source(node.child_by_field_name("object")) in ("", "this", "super")
    harmless_places = ("field_access", "explicit_constructor_invocation")
    return node.parent is not None and node.parent.type not in harmless_places
