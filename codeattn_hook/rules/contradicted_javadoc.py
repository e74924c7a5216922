"""`contradicted-javadoc`: the code contradicts something that the comment says.

Each kind of conflict has a module in `contradictions/`. They are slow to import, so each is
imported only when a comment needs it.
"""

from collections.abc import Iterator

from codeattn_hook.english.claims.passages import Reading, read
from codeattn_hook.java.records import Declaration, Field, Method
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.rules import copied_javadoc
from codeattn_hook.rules.conflicts import code_of, not_yet_reported
from codeattn_hook.rules.contradictions.versions import earlier_form
from codeattn_hook.rules.rule import Context, Fault, Rule

_GIVES_DEFAULT = lazy_pattern(rb"(?s)(?:default|initial).{0,80}?(?:\d|true|false|\")|by default")
_GIVES_GUARD = lazy_pattern(rb"@throws|@exception|(?:must|should|has to) (?:not )?be")
_GIVES_FACT = lazy_pattern(
    rb"@throws|@exception|@return|\d|null|true|false|empty|\"|cop[iy]|modif|mutable|only|new "
    rb"|nothing|effect|no-op|ignor|always|case|any|default|\{@link|ascii"
)


def check(declaration: Declaration, context: Context) -> Iterator[Fault]:
    faults = _faults(declaration, context)
    return not_yet_reported(faults, declaration, context, copied_javadoc.RULE)


def _faults(declaration: Declaration, context: Context) -> Iterator[Fault]:
    if declaration.doc:
        yield from _standing_faults(declaration, read(declaration.doc), context)
    if context.earlier_project is not None:
        yield from _faults_of_change(declaration, context)


def _standing_faults(
    declaration: Declaration, reading: Reading, context: Context
) -> Iterator[Fault]:
    from codeattn_hook.rules.contradictions import identity, nulls, opposites, types, units

    for kind in (types, opposites, units, nulls, identity):
        yield from kind.check(declaration, reading, context)
    if _GIVES_DEFAULT.search(reading.lowered):
        from codeattn_hook.rules.contradictions import defaults

        yield from defaults.check(declaration, reading, context)
    if isinstance(declaration, Method) and _GIVES_GUARD.search(reading.lowered):
        from codeattn_hook.rules.contradictions import exceptions

        yield from exceptions.check(declaration, reading, context)


def _faults_of_change(declaration: Declaration, context: Context) -> Iterator[Fault]:
    earlier = earlier_form(declaration, context)
    if earlier is None or code_of(earlier) == code_of(declaration):
        return
    if isinstance(declaration, Field) and isinstance(earlier, Field):
        from codeattn_hook.rules.contradictions import changed_values

        yield from changed_values.check(declaration, earlier, context)
    elif isinstance(declaration, Method) and isinstance(earlier, Method):
        if not declaration.doc or not earlier.doc:
            return
        from codeattn_hook.rules.contradictions import types

        reading = read(declaration.doc)
        yield from types.check_change(declaration, earlier, reading)
        if declaration.body and earlier.body and _GIVES_FACT.search(reading.lowered):
            from codeattn_hook.rules.contradictions import (
                changed_guards,
                changed_promises,
                changed_results,
            )
            from codeattn_hook.rules.contradictions.method_change import MethodChange

            change = MethodChange(declaration, earlier, reading, context)
            for kind in (changed_guards, changed_results, changed_promises):
                yield from kind.check(change)


RULE = Rule("contradicted-javadoc", "The code contradicts something that the comment says.", check)
