"""`stale-name` on whole files."""

import pytest

SHELF = """import java.util.BitSet;
/** OPENING */
public class BookShelf {
    enum Side { LEFT }
    int getCapacity() { return 1; }
    /** COMMENT */
    void fill(double maximumWeight, BitSet bits, ShelfLayout layout) { int spare = 0; }
}
class ShelfLayout { int rows; }
"""


@pytest.fixture
def names(folder, check):
    def run(comment="Fills.", opening="A shelf."):
        folder.write(
            "BookShelf.java", SHELF.replace("COMMENT", comment).replace("OPENING", opening)
        )
        return [one["message"].split("`")[1] for one in check("--rules", "stale-name").findings]

    return run


@pytest.mark.parametrize(
    ("comment", "name"),
    [
        ("Fills it with the given {@code books}.", "books"),
        ("Fills.\n@throws Error if <code>books</code> is null", "books"),
        ("Fills.\n@throws Error if bookCount is negative", "bookCount"),
        ("Fills.\n@throws Error if {@code books < 1}", "books"),
        ("Follows the {@code ShelfLayOut}.", "ShelfLayOut"),
        ("Stops at maxWeight.", "maxWeight"),
        ("Starts at {@code Side.RIGHT}.", "Side.RIGHT"),
        ("<pre>\nShelfLayout.parse(text);\n</pre>", "ShelfLayout.parse"),
        ("Follows the ShelfLayuot.", "ShelfLayuot"),
    ],
)
def test_stale(names, comment, name):
    assert names(comment) == [name]


@pytest.mark.parametrize(
    "comment",
    [
        "Takes the given {@code bits}, the given {@code bitSet} and the given {@code rows}.",
        "Fills it to the given {@code capacity}, less the given {@code spare}.",
        "Takes the given {@code double} value.",
        "Fills it with the given {@code flags}.\n@param bits the flags",
        "Fills.\n@throws Error if {@code capacity < 1} or {@code bits.size() > total}",
        "Fills.\n@throws Error if the {@code size} is negative",
        "Like Guava's {@code ImmutableList}, {@code Lists.partition()} and toJson().",
        "Follows the ShelfLayouts. See ShelfLayout.java and {@code ShelfLayout.class}.",
        "Renamed from {@code ShelfLayout.parse()}.",
        'Reads "maxWeight" from https://example.org/maxWeight or -DmaxWeight.',
        "Follows the ShelfLayout.It is quick.",
        "Follows the {@link ShelfLayuot}.",
        "Shows the message {@code ShelfLayout.full}.",
        "See {@code ShelfLayout#ShelfLayout()}.",
        "TODO: move to ShelfLayout.parse().",
    ],
)
def test_quiet(names, comment):
    assert names(comment) == []


def test_a_class_that_is_defined_under_another_name(names):
    assert names(opening="{@code BookRack} holds books.") == ["BookRack"]
    assert names(opening="RxShelf2 interface for books.") == []
    assert names(opening="OpenLibrary is a catalogue, and this reads it.") == []


def test_a_name_that_other_code_uses_exists(folder, names):
    folder.write("Other.java", "class Other { ShelfLayuot layout; }")
    assert names("Follows the ShelfLayuot.") == []
