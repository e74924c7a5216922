"""`broken-link` on whole files: which links lead nowhere, and what is offered for them."""

import random

import pytest
from helpers import doclint_errors, needs

from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.references import references

SHELF = """package org.acme;
import java.util.List;
public class Shelf<T> extends Base {
    public static final int LIMIT = 3;
    int count;
    public Shelf(int size) {}
    void add(long id) {}
    void addAll(List<String> ids) {}
    void keep(T item) {}
    void tag(String... tags) {}
    enum Side { LEFT }
    interface Visitor {}
    /** COMMENT */
    void documented(int amount) {}
}
"""
GOOD = (
    "#add|#add(long)|#add(long id)|#add(int)|add|add(long)|#count|#secret|#secret()|Shelf#Shelf"
    "|#Shelf(int)|#addAll(List)|#addAll(java.util.List)|#keep(Object)|#keep(T)|#tag(String[])"
    "|#tag(String...)|Side|Shelf.Side#LEFT|Side#values()|Base|org.acme.Base|org.acme|java.util|List#add(Object)"
    "|#toString()|#add(Unheard)|#add(long) with a label|java.base/java.util.List"
).split("|")
BROKEN = {
    "#remove": "Shelf has no member remove",
    "#adAll": "but has addAll (Shelf.java:8)",
    "#add(String)": "there is only add(long) (Shelf.java:7)",
    "#add()": "wrong parameters",
    "#keep(String)": "keep(Object)",
    "#tag(String)": "tag(String...)",
    "#addAll(java.util.ArrayList)": "addAll(List)",
    "#Shelf()": "Shelf(int)",
    "#count()": "count is a field",
    "#Side": "nested type",
    "Side.LEFT": "needs `#`",
    "Shelf.add(long)": "needs `#`",
    "Side#RIGHT": "Side has no member RIGHT",
    "Drawer": "nothing named Drawer",
    "Map": "java.util.Map is not imported",
    "java.util.Lisst": "nothing named",
    "List#length()": "List has no member length",
    "amount": "names a parameter",
    "Shelf#": "is not of the form",
    "null": "is not of the form",
}


def write(folder, comment, shelf=SHELF):
    base = "package org.acme;\nclass Base { private void secret() {} }\n"
    return (
        folder.write("src/org/acme/Base.java", base),
        folder.write("src/org/acme/Shelf.java", shelf.replace("COMMENT", comment)),
    )


@pytest.fixture
def messages(check):
    return lambda: [one["message"] for one in check("--rules", "broken-link,stale-tag").findings]


@pytest.mark.parametrize("link", GOOD)
def test_a_link_that_javadoc_follows_is_quiet(folder, messages, link):
    write(folder, f"See {{@link {link}}}.")
    assert messages() == []


@pytest.mark.parametrize("link", BROKEN)
def test_a_broken_link_is_explained(folder, messages, link):
    write(folder, f"See {{@link {link}}}.")
    (message,) = messages()
    assert message.startswith(f"{{@link {link}}} ") and BROKEN[link] in message


@needs("javac")
def test_doclint_reports_each_of_those(folder):
    files = write(folder, "\n".join(f"{{@link {link}}}" for link in BROKEN))
    lines = {error.split(":")[1] for error in doclint_errors(*files)}
    assert len(lines) == len(BROKEN)


@pytest.mark.parametrize(
    ("comment", "count"),
    [
        ("{@linkplain #gone it}", 1),
        ("Adds.\n@see #gone", 1),
        ("Adds.\n@param amount see {@link #gone}", 1),
        ("<pre>{@link #gone}</pre>", 1),
        ("{@link #gone} and {@link #gone}", 2),
        ("{@link #add(long,\n * long)}", 1),
        ("{@value #GONE}", 1),
        ("{@value #count}", 1),
        ("Adds.\n@throws GoneException always", 1),
        ("{@value #LIMIT}", 0),
        ("{@code {@link #gone}} <!-- {@link #gone} -->", 0),
        ('Adds.\n@see "A book"\n@see <a href="x">y</a>\n@see https://example.org', 0),
    ],
)
def test_where_links_are_read(folder, messages, comment, count):
    write(folder, comment)
    assert len(messages()) == count


def test_markdown(folder, messages):
    comment = r"/// [#gone], [it][Drawer], [#tag(String\[\])], a[i], [0], [TODO] and `[#code]`."
    write(folder, "", SHELF.replace("/** COMMENT */", comment))
    assert [message.split()[0] for message in messages()] == ["[#gone]", "[Drawer]"]


@pytest.mark.parametrize(
    ("header", "link"),
    [
        ("class A extends org.lib.Widget", "#paint()"),
        ("import org.lib.Widget; class A", "Widget#paint()"),
        ("import org.lib.*; class A", "Widget"),
        ("@lombok.Getter class A", "#getSize()"),
        ("class A", "org.lib.Widget"),
        ("class A", "String#value"),
    ],
)
def test_what_may_be_out_of_sight_is_quiet(folder, messages, header, link):
    folder.write("A.java", f"{header} {{ /** {{@link {link}}} */ int size; }}")
    assert messages() == []


def test_a_library_supertype_does_not_excuse_a_missing_import(folder, messages):
    write(folder, "Adds.")
    folder.write(
        "src/org/acme/ui/View.java",
        "package org.acme.ui;\n/** {@link Shelf} */\n"
        "class View extends org.lib.Widget { org.acme.Shelf shelf; }\n",
    )
    assert messages() == ["{@link Shelf} leads nowhere: org.acme.Shelf is not imported"]


def test_package_and_module_comments(folder, check):
    write(folder, "Adds.")
    comment = "/** {@link org.acme.Shelf#add} and {@link org.acme.Shelf#gone}. */\n"
    folder.write("src/org/acme/package-info.java", comment + "package org.acme;\n")
    folder.write("src/module-info.java", comment + "module acme { exports org.acme; }\n")
    found = check("--rules", "broken-link").findings
    assert sorted((one["kind"], one["span"]["column"]) for one in found) == [
        ("module", 43),
        ("package", 43),
    ]


@pytest.mark.parametrize(
    ("link", "draft"),
    [("#adAll", "#addAll"), ("#add(String)", "#add(long)"), ("Side.LEFT", "Side#LEFT")],
)
def test_a_guess_is_only_a_draft(folder, cli, link, draft):
    _, shelf = write(folder, f"{{@link {link}}}")
    before = shelf.read_bytes()
    (finding,) = cli("--fix", "--rules", "broken-link", "--format", "json").findings
    assert finding["javadoc"] == f"/** {{@link {draft}}} */"
    assert shelf.read_bytes() == before


def test_any_text_is_read_with_spans_inside_the_comment():
    pieces = [*"{@link |@see |}|#|(|)|,|<|>|[|]|.|/|A|b| |\n * |é|<pre>|</pre>".split("|")]
    chance = random.Random(1)
    for _ in range(2000):
        raw = f"/** {''.join(chance.choices(pieces, k=14))} */".encode()
        for reference in references(Doc(raw, 0)):
            assert 3 <= reference.span.start < reference.span.end <= len(raw) - 2
            assert all(raw[slice(*one.span)].decode() == one.text for one in reference.names)


@pytest.mark.parametrize("link", ["#totalWidht", "#ttalWidth"])
def test_a_huge_class_still_offers_the_name_that_was_meant(folder, check, link):
    fields = "".join(f"int field{number};\n" for number in range(1500))
    source = f"/** {{@link {link}}} */\npublic class A {{\n{fields}int totalWidth;\n}}\n"
    (folder.path / "A.java").write_text(source)
    (finding,) = check().findings
    assert "but has totalWidth" in finding["message"]


def test_a_file_that_is_only_searched_for_links_is_not_counted(repo, cli):
    repo.write("B.java", "/** Has no use for {@link #stop}. */ class B { void stop() {} }")
    repo.commit("A.java", "class A { void stop() {} }")
    repo.stage("A.java", "class A {}")
    assert "(1 file): no findings" in cli("--staged", "--no-suggest").out
