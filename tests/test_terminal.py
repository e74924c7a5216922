"""The review and the progress bar, in a real pseudo-terminal."""

import os
import re

import pexpect
import pytest
from helpers import COMMAND, java

PROMPT = r"\[q\]uit"


def spawn(*arguments, columns=80, **variables):
    environment = os.environ | {"TERM": "xterm", "VISUAL": "", **variables}
    environment.pop("COLUMNS", None)
    options = {"env": environment, "dimensions": (40, columns), "encoding": "utf-8", "timeout": 60}
    child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], *arguments], **options)
    child.delaybeforesend = 0.3  # The key is read once the terminal is raw, just after the prompt.
    return child


def answer(child, keys):
    for key in keys:
        child.expect(PROMPT)
        child.send(key)
    child.expect(pexpect.EOF)
    child.close()
    return child.before


def documented(folder, name="A.java"):
    return re.findall(r"\*/\s+public void (\w+)", folder.read(name))


@pytest.mark.parametrize("ending", ["q", "\x03"])
def test_accept_skip_and_quit_keep_what_was_accepted(folder, ending):
    folder.write("A.java", java("open", "close", "flush", "reset"))
    folder.write("B.java", java("later"))
    last = answer(spawn("--interactive"), ["a", "?", "s", "a", ending])
    assert (documented(folder), documented(folder, "B.java")) == (["open", "flush"], [])
    assert "git add" in last


def test_edit(folder):
    folder.write("A.java", java("open"))
    answer(spawn("--interactive", EDITOR="sed -i '2s/.*/ * My words./'"), "e")
    assert "    /**\n     * My words.\n     */\n    public void open" in folder.read("A.java")


def test_edit_that_is_no_comment_is_not_inserted(folder):
    folder.write("A.java", java("open"))
    answer(spawn("--interactive", EDITOR="sed -i '$a int x;'"), "es")
    assert folder.read("A.java") == java("open")


@pytest.mark.parametrize(("columns", "side_by_side"), [(40, False), (80, False), (160, True)])
def test_layout_without_colour(folder, columns, side_by_side):
    folder.write("A.java", java("open"))
    child = spawn("--interactive", columns=columns, NO_COLOR="1")
    child.expect(PROMPT)
    child.close(force=True)
    assert not re.search(r"\x1b\[[\d;]*3\dm", child.before)
    lines = re.sub(r"\x1b\[[\d;]*m", "", child.before).splitlines()
    assert max(map(len, lines)) <= columns
    assert any("void open" in line and "/**" in line for line in lines) == side_by_side


def test_progress_bar_on_a_terminal_only(folder):
    for i in range(50):
        folder.write(f"A{i}.java", java("a"))
    shown = answer(spawn("--no-suggest"), "")
    assert "Checking" in shown
    assert shown.count("missing-javadoc") == 50
    assert "Checking" not in folder.run(*COMMAND, "--no-suggest").stdout


def test_progress_and_undo_reach_across_files(folder):
    folder.write("A.java", java("open"))
    folder.write("B.java", java("close", "flush", name="B"))
    child = spawn("--interactive")
    for progress, key in [("1/3", "a"), ("2/3", "u"), ("1/3", "s"), ("2/3", "a"), ("3/3", "q")]:
        child.expect_exact(f"[{progress}]")
        child.expect(PROMPT)
        assert bool(documented(folder)) == (key == "u")  # Each decision is saved at once.
        child.send(key)
    answer(child, "")
    assert folder.read("A.java") == java("open")
    assert documented(folder, "B.java") == ["close"]


def test_the_candidate_that_is_shown_is_the_one_inserted(folder):
    folder.write("A.java", java("public void addBook(Book book) { books.add(book); }"))
    child = spawn("--interactive", NO_COLOR="1")
    shown = []
    for number, key in ((1, "n"), (2, "a")):
        child.expect(f"candidate {number} of")
        child.expect(PROMPT)
        shown.append(re.findall(r"(?m)^ \* (.+?)\r$", child.before))
        child.send(key)
    answer(child, "")
    assert shown[0] != shown[1]
    assert re.findall(r"(?m)^ +\* (.+)$", folder.read("A.java")) == shown[1]


def test_an_ignored_declaration_is_not_reported_again(folder, check):
    folder.write("A.java", java("open", "/** Finds it. */\n    public int find(int key) { go(); }"))
    rules = "--rules=missing-javadoc,incomplete-javadoc"
    answer(spawn("--interactive", rules), "ii")
    assert "    // codeattn: ignore missing-javadoc\n    public void open" in folder.read("A.java")
    assert "    // codeattn: ignore incomplete-javadoc\n    /** Finds" in folder.read("A.java")
    assert check(rules).findings == []


def test_the_editor_gets_the_code_and_all_of_a_comments_additions(folder):
    folder.write("A.java", java("/** Finds it. */\n    public int find(int key) { return key; }"))
    editor = "sed -i -e 'w buffer.txt' -e 's/@return .*/@return my words/'"
    answer(spawn("--interactive", "--rules=incomplete-javadoc", EDITOR=editor), "e")
    assert "// | public int find(int key) { return key; }" in folder.read("buffer.txt")
    fixed = folder.read("A.java")
    assert re.search(
        r"Finds it.\n     \*\n     \* @param key .+\n     \* @return my words\n", fixed
    )
    assert "// |" not in fixed
