"""`incomplete-javadoc`: what it reports, and how its additions are laid out."""

import random
import re

import pytest
from helpers import java

from codeattn_hook.findings import Comment, Suggestion
from codeattn_hook.fix.place import splice
from codeattn_hook.fix.render import Style
from codeattn_hook.java.lexer import code_tokens
from codeattn_hook.java.reader import read_java
from codeattn_hook.project.project import Project
from codeattn_hook.rules import incomplete_javadoc, stale_tag
from codeattn_hook.rules.rule import Context
from codeattn_hook.settings import Settings

METHOD = "public <T> int find(T key, int start) throws Exception { return 1; }"
WRITTEN = Comment(
    "Finds it",
    {"<T>": "the type", "key": "the key", "start": "the start"},
    "the place",
    {"Exception": "if it fails"},
)


def faults_of(source):
    settings = Settings(None, rules=("stale-tag", "incomplete-javadoc"))
    context = Context(settings, Project())
    return [
        fault
        for declaration in read_java(source.encode()).declarations
        for rule in (stale_tag, incomplete_javadoc)
        for fault in rule.check(declaration, context)
    ]


def completed(source, keep=lambda: True):
    style, suggestion = Style(False, 100, 4), Suggestion(WRITTEN, 1, False)
    fixes = [fault.fix for fault in faults_of(source) if fault.fix and keep()]
    edits = [edit for fix in fixes for edit in fix.repair(style, suggestion).edits]
    return splice(source.encode(), edits).decode()


@pytest.mark.parametrize(
    ("member", "lacking"),
    [
        ("/** A. */ public int f(int a) {}", ["no @param a", "no @return"]),
        ("/** @return one */ public int f() {}", ["description"]),
        (
            "/** A.\n@param a\n@since\n*/ public void f(int a) {}",
            ["empty @param a", "empty @since"],
        ),
        ("/** A. */ public record R<T>(T a) {}", ["no @param <T>", "no @param a"]),
        ("/** A.\n@param a b\n*/ public void f(int a, int b) {}", ["no @param b"]),
        ("/** A. */ public void f() throws Exception, Error {}", ["no @throws Exception"]),
        ("/** A.\n@throws Error if */ public void f() throws Throwable {}", []),
        ("/** {@return one} */ public int f() {}", []),
        ("/** A. */ public Void f() {}", []),
        ("/** @deprecated gone */ public void f() {}", []),
        ("/** A. */ public boolean equals(Object other) {}", []),
        ("/** A. */ private int f(int a) {}", []),
        ("public record R(int a) { /** A. */ public R {} }", []),
    ],
)
def test_what_is_lacking(member, lacking):
    assert [fault.subject for fault in faults_of(java(member))] == lacking


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "/** Looks. */",
            "/**| * Looks.| *| * @param <T> the type| * @param key the key"
            "| * @param start the start| * @return the place| * @throws Exception if it fails| */",
        ),
        (
            "/** @return mine */",
            "/**| * Finds it.| *| * @param <T> the type| * @param key the key"
            "| * @param start the start| * @return mine| * @throws Exception if it fails| */",
        ),
        (
            "/// Looks.|/// @param key|/// @since 2",
            "/// Looks.|/// @param <T> the type|/// @param key the key|/// @param start the start"
            "|/// @return the place|/// @throws Exception if it fails|/// @since 2",
        ),
        (
            "/**| * Looks.| * @param key   The thing.| * @param start The offset.| */",
            "/**| * Looks.| * @param <T>   The type.| * @param key   The thing."
            "| * @param start The offset.| * @return The place."
            "| * @throws Exception If it fails.| */",
        ),
    ],
)
def test_additions_follow_the_comment(before, after):
    def source(comment):
        return java("\n    ".join([*comment.split("|"), METHOD]))

    assert completed(source(before)) == source(after)


def test_any_additions_keep_the_authors_words_and_all_of_them_leave_nothing_lacking():
    rng = random.Random(1)
    tags = [
        "@param <T>",
        "@param key",
        "@param start",
        "@return",
        "@throws Exception",
        "@see Object",
    ]
    for _ in range(400):
        lines = [rng.choice(["Mine.", "Mine {@code a}.", ""])]
        lines += [tag + rng.choice([" own", " own ", ""]) for tag in tags if rng.random() < 0.4]
        lines = [line for line in lines if line] or ["Mine."]
        newline = rng.choice(["\n", "\r\n"])
        opener, margin, closer = rng.choice(
            [
                ("/** ", " * ", " */"),
                ("/**\n * ", " * ", "\n */"),
                ("/**", "", "*/"),
                ("/// ", "/// ", ""),
            ]
        )
        comment = opener + f"\n{margin}".join(lines) + closer
        source = f"public class A {{\n{comment}\n{METHOD}\n}}\n".replace("\n", newline)
        partly, wholly = completed(source, lambda: rng.random() < 0.5), completed(source)
        for fixed in (partly, wholly):
            words = iter(re.findall(r"[\w@]+", fixed))
            assert all(word in words for word in re.findall(r"[\w@]+", source))
            assert code_tokens(fixed.encode()) == code_tokens(source.encode())
            assert set(re.findall(r"\r?\n", fixed)) == {newline}
        assert faults_of(wholly) == []
        assert faults_of(completed(partly)) == []


def test_the_authors_words_are_used_for_the_other_part(folder, cli):
    size = "/** Returns the number of pages. */\n    public int pages() { return pages; }"
    title = "/** @return the title in capitals */\n    public String getTitle() { return title; }"
    folder.write("A.java", java(size, title))
    cli("--fix", "--rules", "incomplete-javadoc")
    assert " * @return the number of pages\n" in folder.read("A.java")
    assert " * Returns the title in capitals.\n" in folder.read("A.java")


def test_a_file_that_writes_inline_returns(folder, fix):
    size = "/** {@return the size} */\n    public int size() { return size; }"
    title = "/** @return the title */\n    public String getTitle() { return title; }"
    folder.write("A.java", java(size, title))
    fix("--rules", "incomplete-javadoc")
    assert folder.read("A.java") == java(
        size, title.replace("@return the title", "{@return the title}")
    )
