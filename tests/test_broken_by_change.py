"""Links and names that a change breaks, also in the files that it does not touch."""

import pytest

from codeattn_hook.scope.git import Repository

SHELF_PATH, READER_PATH = "src/org/acme/Shelf.java", "src/org/acme/Reader.java"
SHELF = """package org.acme;

class Shelf {
    /** The most books that fit. */
    static final int MAX_BOOKS = 30;

    Shelf(int size) {}

    /** Puts a book last. */
    void addBook(String title) {
        System.out.println(title);
    }

    private void tidy() {}
}
"""
RULES = ("--rules", "broken-link,stale-name,stale-tag")


def reader(comment):
    return f"package org.acme;\n\nclass Reader {{\n    /** {comment} */\n    void read() {{}}\n}}\n"


@pytest.fixture
def start(repo):
    def commit(comment, shelf=SHELF):
        repo.write(SHELF_PATH, shelf)
        return repo.commit(READER_PATH, reader(comment))

    return commit


@pytest.fixture
def mend(cli):
    return lambda *arguments: cli("--fix", "--format", "json", *RULES, *(arguments or ["--staged"]))


def replace_shelf(repo, path, source):
    repo.git("rm", "-q", SHELF_PATH)
    repo.stage(path, source)


@pytest.mark.parametrize(
    "comment",
    [
        "See {@link Shelf#addBook(String) it}.",
        "Reads.\n     * @see org.acme.Shelf#addBook",
        "Call {@code Shelf.addBook()} first.",
        "Call addBook() first.",
        "<pre>\n     * shelf.addBook(title);\n     * </pre>",
    ],
)
def test_a_renamed_method_is_followed(repo, start, mend, comment):
    start(comment)
    repo.stage(SHELF_PATH, SHELF.replace("addBook", "putBook"))
    (finding,) = mend().findings
    assert "renames addBook to putBook (Shelf.java:10)" in finding["message"]
    assert repo.read(READER_PATH) == reader(comment.replace("addBook", "putBook"))
    repo.git("add", "-A")
    assert mend().status == 0


@pytest.mark.parametrize(
    "comment",
    [
        "{@link Shelf}, {@link Shelf#Shelf(int)} and {@link Shelf#addBook}.",
        "{@value org.acme.Shelf#MAX_BOOKS} fit on a {@code Shelf}.",
        "{@link Object#equals(Shelf)}",
    ],
)
def test_a_renamed_class_is_followed(repo, start, mend, comment):
    start(comment)
    replace_shelf(repo, "src/org/acme/Rack.java", SHELF.replace("Shelf", "Rack"))
    mend()
    assert repo.read(READER_PATH) == reader(comment.replace("Shelf", "Rack"))


def test_a_class_that_is_renamed_and_extended_is_followed(repo, start, mend):
    start("{@link Shelf#addBook}")
    rack = SHELF.replace("Shelf", "Rack").replace("    private", "    int rows;\n    private")
    replace_shelf(repo, "src/org/acme/Rack.java", rack)
    mend()
    assert repo.read(READER_PATH) == reader("{@link Rack#addBook}")


def test_a_class_is_followed_in_its_own_file(repo, mend):
    source = "class Old {\n" + "".join(
        f"    /** See {{@link Old#a}}. */ void {name}() {{}}\n" for name in "abcd"
    )
    repo.commit("Old.java", source + "}\n")
    repo.git("mv", "Old.java", "New.java")
    repo.stage("New.java", source.replace("class Old", "class New") + "}\n")
    mend()
    assert repo.read("New.java") == source.replace("Old", "New") + "}\n"


def test_a_constructor_comment_follows_its_class_with_one_finding(repo, cli):
    source = (
        "class OldRack {\n    /** Creates a new OldRack. */\n    OldRack() {}\n    int a, b;\n}\n"
    )
    repo.commit("OldRack.java", source)
    repo.git("mv", "OldRack.java", "NewRack.java")
    repo.stage(
        "NewRack.java",
        source.replace("OldRack {", "NewRack {").replace("OldRack()", "NewRack(int a)"),
    )
    found = cli("--staged", "--fix", "--format", "json").findings
    assert [one["rule"] for one in found] == ["stale-name"]
    assert "Creates a new NewRack." in repo.read("NewRack.java")


def test_a_new_licence_does_not_touch_a_package(repo, check):
    source = "/** Copyright 2020 */\n/** {@link Gone} */\npackage acme;\n"
    repo.commit("acme/package-info.java", source)
    repo.stage("acme/package-info.java", source.replace("2020", "2021"))
    assert check("--staged").status == 0
    repo.stage("acme/package-info.java", source.replace("Gone", "Lost"))
    assert check("--staged").status == 1


def test_a_moved_class_is_named_in_full(repo, start, mend):
    start("A {@code Shelf}: {@link Shelf#addBook}.")
    replace_shelf(repo, "src/org/acme/wood/Shelf.java", SHELF.replace("acme", "acme.wood"))
    mend()
    assert repo.read(READER_PATH) == reader("A {@code Shelf}: {@link org.acme.wood.Shelf#addBook}.")


def test_a_renamed_exception_is_followed(repo, start, mend):
    failure = "package org.acme;\nclass FullError extends Error { int size; }\n"
    repo.write("src/org/acme/FullError.java", failure)
    start("Reads.\n     * @throws FullError if full")
    repo.git("rm", "-q", "src/org/acme/FullError.java")
    repo.stage("src/org/acme/RoomError.java", failure.replace("Full", "Room"))
    assert [one["rule"] for one in mend().findings] == ["stale-tag"]
    assert "@throws RoomError if full" in repo.read(READER_PATH)


@pytest.mark.parametrize(
    ("changed", "draft"),
    [
        (SHELF.replace("String title", "String title, int row"), "addBook(String, int)"),
        (SHELF.replace("addBook", "drop").replace("Puts", "Drops").replace("out", "err"), "drop("),
    ],
)
def test_what_is_no_sure_rename_is_a_draft(repo, start, mend, changed, draft):
    start(comment := "{@link Shelf#addBook(String)}")
    repo.stage(SHELF_PATH, changed)
    (finding,) = mend().findings
    assert draft in finding["javadoc"]
    assert repo.read(READER_PATH) == reader(comment)


def test_a_deleted_class_is_reported(repo, start, check):
    start("{@link Shelf}")
    repo.git("rm", "-q", SHELF_PATH)
    (finding,) = check("--staged").findings
    assert "this change removes Shelf" in finding["message"]


def test_a_class_that_is_rewritten_in_kotlin_is_not_gone(repo, start, check):
    start("{@link Shelf}")
    replace_shelf(repo, "src/org/acme/Shelf.kt", "package org.acme\nclass Shelf\n")
    assert check("--staged").status == 0


def test_a_library_supertype_does_not_hide_a_rename(repo, start, check):
    shelf = SHELF.replace("class Shelf", "class Shelf extends org.lib.Widget")
    start("{@link Shelf#addBook}", shelf)
    repo.stage(SHELF_PATH, shelf.replace("addBook", "putBook"))
    assert check("--staged").methods == ["read"]


def test_a_method_that_moves_to_a_superclass_is_not_gone(repo, start, check):
    start("{@link Shelf#addBook} and {@code Shelf.addBook()}")
    repo.stage("src/org/acme/Base.java", SHELF.replace("Shelf", "Base"))
    repo.stage(SHELF_PATH, "package org.acme;\nclass Shelf extends Base {}\n")
    assert check("--staged").status == 0


def test_a_removed_import_breaks_a_link(repo, check):
    source = "import java.util.List;\n/** {@link List} */\nclass A {}\n"
    repo.commit("A.java", source)
    repo.stage("A.java", source.partition("\n")[2])
    (finding,) = check("--staged").findings
    assert "java.util.List is not imported" in finding["message"]


def test_a_renamed_parameter_is_followed_in_prose(repo, mend):
    source = "class A {\n    /** Waits {@code delay}. */\n    void f(int delay) { g(delay); }\n}\n"
    repo.commit("A.java", source)
    repo.stage("A.java", source.replace("int delay", "int pause").replace("g(delay", "g(pause"))
    mend()
    assert repo.read("A.java") == source.replace("delay", "pause")


def test_old_faults_of_a_bystander_stay_quiet(repo, start, check):
    start("{@link Shelf#addBook(int)} {@link #gone}\n     * @param nothing addBook is near")
    repo.stage("src/org/acme/Broken.java", "/** {@link Shelf#addBook} */ class {")
    repo.commit()
    repo.stage(SHELF_PATH, SHELF.replace("addBook", "putBook"))
    outcome = check("--staged")
    assert outcome.status == 1
    assert [one["rule"] for one in outcome.findings] == ["stale-name"]


def test_a_change_that_removes_no_shared_name_searches_nothing(repo, start, check, monkeypatch):
    start("{@link Shelf#addBook}")
    monkeypatch.delattr(Repository, "grep")
    repo.stage(SHELF_PATH, SHELF.replace("tidy", "sort").replace("out", "err"))
    assert check("--staged").status == 0


def test_since_and_its_paths(repo, start, check):
    base = start("{@link Shelf#addBook}")
    repo.commit(SHELF_PATH, SHELF.replace("addBook", "putBook"))
    assert check("--since", base).methods == ["read"]
    assert check("--since", base, SHELF_PATH).status == 0
    assert check("--since", base, "--exclude", "Reader.java").status == 0


def test_the_hooks_look_beyond_the_files_that_they_are_passed(repo, start, check, monkeypatch):
    base = start("{@link Shelf#addBook}")
    repo.stage(SHELF_PATH, SHELF.replace("addBook", "putBook"))
    monkeypatch.setenv("PRE_COMMIT", "1")
    assert check(SHELF_PATH).methods == ["read"]
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", base)
    monkeypatch.setenv("PRE_COMMIT_TO_REF", repo.commit())
    assert check(SHELF_PATH).methods == ["read"]


def test_the_working_file_keeps_its_edits_and_its_bytes(repo, start, mend):
    repo.git("config", "grep.lineNumber", "true")
    start("{@link Shelf#addBook}")
    working = (
        ("// Café\n" + reader("{@link Shelf#addBook}")).replace("\n", "\r\n").encode("latin-1")
    )
    file = repo.write(READER_PATH, working)
    repo.stage(SHELF_PATH, SHELF.replace("addBook", "putBook"))
    mend()
    assert file.read_bytes() == working.replace(b"addBook", b"putBook")
