"""New comments keep to a file's habits, to its formatter and to its project's line length."""

import random
import re
from pathlib import Path

import pytest
from helpers import java, needs

from codeattn_hook.english.phrases import link
from codeattn_hook.findings import Comment, Suggestion
from codeattn_hook.fix.fixes import NewComment
from codeattn_hook.fix.place import splice
from codeattn_hook.fix.style import file_style
from codeattn_hook.java.reader import read_java
from codeattn_hook.settings import Settings

WORDS = [*"a of the size elements ConcurrentModificationException - 1. * < & @ null".split()]
WORDS += ["`a b`", "`x`", "`a * b`", '`"a  b"`', "`{`", "`<p>`", "`@N`", link("#m0(int, int)")]
LONG_LINE = f"    // {'-' * 85}\n"
LIMIT = '<module name="Checker"><module name="LineLength">{}</module></module>'


def style_of(folder, source):
    file = read_java(source.encode(), str(folder.write("app/src/A.java", source)))
    return file, file_style(file, Settings(folder.path), str(folder.path))


def with_random_comments(folder, source, words):
    rng = random.Random(1)

    def phrase():
        return " ".join(["The", *rng.choices(words, k=rng.randrange(1, 30))])

    file, style = style_of(folder, source)
    edits = []
    for method in file.methods:
        params = {parameter.name: phrase() for parameter in method.parameters}
        suggestion = Suggestion(Comment(phrase(), params), 1, False)
        edits += NewComment(method).repair(style, suggestion).edits
    return splice(file.source, edits).decode()


def many_methods(modifier=""):
    lists = ("", f"{modifier}int aa, {modifier}int bb")
    methods = [f"public void m{i}({lists[i % 2]}) {{\n        go();\n    }}" for i in range(150)]
    return "/** A class. */\n" + java(*methods)


@needs("google-java-format")
@pytest.mark.parametrize("options", [[], ["--aosp"]])
def test_comments_survive_google_java_format(folder, options):
    def formatted(source):
        return folder.run("google-java-format", *options, "-", input=source).stdout

    nested = "public class B {\n// NOSONAR\npublic void a() {} int x; public void b() {} } }"
    source = formatted(many_methods().rstrip().removesuffix("}") + nested)
    commented = with_random_comments(folder, source, WORDS)
    assert len(re.findall(r"/\*\* The.*\*/", commented)) > 5
    assert formatted(commented) == commented


@needs("checkstyle")
@pytest.mark.parametrize("checks", ["sun", "google"])
def test_comments_give_checkstyle_nothing_new_to_say(folder, checks):
    source = many_methods("final ")
    source = source.replace("    ", "  ") if checks == "google" else source
    folder.write("A.java", with_random_comments(folder, source, WORDS))
    folder.write("before/A.java", source)
    said = folder.run("checkstyle", "-c", f"/{checks}_checks.xml", "A.java", "before").stdout
    assert "Audit done" in said
    found = re.findall(r"(?m)(before/)?A\.java:.*\[(\w+)\]$", said)
    assert {rule for old, rule in found if not old} <= {rule for old, rule in found if old}


@pytest.mark.parametrize(
    ("comment", "one_line"),
    [("/** Opens it. */", True), ("/**\n     * Opens it.\n     */", False), ("", False)],
)
def test_other_files_keep_their_habit(folder, comment, one_line):
    _, style = style_of(folder, java(f"{comment}\n    public void open() {{ go(); }}"))
    assert (style.one_line, style.google_format) == (one_line, False)


def test_the_build_names_the_formatter_of_a_file_without_comments(folder):
    folder.write("build.gradle", "spotless { java { googleJavaFormat().aosp() } }")
    assert style_of(folder, java("a"))[1].google_format


@pytest.mark.parametrize(
    ("files", "width"),
    [
        ({}, 100),
        ({"checkstyle.xml": LIMIT.format("")}, 80),
        (
            {"config/checkstyle/checkstyle.xml": LIMIT.format('<property name="max" value="90"/>')},
            90,
        ),
        ({"checkstyle.xml": LIMIT.format('<property name="max" value="${max}"/>')}, 100),
        ({"checkstyle.xml": "<LineLength"}, 100),
        ({"app/pom.xml": "<configLocation>sun_checks.xml</configLocation>"}, 80),
        ({"pom.xml": "<configLocation>${dir}/a.xml</configLocation>", "a.xml": LIMIT}, 80),
        ({"build.gradle": "configFile = file('a.xml')", "a.xml": LIMIT}, 80),
    ],
)
def test_line_length_of_the_projects_checkstyle(folder, files, width):
    for name, text in files.items():
        folder.write(Path(name), text)
    assert style_of(folder, java("a") + LONG_LINE)[1].width == width


@pytest.mark.parametrize(
    ("config", "other_line", "width"),
    [("", LONG_LINE, 100), ("", "", 80), ("[*.java]\nmax_line_length = 50\n", LONG_LINE, 50)],
)
def test_comments_fill_the_width(folder, config, other_line, width):
    folder.write(".editorconfig", f"root = true\n{config}")
    source = java(*(f"public void m{i}() {{ go(); }}" for i in range(50))) + other_line
    lines = with_random_comments(folder, source, ["a", "size", "elements"]).splitlines()
    assert max(len(line) for line in lines if line.startswith("     *")) == width
