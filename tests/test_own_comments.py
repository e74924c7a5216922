"""What becomes of the comments that an author has put around a declaration."""

import pytest
from helpers import java

from codeattn_hook.findings import Comment, Suggestion
from codeattn_hook.writing.writer import Writer

CLOSE = "public void close() { go(); }"


@pytest.fixture
def sure_fix(cli, monkeypatch):
    """Runs `--fix` at the default threshold, with a writer that is sure of every comment."""

    def write(self, wanted, **_):
        return {one: Suggestion(Comment("New text"), 1.0, False) for one in wanted}

    monkeypatch.setattr(Writer, "write", write)
    return lambda: cli("--fix", "--format", "json")


def lines(*texts):
    return java("\n    ".join(texts))


@pytest.mark.parametrize(
    ("member", "moved"),
    [
        (f"@N /** Shuts it down. */ {CLOSE}", True),
        ("public void /** closes it */ close() {}", True),
        ("@N /** The size in bytes. */ private int size;", True),
        ("@N /** A box of tools. */ class Box {}", True),
        (f"@N /** Shuts it, as {{@link #close()}} says. */ {CLOSE}", True),
        (f"@N\n    ///@Transactional\n    {CLOSE}", False),
        (f"@N\n    /// TODO remove this\n    {CLOSE}", False),
        (f"@N\n    /// log.close();\n    {CLOSE}", False),
        ("public /**@Nullable*/ String name() { return go(); }", False),
        (f'@SuppressWarnings("x") /** the cast is safe here */ {CLOSE}', False),
        (f'@SuppressWarnings("x") /** It is safe to close here. */ {CLOSE}', False),
        ("@N /** @param door */ public void close(int door) {}", False),
        (f"@N /** Closes a List<String>. */ {CLOSE}", False),
        (f"@N /** Closes {{@link Gone}}. */ {CLOSE}", False),
        (f"@N /** Closes it.\n @return nothing */ {CLOSE}", False),
        (f"@N /** Closes it.\n @deprecated gone */ {CLOSE}", False),
        (f"@N /** Closes it.\n @owner me */ {CLOSE}", False),
    ],
)
def test_only_sound_documentation_is_moved(folder, fix, check, member, moved):
    folder.write("A.java", java(member))
    assert [(one["rule"], one["fixed"]) for one in fix().findings] == [("misplaced-javadoc", moved)]
    assert (folder.read("A.java") != java(member), not check().findings) == (moved, moved)


@pytest.mark.parametrize(
    ("source", "reported"),
    [
        ("class A { /** Removes a song. */ /** Empties it. */ void a() {} }", True),
        ("class A { /** The old size. */\n\n/** The size. */ int size; }", True),
        ("class A { void a() {} /** Removes a song. */ }", True),
        ("package p; /** A list of songs. */ import a.B; class A {}", True),
        ("record A(/** The seat number. */ int seat) {}", True),
        ("/** @param seat the seat */ record A(/** The seat number. */ int seat) {}", False),
        ("/** Copyright 2020 Acme Inc. */ /** A list. */ class A {}", False),
        ("/** Part of Acme. */ package p; import a.B; class A {}", False),
        ("class A { /** Getters */ /** Empties it. */ void a() {} }", False),
        ("class A { /***** All the getters. *****/ /** Empties it. */ void a() {} }", False),
        (
            "class A { /** Adds one. */\n// void b() {\n// }\n/** Empties it. */ void a() {} }",
            False,
        ),
        ("class A { /** Empties it. */\n/// an aside\nvoid a() {} }", False),
        ("class A { /** These methods parse. */ /** Reads it. */ void a() {} }", False),
        ("class A { /** The response codes. */\n\n/** All is well. */ int ok; }", False),
        ("class A { /** Loads the table. */ static {} }", False),
        ("class A {\n/*\n * (non-Javadoc)\n * @return one\n */\nint a() {} }", False),
        ("class A {\n/*\n * @return one\n int b() {\n }\n */\nint a() {} }", False),
        ("class A { @N /** keep */ private int x; }", False),
    ],
)
def test_comments_that_are_attached_to_nothing(folder, fix, source, reported):
    folder.write("A.java", source)
    assert [finding["rule"] for finding in fix().findings] == ["misplaced-javadoc"] * reported
    assert folder.read("A.java") == source


def test_deleting_a_method_but_not_its_comment_is_a_change(repo, check):
    docs = ["/** Removes a song. */", "/** Empties the list. */"]
    repo.commit("A.java", java(docs[0], "remove", docs[1], "clear"))
    repo.stage("A.java", java(*docs, "clear"))
    assert check("--staged").methods == ["clear"]


def test_the_order_of_modifiers_is_no_change(repo, check):
    repo.commit("A.java", java("static public @N void a() {}"))
    repo.stage("A.java", java("@N public static void a() {}"))
    assert check("--staged").findings == []


@pytest.mark.parametrize(
    "block",
    [
        "/* Closes the door. */",
        "/*\n     * Shuts it.\n     *\n     * @throws IllegalStateException while hot\n     */",
    ],
)
def test_a_block_that_describes_the_method_gets_its_star(folder, sure_fix, check, block):
    folder.write("A.java", lines(block, CLOSE))
    sure_fix()
    assert folder.read("A.java") == lines(block.replace("/*", "/**"), CLOSE)
    assert check().findings == []


@pytest.mark.parametrize(
    ("above", "inserted"),
    [
        ("// Getters", True),
        ("// ---------", True),
        ("// TODO make this faster", True),
        ("// @Transactional", True),
        ("// All about doors and their hinges.\n", True),
        ("// Shuts the door, unless it is locked.", False),
        ("// close it", False),
        ("/* Shuts the door if a < b. */", False),
        ("/*\n     * Shuts it.\n     * @return nothing\n     */", False),
        ("/** Closes the door. */\n    /** A count. */\n    int count;\n", False),
        ("/** Shuts it down. */\n    /** */", False),
        ("/*\n     * Closes it.\n     *\n     * It stays shut.\n     */", False),
        ("/*\n     * Closes it.\n     * @throws Error if stuck\n     */", False),
        ("@Deprecated", False),
        ("/** TODO */", False),
        ("int x; // SUPPRESS CHECKSTYLE MethodName", False),
    ],
)
def test_when_a_new_comment_is_only_a_draft(folder, sure_fix, above, inserted):
    folder.write("A.java", lines(above, CLOSE))
    assert any(finding["fixed"] for finding in sure_fix().findings) == inserted
    assert (folder.read("A.java") != lines(above, CLOSE)) == inserted


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([], ["// SUPPRESS CHECKSTYLE MethodName"]),
        ([], ["// CHECKSTYLE IGNORE MethodName FOR NEXT 1 LINES"]),
        ([], ["// -@cs[MethodName] old name"]),
        ([], ["//noinspection unused", "// NOSONAR"]),
        ([], ["/* NOPMD */"]),
        ([], ["// @formatter:off"]),
        (["// @formatter:on"], []),
        (["// CHECKSTYLE:ON"], ["// CSOFF: MethodName"]),
    ],
)
def test_a_new_comment_goes_above_directives(folder, sure_fix, before, after):
    folder.write("A.java", lines(*before, *after, CLOSE))
    sure_fix()
    assert folder.read("A.java") == lines(*before, "/**", " * New text.", " */", *after, CLOSE)


def test_a_line_with_a_directive_is_not_split(folder, sure_fix):
    folder.write("A.java", java(f"int x; {CLOSE} // NOPMD"))
    assert [finding["fixed"] for finding in sure_fix().findings] == [False]


@pytest.mark.parametrize(
    ("stub", "filled"),
    [
        ("@param key\n * @return", True),
        ("@param key\n * @throws Error", False),
        ("TODO\n * @param key", False),
        ("{@inheritDoc}", False),
    ],
)
def test_a_stub_is_replaced_only_if_no_word_is_lost(folder, fix, check, stub, filled):
    source = java(f"/**\n * {stub}\n */\n    public String find(String key) {{ return go(key); }}")
    folder.write("A.java", source)
    assert [(one["rule"], one["fixed"]) for one in fix().findings] == [("missing-javadoc", filled)]
    assert (folder.read("A.java") != source, not check().findings) == (filled, filled)
