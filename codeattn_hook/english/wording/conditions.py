"""Words a condition as a caller would say it, or as much of it as can be said plainly."""

from collections.abc import Sequence
from typing import NamedTuple

from codeattn_hook.english.inflection import listed
from codeattn_hook.english.wording.clauses import SOME_ERROR, Clause, clause_for, term
from codeattn_hook.english.wording.page import Page
from codeattn_hook.facts import logic
from codeattn_hook.facts.expressions import (
    NULL,
    TRUE,
    AllOf,
    AnyOf,
    Argument,
    Comparison,
    Constant,
    Event,
    Expression,
    Happening,
    Not,
    Query,
    is_fixed,
)

MAX_CASES, _MAX_CONJUNCTS, _MAX_LISTED_VALUES = 4, 2, 4


class Worded(NamedTuple):
    cases: list[Clause]
    """Each is enough for the condition to hold."""
    is_whole: bool
    """Whether the condition holds in no other case."""


def word_condition(page: Page, condition: Expression) -> Worded:
    if condition == TRUE:
        return Worded([], is_whole=False)
    clauses = [_case(page, one) for one in logic.alternatives(condition)]
    is_whole = all(clause and is_exact for clause, is_exact in clauses)
    return Worded([clause for clause, _ in clauses if clause], is_whole)


def is_short(cases: Sequence[Clause]) -> bool:
    return len(merge(cases, "or")) <= MAX_CASES


def if_any(cases: Sequence[Clause]) -> str:
    """Returns a text such as "if `a` or `b` is null, or if this pool is closed".

    It names the first few cases, and does not claim that there are no others.
    """
    texts = [f"if {clause}" for clause in merge(cases, "or")[:MAX_CASES]]
    return f"{', '.join(texts[:-1])}, or {texts[-1]}" if texts[1:] else texts[0]


def merge(clauses: Sequence[Clause], conjunction: str) -> list[Clause]:
    """Joins clauses that share a subject, and then those that say the same of several subjects."""
    rests: dict[tuple[str, str, int], list[str]] = {}
    for place, clause in enumerate(dict.fromkeys(clauses)):
        # "It does not start with A or B" denies both, so it can only stand for "and".
        is_denied_verb = clause.verb.startswith("does not") and conjunction == "or"
        can_merge = clause.rest and clause.subject != "there" and not is_denied_verb
        rests.setdefault((clause.subject, clause.verb, 0 if can_merge else place + 1), []).append(
            clause.rest
        )
    subjects: dict[tuple[str, str, int], list[str]] = {}
    for place, ((subject, verb, alone), qualities) in enumerate(rests.items()):
        joined_by = "or" if verb.startswith("does not") else conjunction
        key = (verb, _qualities(qualities, joined_by), place + 1 if alone or verb != "is" else 0)
        subjects.setdefault(key, []).append(subject)
    return [
        Clause(
            listed(names, conjunction), "are" if names[1:] and conjunction == "and" else verb, rest
        )
        for (verb, rest, _), names in subjects.items()
    ]


def _qualities(qualities: list[str], conjunction: str) -> str:
    """Puts a denial last, so that its "not" cannot be read as covering the others."""
    if conjunction == "and" and set(qualities) == {"not positive", "not zero"}:
        return "negative"
    denials = [one for one in qualities if one.startswith("not ")]
    if conjunction == "and" and len(denials) == len(qualities) > 1:
        values = [one.removeprefix("not ") for one in denials]
        return (
            f"neither {values[0]} nor {values[1]}"
            if len(values) == 2
            else f"not {listed(values, 'or')}"
        )
    return listed([one for one in qualities if one not in denials] + denials, conjunction)


def _case(page: Page, condition: Expression) -> tuple[Clause | None, bool]:
    """Words one alternative, and returns whether the clause covers all of it."""
    if not isinstance(condition, AllOf):
        return clause_for(page, condition), True
    tests = _without_implied(condition.operands)
    if not tests or _looks_up_null(tests):
        return None, False
    if clause := _unlisted_value(page, tests):
        return clause, True
    clauses, is_exact = [], True
    for test in tests:
        if isinstance(test, AnyOf):
            inner = word_condition(page, test)
            is_exact = is_exact and inner.is_whole
            clause = inner.cases[0] if len(inner.cases) == 1 else None  # "A or B and C" is unclear.
        else:
            clause = clause_for(page, test)
        # "`a` is null and an error occurs" tells how a check is written, not when it fails.
        if clause is None or (clause == SOME_ERROR and tests[1:]):
            return None, False
        clauses.append(clause)
    merged = merge(clauses, "and")
    if len(merged) > _MAX_CONJUNCTS:
        return None, False
    return (merged[0] if len(merged) == 1 else Clause(" and ".join(map(str, merged)), "")), is_exact


def _looks_up_null(tests: list[Expression]) -> bool:
    """Returns whether it would read "there is no entry for `key` and `key` is null"."""
    keys = (one.subject for one in tests if isinstance(one, Event))
    return any(logic.is_null(key) in tests for key in keys if isinstance(key, Argument))


def _without_implied(tests: tuple[Expression, ...]) -> list[Expression]:
    """Drops "`s` is not null" where another test, such as "`s` is empty", implies it."""
    taken_for_granted = set[Expression]()
    for test in tests:
        if not isinstance(test, AnyOf):
            taken_for_granted |= logic.dereferenced(test)
        match test:
            case Comparison("==", value, Constant()):
                taken_for_granted.add(value)
    kept = []
    ends_in_event = isinstance(tests[-1], Event)
    for place, test in enumerate(tests):
        later = {one for one in tests[place + 1 :] if not isinstance(one, AnyOf)}
        if logic.assuming(test, later) == TRUE:
            continue
        match test:
            case Not(Event(Happening.CAUGHT)) if tests[1:]:
                continue  # What a method does is told on the assumption that nothing fails.
            case Not(Query(Argument(), "isEmpty")) if ends_in_event:
                continue  # A search or a failure only comes about with something to work on.
            case Not(Comparison("==", Argument(), right)) if ends_in_event and right == NULL:
                continue
            case Not(Comparison("==", value, right)) if (
                right == NULL and value in taken_for_granted
            ):
                continue
        kept.append(test)
    return kept


def _unlisted_value(page: Page, tests: list[Expression]) -> Clause | None:
    """Words the `default` of a switch whose labels are too many to list, or cannot be quoted."""
    subjects = set()
    for test in tests:
        match test:
            case Not(Comparison("==", subject, other)) | Not(Query(subject, "equals", [other])) if (
                is_fixed(other) and other != NULL
            ):
                subjects.add(subject)
            case _:
                return None
    name = term(page, subjects.pop()) if len(subjects) == 1 else None
    can_list = len(tests) <= _MAX_LISTED_VALUES and all(clause_for(page, one) for one in tests)
    is_text = any(isinstance(one, Not) and isinstance(one.operand, Query) for one in tests)
    if name is None or (can_list and not is_text):
        return None
    return Clause(name, "is", "not one of the supported values")
