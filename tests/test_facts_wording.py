"""Code whose facts, worded naively, would be false, absurd or clumsy."""

import pytest
from stating import said

IAE = "throw new IllegalArgumentException();"
FLAG = "private boolean on; public void setOn(boolean on) { this.on = on; }"
ISE = "throw new IllegalStateException"


@pytest.mark.parametrize(
    ("helper", "call", "is_welcome"),
    [
        ('static String or(String s) { return s == null ? "" : s; }', "go(Text.or(s))", True),
        ("String s; Text(String s) { this.s = s != null ? s.trim() : s; }", "new Text(s)", False),
        (
            "static String cut(String s) { return s == null ? null : s.trim(); }",
            "go(Text.cut(s))",
            False,
        ),
        (
            "static void ok(String s) { is(s != null); }"
            f"static void is(boolean b) {{ while (go()) {{ if (!b) {IAE} }} }}",
            "Text.ok(s)",
            False,
        ),
    ],
)
def test_null_test_in_another_class(helper, call, is_welcome):
    texts = said(f"static final class Text {{ {helper} }} public void a(String s) {{ {call}; }}")
    assert ("param s, may be null" in texts) == is_welcome


@pytest.mark.parametrize(
    ("members", "texts"),
    [
        (
            "public int a(char c) { switch (c) { case 'A': return 1; case 'B': return 2;"
            f"default: {IAE} }} }}",
            [
                "return: 1 if `c` is `'A'`, and 2 for any other valid `c`",
                "throws IllegalArgumentException: if `c` is neither `'A'` nor `'B'`",
            ],
        ),
        (
            f"int top; Pool(int n, int max) {{ if (n > max) {IAE} top = max == -1 ? 99 : max; }}"
            "public Pool(int n) { this(n, n); }",
            [],
        ),
        (f"public void a(Object o) {{ if (o instanceof Pool && o == null) {IAE} go(o); }}", []),
        (
            "public static final Object NONE = new Object();"
            f"public void a(Object o) {{ if (o != null && o == NONE) {IAE} }}",
            ["param o, may be null", "throws IllegalArgumentException: if `o` is {#NONE}"],
        ),
        (f'public void a() {{ if (odd()) {ISE}("Could not load the " + name()); }}', []),
        (f'public void a() {{ if (odd()) {ISE}("Could not load " + name() + "s mock"); }}', []),
        (
            "public long a() { return System.currentTimeMillis(); }",
            ["return, in milliseconds", "return, since the epoch"],
        ),
        (
            "int size; public void setSize(int size) {"
            "if (size != this.size) { this.size = size; go(); } }",
            ["remark: Does nothing if the value is unchanged"],
        ),
        (
            "public void a(Pool p) { go(p); } public void a() { a(new Pool()); }",
            ["remark: Equivalent to {#a(Pool)} with `p` set to a new {Pool}"],
        ),
        (
            "public void a(Pool p, int[] all) { go(p); } public void a() { a(this, new int[0]); }",
            [
                "remark: Equivalent to {#a(Pool, int[])} with `p` set to this pool"
                " and `all` set to an empty array"
            ],
        ),
        ("public void a(Pool p) { go(p); } public void a() { a(new Pool(3)); }", []),
        (
            "public abstract Future<Void> a();",
            ["return: a future that completes when the operation is done"],
        ),
        ("public abstract Future<Void> closeFuture();", []),
        (
            f"public void a(int[] all) {{ if (all.length < 0) {IAE} }}",
            ["param all, must not be null"],
        ),
        (f"boolean hasMultiple; public void a() {{ if (!hasMultiple) {ISE}(); }}", []),
        (
            "public void a(String s) { if (s == null) {"
            f"try {{ go(); }} catch (Exception e) {{ {ISE}(); }} }} }}",
            ["remark: Does nothing if `s` is not null"],
        ),
        (FLAG, ["remark: The default is false"]),
        (f"Pool() {{ on = true; }} {FLAG}", []),
        (f"void init() {{ on = true; }} {FLAG}", []),
        (f"Pool() {{ setOn(true); }} {FLAG}", []),
        (f"@Inject {FLAG}", []),
        ("public abstract Future<String> a();", []),
    ],
)
def test_wording(members, texts):
    assert said(members) == texts


@pytest.mark.parametrize(
    ("name", "texts"), [("bsize", []), ("blockSize", ["remark: Uses a block size of 48"])]
)
def test_amount_is_named_only_in_english(name, texts):
    assert (
        said(f"private Pool(int {name}) {{ go({name}); }} public Pool() {{ this(48); }}") == texts
    )


def test_compound_noun_stays_whole():
    method = f"public void a() {{ if (closed) {ISE}(); go(); }}"
    texts = said(f"public static class ZipFileSystem {{ boolean closed; {method} }}")
    assert texts == ["throws IllegalStateException: if this file system is closed"]


def test_caught_unchecked_exception_is_no_condition():
    body = "try { return go(s); } catch (IllegalArgumentException e) { return null; }"
    assert said(f"public Object a(String s) {{ {body} }}") == ["return, which may be null"]


def test_unit_of_a_parameter_comes_in_halves():
    texts = said("public void a(long t) { go(new Date(t)); }")
    assert texts == ["param t, in milliseconds", "param t, since the epoch"]


def test_denials_are_joined():
    texts = said("public void a(String s) { assert s != null && !s.isEmpty(); go(s); }")
    assert texts == ["param s, must not be null or empty"]
