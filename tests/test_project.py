"""Finding types across the files of a project, in each of its versions."""

import os
import subprocess

import pytest

from codeattn_hook.java.reader import read_java
from codeattn_hook.java.syntax import MAX_BYTES
from codeattn_hook.project import jdk, resolver
from codeattn_hook.project.answers import ABSENT, UNKNOWN
from codeattn_hook.project.project import Project, forget_projects, open_project
from codeattn_hook.project.version import INDEX, WORKING_TREE, Version

MAIN, TEST = "app/src/main/java/", "app/src/test/java/"
ASKER = MAIN + "org/acme/A.java"
FILES = {
    MAIN + "org/acme/Shelf.java": "package org.acme; class Shelf { class Row {} }\nclass Extra {}",
    MAIN + "org/acme/Process.java": "package org.acme; class Process {}",
    MAIN
    + "org/acme/io/Disk.java": "package org.acme.io; public class Disk { public enum Side {} }",
    TEST + "org/acme/Fixture.java": "package org.acme; class Fixture {}",
    "core/src/main/java/org/acme/core/Book.java": "package org.acme.core; public class Book {}",
    "core/src/main/java/org/acme/io/Disk.java": "package org.acme.io; public class Disk {}",
    "core/src/main/java/org/acme/core/Twin.java": "package org.acme.core; public class Twin {}",
    "more/src/main/java/org/acme/core/Twin.java": "package org.acme.core; public class Twin {}",
}


@pytest.fixture(autouse=True)
def no_git_process_is_left():
    yield
    forget_projects()


def write(folder, files):
    for name, source in files.items():
        folder.write(name, source)


def find(root, name, source="class A {}", *, tree=WORKING_TREE, path=ASKER):
    file = read_java(f"package org.acme; {source}".encode(), str(root / path))
    found = open_project(Version(str(root), tree)).find_type(name, file.declarations[-1])
    return found.qualified_key if found else found


@pytest.mark.parametrize(
    ("source", "name", "expected"),
    [
        ("class A {}", "Shelf", "org.acme.Shelf"),
        ("class A {}", "Shelf.Row", "org.acme.Shelf.Row"),
        ("class A {}", "Extra", "org.acme.Extra"),
        ("class A {}", "Process", "org.acme.Process"),
        ("class A {}", "String", "java.lang.String"),
        ("class A {}", "java.util.Map.Entry<K, V>", "java.util.Map.Entry"),
        ("class A {}", "org.acme.core.Book", "org.acme.core.Book"),
        ("class A extends Shelf {}", "Row", "org.acme.Shelf.Row"),
        ("class A { class Shelf {} int x; }", "Shelf", "org.acme.A.Shelf"),
        ("class Shelf { class New {} } class A {}", "Shelf.New", "org.acme.Shelf.New"),
        ("class A<Shelf> {}", "Shelf", UNKNOWN),
        ("import java.lang.Process; class A {}", "Process", "java.lang.Process"),
        ("import org.acme.core.*; class A {}", "Book", "org.acme.core.Book"),
        ("import org.acme.io.Disk.*; class A {}", "Side", "org.acme.io.Disk.Side"),
        ("import static java.util.Map.Entry; class A {}", "Entry", "java.util.Map.Entry"),
        ("import module java.sql; class A {}", "Logger", "java.util.logging.Logger"),
        ("class A {}", "java.util.jar.Pack200", "java.util.jar.Pack200"),
        ("class A {}", "javax.xml.bind.JAXB", "javax.xml.bind.JAXB"),
        ("class A {}", "Missing", ABSENT),
        ("class A {}", "List", ABSENT),
        ("class A {}", "Book", ABSENT),
        ("class A {}", "Shelf.Missing", ABSENT),
        ("class A {}", "org.acme.core.Missing", ABSENT),
        ("class A {}", "java.util.Missing", ABSENT),
        ("import java.util.*; import org.acme.core.*; class A {}", "Missing", ABSENT),
        ("class A {}", "Fixture", UNKNOWN),
        ("class A {}", "org.acme.core.Twin", UNKNOWN),
        ("class A {}", "org.lib.Thing", UNKNOWN),
        ("class A {}", "javax.annotation.Nullable", UNKNOWN),
        ("class A {}", "java.util.concurrent", UNKNOWN),
        ("class A {}", "int", UNKNOWN),
        ("class A {}", "a b<", UNKNOWN),
        ("import org.lib.Shelf; class A {}", "Shelf", UNKNOWN),
        ("import org.lib.*; class A {}", "Missing", UNKNOWN),
        ("import static org.lib.Things.*; class A {}", "Missing", UNKNOWN),
        ("import module org.lib; class A {}", "Missing", UNKNOWN),
        ("class A extends org.lib.Base {}", "Missing", UNKNOWN),
        ("@lombok.Builder class A {}", "A.ABuilder", UNKNOWN),
        ("class A { Missing used; }", "Missing", UNKNOWN),
        ("import org.acme.core.Unseen; class A {}", "org.acme.core.Missing", UNKNOWN),
    ],
)
def test_find_type(folder, source, name, expected):
    write(folder, FILES)
    assert find(folder.path, name, source) == expected


def test_tests_see_their_own_root_and_the_main_one(folder):
    write(folder, FILES)
    for name in ("Fixture", "Process"):
        assert find(folder.path, name, path=TEST + "org/acme/A.java") == f"org.acme.{name}"


@pytest.mark.parametrize(
    ("path", "content"),
    [
        (MAIN + "org/acme/ShelfImpl.java", "package org.acme; class ShelfImpl {"),
        (MAIN + "org/acme/ShelfImpl.java", " " * (MAX_BYTES + 1)),
        (MAIN + "org/acme/ShelfImpl.java", ""),
        (MAIN + "org/acme/User.java", "package org.acme; class User { ShelfImpl shelf; }"),
        (MAIN + "org/acme/Shelf.java", "package org.acme; @Mapper interface Shelf {}"),
        ("app/src/main/kotlin/Shelves.kt", "package org.acme"),
        ("app/src/main/proto/shelf.proto", 'option java_package = "org.acme";'),
        ("app/src/main/antlr4/org/acme/Shelves.g4", ""),
        (MAIN + "org/acme/All.java", "package org.acme; @org.lib.Generate class All {}"),
    ],
    ids=["broken", "oversized", "empty", "used", "processor", "kotlin", "schema", "grammar", "any"],
)
@pytest.mark.parametrize("tree", [WORKING_TREE, INDEX])
def test_what_may_hide_a_type_makes_it_unknown(repo, tree, path, content):
    write(repo, FILES)
    repo.git("add", ".")
    assert find(repo.path, "ShelfImpl", tree=tree) is ABSENT
    forget_projects()
    repo.stage(path, content)
    assert find(repo.path, "ShelfImpl", tree=tree) is UNKNOWN
    assert find(repo.path, "Process", tree=tree) == "org.acme.Process"


def test_a_schema_for_another_package_hides_nothing(folder):
    write(folder, FILES | {"app/src/main/proto/a.proto": "package org.acme.wire;"})
    assert find(folder.path, "Missing") is ABSENT


def test_a_library_s_package_that_the_project_adds_to_is_not_all_in_sight(folder):
    write(folder, FILES | {MAIN + "okio/Patch.java": "package okio; public class Patch {}"})
    assert find(folder.path, "okio.Patch") == "okio.Patch"
    assert find(folder.path, "okio.Buffer") is UNKNOWN


def test_a_package_may_have_capital_letters(folder):
    source = "package org.acme.UI.forms; public class Form {}"
    write(folder, FILES | {MAIN + "org/acme/UI/forms/Form.java": source})
    assert find(folder.path, "org.acme.UI.forms.Form") == "org.acme.UI.forms.Form"
    assert find(folder.path, "org.acme.UI.forms") is UNKNOWN


def test_each_version_has_its_own_files(repo, tmp_path):
    def add(name):
        path = f"core/src/main/java/org/acme/{name}.java"
        repo.write(path, f"package org.acme; class {name} {{}}")
        return path

    add("Committed")
    commit = repo.commit()
    repo.git("add", add("Staged"))
    add("Untracked")
    repo.git("clone", "-q", "--bare", ".", str(bare := tmp_path.resolve() / "bare.git"))
    names = ["Committed", "Staged", "Untracked"]
    versions = [(bare, commit, 1), (repo.path, commit, 1), (repo.path, INDEX, 2)]
    for root, tree, count in [*versions, (repo.path, WORKING_TREE, 3)]:
        expected = [f"org.acme.{name}" for name in names[:count]] + [ABSENT] * (3 - count)
        assert [find(root, name, tree=tree) for name in names] == expected


@pytest.mark.parametrize("tree", [WORKING_TREE, INDEX, None], ids=["files", "index", "no git"])
def test_links_and_ignored_folders_are_not_read(folder, tmp_path, tree):
    write(folder, FILES | {".gitignore": "made/\n"})
    folder.write("made/org/acme/Made.java", "package org.acme; class Made {}")
    (outside := tmp_path / "outside").mkdir()
    (outside / "Linked.java").write_text("package org.acme; class Linked {}")
    (outside / "Far.java").write_text("package org.acme.far; public class Far {}")
    (folder.path / MAIN / "org/acme/Linked.java").symlink_to(outside / "Linked.java")
    (folder.path / MAIN / "org/acme/far").symlink_to(outside)
    if tree:
        folder.git("init", "-q")
        folder.git("add", ".")
    names = ["Made", "Linked", "org.acme.far.Far", "Shelf"]
    found = [find(folder.path, name, tree=tree or WORKING_TREE) for name in names]
    assert list(filter(None, found)) == ["org.acme.Shelf"]


def test_outside_git_a_run_among_the_package_folders_sees_its_source_root(folder):
    write(folder, FILES)
    found = find(folder.path / MAIN / "org/acme", "org.acme.io.Disk.Side", path="A.java")
    assert found == "org.acme.io.Disk.Side"


def test_a_file_without_a_path_knows_the_jdk_and_nothing_is_absent():
    declared = read_java(b"class A {}").types["A"]
    project = Project()
    assert project.is_jdk(project.find_type("String", declared))
    assert project.find_type("Missing", declared) is UNKNOWN


def test_names_in_the_own_source_root_take_one_git_process_and_no_listing(repo, monkeypatch):
    write(repo, FILES)
    repo.commit()
    started, start = [], subprocess.Popen

    def record(command, **options):
        started.append(command[1])
        return start(command, **options)

    monkeypatch.setattr(subprocess, "Popen", record)
    open_project(Version(str(repo.path), INDEX))
    assert started == []
    for name in ("Shelf", "String", "List", "org.acme.io.Disk"):
        assert find(repo.path, name, "import java.util.*; class A {}", tree=INDEX)
    assert started == ["cat-file"]


def test_a_forked_worker_has_a_project_of_its_own(repo):
    write(repo, FILES)
    repo.commit()
    assert find(repo.path, "Shelf", tree=INDEX)
    parents = open_project(version := Version(str(repo.path), INDEX))
    if (child := os.fork()) == 0:
        works = open_project(version) is not parents and find(repo.path, "Extra", tree=INDEX)
        forget_projects()
        os._exit(0 if works else 1)
    assert os.waitpid(child, 0)[1] == 0
    assert find(repo.path, "Process", tree=INDEX) == "org.acme.Process"


def test_answers_stay_the_same_when_memory_is_given_back(folder, monkeypatch):
    monkeypatch.setattr(resolver, "MOST_BYTES_HELD", 0)
    write(folder, FILES)
    found = {find(folder.path, "Row", "class A extends Shelf {}") for _ in range(5)}
    assert found == {"org.acme.Shelf.Row"}


def test_a_package_private_method_is_not_overridden_from_another_package(folder):
    folder.write("p/B.java", "package p; public class B { void a() {} protected void b() {} }")
    source = b"package q; class A extends p.B { void a() {} protected void b() {} }"
    first, second = read_java(source, str(folder.path / "q/A.java")).methods
    project = Project(Version(str(folder.path)))
    assert project.overridden(first) is ABSENT
    assert project.overridden(second).qualified_key == "p.B#b()"


@pytest.mark.parametrize(
    ("place", "descriptor", "expected"),
    [
        (MAIN, b"module m { exports org.acme; }", False),
        (MAIN, b"module m { exports org.acme.io; /* exports org.acme; */ }", True),
        (MAIN, b"module m { exports org.acme to friend; opens org.acme; }", True),
        (MAIN, b"\xef\xbb\xbf// \xe9\r@Deprecated open module m {\r}", True),
        (MAIN, b"module m { exports", False),
        ("app/src/main/java9/", b"module m {}", True),
        (TEST, b"module m {}", False),
        ("core/src/main/java/", b"module m {}", False),
    ],
)
@pytest.mark.parametrize("tree", [WORKING_TREE, INDEX])
def test_is_unexported(repo, tree, place, descriptor, expected):
    repo.stage(place + "module-info.java", descriptor)
    file = read_java(b"package org.acme; class A {}", str(repo.path / ASKER))
    assert open_project(Version(str(repo.path), tree)).is_unexported(file) is expected


def test_package_files_come_most_alike_first(folder):
    for name in ("Apple", "BookReader", "BookWriter", "DiskWriter", "Zoo"):
        folder.write(f"p/{name}.java", f"package p; class {name} {{ int size; }}")
    folder.write("p/BookWriters.java", "package p; class BookWriters {}")
    file = read_java(b"package p; class BookWriter {}", str(folder.path / "p/BookWriter.java"))
    found = Project(Version(str(folder.path))).package_files(file, b"size", 3)
    assert [next(iter(one.types)) for one in found] == ["DiskWriter", "BookReader", "Apple"]


def test_the_jdk_table_can_be_read():
    for package in ("java.lang", "java.lang.annotation", "java.util", "java.util.concurrent"):
        for name in jdk._entry(package):
            declared = jdk.top_level(package, name.decode())
            assert not declared.file.problems
            assert Project().ancestry(declared).complete
