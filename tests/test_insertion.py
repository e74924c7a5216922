import re

import pytest
from helpers import doclint_errors, java, needs


def shape(text):
    """Reduces each new comment's wording to `...`, leaving its layout."""
    return re.sub(r"(?m)(\* |/// )[A-Z][^\r\n]*", r"\1...", text)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "\t@Deprecated\r\n\tpublic void open() {}\n",
            "\t/**\n\t * ...\n\t */\n\t@Deprecated\r\n\tpublic void open() {}\n",
        ),
        (
            "  int x;\r\n  public void open() {}\n",
            "  int x;\r\n  /**\r\n   * ...\r\n   */\r\n  public void open() {}\n",
        ),
        (
            "  int x; public void open() {}\n",
            "  int x;\n  /**\n   * ...\n   */\n  public void open() {}\n",
        ),
        (
            "  /** */\n  // note\n  public void open() {}\n",
            "  /**\n   * ...\n   */\n  // note\n  public void open() {}\n",
        ),
        (
            "  /// Fields.\n\n  int x;\n  public void open() {}\n",
            "  /// ...\n\n  int x;\n  /**\n   * ...\n   */\n  public void open() {}\n",
        ),
        ("  /**/ public void open() {}\n", "  /**\n   * ...\n   */\n  public void open() {}\n"),
        (
            "  /// A field.\n  int x;\n  ////////\n  public void open() {}\n",
            "  /// ...\n  int x;\n  ////////\n\n  /// ...\n  public void open() {}\n",
        ),
        (
            "  ////////\n  public void open() {}\n",
            "  ////////\n  /**\n   * ...\n   */\n  public void open() {}\n",
        ),
        (
            "  @Deprecated\n  /**\n   * opens it\n   */\n  public void open() {}\n",
            "  /**\n   * opens it\n   */\n  @Deprecated\n  public void open() {}\n",
        ),
        (
            "  @Deprecated /** opens it */ public void open() {}\n",
            "  /** opens it */\n  @Deprecated public void open() {}\n",
        ),
        (
            "  @Deprecated\n  /// opens it\n  public void open() {}\n",
            "  /// opens it\n  @Deprecated\n  public void open() {}\n",
        ),
        (
            "  /** one */\n  @Deprecated\n  /** two */\n  public void open() {}\n",
            "  /** one */\n  @Deprecated\n  /** two */\n  public void open() {}\n",
        ),
    ],
)
def test_layout(folder, fix, before, after):
    folder.write("Door.java", f"public class Door {{\n{before}}}")
    fix()
    assert shape(folder.read("Door.java")) == f"public class Door {{\n{after}}}"


@pytest.mark.parametrize(
    "doc",
    [
        "/**\n     * Moves.\n     * @param b my\n     *     words\n     * @since 2\n     */",
        "/** @param b my words*/",
        "/**\n     * @param b my words \n     */",
        "/// Moves.\n    /// @param b my words",
        "@Deprecated\n    /**\n     * Moves.\n     * @param b my words\n     */",
    ],
)
def test_missing_tags_are_added_in_order(folder, fix, check, doc):
    folder.write("A.java", java(f"{doc}\n    public void move(int a, int b, int c, int d) {{}}"))
    fix()
    after = folder.read("A.java")
    assert re.findall(r"@param (\w)", after) == ["a", "b", "c", "d"]
    assert re.search(r"@param b my[\s*]+words", after)
    assert after.count(" \n") == after.count("words \n")
    assert check().findings == []


@needs("javac")
def test_every_kind_of_tag(folder, fix):
    file = folder.write(
        "A.java",
        java(
            "public <T, E extends Exception> T[] pick(A this, T first, String... rest)"
            " throws java.io.IOException, E { return null; }",
            "public record R(int low, int high) { public R {} }",
            "public @interface N { int size() default 0; }",
            "public int old()[] { return new int[0]; }",
        ),
    )
    pick, compact, element, old = fix().findings
    assert list(pick["params"]) == ["<T>", "<E>", "first", "rest"]
    assert list(pick["throws"]) == ["java.io.IOException", "E"]
    assert (list(compact["params"]), compact["returns"]) == (["low", "high"], None)
    assert all(finding["returns"] for finding in (pick, element, old))
    assert doclint_errors(file) == []


def test_names_that_the_model_cannot_read_are_never_confident(folder, cli):
    folder.write("A.java", java("public int getGröße() { return items.size(); }"))
    assert not cli("--format", "json").findings[0]["confident"]


def test_json_holds_the_comment_as_inserted(folder, fix):
    folder.write("A.java", java("public int add(int amount) { return total += amount; }"))
    (finding,) = fix().findings
    assert finding["javadoc"].replace("\n", "\n    ") in folder.read("A.java")
    assert f"@param amount {finding['params']['amount']}\n" in finding["javadoc"]


def test_drafts_below_the_threshold_are_shown_and_not_inserted(folder, cli):
    folder.write("A.java", java("frobnicate"))
    outcome = cli("--fix", "--min-confidence", 1)
    assert (outcome.status, folder.read("A.java")) == (1, java("frobnicate"))
    assert "draft to review" in outcome.out


def test_diff_is_a_patch_that_does_what_fix_does(repo, cli, fix):
    source = java("a", "int x; public void b() {} public void c() {}", *["int y;"] * 9, "d")
    names = {
        "a b/A.java": source.replace("\n", "\r\n"),
        'é"/A.java': "public class A { public A() {} }",
    }
    for name, text in names.items():
        repo.write(name, text)
    repo.commit()
    patch = cli("--diff", "--min-confidence", 0).out
    assert repo.git("status", "--porcelain") == ""
    fix()
    repo.git("add", "-A")
    repo.git("apply", "--reverse", repo.write("../fix.patch", patch))
    assert {name: repo.read(name) for name in names} == names
