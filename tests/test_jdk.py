"""A seeded sample of `java.base`, against javalang, javadoc and Checkstyle.

JDK_FILES=0 takes the whole module.
"""

import os
import random
import re
from collections import Counter

import javalang
import pytest
from helpers import COMMAND, Project, needs

from benchmarks.inputs import (
    JDK_SOURCES,
    java_base,
    missing_javadoc_command,
    without_javadoc,
    write_tree,
)
from codeattn_hook.java.lexer import code_tokens
from codeattn_hook.java.reader import read_java

pytestmark = pytest.mark.skipif(
    not JDK_SOURCES.exists(), reason="the JDK's sources are not installed"
)
FIX = [*COMMAND, "--fix", "--all-methods", "--min-confidence", "0", "--format", "json"]


@pytest.fixture(scope="module")
def originals():
    return java_base(int(os.environ.get("JDK_FILES", "60")), seed=4)


@pytest.fixture(scope="module")
def fixed(originals, tmp_path_factory):
    stripped = {name: without_javadoc(source) for name, source in originals.items()}
    project = Project(write_tree(tmp_path_factory.mktemp("jdk") / "src", stripped))
    done = project.run(*FIX)
    assert done.returncode == 1, done.stdout[-2000:]
    print(done.stdout.count('"fixed": true'), "comments in", len(originals), "files")
    return project


def test_fix_changes_no_code_and_a_second_run_nothing(originals, fixed):
    once = {name: (fixed.path / name).read_bytes() for name in originals}
    assert [n for n in originals if code_tokens(once[n]) != code_tokens(originals[n])] == []
    markdown = [n for n in originals if once[n].count(b"/// ") > originals[n].count(b"/// ")]
    assert [name for name in markdown if b"\n/// " not in originals[name]] == []
    assert fixed.run(*FIX).returncode == 0
    assert [name for name in originals if (fixed.path / name).read_bytes() != once[name]] == []


@needs("javadoc")
def test_doclint_has_nothing_to_say_of_the_comments(originals, fixed):
    listing = fixed.write("../files", "\n".join(originals))
    options = ["-private", "-quiet", "-Xdoclint:all", "-Xmaxwarns", "1000000", "-d", "../html"]
    done = fixed.run("javadoc", *options, "--patch-module", "java.base=.", f"@{listing}")
    said = re.findall(r"(?m)^\S+\.java:\d+: (?:warning|error): .*", done.stdout)
    assert done.returncode == 0, done.stdout[-2000:]
    # Classes and fields, whose comments were stripped too, get "no comment".
    assert said
    assert [line for line in said if not line.endswith("no comment")] == []


@needs("checkstyle")
def test_googles_javadoc_rules_have_nothing_to_say(fixed):
    done = fixed.run("checkstyle", "-c", "/google_checks.xml", ".")
    assert "Audit done" in done.stdout
    complaints = []
    for line, path, number, rule in re.findall(
        r"(?m)^(\[WARN\] (.+?):(\d+).*\[(\w+)\])$", done.stdout
    ):
        if re.search("Javadoc|At[cC]lause", rule) and not rule.startswith("MissingJavadoc"):
            complaints.append(line)
        elif rule == "LineLength":
            source = (fixed.path / path).read_bytes()
            offset = sum(map(len, source.splitlines(keepends=True)[: int(number)]))
            docs = (method.doc for method in read_java(source, local=True).methods if method.doc)
            complaints += [line for doc in docs if doc.start < offset < doc.end]
    assert complaints == []


def walk(tree):
    """javalang's own walk misses the calls that follow a cast in brackets."""
    stack = [tree]
    while stack:
        item = stack.pop()
        if isinstance(item, javalang.ast.Node):
            yield item
            stack += vars(item).values()
        elif isinstance(item, list):
            stack += item


def test_discovery_agrees_with_javalang(originals):
    kinds = (
        javalang.tree.MethodDeclaration,
        javalang.tree.ConstructorDeclaration,
        javalang.tree.AnnotationMethod,
    )
    parsed = 0
    for name, source in originals.items():
        try:
            nodes = [
                node
                for node in walk(javalang.parse.parse(source.decode()))
                if isinstance(node, kinds)
            ]
        except (javalang.parser.JavaSyntaxError, javalang.tokenizer.LexerError, RecursionError):
            continue
        parsed += 1
        # javalang takes a record for a method that returns a `record`.
        nodes = [
            n for n in nodes if getattr(getattr(n, "return_type", None), "name", "") != "record"
        ]
        theirs = Counter((node.name, len(getattr(node, "parameters", ()))) for node in nodes)
        ours = Counter(
            (one.name, len(one.parameters)) for one in read_java(source, local=True).methods
        )
        assert ours == theirs, name
    print("javalang parsed", parsed)
    assert parsed > len(originals) / 2


@needs("checkstyle")
def test_findings_agree_with_checkstyle(originals, folder, check):
    rng = random.Random(0)
    files = {
        name: without_javadoc(source, lambda: rng.random() < 0.5)
        for name, source in originals.items()
    }
    write_tree(folder.path, files)
    # By default Checkstyle passes over @Override, and any method whose body is on one line.
    settings = {"allowedAnnotations": "", "minLineCount": "-2"}
    properties = "".join(f'<property name="{k}" value="{v}"/>' for k, v in settings.items())
    command = missing_javadoc_command(folder.path.parent, properties)
    theirs = set(
        re.findall(rf"\[WARN\] {folder.path}/(?:\./)?(.+?):(\d+)", folder.run(*command, ".").stdout)
    )

    # Checkstyle points at a method's first token, and accepts an empty comment.
    found = {
        (f["path"], f["line"])
        for f in check(
            "--exempt=local", "--rules=missing-javadoc,misplaced-javadoc", "--java-version=17"
        ).findings
    }
    ours = {
        (name, str(source.count(b"\n", 0, method.start) + 1))
        for name, source in files.items()
        for method in read_java(source).methods
        if (name, method.line) in found and not (method.doc and not method.doc.markdown)
    }
    print("Checkstyle found", len(theirs))
    assert theirs
    assert (sorted(ours - theirs), sorted(theirs - ours)) == ([], [])
