"""The change alters what a method throws, or when, and the comment still tells the old story."""

from collections.abc import Iterator

from codeattn_hook.english.claims.conditions import rejections
from codeattn_hook.english.claims.passages import Passage
from codeattn_hook.english.claims.promises import number_mentioned, word_in
from codeattn_hook.english.claims.records import RejectsNull
from codeattn_hook.english.wording.clauses import clause_for
from codeattn_hook.english.wording.page import Page
from codeattn_hook.facts import logic
from codeattn_hook.facts.behaviour import Usage
from codeattn_hook.facts.expressions import (
    NULL,
    Argument,
    Comparison,
    Expression,
    Not,
    arguments_in,
)
from codeattn_hook.facts.records import AlwaysThrows, DoesNothing, ReturnsWhen, Throws
from codeattn_hook.facts.subject import read_subject
from codeattn_hook.java.javadoc import Tag
from codeattn_hook.rules.conflicts import conflict, declared, guard_on
from codeattn_hook.rules.contradictions.exceptions import is_other_exception, wrong_exception
from codeattn_hook.rules.contradictions.guards import as_bound, is_other_bound
from codeattn_hook.rules.contradictions.method_change import MethodChange
from codeattn_hook.rules.rule import Fault

_THROWN_BY_THE_MACHINE = ("NullPointer", "OutOfBounds", "Arithmetic", "ClassCast", "ArraySize")


def check(change: MethodChange) -> Iterator[Fault]:
    for tag in change.reading.doc.named("throws", "exception"):
        if change.keeps_tag(tag) and (fault := _about_tag(tag, change)):
            yield fault
    for old in change.before(ReturnsWhen):
        now = [new.condition for new in change.after(ReturnsWhen) if new.value == old.value]
        yield from _moved_bounds(old.condition, now, change.result_passages, change)
    for idle in change.before(DoesNothing):
        now = [new.condition for new in change.after(DoesNothing)]
        yield from _moved_bounds(idle.condition, now, [change.reading.description], change)


def _about_tag(tag: Tag, change: MethodChange) -> Fault | None:
    name, text = tag.argument.rpartition(".")[2], change.reading.of_tag(tag)
    old = next((one for one in change.before(Throws) if one.type.simple_name == name), None)
    if old is None:
        return None
    others = [
        one
        for one in change.after(Throws)
        if is_other_exception(one, tag.argument, change.method, change.context)
    ]
    still = [one for one in change.after(Throws) if one not in others]
    if any(one.type.simple_name == name for one in change.after(AlwaysThrows)):
        return None
    conditions = [one.condition for one in still]
    if fault := next(_moved_bounds(old.condition, conditions, [text], change), None):
        return fault
    kept = {test for one in conditions for test in logic.alternatives(one)}
    for test in logic.alternatives(old.condition):
        if test in kept or (still and not _states(text, test, change)):
            continue
        subject = min(arguments_in(test), default="")
        shown = guard_on(subject, change.method) if subject else declared(change.method)
        for other in others:
            if test in logic.alternatives(other.condition):
                return wrong_exception(tag, other, shown if subject else change.line_of(other))
        if _no_longer_throws(test, name, change, is_last_guard=not still):
            message = f"the comment says that {name} is thrown, but the change removes its guard"
            return Fault(f"{message}: {shown}", tag.argument_span, f"@throws {tag.argument}")
    earlier_types = {one.type for one in change.before(Throws)}
    successors = [one for one in others if one.type not in earlier_types]
    if (
        not still
        and successors
        and not change.has_other_new_calls()
        and name not in change.method.throws
    ):
        return wrong_exception(tag, successors[0], change.line_of(successors[0]))
    return None


def _no_longer_throws(
    test: Expression, exception: str, change: MethodChange, *, is_last_guard: bool
) -> bool:
    """A guard is often removed because a callee has the same one, so this asks for proof."""
    outcomes: list[ReturnsWhen | DoesNothing] = [
        *change.after(ReturnsWhen),
        *change.after(DoesNothing),
    ]
    if any(test in logic.alternatives(one.condition) for one in outcomes):
        return True
    subject = read_subject(change.method, change.context.project)
    if subject is None or subject.behaviour.runs_unread_code:
        return False
    behaviour = subject.behaviour
    names = arguments_in(test)
    is_still_tested = any(
        one.type is None
        or not logic.is_decided(one.condition)
        or names & arguments_in(one.condition)
        for one in behaviour.throws
    )
    if is_still_tested or not (names or is_last_guard):
        return False
    if isinstance(test, Comparison) and test.right == NULL and isinstance(test.left, Argument):
        return not any(use.how is Usage.NEEDED and use.value == test.left for use in behaviour.uses)
    return not any(word in exception for word in _THROWN_BY_THE_MACHINE)


def _moved_bounds(
    old: Expression, new: list[Expression], texts: list[Passage], change: MethodChange
) -> Iterator[Fault]:
    """Finds the words for a comparison whose operator or number has changed."""
    old_tests, new_tests = _tests([old]), _tests(new)
    for test in (one for one in old_tests if one not in new_tests):
        successors = [one for one in new_tests if one not in old_tests and _replaces(one, test)]
        for text in texts if successors else ():
            words = _states(text, test, change)
            if words and change.keeps(words) and not _states(text, successors[0], change):
                subject = min(arguments_in(test), default="")
                shown = guard_on(subject, change.method) if subject else declared(change.method)
                yield conflict(words, f"the change alters that test: {shown}")
                return


def _tests(conditions: list[Expression]) -> list[Expression]:
    return [
        test
        for condition in conditions
        for case in logic.alternatives(condition)
        for test in logic.conjuncts(case)
    ]


def _replaces(new: Expression, old: Expression) -> bool:
    if new == logic.negation(old):
        return True
    new_bound, old_bound = as_bound(new), as_bound(old)
    if new_bound and old_bound:
        is_same_subject = new_bound.subject == old_bound.subject
        return is_same_subject and is_other_bound(new_bound, old_bound.limit)
    first, second = (one.operand if isinstance(one, Not) else one for one in (new, old))
    if not isinstance(first, Comparison) or not isinstance(second, Comparison):
        return False
    are_orderings = "==" not in (first.operator, second.operator)
    return are_orderings and first.parts == second.parts


def _states(text: Passage, test: Expression, change: MethodChange) -> Passage | None:
    """Finds the words in which a text gives a test: a person's, or those that we would write."""
    bound = as_bound(test)
    for claim in rejections(text, [name for _, name in change.method.parameters]):
        argument = Argument(claim.parameter)
        if isinstance(claim, RejectsNull):
            if test == logic.is_null(argument):
                return claim.quote
        elif bound and bound.subject == argument:
            is_same_side = bound.limit.operator[0] == claim.limit.operator[0]
            if is_same_side and not is_other_bound(bound, claim.limit):
                return claim.quote
    clause = clause_for(Page(change.method, change.context.project), test)
    if clause and word_in(text, clause.subject.strip("`")):
        rest = (clause.rest or clause.verb).replace("`", "")
        if words := word_in(text, rest):
            return words
    is_telling = bound is not None and abs(bound.limit.bound) > 2
    return number_mentioned(text, bound.limit.bound) if bound and is_telling else None
