import json
import os
from xml.etree import ElementTree

import pytest
from helpers import java

from codeattn_hook.cli import FORMATS

PATH = "a, b:%/[red]\x1b[2J.java"


@pytest.fixture
def project(folder):
    guard = 'if (s.equals("##[error]\x1b]0;x\x07")) throw new Error();'
    folder.write(
        PATH, java(f"public void a(String s, int[] b) {{ {guard} }}", "public void a() {}")
    )
    return folder


@pytest.mark.parametrize("name", FORMATS)
def test_output_is_stable_and_holds_no_escape(project, cli, name):
    first = cli("--format", name, "--explain")
    assert (first.status, first.out) == (1, cli("--format", name, "--explain").out)
    assert "\x1b" not in first.out
    assert "##[" not in first.out or name == "json"


@pytest.mark.parametrize("name", ["json", "sarif", "gitlab", "checkstyle"])
@pytest.mark.parametrize("source", [java("int f;"), java("a"), "class {{"])
def test_documents_are_whole_with_fix_and_with_errors(folder, cli, name, source):
    folder.write("A.java", source)
    out = cli("--format", name, "--fix").out
    assert (ElementTree.fromstring if name == "checkstyle" else json.loads)(out) is not None


def test_colour_does_not_read_source_as_markup(project, cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    out = cli().out
    assert "\x1b[1m" in out
    assert "[red]\ufffd[2J.java" in out


def test_github(project, cli):
    first, _ = cli("--format", "github").out.splitlines()
    assert first.startswith(
        "::warning file=a%2C b%3A%25/[red]\ufffd[2J.java,line=2,endLine=2,title="
    )
    assert "%0A/**%0A" in first


def test_gitlab_fingerprints_differ_and_survive_moved_lines(project, cli):
    def fingerprints():
        return [one["fingerprint"] for one in json.loads(cli("--format", "gitlab").out)]

    before = fingerprints()
    project.write(PATH, "\n\n" + project.read(PATH))
    assert len(set(before)) == 2
    assert fingerprints() == before


def test_sarif_points_at_the_name(project, cli):
    (run,) = json.loads(cli("--format", "sarif").out)["runs"]
    place = run["results"][0]["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "a%2C%20b%3A%25/%5Bred%5D%1B%5B2J.java"
    assert place["region"] == {"startLine": 2, "endLine": 2, "startColumn": 17, "endColumn": 18}
    assert run["results"][0]["ruleId"] in {rule["id"] for rule in run["tool"]["driver"]["rules"]}


def test_sarif_braces_are_not_placeholders(folder, cli):
    folder.write("A.java", java("public /** Fills {0} in {@code s}. */ void a() { go(); }"))
    comment = cli("--format", "json").findings[0]["javadoc"]
    (run,) = json.loads(cli("--format", "sarif").out)["runs"]
    assert "{" in comment
    assert run["results"][0]["message"]["text"].format().endswith(comment)


def test_sarif_stops_at_what_github_accepts(folder, cli, monkeypatch):
    monkeypatch.setattr("codeattn_hook.report.sarif.MAX_RESULTS", 3)
    for name in "ABC":
        folder.write(f"{name}.java", java("a", "b"))
    (run,) = json.loads(cli("--format", "sarif", "--no-suggest").out)["runs"]
    (notice,) = run["invocations"][0]["toolExecutionNotifications"]
    assert (len(run["results"]), run["invocations"][0]["executionSuccessful"]) == (3, True)
    assert "leaves out 3 findings" in notice["message"]["text"]


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA names no schema file")
def test_sarif_fits_its_schema(project, cli):
    project.write("Broken.java", "class {{")
    report = project.write("out.json", cli("--format", "sarif").out)
    done = project.run(
        "check-jsonschema",
        "--regex-variant=python",
        "--schemafile",
        os.environ["SARIF_SCHEMA"],
        report,
    )
    assert done.returncode == 0, done.stdout


def test_checkstyle(project, cli):
    errors = ElementTree.fromstring(cli("--format", "checkstyle").out).findall("file/error")
    assert [(one.get("line"), one.get("source")) for one in errors] == [
        ("2", "codeattn.missing-javadoc"),
        ("4", "codeattn.missing-javadoc"),
    ]


def test_explain_names_the_neighbour(folder, cli):
    told = "/** Returns the preferred width of the layout. */"
    accessors = (
        f"public int get{side}() {{ return layout.preferred().get{side}() + 1; }}"
        for side in ("Width", "Height")
    )
    folder.write("A.java", java(told, *accessors))
    explanation = cli("--explain", "--format", "json").findings[0]["explanation"]
    assert explanation["neighbour"] == "getWidth()"
    assert explanation["attention"]["height"] > explanation["attention"]["return"]
