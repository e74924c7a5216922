import pytest
from helpers import java


@pytest.fixture
def legacy(repo):
    repo.commit("A.java", java("old", "older", "/** Text. */ public void told() { go(); }"))
    return repo


def edit(project, old, new, name="A.java"):
    assert old in project.read(name)
    project.stage(name, project.read(name).replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "touched"),
    [
        ("class A {", "class A { public void fresh() { go(); }", ["fresh"]),
        ("class A {", "class A { public void old(int x) { go(); }", ["old"]),
        ('println("old")', 'println("new")', ["old"]),
        ("/** Text. */", "", ["told"]),
        ("/** Text. */", "/** Text.\n@return one */", ["told"]),
        ("() {\n        ", " ( )\n{ // why\n\t", []),
        ("\n", "\r\n", []),
        ("class A {", "class A { int field;", []),
    ],
)
def test_staged_methods(legacy, check, old, new, touched):
    edit(legacy, old, new)
    assert check("--staged").methods == touched


def test_moving_within_and_between_files_touches_nothing(legacy, check):
    legacy.stage("A.java", java("older", "/** Text. */ public void told() { go(); }"))
    legacy.stage("B.java", java("fresh", "old", name="B"))
    assert check("--staged", "B.java").methods == ["fresh"]


def test_a_copy_is_new(legacy, check):
    legacy.stage("B.java", java("old", name="B"))
    assert [finding["path"] for finding in check("--staged").findings] == ["B.java"]


def test_renaming_a_class_touches_nothing(repo, check):
    repo.commit("A.java", java("public A() { go(); }", "old"))
    repo.git("rm", "-q", "A.java")
    repo.stage("b/B.java", java("public B() { go(); }", "old", name="B"))
    assert check("--staged").status == 0


def test_mending_a_syntax_error_touches_only_that_method(repo, check):
    repo.commit("A.java", java("old", "public void open() { go();"))
    edit(repo, "go();", "stop(); }")
    assert check("--staged").methods == ["open"]


def test_staged_version_is_checked_and_working_file_is_fixed(legacy, fix):
    edit(legacy, "class A {\n", "class A {\n    public void fresh() { go(); }\n")
    staged = legacy.read("A.java")
    legacy.write("A.java", staged.replace("class A {\n", "class A {\n    public void later() {}\n"))
    assert [(one["method"], one["line"]) for one in fix("--staged").findings] == [("fresh", 2)]
    assert legacy.read("A.java").count("/**") == 2
    assert "*/\n    public void fresh" in legacy.read("A.java")
    assert legacy.git("show", ":A.java") == staged.strip()


def test_method_documented_only_in_the_working_file(repo, fix):
    repo.stage("A.java", java("a"))
    repo.write("A.java", java("/** Mine. */", "a"))
    assert "stage" in fix("--staged").findings[0]["message"]
    assert repo.read("A.java") == java("/** Mine. */", "a")


def test_autocrlf(repo, fix):
    repo.git("config", "core.autocrlf", "true")
    repo.stage("A.java", java("a").replace("\n", "\r\n"))
    fix("--staged")
    text = repo.read("A.java")
    assert "/**" in text
    assert text.count("\n") == text.count("\r\n")


@pytest.mark.parametrize("options", [[], ["--object-format=sha256"]])
def test_first_commit_and_odd_paths(folder, check, options):
    folder.git("init", "-q", *options)
    folder.stage("é [1]/A.java", java("a"))
    folder.write("B.java", java("b"))
    folder.git("add", "--intent-to-add", "B.java")
    assert [finding["path"] for finding in check("--staged").findings] == ["é [1]/A.java"]


def test_paths_are_relative_to_the_current_folder(repo, check, monkeypatch):
    repo.stage("a/A.java", java("a"))
    repo.stage("b/A.java", java("b"))
    monkeypatch.chdir("a")
    assert [finding["path"] for finding in check("--staged").findings] == ["A.java", "../b/A.java"]
    assert check("--staged", ".").methods == check().methods == ["a"]


def test_since_uses_the_merge_base(legacy, check):
    legacy.git("switch", "-qc", "topic")
    legacy.commit("B.java", java("ours"))
    legacy.git("switch", "-q", "main")
    legacy.commit("A.java", java("theirs"))
    legacy.git("switch", "-q", "topic")
    assert check("--since", "main").methods == ["ours"]


@pytest.mark.parametrize("in_git", [False, True])
def test_gitignore(folder, check, in_git):
    if in_git:
        folder.git("init", "-q")
    folder.write(".gitignore", "build/\nGen*.java\n")
    folder.write("src/.gitignore", "!GenKept.java\n")
    for name in ("build/A", "src/GenA", "src/GenKept", "src/A"):
        folder.write(f"{name}.java", java("a"))
    assert [finding["path"] for finding in check().findings] == ["src/A.java", "src/GenKept.java"]
    assert len(check("build").findings) == 1


def test_many_files_come_in_order_from_the_workers(folder, check, fix):
    names = [f"m{i:03}" for i in range(80)]
    for name in names:
        folder.write(f"{name}/A.java", java(name))
    assert fix().methods == names
    assert check().status == 0
