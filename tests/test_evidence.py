"""People's comments are followed across the project, and every sentence names its source."""

import re

import pytest
from helpers import ROOT, evidence_for, java

from codeattn_hook.writing.quotes import Relation

TOLD = (
    "/** Waits.\n * @param millis how long to wait, in milliseconds */ void pause(long millis) {}"
)


@pytest.mark.parametrize(
    ("body", "relations"),
    [
        ("pause(time);", [Relation.CALLEE]),
        ("if (time < 0) throw new Error(); pause(time);", [Relation.CALLEE]),
        ("pause(time * 1000);", []),
        ("time *= 1000; pause(time);", []),
        ("pause(time); pause(time);", []),
        ("this.delay = time;", [Relation.FIELD]),
        ("this.delay += time;", []),
        ("this.delay = time / 2;", []),
    ],
)
def test_a_value_is_followed_only_while_it_is_unchanged(body, relations):
    field = "/** The pause between two tries. */ long delay;"
    (evidence,) = evidence_for(TOLD, field, f"void rest(long time) {{ {body} }}")
    assert [quote.relation for quote in evidence.quotes.get("param time", [])] == relations


def test_a_value_is_followed_through_methods_that_have_no_comment():
    *_, evidence = evidence_for(
        TOLD, "void b(long t) { pause(t); }", "void a(long time) { b(time); }"
    )
    assert evidence.quotes["param time"][0].phrase == "how long to wait, in milliseconds"


def test_calls_in_a_circle_end():
    found = evidence_for("int a(int n) { return b(n); }", "int b(int n) { return a(n); }")
    assert [evidence.quotes for evidence in found] == [{}, {}]


@pytest.fixture
def pool(folder):
    folder.write(
        "p/Clock.java", "package p;" + java(TOLD.replace("void", "public void"), name="Clock")
    )
    member = "Clock clock; public void waitQuietly(long millis) { clock.pause(millis); }"
    folder.write("q/Pool.java", "package q; import p.Clock;" + java(member, name="Pool"))
    return folder


def test_a_callees_text_is_used_and_named_as_the_source(pool, cli):
    (finding,) = cli("--format", "json", "q").findings
    assert finding["params"] == {"millis": "how long to wait, in milliseconds"}
    summary, tag = finding["evidence"]
    assert (summary["part"], summary["file"], summary["line"]) == ("summary", "q/Pool.java", 2)
    assert (tag["kind"], tag["file"], tag["line"]) == ("comment", "p/Clock.java", 3)
    assert re.search(r'milliseconds": comment .*p/Clock.java:3', cli("--explain", "q").out)


def test_a_comment_that_a_rule_finds_fault_with_is_not_reused(pool, cli):
    pool.write("p/Clock.java", pool.read("p/Clock.java").replace("Waits.", "Waits.\n * @return it"))
    (finding,) = cli("--format", "json", "q").findings
    assert "comment" not in [one["kind"] for one in finding["evidence"]]


def test_a_part_that_cannot_be_said_makes_a_draft_and_says_why(folder, cli):
    folder.write("A.java", java("public <Q> void closeDoor(Zork<Q> door) { door.shut(); }"))
    (finding,) = cli("--format", "json").findings
    assert not finding["confident"]
    assert "@param <Q>" in finding["draft_reason"]


def test_two_parameters_never_share_a_text(folder, cli):
    folder.write(
        "A.java", java("public void expand(Object object, AABB aabb) { go(object, aabb); }")
    )
    assert len(set(cli("--format", "json").findings[0]["params"].values())) == 2


def test_confidence_does_not_depend_on_other_comments_so_one_fix_is_enough(folder, cli):
    blocks = [block.splitlines() for block in (ROOT / "tests/pairs.txt").read_text().split("\n\n")]
    methods = [f"public {line}" for block in blocks[1:25] for line in block[1:3]]
    folder.write("Tool.java", java(*methods, name="Tool"))
    first = cli("--fix", "--format", "json").findings
    once = folder.read("Tool.java")
    second = cli("--fix", "--format", "json").findings
    assert 0 < len(second) < len(first)
    assert [one["confidence"] for one in second] == pytest.approx(
        [one["confidence"] for one in first if not one["fixed"]], abs=0.011
    )
    assert folder.read("Tool.java") == once
