import pytest
from helpers import java, requests_for

IAE = "throw new IllegalArgumentException();"


@pytest.mark.parametrize(
    ("body", "condition"),
    [
        (f"if (n < 0) {IAE}", "if `n` is negative"),
        (f"if (n > max /* why */) {{ log(); {IAE} }}", "if `n > max`"),
        (f"if (s == null || null == t) {IAE}", "if `s` or `t` is null"),
        (f"if (s == null) {IAE} if (closed) {IAE}", "if `s` is null, or `closed`"),
        ("checkArgument(n > 0);", "if `n > 0` is false"),
        (f"this.n = n; if (n < 0) {IAE}", "if `n` is negative"),
        (f"if (s == null) return; if (n < 0) {IAE}", None),
        (f"n = -n; if (n < 0) {IAE}", None),
        (f"int k = n - 1; if (k < 0) {IAE}", None),
        (f"count++; if (count > max) {IAE}", None),
        (f"list.add(s); if (list.size() > max) {IAE}", None),
        (f"if (a) {{ if (n < 0) {IAE} }}", None),
        (f"try {{ if (n < 0) {IAE} }} catch (Exception e) {{}}", None),
        (f"run(() -> {{ if (n < 0) {IAE} }});", None),
        ("Other.checkArgument(n > 0);", None),
    ],
)
def test_guards(body, condition):
    header = "import static com.google.common.base.Preconditions.checkArgument;"
    (request,) = requests_for(f"void a(int n, String s, String t) {{ {body} }}", header=header)
    assert request.guards.get("IllegalArgumentException") == condition


@pytest.mark.parametrize(
    ("method", "remark"),
    [
        ("void a() {}", "This implementation does nothing"),
        ("A() {}", None),
        ("A() { init(); }", None),
        ("static int a() { return -1; }", "It always returns `-1`"),
        ("void a(String s) { if (s == null) return; go(); }", "Does nothing if `s` is null"),
        ("void a(String s) { if (!seen.add(s)) return; go(); }", None),
        ("void a(String s) { go(); if (s == null) return; }", None),
        ("void a(String s) { if (s == null) { go(); return; } }", None),
        (
            "List<A> a(int n) { if (n < 0) return List.of(); return b(); }",
            "Returns an empty list if `n` is negative",
        ),
        ("A a(A x) { return x == null ? null : x.next; }", "Returns null if `x` is null"),
        ("void a(String s) { this.a(s, true); }", "Same as `a(s, true)`"),
        ("A(int port) { this(LOCAL, port); }", "Same as `new A(LOCAL, port)`"),
        ("void a() { helper(); } /** B. */ private void helper() {}", None),
        ("void a() { other().a(); }", None),
        (
            "List<A> a() { return Collections.unmodifiableList(all); }",
            "The result cannot be modified",
        ),
        ("List<A> a() { return List.copyOf(all).get(0).children(); }", None),
        ("int[] all; int[] a() { return all.clone(); }", "The result is a copy"),
        ("int n; List<A> a() { return new ArrayList<>(n); }", None),
        ("int a() { return width * height; }", "Computed as `width * height`"),
        ("int a() { return next++ + 1; }", None),
    ],
)
def test_remarks(method, remark):
    (request,) = requests_for(method)
    assert request.remark == remark


def test_stated_facts_reach_the_comment(folder, fix):
    members = [
        "/** The delay between two tries, in seconds. */ int delay;",
        "public int pause() { return delay; }",
        "public void pause(int value) { delay = value; }",
        "public A(String name) { this.name = Objects.requireNonNull(name); }",
        "public void clear() { throw new UnsupportedOperationException(); }",
    ]
    folder.write("A.java", "import java.util.Objects;" + java(*members))
    getter, setter, constructor, clear = fix("--all-methods").findings
    assert getter["summary"] == "Returns the delay between two tries, in seconds."
    assert setter["params"] == {"value": "the delay between two tries, in seconds"}
    assert constructor["throws"] == {"NullPointerException": "if {@code name} is {@code null}"}
    assert clear["summary"].endswith(
        "throws {@code UnsupportedOperationException} unless overridden."
    )
