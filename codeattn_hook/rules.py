"""Which methods are checked, and what is wrong with their Javadoc."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from codeattn_hook.java import origin
from codeattn_hook.java.bodies import accessed_field
from codeattn_hook.java.exceptions import cannot_throw
from codeattn_hook.java.javadoc import Doc, Tag
from codeattn_hook.java.records import VISIBILITIES, JavaFile, Method
from codeattn_hook.settings import MISPLACED, MISSING, STALE, Settings

DESCRIPTIONS = {
    MISSING: "A method has no doc comment, or an empty one.",
    STALE: "A tag contradicts the signature, or only some parameters have tags.",
    MISPLACED: "A doc comment stands after an annotation or modifier, where javadoc ignores it.",
}

_FILE_OPT_OUT = re.compile(rb"(?m)^[ \t]*(?://|/\*)[ \t]*codeattn:[ \t]*ignore-file\b")
_OF_OBJECT = {"toString": [], "hashCode": [], "equals": ["Object"]}


@dataclass(frozen=True)
class Staleness:
    unknown: list[Tag]
    """`@param` tags that name no parameter."""
    untagged: list[str]
    """Parameters without a tag, where others have one."""
    contradictions: list[str]

    def describe(self) -> str:
        faults = [f"@param {tag.argument} names no parameter" for tag in self.unknown]
        faults += (f"{name} has no @param" for name in self.untagged)
        return "; ".join(faults + self.contradictions)


def is_exempt(file: JavaFile, path_in_project: str, settings: Settings) -> bool:
    return (
        bool(_FILE_OPT_OUT.search(file.header))
        or ("tests" in settings.exempt and origin.in_test_folder(path_in_project, file.package))
        or ("generated" in settings.exempt and origin.has_generated_header(file))
    )


def checked_methods(file: JavaFile, path_in_project: str, settings: Settings) -> Iterator[Method]:
    if is_exempt(file, path_in_project, settings):
        return
    exempt = settings.exempt
    least = VISIBILITIES.index(settings.visibility)
    for method in file.methods:
        if not (
            method.visibility < least
            or method.modifiers.suppressed
            or method.owner.modifiers.suppressed
            or ("overrides" in exempt and _overrides(method))
            or ("tests" in exempt and origin.has_test_annotation(method, file))
            or ("generated" in exempt and origin.has_generated_annotation(method))
            or ("accessors" in exempt and accessed_field(method))
        ):
            yield method


def violations(method: Method, file: JavaFile) -> Iterator[tuple[str, str]]:
    """Yields each rule that the method breaks, with a message."""
    if method.misplaced_doc:
        yield MISPLACED, "the Javadoc stands after an annotation or modifier, where it is ignored"
    elif not method.documented:
        yield MISSING, "no Javadoc"
    if method.doc and (message := staleness(method, method.doc, file).describe()):
        yield STALE, message


def staleness(method: Method, doc: Doc, file: JavaFile) -> Staleness:
    names = [parameter.name for parameter in method.parameters]
    known = {_unescape(name) for name in names} | {f"<{name}>" for name in method.type_parameters}
    tags = doc.named("param")
    tagged = {_unescape(tag.argument) for tag in tags}
    untagged = []
    # A compact constructor's record, or an overridden method, supplies the other tags.
    inherits = method.kind == "compact" or _overrides(method) or b"{@inheritDoc" in doc.raw
    if not inherits and any(name and not name.startswith("<") for name in tagged):
        untagged = [name for name in names if _unescape(name) not in tagged]
    contradictions = [
        f"@throws {tag.argument} is not thrown"
        for tag in doc.named("throws", "exception")
        if cannot_throw(method, tag.argument, file)
    ]
    if not method.returns and (
        doc.named("return") or doc.description.lstrip().startswith("{@return")
    ):
        contradictions.insert(0, "@return on a method that returns nothing")
    unknown = [tag for tag in tags if _unescape(tag.argument) not in known]
    return Staleness(unknown, untagged, contradictions)


def _overrides(method: Method) -> bool:
    if "Override" in method.modifiers.annotations:
        return True
    wanted = _OF_OBJECT.get(method.name)
    return wanted is not None and wanted == [
        parameter.type.removeprefix("java.lang.") for parameter in method.parameters
    ]


def _unescape(name: str) -> str:
    if "\\" not in name:
        return name
    return re.sub(r"\\u+([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), name)
