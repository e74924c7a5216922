"""The faults that rule a phrase out, and the wording that the signature alone gives."""

import pytest
from helpers import evidence_for

from codeattn_hook.model.drafts import Draft
from codeattn_hook.project.project import Project
from codeattn_hook.writing.faults import fault
from codeattn_hook.writing.support import Support
from codeattn_hook.writing.writer import open_writer


def weighing(method):
    (evidence,) = evidence_for(method)
    return open_writer(None).prepare(evidence, Project())


@pytest.mark.parametrize(
    ("method", "part", "text", "named"),
    [
        ("long waitMs()", "summary", "returns the wait in milliseconds", None),
        ("long waitMs()", "summary", "returns the wait in seconds", "unsupported number or unit"),
        ("int size()", "summary", "returns the size, at most 10", "unsupported number or unit"),
        ("int lastIndex()", "summary", "returns the first index", "contradicts the name"),
        ("void size()", "summary", "returns the size", "misstates the result"),
        ("int size()", "summary", "returns true if it has a size", "misstates the result"),
        ("A with(int n)", "return", "this builder", "misstates the result"),
        ("int size()", "summary", "returns the size of the", "cut short"),
        ("int size()", "summary", "returns the size and size", "repeats itself"),
        ("int size()", "return", "the result", "filler"),
        (
            "void saveNames(File file)",
            "summary",
            "saves the names of the given file",
            "takes the destination for the source",
        ),
        ("int size()", "return", "the size, never null", "misstates the result"),
        ("A(Text text)", "summary", "creates a new `Text` with a text", "constructs another type"),
        ("void a() throws X", "throws X", "if an I/O error occurs", "gives no cause"),
        ("void a(int x, int y)", "param x", "the second value", "miscounts the parameters"),
        ("void a(int x, int y)", "param y", "the second value", None),
        ("void a(boolean fast)", "param fast", "the fast flag", "filler"),
        ("void a() throws X", "throws X", "if the operation fails", "filler"),
        ("void a() throws X", "throws X", "the x exception", "gives no cause"),
        ("double area()", "return", "double", "only names the type"),
        ("Shape copy()", "return", "a `Shape` object", "only names the type"),
        ("void stop()", "summary", "stops the `impl`", "names what the reader cannot see"),
        ("void stop()", "summary", "stops with hunter", "names what the reader cannot see"),
        ("void expand(A object, B box)", "param object", "the object to expand", None),
        (
            "void expand(A object, B box)",
            "param box",
            "the object to expand",
            "describes another parameter",
        ),
        ("void onKey(KeyEvent event)", "summary", "called when a key is typed", None),
        (
            "void onKey(KeyListener listener)",
            "summary",
            "called when a key is typed",
            "takes a listener for an event",
        ),
    ],
)
def test_faults(method, part, text, named):
    (evidence,) = evidence_for(method + ' { impl.go("hunter"); }')
    assert fault(text, part, Support(evidence)) == named


def test_a_guess_at_when_a_method_throws_is_never_confident():
    found = weighing("void requireNotNull(Object o) { if (o == null) throw fail(); }")
    guess = Draft("summary", "throws if o is not null", warm=False, tokens=6, verdict=6)
    found.admit([guess], open_writer(None).calibration)
    assert found.candidates["summary"][0].log_odds < 0


@pytest.mark.parametrize(
    ("method", "text"),
    [
        ("void a(int maxLen)", "the maximum length"),
        ("void a(long timeoutMs)", "the timeout in milliseconds"),
        ("void a(int numRows)", "the number of rows"),
        ("void a(byte[] keyBytes)", "the key bytes"),
        ("void a(String aName)", "the name"),
        ("void a(MouseEvent e)", "the mouse event"),
        ("void a(List<Entry> l)", "the entries"),
        ("void a(Shape other)", "the other shape"),
        ("void a(boolean includeHeaders)", "whether to include headers"),
        ("void setCachingEnabled(boolean b)", "whether caching is enabled"),
        ("void setWidth(int w)", "the width"),
        ("void a(int n)", None),
        ("void a(boolean b)", None),
        ("void a(int from)", None),
        ("void a(Shape a, Shape b)", None),
    ],
)
def test_plain_parameter(method, text):
    found = weighing(method + " { go(); }")
    assert found.plain.parameter(*found.evidence.sketch.parameters[0]) == text


@pytest.mark.parametrize(
    ("kind", "summary", "result"),
    [
        ("int", "returns the size of the list", "the size of the list"),
        ("boolean", "returns true if it is full, false otherwise", "whether it is full"),
        ("boolean", "removes the tag", None),
        ("Shape", "creates a circle with the given radius", "the new circle"),
        ("String", "converts the bytes to a version string", "the version string"),
        ("Status", "saves the order", None),
    ],
)
def test_the_result_follows_from_the_summary(kind, summary, result):
    assert weighing(f"{kind} a() {{ return go(); }}").plain.result_of(summary) == result
