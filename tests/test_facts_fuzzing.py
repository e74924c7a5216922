"""Generated methods are compiled and run, and every fact about them must hold."""

from dataclasses import replace

import pytest
from fuzzing.judge import Tally, judge, run_classes
from helpers import needs

from codeattn_hook.facts import logic, records
from codeattn_hook.facts.reader import read_facts

pytestmark = needs("javac")


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return run_classes(tmp_path_factory.mktemp("fuzzing"), range(12))


def test_no_fact_is_false(runs):
    tally = judge(*runs, Tally())
    assert tally.false_facts == []
    assert tally.methods == 600
    common = ("Throws", "ReturnsWhen", "DoesNothing", "NeverNull", "RejectsNull", "AcceptsNull")
    assert min(tally.checked[kind] for kind in common) >= 10


@pytest.mark.parametrize("kind", [records.Throws, records.ReturnsWhen, records.DoesNothing])
def test_a_planted_false_fact_is_caught(runs, kind):
    def read_with_opposite_conditions(method, project):
        facts = (one for one in read_facts(method, project) if isinstance(one, kind))
        return [replace(one, condition=logic.negation(one.condition)) for one in facts]

    inputs, sources, outcomes = runs
    few = dict(list(sources.items())[:2])
    assert judge(inputs, few, outcomes, Tally(), read_with_opposite_conditions).false_facts
