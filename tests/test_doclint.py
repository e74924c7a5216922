"""`--preset doclint` against javadoc itself, and the settings that say what needs a comment."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from helpers import java, needs

from benchmarks.zero_warnings import run_doclint

LIBRARY = """package p;

import java.io.IOException;
import java.io.Serializable;

public class Shelf<T> extends Base implements Serializable {
    private static final long serialVersionUID = 1L;
    public static final int MAX_SIZE = 40;
    private int size;
    private transient int cached;

    public Shelf() {}

    public int getSize() { return size; }

    /** Adds a book. */
    public boolean add(T book) throws IOException { return true; }

    /**
     * @param book
     * @return whether it was there
     */
    public boolean remove(T book) { return true; }

    /*
     * Counts the copies.
     * @param book the book
     */
    public int count(T book) { return 1; }

    /**
     * Sorts the books.
     * <p>
     * <pre>a, b</pre>
     * <p></p>
     * It is stable. <p>
     */
    public void sort(boolean reversed) {}

    /**
     * @param row
     * @exception IllegalStateException
     */
    public void fill(int row) {}

    /** @param wrong names nothing, but javadoc does not read it */
    private void tidy() {}

    @Override
    public String toString() { return ""; }

    public enum Side { LEFT, RIGHT }

    /** A place. */
    public record Place(int row, int column) {}

    /** A label. */
    public static class Label {}
}

abstract class Base {
    public void clear() {}
}

class Hidden {
    public void run() {}
}
"""


def javadoc_release():
    javadoc = Path(os.environ.get("JAVA_HOME", ""), "bin", "javadoc")
    if not javadoc.exists():
        return 0
    said = subprocess.run([javadoc, "--version"], capture_output=True, text=True).stdout
    return int(re.search(r"\d+|$", said)[0] or 0)


def test_the_preset_cures_what_javadoc_warns_of(folder, fix):
    if javadoc_release() < 25:
        pytest.skip("JAVA_HOME is not JDK 25 or later")
    folder.write("p/Shelf.java", LIBRARY)
    before = run_doclint(folder.path)
    findings = fix("--preset", "doclint").findings
    not_read = {"serialVersionUID", "cached", "tidy", "toString", "Base", "Hidden", "run"}
    assert not_read.isdisjoint(one["method"] for one in findings)
    assert [one["method"] for one in findings if not one["fixed"]] == ["Label"]
    after, fixed = run_doclint(folder.path), folder.read("p/Shelf.java")
    assert before.warnings.total() > 15
    assert (after.warnings.total(), after.errors.total(), after.default_constructors) == (0, 0, 1)
    assert len(fix("--preset", "doclint").findings) == 1
    assert folder.read("p/Shelf.java") == fixed


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], ["open"]),
        (["--declarations", "types"], ["A", "R"]),
        (["--declarations", "fields,methods"], ["a", "open"]),
        (["--preset", "doclint"], ["A", "A", "a", "R", "getA", "open"]),
        (["--preset", "doclint", "--declarations", "fields"], ["a"]),
    ],
)
def test_which_declarations_need_a_comment(folder, check, cli, flags, expected):
    members = ["public int a, b;", "public record R(int c) {}", "public int getA() { return a; }"]
    folder.write("A.java", java(*members, "open"))
    assert check(*flags).methods == expected
    coverage = json.loads(cli("--coverage", "--format", "json", *flags).out)
    assert coverage["total"]["methods"] == len(set(expected))


def test_the_settings_file_overrides_its_preset(folder, check):
    folder.write(".codeattn.toml", 'preset = "doclint"\ndeclarations = ["types"]\n')
    folder.write("A.java", java("open"))
    assert check().methods == ["A"]
    assert "did you mean 'fields'" in check("--declarations", "field").err


@pytest.mark.parametrize(
    ("line", "expected"), [(1, ["A"]), (2, ["size"]), (4, ["tidy"]), (6, ["tidy"]), (7, ["tidy"])]
)
def test_a_line_names_one_declaration_of_any_visibility(folder, check, line, expected):
    tidy = "@Deprecated\n    private void tidy() {\n        go();\n    }"
    folder.write("A.java", java("private int size;", tidy, "open"))
    assert check(f"A.java:{line}").methods == expected


def test_a_line_is_fixed_alone_and_a_bad_one_is_an_error(folder, fix, check):
    folder.write("A.java", java("open", "close"))
    assert fix("A.java:7").methods == ["close"]
    assert check().methods == ["open"]
    assert "no declaration at line 99" in check("A.java:99").err
    assert check("A.java:2", "--staged").status == 2


def test_warnings_do_not_fail_the_run(folder, cli):
    folder.write("A.java", java("open"))
    assert cli("--warn", "missing-javadoc").status == 0
    assert cli("--warn", "stale-tag").status == 1
    assert cli("--warn", "drafts", "--min-confidence", "0").status == 1
    assert cli("--warn", "drafts", "--min-confidence", "1", "--fix").status == 0
    assert cli("--warn", "missing-javadoc", "--format", "github").out.startswith("::notice ")
    assert cli("--warn", "missing-javadoc", "--min-confidence", "0", "--fix").status == 1


@pytest.mark.parametrize("pushing", [False, True])
def test_the_hint_gives_the_ways_past_a_draft(repo, cli, monkeypatch, pushing):
    base = repo.commit()
    repo.stage("A.java", java("open"))
    monkeypatch.setenv("PRE_COMMIT", "1")
    if pushing:
        for name, value in {
            "REMOTE_NAME": "origin",
            "FROM_REF": base,
            "TO_REF": repo.commit(),
        }.items():
            monkeypatch.setenv(f"PRE_COMMIT_{name}", value)
    said = cli("--fix", "--min-confidence", "1", "--declarations", "methods", "A.java").out
    scope = f"--since {base[:12]} A.java" if pushing else "--staged"
    assert f"--interactive {scope} --declarations=methods`" in said
    assert f"SKIP=codeattn,codeattn-fix git {'push' if pushing else 'commit'}" in said
    assert "// codeattn: ignore" in said
    assert "--warn drafts" in said


@needs("google-java-format")
def test_comments_on_fields_and_types_survive_google_java_format(folder, fix):
    def formatted(source):
        return folder.run("google-java-format", "-", input=source).stdout

    fields = "public int a; int b; public int c; // Why.\n// Because.\npublic int d; public int e;"
    types = "public enum E { X, Y } public enum F { Z(1); F(int z) {} } public interface I {}"
    method = "/** Counts. */ public int count(int limit) { return 1; }"
    folder.write("A.java", formatted(f"public class A {{ {fields} {types}\n\n{method} }}"))
    fix("--preset", "doclint")
    assert folder.read("A.java").count("/**") == 12
    assert formatted(folder.read("A.java")) == folder.read("A.java")


def test_signs_in_quotes_are_a_description(folder, check):
    folder.write("A.java", java('/** "]]" */ public String end;', "/** ... */ public String rest;"))
    assert check("--declarations", "fields").methods == ["rest"]


def test_of_a_hidden_serializable_class_only_the_comment_is_read(folder, check):
    folder.write("A.java", "/** A box. */ class A<T> implements java.io.Serializable { T item; }")
    messages = [one["message"] for one in check("--preset", "doclint").findings]
    assert messages == ["the Javadoc has no @param <T>"]
