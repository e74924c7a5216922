import json

import pytest
from helpers import java

MEMBERS = [
    "open",
    "protected void guarded() {}",
    "void shared() {}",
    "public int get() { return x; }",
]


@pytest.mark.parametrize(
    ("config", "flags", "methods"),
    [
        ("", [], ["open", "guarded"]),
        ('visibility = "public"', [], ["open"]),
        ('visibility = "public"', ["--visibility", "package"], ["open", "guarded", "shared"]),
        ('\ufeffvisibility = "public"\r\nversion = 1\r\n', [], ["open"]),
        ('exempt = ["tests"]', [], ["open", "guarded", "get"]),
        ('rules = ["stale-tag"]', [], []),
        ('exclude = ["src/"]', [], []),
        ('exclude = ["/src/*.java"]', ["src/A.java"], []),
        ('exclude = ["other/"]', ["--exclude", "A.java"], []),
    ],
)
def test_settings(folder, check, config, flags, methods):
    folder.write(".codeattn.toml", config)
    folder.write("src/A.java", java(*MEMBERS))
    assert check(*flags).methods == methods


def test_each_file_takes_the_nearest_configuration(repo, check):
    repo.write("../.codeattn.toml", "rules = []")
    repo.write("strict/.codeattn.toml", 'visibility = "private"')
    for name in ("loose", "strict"):
        repo.write(f"{name}/A.java", java("open", "private void hidden() {}"))
    assert check().methods == ["open", "open", "hidden"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (b'visiblity = "public"', "did you mean 'visibility'"),
        (b"min_confidence = 0.5", "did you mean 'min-confidence'"),
        (b'exclude = "src"', "write a list"),
        (b"width = true", "whole number"),
        (b"width = ", "not valid TOML"),
        (b"version = 2", "upgrade"),
        (b'java-version = 17\nstyle = "markdown"', "need Java 23"),
        ("width = 80".encode("utf-16"), "UTF-16"),
    ],
)
def test_bad_settings(folder, check, config, message):
    folder.write(".codeattn.toml", config)
    folder.write("A.java", java("a"))
    outcome = check()
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_style_and_plain_summaries(folder, fix):
    folder.write(".codeattn.toml", 'style = "markdown"\ninsert-plain = false')
    folder.write("B.java", java("public B() { go(); }", name="B"))
    fix("B.java")
    assert "///" not in folder.read("B.java")
    fix("--insert-plain")
    assert "    /// " in folder.read("B.java")


def test_baseline_survives_moves_and_lets_new_findings_through(folder, cli, check):
    folder.write("a/A.java", java("old"))
    folder.write("b/B.java", java("other", name="B"))
    assert cli("--write-baseline").status == 0
    assert cli("--write-baseline", "a").status == 0
    (folder.path / "a/A.java").unlink()
    folder.write("c/A.java", java("fresh", "public void old(int x) {}", "old"))
    assert [one["signature"] for one in check().findings] == ["void fresh()", "void old(int x)"]
    assert len(check("--no-baseline").findings) == 4


def test_baseline_of_format_1(folder, check):
    entry = "missing-javadoc p.A#a(List<String>,int...)"
    folder.write(
        ".codeattn-baseline.json", json.dumps({"version": 1, "files": {"A.java": [entry]}})
    )
    folder.write("A.java", "package p;" + java("public void a(List< String > x, int... y) {}", "b"))
    assert check().methods == ["b"]


def test_baseline_accepts_one_fault_and_not_the_next(folder, cli, check):
    folder.write("A.java", java("/** @return one */ public void a() {}", "b"))
    cli("--write-baseline")
    stored = json.loads(folder.read(".codeattn-baseline.json"))
    assert stored["files"]["A.java"] == [
        "missing-javadoc A#b() description",
        "stale-tag A#a() @return",
    ]
    folder.write("A.java", java("/** @param x one\n @return one */ public void a() {}", "b"))
    assert [finding["message"] for finding in check().findings] == ["@param x names no parameter"]


def test_entry_of_format_1_accepts_all_that_it_did(folder, check):
    entries = ["stale-tag A#a()", "missing-javadoc A#b()"]
    folder.write(
        ".codeattn-baseline.json", json.dumps({"version": 1, "files": {"A.java": entries}})
    )
    stale = "/** @param x one\n @return one */ public void a() {}"
    folder.write("A.java", java(stale, "/* @return one */ public int b() { return 1; }"))
    assert (len(check("--no-baseline").findings), check().findings) == (3, [])


def test_damaged_baseline_is_not_overwritten(folder, cli):
    folder.write("A.java", java("a"))
    folder.write(".codeattn-baseline.json", "<<<<<<<")
    assert (cli().status, cli("--write-baseline").status) == (2, 2)
    assert folder.read(".codeattn-baseline.json") == "<<<<<<<"


def test_coverage(folder, cli):
    folder.write("A.java", "package p;" + java("a", "/** B. */", "b", "/** C. */", "c"))
    folder.write("B.java", "package q;" + java("d"))
    rows = [line.split() for line in cli("--coverage").out.splitlines()[1:]]
    assert rows == [["p", "2", "3", "66.6%"], ["q", "0", "1", "0.0%"], ["Total", "2", "4", "50.0%"]]
    assert (cli("--fail-under", 50).status, cli("--fail-under", 50.1).status) == (0, 1)
    assert json.loads(cli("--coverage", "--format", "json").out)["total"]["percent"] == 50
