"""Code that invites a false, misleading or indiscreet statement."""

import pytest
from stating import said

ISE, IAE = "throw new IllegalStateException();", "throw new IllegalArgumentException();"
STATE = (
    "static class Stats { int count, limit; } private final Stats stats = new Stats();"
    "private final int[] stock = new int[9]; private int depth, total;"
    "int getRemaining() { return 100 - total; }"
)
FAIL = f"private void fail(Object... why) {{ {ISE} }}"


@pytest.mark.parametrize(
    "body",
    [
        f"--this.depth; if (depth < 0) {ISE}",
        f"stock[1]--; if (stock[1] < 0) {ISE}",
        f"stats.count++; if (stats.count > stats.limit) {ISE}",
        f"n >>= 2; if (n > 100) {IAE} total = n;",
        f"n <<= 1; if (n < 0) {IAE} total = n;",
        f"total += n; if (getRemaining() < 0) {ISE}",
    ],
)
def test_a_guard_after_a_write_is_not_told_as_on_entry(body):
    texts = said(f"{STATE} public void a(int n) {{ {body} }}")
    assert [one for one in texts if not one.startswith("param")] == []


@pytest.mark.parametrize(
    ("members", "texts"),
    [
        (
            'public void a(String u, String password) {} public void a(String u) { a(u, "x-y"); }',
            [],
        ),
        (
            "public void a(int n, int pin) {} public void a(int n) { a(n, 4711); }",
            [],
        ),
        ('public String getApiKey() { return "made_up_key_0123456789"; }', []),
        ('public String getPassword() { return "swordfish"; }', []),
        ('private String token = "abc"; public String getToken() { return token; }', []),
        ("private static class S { void go() {} } private S s; public void a() { s.go(); }", []),
        ("void inner() { run(); } @Deprecated public void a() { inner(); }", []),
        ("private void a(int n, boolean b) { run(); } public void a(int n) { a(n, true); }", []),
        (
            "private static class Oops extends RuntimeException {}"
            "public void a(int n) { if (n < 0) throw new Oops(); }",
            [],
        ),
        (
            "private Object shyWorker; public void a() { if (shyWorker == null) return; go(); }",
            [],
        ),
        (
            f"private static final int MOST = 8; public void a(int n) {{ if (n > MOST) {IAE} }}",
            ["throws IllegalArgumentException: if `n` is greater than 8"],
        ),
    ],
)
def test_secrets_and_private_names_stay_out(members, texts):
    assert said(members) == texts


def test_a_field_is_not_taken_for_the_parameter_of_its_name():
    field = "private String host; public void setHost(String host)"
    assert said(f"{field} {{ if (this.host != null) {ISE} this.host = host; }}") == [
        "throws IllegalStateException: if the host is already set"
    ]
    assert said(f"{field} {{ if (this.host == null) this.host = host; }}") == [
        "remark: Does nothing if the host is already set"
    ]


@pytest.mark.parametrize(
    ("members", "texts"),
    [
        (
            'public final String a() { return "    "; }',
            ['remark: This method always returns `"    "`'],
        ),
        (
            'public boolean a(String s) { return s != null && s.startsWith("    "); }',
            ['return: true if `s` starts with `"    "`'],
        ),
        ("public boolean a(char c) { return c == '\t'; }", []),
        ('public String a() { return "Z\udcfcrich"; }', []),
    ],
)
def test_a_literal_is_quoted_exactly_or_not_at_all(members, texts):
    assert said(members) == texts


@pytest.mark.parametrize(
    "body",
    [
        "if (buffer.get() == 0) return; buffer.getInt();",
        f"if (buffer.getInt() != 0xCAFE) {IAE} if (buffer.getInt() != 1) {IAE}",
    ],
)
def test_reading_a_buffer_is_an_action(body):
    method = f"public void a(java.nio.ByteBuffer buffer) {{ {body} }}"
    assert said(method) == ["param buffer, must not be null"]


@pytest.mark.parametrize(
    "body",
    [
        'if (n > 0) return "n" + n; fail(); /* not reached */ return null;',
        'if (n > 0) return "n" + n; unknown();\n// not reached\nreturn null;',
        "try { return read(); } catch (IOException e) { fail(e); return null; }",
        "try { return read(); } catch (IOException e) { unknown(e); return null; }",
    ],
)
def test_a_null_after_a_call_that_throws_is_no_result(body):
    texts = said(f"{FAIL} public String a(int n) {{ {body} }}")
    assert not any("null" in one.replace("never null", "") for one in texts)


def test_an_outer_handler_does_not_speak_for_an_inner_one():
    inner = 'try { return read(); } catch (FileNotFoundException e) { return "anonymous"; }'
    texts = said(
        f"public String a() {{ try {{ {inner} }} catch (IOException e) {{ return null; }} }}"
    )
    assert texts == ["return, which may be null"]


@pytest.mark.parametrize(
    ("members", "texts"),
    [
        (
            "private List<String> names; public String a() {"
            'for (String one : names) if (one.isEmpty()) return "empty " + one; return "ok"; }',
            [],
        ),
        (
            "private List<Closeable> all; public void a() {"
            "try { for (Closeable one : all) one.close(); } catch (IOException e) {} }",
            [],
        ),
        (
            "public final void a() { throw new UnsupportedOperationException(); }",
            [
                "remark: This method always throws `UnsupportedOperationException`",
                "throws UnsupportedOperationException: always",
            ],
        ),
        ("public void a() { load(); throw new UnsupportedOperationException(); }", []),
        (
            "int size; public void a(int n) {"
            "try { load(); size = Math.max(n, 1); } catch (RuntimeException e) {} }",
            [],
        ),
        (
            f"void b(boolean on) {{ try {{ if (count > 0) {ISE} if (on) {IAE} }}"
            "catch (IllegalStateException e) { throw new SecurityException(); } }"
            "int count; public void a() { b(true); }",
            [],
        ),
        (
            "private byte room; public List<String> a() { return new ArrayList<>(room); }",
            ["return, never null"],
        ),
        (
            "public int a(int month) { switch (month) {"
            "case 2: return 28; case 4: case 6: return 30; default: return 31; } }",
            ["return: 28 if `month` is 2; 30 if `month` is 4 or 6; 31 for any other `month`"],
        ),
        (
            "private Map<String, Integer> ids = new HashMap<>(); public int a(String s) {"
            "if (ids.containsKey(s)) return ids.get(s); return next(); }",
            [],
        ),
        (
            "public void a() { try { new ByteArrayOutputStream().write(data()); }"
            "catch (IOException e) { throw new RuntimeException(e); } }",
            [],
        ),
    ],
)
def test_no_misleading_sentence(members, texts):
    assert said(members) == texts


@pytest.mark.parametrize(
    ("method", "text"),
    [
        (
            "String a(File f) throws IOException { if (f == null) throw new IOException();"
            "return java.nio.file.Files.readString(f.toPath()); }",
            "throws IOException, or if `f` is null",
        ),
        (
            f"void a(int age) {{ if (age < 0) {IAE} else if (age > 150) {IAE} }}",
            "throws IllegalArgumentException: if `age` is negative or greater than 150",
        ),
        (
            "void a(String s) { if (s == null) throw new java.lang.IllegalArgumentException();"
            f"if (s.isEmpty()) {IAE} }}",
            "throws IllegalArgumentException: if `s` is null or empty",
        ),
        (
            f"void a(int n) {{ if (n < 0) {ISE} if (odd()) {ISE} }}",
            "throws IllegalStateException: if `n` is negative",
        ),
        (
            f"void a(int n) {{ if (n < 0) {IAE} if (odd()) {IAE} }}",
            "throws IllegalArgumentException: if `n` is negative",
        ),
        (
            "String a(int n) { if (n < 0) return null; if (odd()) return null; return read(); }",
            "remark: Returns null if `n` is negative",
        ),
    ],
)
def test_one_cause_is_not_given_as_the_only_one(method, text):
    assert said(f"public {method}") == [text]


@pytest.mark.parametrize(
    "members",
    [
        "static class Map<K, V> { V get(K k) { return find(k); } } private Map<String, String> all;"
        "public String a(String key) { return all.get(key); }",
        "private final List<String> all = new ArrayList<>() { public boolean add(String s) {"
        "return false; } }; public void a(String name) { all.add(name); }",
        'private final Set<String> all = Set.of("a"); public void a(String s) { all.remove(s); }',
        "static class Objects { static void requireNonNull(Object o) {} }"
        "public void a(String s) { Objects.requireNonNull(s); }",
    ],
)
def test_the_jdks_contracts_are_not_assumed_from_a_name(members):
    assert said(members) == []


def test_only_a_lone_call_names_a_replacement():
    members = "public void b(int n) { go(); } @Deprecated public void a(int n)"
    assert said(f"{members} {{ b(n); }}") == ["deprecated: use {#b(int)} instead"]
    assert said(f"{members} {{ b(n); go(); }}") == []
