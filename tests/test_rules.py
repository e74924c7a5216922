import itertools
import re

import pytest
from helpers import doclint_errors, java, needs

BODY = "{ run(); }"


@pytest.mark.parametrize(
    ("member", "reported"),
    [
        ("public void a() {}", True),
        ("protected void a() {}", True),
        ("void a() {}", False),
        ("private void a() {}", False),
        ("public A() {}", True),
        ("public native int a();", True),
        ("public interface I { void a(); }", True),
        ("interface I { void a(); }", False),
        ("public interface I { class B { public void a() {} } }", True),
        ("public interface I { private void a() {} }", False),
        ("public @interface N { int a() default 1; }", True),
        ("public enum E { X; E() {} }", False),
        ("public enum E { X { public void a() {} } }", False),
        ("public record R(int x) { public R {} }", True),
        ("@Override public void a() {}", False),
        ("@java.lang.Override public void a() {}", False),
        ("public boolean equals(Object o) { return o == null; }", False),
        ("public boolean equals(A o) { return o == null; }", True),
        ("public String toString(int radix) { return name(); }", True),
        ("@Test public void a() {}", False),
        ('@Before("pointcut()") public void a() {}', True),
        ('@Generated("x") public static class B { public void a() {} }', False),
        ("public int size() { /* fast */ return this.size; }", False),
        ("public A with(int x) { this.x = x; return this; }", False),
        ("public void set(int x) { this.x = 2; }", True),
        ("public void set(int x) { x = x; }", True),
        ("public int get(int x) { return x; }", True),
        ("public int getOne() { return 1; }", True),
        ("public Object getNone() { return null; }", True),
        ("public A self() { return this; }", True),
        ("/** Text. */ public void a() {}", False),
        ("/** @deprecated */ public void a() {}", False),
        ("/** @see A */ public void a() {}", False),
        ("/** @param x the size */ public void a(int x) {}", False),
        ("/**\n * @param x\n * @return\n */ public int a(int x) { return -x; }", True),
        ("/// @param x\n public void a(int x, int y) {}", True),
        ("/** . */ public void a() {}", True),
        ("/** TODO */ public void a() {}", True),
        ("/** TODO: add a description.\n @param x TODO */ public void a(int x) {}", True),
        ("/** DOCUMENT ME! */ public void a() {}", True),
        ("/** TODO\n @param x the size */ public void a(int x) {}", False),
        ("/** Todo items are sorted. */ public void a() {}", False),
        ("/** 打开 */ public void a() {}", False),
        ("/** {@inheritDoc} */ public void a() {}", True),
        ("/** {@inheritDoc} */ public A() {}", True),
        ("public class B extends x.Y { /** {@inheritDoc} */ public void a() {} }", False),
        ("public class B implements Runnable { public void run() { go(); } }", False),
        ("public static void main(String[] args) {}", False),
        ("public static void main(final java.lang.String args[]) {}", False),
        ("public void main() {}", False),
        ("public static void main(int x) {}", True),
        ("/** @hidden */ public class B { public void a() {} }", False),
        ("/** Has no {@code @hidden} tag. */ public class B { public void a() {} }", True),
        ('@SuppressWarnings("checkstyle:MissingJavadocMethod") public void a() {}', False),
        ('@SuppressWarnings("PMD.CommentRequired") public class B { public void a() {} }', False),
        ('@SuppressWarnings("checkstyle:MagicNumber") public void a() {}', True),
        ('@SuppressWarnings("codeattn:missing-javadoc") public void a() {}', False),
        ('@SuppressWarnings("codeattn:stale-tag") public void a() {}', True),
        ("// codeattn: ignore stale-tag\n public void a() {}", True),
        ("// codeattn: ignore stale-tag, missing-javadoc\n public void a() {}", False),
        ("/* codeattn: ignore (for now) */ public void a() {}", False),
        ("/** Text. */ ; public void a() {}", True),
        ("/** Text. */ /** */ public void a() {}", True),
        ("/***/ public void a() {}", True),
        ("/**\n *\n */ public void a() {}", True),
        ("/// Text.\n public void a() {}", False),
        ("/// Text.\n\n public void a() {}", False),
        ("///\n public void a() {}", True),
        ("////////////\n public void a() {}", True),
        ("//// Helpers ////\n public void a() {}", True),
        ("///////////\n/// Helpers\n///////////\n public void a() {}", True),
        ("/// -------\n public void a() {}", True),
        ("/** Text. */\n////////\n public void a() {}", False),
        ('@SuppressWarnings({"unused", "javadoc"}) public void a() {}', False),
        ('@SuppressWarnings("javadoc") public class B { public void a() {} }', False),
        ("// codeattn: ignore\n @Deprecated public void a() {}", False),
        ("public void a() { // codeattn: ignore\n }", False),
        ("int x; // codeattn: ignore\n public void a() {}", True),
        ('public void a() { log("// codeattn: ignore"); }', True),
    ],
)
def test_missing_javadoc(folder, check, member, reported):
    folder.write("A.java", java(member))
    assert [finding["rule"] for finding in check().findings] == ["missing-javadoc"] * reported


@pytest.mark.parametrize(
    ("path", "header", "reported"),
    [
        ("src/test/java/A.java", "", False),
        ("app/src/androidTest/java/A.java", "", False),
        ("src/integrationTest/java/A.java", "", False),
        ("test/A.java", "", False),
        ("src/main/java/org/test/A.java", "package org.test;", True),
        ("src/org/test/A.java", "package org.test;", True),
        ("src/latest/A.java", "", True),
        ("src/testimonials/A.java", "", True),
        ("A.java", "// Generated by the protocol buffer compiler.  DO NOT EDIT!\n", False),
        ("A.java", "/*\n * This file was automatically generated.\n */\n", False),
        ("A.java", "/** Holds the tokens that are generated by the lexer. */\n", True),
        ("A.java", "/** Holds the tokens that are\n * generated by the lexer. */\n", True),
        ("A.java", "/* DO NOT ALTER OR REMOVE COPYRIGHT NOTICES. */\n", True),
        ("A.java", "/** Auto-generated keys are handed out by this class. */\n", True),
        ("A.java", "/** Generated by the lexer for each word. */\n", True),
        ("A.java", "/** This class is generated. */\n", False),
        ("A.java", "/** Autogenerated by Thrift. */\n", False),
        ("A.java", "// codeattn: ignore-file\n", False),
        ("A.java", "// codeattn: ignore-file stale-tag\n", True),
    ],
)
def test_exempt_files(folder, check, path, header, reported):
    folder.write(path, header + java("a"))
    assert check().methods == ["a"] * reported


def test_all_methods_reaches_local_and_anonymous_classes(folder, check):
    member = """private void a() {
        class L { void b() { new Object() { int c() { return 1; } }; } }
    }
    enum E { X { void d() {} }; E() {} }
    Runnable r = new Runnable() { @Override public void run() {} };"""
    folder.write("src/test/A.java", java(member))
    assert check("--all-methods").methods == ["a", "b", "c", "d", "E", "run"]


@pytest.mark.parametrize(
    ("tags", "header", "stale"),
    [
        ("", "int a(int x)", False),
        ("@param x one", "int a(int x)", False),
        ("@param x one", "int a(int x, int y)", True),
        ("@param y one", "int a(int x)", 2),
        ("@param x one", "<T> void a(T x)", False),
        ("@param <T> one", "<T> void a(T x)", False),
        ("@param <U> one", "<T> void a()", True),
        ("@param xs many", "void a(A this, final int... xs)", False),
        ("@param\n * x one", "void a(int x[])", False),
        ("@return one", "void a()", True),
        ("@return one", "A()", True),
        ("@return one", "Void a()", False),
        ("@throws IOException always", "void a()", True),
        ("@throws InterruptedException always", "void a() throws IOException", True),
        ("@throws java.io.EOFException always", "void a() throws IOException", False),
        ("@throws IOException always", "void a() throws Exception", False),
        ("@throws IOException always", "void a() throws Unknown", False),
        ("@throws IllegalStateException always", "void a()", False),
        ("@throws TimeoutException ours is unchecked", "void a()", False),
        ("<pre>{@code\n * @param y one\n * }</pre>", "void a(int x)", False),
        ("@param x.Shown on top", "void a(int x)", False),
        ("@param x one\n * @param x two", "void a(int x)", True),
        ("@return one\n * @return two", "int a()", True),
        ("{@return one}", "void a()", True),
        ("{@inheritDoc}", "static void a()", True),
        ("@throws Error one\n * @throws Error two", "void a()", False),
        ("@throws IOException always", "@lombok.SneakyThrows void a()", False),
        ("@throws IOException always", "<E extends Exception> void a() throws E", False),
        ("Mail me@param.org", "void a(int x)", False),
        ("{@inheritDoc}\n * @param x one", "@Override void a(int x, int y)", False),
    ],
)
def test_stale_tag(folder, check, tags, header, stale):
    imports = "import java.io.IOException;\nimport org.acme.TimeoutException;\n"
    folder.write("A.java", imports + java(f"/**\n * Text.\n * {tags}\n */ public {header} {BODY}"))
    assert [finding["rule"] for finding in check().findings] == ["stale-tag"] * stale


@pytest.mark.parametrize(
    ("source", "messages"),
    [
        ("/** @param <T> one */ class A<T, U> {}", []),
        ("/** @param <K> one */ class A<T> {}", ["@param <K> names no type parameter"]),
        ("/** @return one */ interface A {}", ["@return on an interface"]),
        ("/** @throws Error always */ class A {}", ["@throws Error on a class"]),
        ("/** A pair. */ record A(int x, int y) {}", []),
        ("/** @param x one */ record A(int x, int y) {}", ["y has no @param"]),
        ("/** @param z one */ record A() {}", ["@param z names no component"]),
        ("record A(int x, int y) { /** @param x one */ A {} }", []),
        ("class A { /** @return one */ private int x, y; }", ["@return on a field"]),
        ("enum A { /** @param x one */ X }", ["@param x on an enum constant"]),
        ("import lombok.Getter; class A { /** @return one */ @Getter int x; }", []),
        ("class A extends x.Y { /** @param x one */ void a(int x, int y) {} }", []),
        ("class A extends x.Y { /** @param x one */ A(int x, int y) {} }", ["y has no @param"]),
        ('class A { /** @return one */ @SuppressWarnings("codeattn:stale-tag") int x; }', []),
    ],
)
def test_stale_tag_on_every_kind_of_declaration(folder, check, source, messages):
    folder.write("A.java", source)
    assert [finding["message"] for finding in check().findings] == messages


@needs("javac")
def test_throws_tags_agree_with_doclint(folder, check):
    names = "Throwable Exception IOException EOFException Error UncheckedIOException Own Soft"
    clauses = ["", *(f"throws {name}" for name in names.split())]
    methods = (
        f"/** @throws {name} always */ void m{i}() {clause} {{}}"
        for i, (name, clause) in enumerate(itertools.product(names.split(), clauses))
    )
    file = folder.write(
        "A.java",
        "import java.io.*;\n"
        + java(
            *methods,
            "static class Own extends IOException {}",
            "static class Soft extends IllegalStateException {}",
            "class B implements Closeable { /** @throws IOException no */ public void close() {} }",
        ),
    )
    theirs = sorted(int(re.search(r":(\d+): error", error)[1]) for error in doclint_errors(file))
    assert len(theirs) > 20
    assert [finding["line"] for finding in check().findings] == theirs


@pytest.mark.parametrize(
    ("text", "stale"),
    [
        ("```\n@param y\n```", False),
        ("~~~\n@param y\n~~~", False),
        ("````\n```\n@return one\n```\n````", False),
        ("\n    @param y one", False),
        ("Holds `one\n@param y` two.", False),
        ("Holds ``` signs.\n\n@param y one", True),
        ("Holds `{@code` too.\n@param y one }", True),
    ],
)
def test_tags_in_markdown_code_are_code(folder, check, text, stale):
    comment = "".join(f"/// {line}\n" for line in f"Text.\n{text}".split("\n"))
    folder.write("A.java", java(f"{comment}public void a() {BODY}"))
    assert len(check().findings) == stale


def test_only_exported_packages_need_comments(folder, check):
    folder.write("src/module-info.java", "module m { exports p.api; }")
    for package in ("api", "impl"):
        stale = "/** @return one */ public void b() {}"
        folder.write(f"src/p/{package}/A.java", f"package p.{package};" + java("a", stale))
    assert check().methods == ["a", "b", "b"]


def test_opt_out_in_a_file_of_carriage_returns(folder, check):
    folder.write("A.java", java("// codeattn: ignore", "a", "b").replace("\n", "\r"))
    assert check().methods == ["b"]


def test_opt_out_on_one_very_long_line(folder, check):
    methods = "".join(f"public void m{i}() {{}} " for i in range(10_000))
    folder.write("A.java", f"public class A {{ {methods} // codeattn: ignore\n}}")
    assert check().findings == []


def test_markdown_is_no_documentation_before_java_23(folder, check):
    folder.write("A.java", java(f"/// Text.\npublic void a() {BODY}"))
    assert check("--java-version", 21).methods == ["a"]
    assert check("--java-version", 23).methods == []


def test_line_is_that_of_the_name(folder, check):
    folder.write("A.java", "public class A {\n@Deprecated\npublic\nvoid\n  a() {}\n}")
    assert [(one["line"], one["column"]) for one in check().findings] == [(5, 3)]
