import os
import resource
import signal
import sys
from types import SimpleNamespace

import pytest
from helpers import COMMAND, java

from codeattn_hook.errors import UserError
from codeattn_hook.findings import Edit, FileResult
from codeattn_hook.fix.write import edited, outline
from codeattn_hook.java.reader import read_java

FIX = [*COMMAND, "--fix", "--min-confidence", "0"]


def names(folder):
    return sorted(path.name for path in folder.path.iterdir())


def test_mode_is_kept(folder, fix):
    file = folder.write("A.java", java("a"))
    file.chmod(0o751)
    fix()
    assert "/**" in folder.read("A.java")
    assert (file.stat().st_mode & 0o777, names(folder)) == (0o751, ["A.java"])


def test_read_only_file(folder, fix):
    folder.write("A.java", java("a")).chmod(0o444)
    outcome = fix()
    assert (outcome.status, folder.read("A.java")) == (2, java("a"))
    assert "read-only" in outcome.err
    assert not outcome.findings[0]["fixed"]


def test_hard_links_are_not_parted(folder, fix):
    file, twin = folder.write("A.java", java("a")), folder.path.parent / "A.java"
    twin.hardlink_to(file)
    outcome = fix()
    assert (outcome.status, file.samefile(twin), twin.read_text()) == (2, True, java("a"))
    assert "hard links" in outcome.err
    assert not outcome.findings[0]["fixed"]


def test_no_room_to_write(folder):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))

    folder.write("A.java", java("a"))
    done = folder.run(*FIX, preexec_fn=limit, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"})
    assert (done.returncode, folder.read("A.java"), names(folder)) == (2, java("a"), ["A.java"])
    assert "cannot be written and is unchanged" in done.stdout


def test_editor_saves_meanwhile(folder, fix, monkeypatch):
    folder.write("A.java", java("a"))
    monkeypatch.setattr(os, "fsync", lambda _: folder.write("A.java", java("a", "b")))
    outcome = fix()
    assert (outcome.status, folder.read("A.java"), names(folder)) == (2, java("a", "b"), ["A.java"])


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_signal_in_the_middle_of_a_write(folder, fix, name, status):
    folder.write("A.java", java("a"))
    script = (
        "import os, signal, sys; from codeattn_hook.cli import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"os.fsync = lambda _: signal.raise_signal(signal.{name}); sys.exit(main())"
    )
    done = folder.run(sys.executable, "-c", script, "--fix", "--min-confidence", "0")
    assert (done.returncode, folder.read("A.java")) == (status, java("a"))
    assert "Traceback" not in done.stdout
    assert [finding["path"] for finding in fix().findings] == ["A.java"]
    assert names(folder) == ["A.java"]


@pytest.mark.parametrize("in_git", [False, True])
def test_links_are_not_followed_out_of_the_tree(folder, fix, in_git):
    if in_git:
        folder.git("init", "-q")
    outside = folder.write("../outside/A.java", java("a"))
    (folder.path / "A.java").symlink_to(outside)
    (folder.path / "lib").symlink_to(outside.parent)
    assert fix().status == 0
    assert [fix(path).status for path in ("A.java", "lib", "lib/A.java")] == [2, 2, 2]
    assert outside.read_text() == java("a")


def test_link_inside_the_tree_stays_a_link(folder, fix):
    folder.write("src/A.java", java("a"))
    (folder.path / "A.java").symlink_to("src/A.java")
    assert fix("A.java", "src").methods == ["a"]
    assert (folder.path / "A.java").is_symlink()
    assert "/**" in folder.read("src/A.java")


def test_staged_file_replaced_by_a_link(repo, fix):
    repo.stage("A.java", java("a"))
    outside = repo.write("../A.java", java("a"))
    (repo.path / "A.java").unlink()
    (repo.path / "A.java").symlink_to(outside)
    assert (fix("--staged").status, outside.read_text()) == (2, java("a"))


def test_an_edit_that_changes_code_is_refused():
    source = java("a").encode()
    result = FileResult("A.java", original=source, outline=outline(read_java(source)))
    finding = SimpleNamespace(edits=[Edit(17, 17, b"/** */ int x; /* */")])
    with pytest.raises(UserError, match="would change its code"):
        edited(result, [finding])
