import pytest
from helpers import java, requests_for

from codeattn_hook.model.folder import open_model, shipped_model
from codeattn_hook.writing.suggest import Suggester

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
        (f"if (!load()) throw new X(); if (closed) {IAE}", None),
        (f"if (s == null) throw new X(); else close(); if (closed) {IAE}", None),
        (f"checkArgument(load()); if (closed) {IAE}", "if `load()` is false"),
        (f"if (s.isEmpty()) throw new X(why()); if (closed) {IAE}", "if `closed`"),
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
        ("void a(String s) { if (s == null) { go(); return; } stop(); }", None),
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
        ("A a(A x) { if (done) return x; return b(); }", "Returns `x` itself if `done`"),
        ("A(A x) { super(); if (x == null) return; go(); }", None),
        ("void a(A x) { if (x != null) { go(x); } }", "Does nothing if `x` is null"),
        ("void a() { if (!closed) go(); }", "Does nothing if `closed`"),
        ("void a() { if (!closed && n > 0) go(); }", "Does nothing unless `!closed && n > 0`"),
        ("void a() { if (open.getAndSet(false)) go(); }", None),
        ("void a(A x) { if (x != null) go(x); else stop(); }", None),
        ("void a(A x) { if (x == null) throw new X(); }", None),
        ("int a() { try { return b(); } catch (X e) { return -1; } }", "Returns `-1` on any `X`"),
        ("int a() { try { return b(); } catch (X e) { fail(e); return -1; } }", None),
        ("void a() { try { b(); } catch (X e) { throw new Y(e); } }", "Turns any `X` into `Y`"),
        ("void a() { try { b(); } catch (final X e) { /* fine */ } }", "Ignores any `X`"),
        ("void a() { try { b(); } catch (X e) {} b(); }", None),
        ("void a() { try { b(); } catch (X e) {} finally { b(); } }", None),
        (
            "A a(int n) { for (A x : all) if (x.n == n) return x; return NONE; }",
            "Returns `NONE` if there is no match",
        ),
        ("int a() { for (A x : all) if (x.bad) return -1; return 0; }", None),
        (
            "int a(int k) { switch (k) { case 1: return 5; default: return -1; } }",
            "Returns `-1` for an unknown `k`",
        ),
        ("A a() { A x = b(); if (x.bad) return null; return x; }", "May return null"),
        ("A a() { A x = b(() -> { return null; }); return x; }", None),
        ("A a() { fail(); return null; }", None),
        ("A a(int n) { a(n, 0); return this; }", "Calls `a(n, 0)`"),
        ("Pump pump; void a(int n) { pump.start(n); }", "Delegates to `Pump.start`"),
        ("Pump pump; void a(Tap pump) { pump.start(); }", "Same as `pump.start()`"),
        (
            "int a(String s) { return Integer.parseInt(s, 16); }",
            "Same as `Integer.parseInt(s, 16)`",
        ),
        (
            "void a() { n = 0; for (TapListener l : all) l.opened(this); }",
            "Calls `opened` on each `TapListener`",
        ),
        ("void a() { go(); if (x) return; for (TapListener l : all) l.opened(); }", None),
        ("static Shape a() { return new Circle(1); }", "It returns a new `Circle`"),
        ("static A a() { return new A(1); }", None),
        ("A a() { return new A(y, x); }", "The result is a new `A`; this one is not changed"),
        ("A a() { return new A(advance()); }", None),
        (
            "A x; A a() { if (x == null) x = new A(); return x; }",
            "It is created when first needed, and then reused",
        ),
        ("int[] all; int[] a() { return all; }", "The array is returned without being copied"),
        ("Map<K, V> m; V a(K k) { return m.get(k); }", "Returns null if there is no entry for `k`"),
        ("Map<K, Integer> m; int a(K k) { return m.get(k); }", None),
        ("Map<K, V> m; void a(K k, V v) { m.put(k, v); }", "Replaces any earlier entry for `k`"),
        ("Multimap<K, V> m; void a(K k, V v) { m.put(k, v); }", "Delegates to `Multimap.put`"),
        ("List<A> all; void a(A x) { all.remove(x); }", "Does nothing if `x` is not present"),
        ("List<A> all; void a(int i) { all.remove(i); }", None),
        ("int n = 5; int a() { return n; }", "The initial value is `5`"),
        ("int n = 5; int a() { return n; } /** A. */ A(int k) { n = k; }", None),
        ("int n = 5; int a() { return n; } /** A. */ A() { reset(); }", None),
        ("int n = 5; int a() { return n; } /** A. */ A(B b) { b.configure(this); }", None),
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


def test_a_remark_does_not_repeat_the_summary():
    (request,) = requests_for("List<A> all() { return Collections.unmodifiableList(all); }")
    describe = Suggester(open_model(shipped_model()), None).description
    assert describe("returns an unmodifiable list", request) == "Returns an unmodifiable list"
    assert describe("returns a list", request) == "Returns a list. The result cannot be modified"
