"""Real commits through real pre-commit, which installs the hooks from a git URL."""

import re

import pytest
from helpers import Project, java

FRESH = "public void fresh() { go(); }"


@pytest.fixture(scope="module", autouse=True)
def shared_store(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("PRE_COMMIT_HOME", "PREK_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp(name)))
        yield


@pytest.fixture
def install(repo, release):
    def install(hook, *arguments, runner="pre-commit"):
        repo.write(
            ".pre-commit-config.yaml",
            f"repos:\n- repo: {release.path.as_uri()}\n  rev: {release.git('rev-parse', 'HEAD')}\n"
            f"  hooks:\n  - id: {hook}\n    args: {['--min-confidence=0', *arguments]}\n",
        )
        repo.git("add", ".pre-commit-config.yaml")
        assert repo.run(runner, "install", "-t", "pre-commit", "-t", "pre-push").returncode == 0
        return repo

    return install


@pytest.fixture(params=["codeattn", "codeattn-fix"])
def hook(request):
    return request.param


@pytest.fixture
def project(install, hook):
    repo = install(hook)
    repo.commit("A.java", java("old", *["int f;"] * 8))
    return repo


def with_fresh(project, name="A.java"):
    return project.read(name).replace("{\n", f"{{\n    {FRESH}\n", 1)


def reported(done):
    return re.findall(r"missing-javadoc void (\w+)\(", done.stdout)


def assert_blocked(project, hook, *arguments, name="A.java"):
    """The commit fails for `fresh` alone, shows its comment, and nothing is staged by the hook."""
    done = project.run("git", "commit", "-m", "x", *arguments)
    assert (done.returncode, reported(done)) == (1, ["fresh"]), done.stdout
    assert "/**" in done.stdout
    assert project.read(name).count("/**") == (hook == "codeattn-fix")
    assert "/**" not in project.git("diff", "--cached")


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_first_commit(install, hook, runner):
    project = install(hook, runner=runner)
    project.stage("A.java", java(FRESH))
    assert_blocked(project, hook)
    if hook == "codeattn-fix":
        project.git("commit", "-am", "with the comment")


def test_commit_all(project, hook):
    project.write("A.java", with_fresh(project))
    assert_blocked(project, hook, "-a")


def test_commit_path(project, hook):
    project.stage("B.java", java("other"))
    project.write("A.java", with_fresh(project))
    assert_blocked(project, hook, "A.java")


def test_rename(project, hook):
    project.git("mv", "A.java", "B.java")
    project.git("commit", "-m", "renamed")
    project.git("mv", "B.java", "C.java")
    project.stage("C.java", with_fresh(project, "C.java"))
    assert_blocked(project, hook, name="C.java")


def test_merge(project, hook):
    project.git("switch", "-qc", "topic")
    project.commit("A.java", java("old", "theirs"))
    project.git("switch", "-q", "main")
    project.commit("A.java", java("old", "ours"))
    assert project.run("git", "merge", "topic").returncode == 1
    project.stage("A.java", java("old", "ours", "theirs", FRESH))
    assert_blocked(project, hook)


def test_worktree(project, hook):
    project.git("worktree", "add", "../linked")
    linked = Project(project.path.parent / "linked")
    linked.stage("A.java", with_fresh(linked))
    assert_blocked(linked, hook)


def test_partly_staged_file(project, hook):
    project.stage("A.java", with_fresh(project))
    project.write("A.java", project.read("A.java")[:-2] + "    public void unstaged() {}\n}\n")
    assert_blocked(project, hook)
    assert "unstaged" in project.read("A.java")


def test_untouched_methods_never_block(project):
    project.stage("A.java", project.read("A.java").replace("int f;", "long f;"))
    assert "no findings" in project.git("commit", "-m", "x")


def test_all_files_checks_whole_files_and_plain_run_the_change(project):
    project.stage("A.java", with_fresh(project))
    project.write("B.java", java("other"))
    project.git("add", "B.java")
    project.git("commit", "-m", "x", "--no-verify", "B.java")
    assert reported(project.run("pre-commit", "run")) == ["fresh"]
    project.git("restore", "A.java")
    assert reported(project.run("pre-commit", "run", "--all-files")) == ["fresh", "old", "other"]


def test_push_checks_the_pushed_commits(install):
    project = install("codeattn")
    project.commit("A.java", java("old"))
    project.git("init", "-q", "--bare", "../remote")
    project.git("remote", "add", "origin", "../remote")
    assert reported(project.run("git", "push", "origin", "main")) == ["old"]
    project.git("push", "--no-verify", "origin", "main")
    project.commit("A.java", with_fresh(project))
    assert reported(project.run("git", "push", "origin", "main")) == ["fresh"]


@pytest.mark.parametrize(("runner", "update"), [("pre-commit", "rebase"), ("prek", "merge")])
def test_push_leaves_colleagues_methods_alone(install, runner, update):
    project = install("codeattn-fix", runner=runner)
    project.commit("A.java", java("old"))
    project.git("init", "-q", "--bare", "../remote")
    project.git("remote", "add", "origin", "../remote")
    project.git("branch", "topic")
    project.commit("B.java", java("theirs", name="B"))
    project.git("switch", "-q", "topic")
    project.commit("notes.txt", "mine")
    project.git("push", "--no-verify", "origin", "main", "topic")
    project.git(update, "main")
    project.commit("A.java", with_fresh(project))
    assert reported(project.run("git", "push", "--force", "origin", "topic")) == ["fresh"]
    assert project.git("status", "--porcelain") == "M A.java"


def test_advisory_hook_shows_its_suggestion(install):
    project = install("codeattn", "--exit-zero")
    project.stage("A.java", java(FRESH))
    assert "/**" in project.git("commit", "-m", "x")


def test_excludes_hold_for_the_files_that_pre_commit_names(project):
    project.commit(".codeattn.toml", 'exclude = ["A.java"]')
    assert project.run("pre-commit", "run", "--all-files").returncode == 0


def test_a_rename_is_followed_into_a_file_that_the_commit_leaves_alone(project, hook):
    project.write("Shelf.java", "class Shelf { void add() {} }\n")
    project.commit("Reader.java", "/** Calls {@link Shelf#add}. */\nclass Reader {}\n")
    project.stage("Shelf.java", "class Shelf { void put() {} }\n")
    done = project.run("git", "commit", "-m", "x")
    assert done.returncode == 1 and "renames add to put" in done.stdout, done.stdout
    assert ("Shelf#put" in project.read("Reader.java")) == (hook == "codeattn-fix")
