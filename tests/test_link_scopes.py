"""Type variables, missing imports and nested classes in references, as doclint judges them."""

import pytest
from helpers import doclint_errors, needs

BOX = """package org.acme;
import java.util.*;
public class Box<T, N extends Number> {
    void keep(T item) {} void show(Object item) {} void count(Number number) {}
    <U> void take(U item) {} void mix(List<T> all, T item) {} void any(List<?> all, T item) {}
    void fill(T[] items) {} void wide(Object key, T item) {} Box(T item) {}
    static class Lid<T> { void put(T item) {} void show(Object item) {} }
MEMBERS
}
"""
REFUSED = [
    ("#keep(N)", "int a;"),
    ("#take(T)", "int b;"),
    ("#take(U)", "<U> void c() {}"),
    ("#keep(T)", "<T> void d() {}"),
    ("#mix(List, T)", "int e;"),
    ("#any(List, T)", "int f;"),
    ("#fill(N[])", "int g;"),
    ("Lid#put(T)", "int h;"),
    ("List#add(T)", "void i() {}"),
    ("#take(U)", "static <U> void j() {}"),
    ("#take(T)", "class K {}"),
    ("#take(U)", "static class L<U> {}"),
    ("#Box(N)", "int m;"),
    ("#take(U)", "interface O<U> {}"),
    ("#take(U)", "record P<U>() {}"),
]
ACCEPTED = [
    ("#keep(T)", "int a;"),
    ("org.acme.Box#keep(T)", "int b;"),
    ("#show(T)", "int c;"),
    ("#count(N)", "int d;"),
    ("#take(U)", "int e;"),
    ("#f(U)", "<U> void f(U item) {}"),
    ("#keep(U)", "<U extends T> void g() {}"),
    ("#mix(List<T>, T)", "int h;"),
    ("#mix(List, Object)", "int i;"),
    ("#wide(String, T)", "int j;"),
    ("#fill(T[])", "int k;"),
    ("Lid#show(T)", "int l;"),
    ("#take(T)", "static void m() {}"),
    ("#take(T)", "static int n;"),
    ("#take(T)", "static class O {}"),
    ("#take(T)", "interface P {}"),
    ("#take(T)", "enum Q {}"),
    ("#Box(T)", "int r;"),
    ("#mix(List, T)", "static int s;"),
    ("org.acme.Box#t(U)", "<U> void t(U item) {}"),
]


def write_box(folder, cases):
    members = "\n".join(f"/** {{@link {link}}} */ {code}" for link, code in cases)
    return folder.write("src/org/acme/Box.java", BOX.replace("MEMBERS", members))


@pytest.fixture
def messages(check):
    return lambda: [one["message"] for one in check("--rules", "broken-link,stale-tag").findings]


def test_a_type_variable_that_matches_no_parameter_is_reported(folder, messages):
    write_box(folder, REFUSED)
    links = [message.partition(" has the wrong parameters")[0] for message in messages()]
    assert links == [f"{{@link {link}}}" for link, _ in REFUSED]


def test_a_type_variable_that_javadoc_accepts_is_quiet(folder, messages):
    write_box(folder, ACCEPTED)
    assert messages() == []


@needs("javac")
@pytest.mark.parametrize(("cases", "count"), [(REFUSED, len(REFUSED)), (ACCEPTED, 0)])
def test_doclint_agrees_about_type_variables(folder, cases, count):
    errors = doclint_errors(write_box(folder, cases))
    assert len(errors) == count, errors


def write_thrower(folder, imports, name):
    folder.write(
        "src/org/acme/io/Jam.java",
        "package org.acme.io;\npublic class Jam extends RuntimeException {}\n",
    )
    folder.write(
        "src/org/acme/View.java",
        f"package org.acme;\n{imports}\nclass View extends org.lib.Widget {{\n"
        f"/** Draws.\n@throws {name} if it sticks */ void draw() {{}} }}\n",
    )


def test_an_exception_of_the_project_needs_its_import(folder, messages):
    write_thrower(folder, "", "Jam")
    assert messages() == ["@throws Jam leads nowhere: org.acme.io.Jam is not imported"]


@pytest.mark.parametrize(
    ("imports", "name"),
    [
        ("import org.acme.io.Jam;", "Jam"),
        ("import org.acme.io.*;", "Jam"),
        ("import org.lib.Jam;", "Jam"),
        ("import org.lib.*;", "Jam"),
        ("", "org.acme.io.Jam"),
        ("", "Unheard"),
    ],
)
def test_an_exception_that_may_be_in_scope_is_quiet(folder, messages, imports, name):
    write_thrower(folder, imports, name)
    assert messages() == []


@pytest.mark.parametrize(
    ("link", "supertype", "count"),
    [
        ("org.acme.Hinge", "Door", 1),
        ("Hinge", "Door", 1),
        ("Door.Hinge", "Door", 0),
        ("org.acme.Gate.Hinge", "Door", 0),
        ("org.acme.Hinge", "org.lib.Portal", 0),
    ],
)
def test_a_nested_class_needs_its_outer_class(folder, messages, link, supertype, count):
    sources = {
        "Door": "public interface Door { enum Hinge {} }",
        "Gate": f"/** {{@link Hinge}} */ class Gate implements {supertype} {{ Hinge hinge; }}",
        "Wall": f"/** {{@link {link}}} */ class Wall {{}}",
    }
    for name, source in sources.items():
        folder.write(f"src/org/acme/{name}.java", f"package org.acme;\n{source}\n")
    assert len(messages()) == count


@pytest.mark.parametrize(
    ("link", "count"),
    [
        ("org.acme.DoorHinge", 1),
        ("org.acme.Frame.DoorHinge", 0),
        ("org.acme.DoorImpl", 0),
        ("org.lib.DoorHinge", 0),
    ],
)
def test_a_nested_class_is_not_taken_for_a_generated_one(folder, messages, link, count):
    sources = {
        "Door": "public interface Door { @Nullable String label(); }",
        "Frame": "public class Frame { public enum DoorHinge {} }",
        "Wall": f"/** {{@link {link}}} */ class Wall extends org.lib.Widget {{}}",
    }
    for name, source in sources.items():
        folder.write(f"src/org/acme/{name}.java", f"package org.acme;\n{source}\n")
    assert len(messages()) == count
