"""Which files and declarations are checked at all, and which of them need a comment."""

from codeattn_hook.java import origin
from codeattn_hook.java.accessors import accessed_field
from codeattn_hook.java.records import Declaration, JavaFile, Method, Visibility
from codeattn_hook.project.answers import ABSENT
from codeattn_hook.rules.rule import Context
from codeattn_hook.settings import Settings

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
    if not isinstance(declaration, Method):
        return False
    if declaration.visibility < Visibility[settings.visibility.upper()]:
        return False
    # The questions that may read other files come last.
    return not (
        ("accessors" in exempt and accessed_field(declaration))
        or ("main" in exempt and _is_main(declaration))
        or ("overrides" in exempt and overrides(declaration, context))
        or ("internal" in exempt and _is_internal(declaration, context))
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
    for one in declaration.with_enclosing_types():
        if one.doc and b"@hidden" in one.doc.raw and one.doc.named("hidden"):
            return True
    return context.project.is_unexported(declaration.file)
