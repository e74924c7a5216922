import pytest
from helpers import Project, java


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


def test_ignored_files_stay_out_of_a_folder_with_no_other_java(repo, fix):
    repo.write("mod/pom.xml", "")
    repo.commit(".gitignore", "target/\n")
    repo.write(".git/info/exclude", "Mine.java\n")
    files = [repo.write(name, java("a")) for name in ("mod/target/G.java", "mod/Mine.java")]
    assert (fix("mod").status, fix().status) == (0, 0)
    assert [file.read_text() for file in files] == [java("a")] * 2
    assert fix("mod/target").methods == ["a"]


def test_submodule_is_entered_only_by_name(repo, check, monkeypatch):
    library = Project(repo.write("lib/A.java", java("a")).parent)
    library.git("init", "-q")
    library.commit()
    repo.git("submodule", "add", "./lib", "lib")
    assert (check().methods, check("lib").methods) == ([], ["a"])
    monkeypatch.chdir("..")
    assert check().methods == []


TEMPLATE = "package ${package};\n#if ($x)\npublic class ${name} { public void a() {} }\n#end\n"


@pytest.mark.parametrize(
    "place",
    [
        "src/main/resources/archetype-resources/src/main/java",
        "mod/src/main/resources/templates",
        "src/main/resources-filtered",
        "src/jvmMain/resources",
        "starter/archetype-resources",
        "resources/templates",
    ],
)
def test_resources_are_not_sources(repo, check, monkeypatch, place):
    repo.commit("src/A.java", java("int f;"))
    repo.stage(f"{place}/T.java", TEMPLATE)
    repo.stage(f"{place}/B.java", java("b"))
    assert [check(*scope).status for scope in ([], ["src"], ["--staged"])] == [0, 0, 0]
    assert check(f"{place}/B.java").methods == ["b"]
    repo.commit()
    monkeypatch.setenv("PRE_COMMIT", "1")
    assert check(f"{place}/T.java", f"{place}/B.java").status == 0


@pytest.mark.parametrize(
    "place", ["src/main/java/acme/resources", "src/acme/resources", "resources/src/main/java"]
)
def test_a_package_or_module_may_be_called_resources(repo, check, place):
    repo.write("src/B.java", java("int f;"))
    repo.write(f"{place}/A.java", java("a"))
    assert check().methods == ["a"]


@pytest.fixture
def pushed(repo, check, monkeypatch):
    """A pushed branch, after which a colleague moved `main`. Returns the check of the next push."""
    repo.commit("A.java", java("old", *["int f;"] * 8))
    repo.git("switch", "-qc", "topic")
    old_tip = repo.commit("A.java", repo.read("A.java").replace("{\n", "{ public A() {}\n", 1))
    repo.git("update-ref", "refs/remotes/origin/topic", old_tip)
    repo.git("switch", "-q", "main")
    repo.write("B.java", java("colleague", name="B"))
    theirs = repo.commit("A.java", repo.read("A.java")[:-2] + "public void theirs() {} }\n")
    repo.git("update-ref", "refs/remotes/origin/main", theirs)
    repo.git("switch", "-q", "topic")

    def pushed(base=old_tip):
        head = repo.git("rev-parse", "HEAD")
        for name, value in {"REMOTE_NAME": "origin", "FROM_REF": base, "TO_REF": head}.items():
            monkeypatch.setenv(f"PRE_COMMIT_{name}", value)
        monkeypatch.setenv("PRE_COMMIT", "1")
        return check().methods

    return pushed


def test_push_after_a_merge_leaves_out_what_came_in(repo, pushed):
    repo.commit("C.java", java("before", name="C"))
    repo.git("merge", "-q", "main")
    assert pushed() == ["before"]
    repo.commit("B.java", java("colleague", "after", name="B"))
    assert pushed() == ["after", "before"]


def test_push_after_a_rebase_leaves_out_what_came_in(repo, pushed):
    repo.git("rebase", "-q", "main")
    assert pushed() == ["A"]


def test_push_of_other_peoples_commits_alone(repo, pushed):
    repo.git("reset", "-q", "--hard", "main")
    assert pushed() == []


def test_first_push_to_a_fork_leaves_out_what_was_forked(repo, pushed):
    repo.git("merge", "-q", "main")
    repo.commit("C.java", java("mine", name="C"))
    assert pushed(base="") == ["mine"]


def test_repository_of_another_user_gets_gits_cure(repo, check, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for outcome in (check(), check("--staged")):
        (line,) = outcome.err.splitlines()
        assert line.endswith(f"`git config --global --add safe.directory {repo.path}`")


def test_blobless_clone_fetches_once(repo, check, monkeypatch):
    repo.git("config", "uploadpack.allowFilter", "true")
    for methods in (["old"], ["old", "fresh"]):
        for i in range(5):
            repo.write(f"A{i}.java", java(*methods, name=f"A{i}"))
        repo.commit()
    repo.git("clone", "-q", "--filter=blob:none", repo.path.as_uri(), "../blobless")
    monkeypatch.chdir("../blobless")
    packs = repo.path.parent / "blobless/.git/objects/pack"
    before = len(list(packs.glob("*.pack")))
    assert check("--since", "HEAD~").methods == ["fresh"] * 5
    assert len(list(packs.glob("*.pack"))) == before + 1


@pytest.mark.parametrize("reading", ["LITERAL", "GLOB", "NOGLOB"])
def test_pathspec_settings_change_nothing(repo, check, monkeypatch, reading):
    repo.stage("A.java", java("a"))
    repo.stage("deep/er/B.java", java("b"))
    monkeypatch.setenv(f"GIT_{reading}_PATHSPECS", "1")
    assert check("--staged").methods == ["a", "b"]
