"""`copied-javadoc`: the words that it underlines, and the comments that it leaves alone."""

import pytest
from helpers import java
from spans import underlined

RULE = ("--rules", "copied-javadoc")
KINDS = ("Function", "List", "Stream", "Option")
START = "/** Returns the start time. */ long getStartTime() { return a; }"


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ((START, "/** Returns the start time. */ long getEndTime() { return b; }"), "start time"),
        (
            (
                "/** Rounds down, to the floor. */ int floor(int n) { return n; }",
                "/** Rounds down, to the floor. */ int ceiling(int n) { return n; }",
            ),
            "floor",
        ),
        (
            (
                "/** The diff URL.\n * @return the diff URL */ String getDiffUrl();",
                "/** The cancel URL.\n * @return the diff URL */ String getCancelUrl();",
            ),
            "diff URL",
        ),
        (("Object getKeyStore();", "/** The key store. */ Object getTrustStore();"), "key store"),
        (
            ("/** Info on fields. */ int fieldInfo;", "/** Info on fields. */ int methodInfo;"),
            "Info on fields",
        ),
        (
            ("/** Constructs a new ParseError with no cause. */ A() {}",),
            "Constructs a new ParseError",
        ),
        (("/** A BookShelf is a row of books. */ class Drawer {}",), "A BookShelf"),
        (
            ("/** Go.\n * @param x the x step\n * @param y the x step */ A(int x, int y) {}",),
            "x",
        ),
        (
            ("/** Go.\n * @param a a term\n * @param b a term */ A(int a, int b) {}",),
            None,
        ),
        (
            (
                START,
                "/** Returns the start time. */ long getFirstTime() { return getStartTime(); }",
            ),
            None,
        ),
        ((START, "/** Returns the start time. */ long getOpenTime() { return a; }"), None),
        ((START, "/** Returns the start time. */ @Deprecated long getOldTime();"), None),
        ((START, "/** Returns the start time. */ long getStartTimeMillis();"), None),
        ((START, "/** Returns the start time. */ long getBeginTime();"), None),
        (
            (
                "/** Changes it.\n * @return the updated issue */ A updateIssue(int id);",
                "/** Shuts it.\n * @return the updated issue */ A closeIssue(int id);",
            ),
            None,
        ),
        (tuple(f"/** Maps it by a function. */ A map{kind}F();" for kind in KINDS), None),
        (
            ("/** Go.\n * @param row of the row\n * @param id of the row */ A(int row, int id);",),
            None,
        ),
        (tuple(f"/** The screen name. */ A get{one}();" for one in ("ScreenName", "Text")), None),
        (("/** Constructs a new Shelf. */ A() {}",), None),
        (
            tuple(
                f"/** Copies it to a floating point array. */ {one}[] {one}Values();"
                for one in ("float", "double")
            ),
            None,
        ),
        (
            (
                "/** Makes it."
                + "".join(
                    f"\n * @param {one} The value." for one in ("topValue", "topKind", "a", "b")
                )
                + " */ A(int topValue, int topKind, int a, int b) {}",
            ),
            None,
        ),
        (("/** Creates a new HashMap for the items. */ A() { m = new HashMap<>(); }",), None),
        (
            ("class B extends ArrayList { /** Creates a new ArrayList. */ B() {} }",),
            None,
        ),
    ],
)
def test_members(folder, check, members, words):
    source = java(*members)
    folder.write("A.java", source)
    found = [underlined(source, one) for one in check(*RULE).findings]
    assert found == ([words] if words else [])


def test_a_class_with_the_summary_of_its_neighbour(folder, check):
    for name in ("IntColumn", "LongColumn", "Column"):
        folder.write(
            f"p/{name}.java", f"package p;\n/** A column of int values. */\nclass {name} {{}}"
        )
    (finding,) = check(*RULE).findings
    assert finding["message"] == (
        'the comment says "column of int", but that describes `class IntColumn` in the same '
        "package, not `class LongColumn` (line 3)"
    )


def test_one_mistake_is_reported_once(folder, check):
    folder.write("A.java", java(START, "/** Returns the start time. */ long getEndTime();"))
    rules = [
        one["rule"] for one in check("--rules", "copied-javadoc,contradicted-javadoc").findings
    ]
    assert rules == ["copied-javadoc"]
    assert check("--rules", "contradicted-javadoc").status == 1
