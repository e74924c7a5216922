"""Which files and declarations are checked at all, and which of them need a comment."""

from codeattn_hook.java import origin
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.records import Declaration, Field, JavaFile, Kind, Method, Visibility
from codeattn_hook.project.answers import ABSENT
from codeattn_hook.rules.javadoc_pages import is_shown_anyway
from codeattn_hook.rules.rule import Context
from codeattn_hook.settings import DOCLINT, PRESETS, Settings

_MAIN_PARAMETERS = ((), ("String[]",), ("String...",))


def is_exempt_file(file: JavaFile, path_in_project: str, settings: Settings) -> bool:
    """Returns whether the whole file is a test or was generated, so that no rule applies."""
    if "tests" in settings.exempt and origin.in_test_folder(path_in_project, file.package):
        return True
    return "generated" in settings.exempt and origin.has_generated_header(file)


def is_exempt(declaration: Declaration, settings: Settings) -> bool:
    """Returns whether its annotations make it a test or generated, so that no rule applies."""
    if "tests" in settings.exempt and origin.has_test_annotation(declaration):
        return True
    return "generated" in settings.exempt and origin.has_generated_annotation(declaration)


def needs_comment(declaration: Declaration, context: Context) -> bool:
    settings, exempt = context.settings, context.settings.exempt
    if _category(declaration) not in settings.declarations:
        return False
    if isinstance(declaration, Field) and _is_described_elsewhere(declaration, settings):
        return False
    if not isinstance(declaration, Method):
        return is_shown(declaration, context)
    # The questions that may read other files come last.
    return (
        not ("accessors" in exempt and accessed_field(declaration))
        and not ("main" in exempt and _is_main(declaration))
        and _is_visible(declaration, context)
        and not ("overrides" in exempt and overrides(declaration, context))
        and not _is_internal(declaration, context)
    )


def is_shown(declaration: Declaration, context: Context) -> bool:
    """Returns whether the declaration is among those that the project's readers get to see."""
    return _is_visible(declaration, context) and not _is_internal(declaration, context)


def is_beyond_preset(declaration: Declaration, context: Context) -> bool:
    """Returns whether the rules are doclint's, and doclint does not read this declaration."""
    settings = context.settings
    is_doclints = settings.follows_doclint and settings.rules == PRESETS[DOCLINT]["rules"]
    if declaration.kind == Kind.RECORD_COMPONENT:
        return is_doclints
    return is_doclints and not is_shown(declaration, context)


def _category(declaration: Declaration) -> str:
    if isinstance(declaration, Method):
        return "methods"
    return "fields" if isinstance(declaration, Field) else "types"


def _is_described_elsewhere(field: Field, settings: Settings) -> bool:
    """A record's comment describes its components, and `int a, b;` has one comment for both."""
    is_passed_over = settings.follows_doclint and field.owner.kind == Kind.RECORD
    return field.kind == Kind.RECORD_COMPONENT or field.follows_another or is_passed_over


def _is_visible(declaration: Declaration, context: Context) -> bool:
    settings = context.settings
    if declaration.visibility >= Visibility[settings.visibility.upper()]:
        return True
    is_too_narrow = settings.visibility == "public" and declaration.access == Visibility.PROTECTED
    return (
        settings.follows_doclint
        and not is_too_narrow
        and is_shown_anyway(declaration, context.project)
    )


def overrides(method: Method, context: Context) -> bool:
    """Returns whether the method is known to override another, whose comment it inherits."""
    if "Override" in method.modifiers.annotations:
        return True
    return isinstance(context.project.overridden(method), Method)


def may_override(method: Method, context: Context) -> bool:
    """Returns whether the method overrides another, or has a supertype that cannot be read."""
    if method.is_constructor or not method.modifiers.keywords.isdisjoint(("static", "private")):
        return False
    if "Override" in method.modifiers.annotations:
        return True
    return context.project.overridden(method) is not ABSENT


def _is_main(method: Method) -> bool:
    """Returns whether the `java` command could start a program with this method."""
    if method.name != "main" or method.returns or method.is_constructor:
        return False
    types = tuple(kind.replace(" ", "").removeprefix("java.lang.") for kind, _ in method.parameters)
    return types in _MAIN_PARAMETERS


def _is_internal(declaration: Declaration, context: Context) -> bool:
    """Returns whether javadoc leaves the declaration out of the pages that it builds."""
    if "internal" not in context.settings.exempt:
        return False
    for one in declaration.with_enclosing_types():
        if one is declaration and context.settings.follows_doclint:
            continue  # doclint checks the very comment that says `@hidden`.
        if one.doc and b"@hidden" in one.doc.raw and one.doc.named("hidden"):
            return True
    return context.project.is_unexported(declaration.file)
