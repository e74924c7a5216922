"""`stale-name`: the text names a parameter, a member or a type that is not there."""

from collections.abc import Iterator

from codeattn_hook.english.name_cues import JAVA_WORDS, may_be_history
from codeattn_hook.java.doc_names import code_names
from codeattn_hook.java.records import Declaration
from codeattn_hook.rules.name_changes import stale_by_change
from codeattn_hook.rules.name_patterns import stale_in_any_version
from codeattn_hook.rules.rule import Context, Fault, Rule, told_apart
from codeattn_hook.rules.surroundings import Surroundings


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    return told_apart(_faults(declaration, context, only_by_change=False))


def check_bystander(declaration: Declaration, context: Context) -> Iterator[Fault]:
    return told_apart(_faults(declaration, context, only_by_change=True))


def _faults(declaration: Declaration, context: Context, *, only_by_change: bool) -> Iterator[Fault]:
    doc = declaration.doc
    if doc is None or declaration.is_in_code:
        return
    names = list(code_names(doc))
    if not names:
        return
    around = Surroundings(declaration, context.project)
    # Either it is a parameter, or `stale-tag` reports its tag and renames every use of it.
    tagged = {tag.argument.strip("<>") for tag in doc.named("param")}
    for name in names:
        if name.text in tagged or name.words[0].text in JAVA_WORDS:
            continue
        diagnosis = stale_by_change(name, around, context)
        if diagnosis is None and not only_by_change:
            diagnosis = stale_in_any_version(name, around)
        if diagnosis is not None and not may_be_history(name.before, name.after):
            message = f"`{name.text}` {diagnosis.problem}"
            yield Fault(message, name.span, name.text, diagnosis.fix(declaration, doc))


RULE = Rule(
    "stale-name",
    "The text names a parameter, a member or a type that is not there.",
    check,
    reads_package_comments=True,
    check_bystander=check_bystander,
)
