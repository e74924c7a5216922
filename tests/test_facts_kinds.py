"""Each kind of fact, with the code that shows it and the like code that does not."""

import pytest
from stating import said

IAE = "throw new IllegalArgumentException();"
ITEMS = "private final List<String> items = new ArrayList<>();"
TABLE = "private final Map<String, String> table = new HashMap<>();"
MODE = "public enum Mode { FAST, SAFE }"

PARAMETERS = [
    ("public int a(String s) { return s.length(); }", "param s, must not be null"),
    (
        "private int b(String s) { return s.length(); } public int a(String t) { return b(t); }",
        "param t, must not be null",
    ),
    ("public int a(@NonNull String s) { return s.length(); }", None),
    ("public void a(String s) { if (go()) s.length(); }", None),
    ("public void a(String s) { try { s.length(); go(); } catch (Exception e) { go(); } }", None),
    ("public void a(int n) { assert n > 0; go(n); }", "param n, must be positive"),
    ("public void a(String s) { go(); if (s != null) go(s); }", "param s, may be null"),
    ("public void a(int n) { go(); }", "param n, not used by this implementation"),
    ("@Listens public void a(int n) { go(); }", None),
    (
        "public Object a(long n) { return java.time.Duration.ofMillis(n); }",
        "param n, in milliseconds",
    ),
    ("public void a(int[] all) { Arrays.sort(all); }", "param all, sorted in place"),
    (
        "List<String> all; public Pool(List<String> all) { this.all = all; }",
        "param all, stored without being copied",
    ),
    (
        "List<String> all; public Pool(List<String> all) { this.all = new ArrayList<>(all); }",
        "param all, stored as a copy",
    ),
    (
        "float f; public void a(float x) { if (x < 0f) x = 0f; if (x > 2f) x = 2f; f = x; }",
        "param x, clamped to the range 0 to 2",
    ),
    (
        "Set<String> all; public boolean a(String s) { return all.contains(s.toLowerCase()); }",
        "param s, ignoring case",
    ),
    (
        "public static class Oops extends Exception { public Oops(Throwable why) { super(why); } }",
        "param why, may be null",
    ),
]
RESULTS = [
    ("public Set<Integer> a() { return Set.of(1); }", "remark: The returned set is unmodifiable"),
    ("public Pool a() { go(); return this; }", "return: this pool, for chaining"),
    (
        f"{TABLE} public String a(String key) {{ return table.get(key); }}",
        "return, or null if there is no entry for `key`",
    ),
    (
        "Queue<String> all; public String a() { return all.poll(); }",
        "return, or null if there is none",
    ),
    (
        f"{ITEMS} public int a(String s) {{ return items.indexOf(s); }}",
        "return, or -1 if there is no match",
    ),
    (
        "public String a(int id) { Row row = find(id); return row == null ? null : row.name; }",
        "return, or null if there is none",
    ),
    (
        "private String host; public Optional<String> host() { return Optional.ofNullable(host); }",
        "return, or an empty `Optional` if there is none",
    ),
    (
        f"{ITEMS} public List<String> a() {{ return Collections.unmodifiableList(items); }}",
        "remark: The returned list is an unmodifiable view",
    ),
    (
        f"{ITEMS} public List<String> a() {{ return items.stream().toList(); }}",
        "remark: The returned list is unmodifiable",
    ),
    (
        f"{ITEMS} public Set<String> a() {{ return new HashSet<>(items); }}",
        "remark: The returned set is a copy, so changing it does not affect this pool",
    ),
    (
        "final int n; Pool(int n) { this.n = n; } public Pool a() { return new Pool(n * 2); }",
        "remark: This pool is not modified; a new instance is returned",
    ),
    (
        "final int n; Pool(int n) { this.n = n; go(); } public Pool a() { return new Pool(n); }",
        None,
    ),
    (
        "private static final Pool ONE = new Pool(); public static Pool a() { return ONE; }",
        "remark: This method always returns the same instance",
    ),
    (
        "private Object o; public Object a() { if (o == null) o = load(); return o; }",
        "remark: The result is initialized lazily, on first use",
    ),
]
DEFAULTS = [
    ("public void a(int x, int y, int z) {} public void a(int x, int y) { a(y, x, 0); }", None),
    (
        "public void a(String s, int retries) {} public void a(String s) { a(s, 3); }",
        "remark: Equivalent to {#a(String, int)} with `retries` set to 3",
    ),
    (
        f"{MODE} public void run(Mode mode) {{ go(mode); }} public void a() {{ run(Mode.FAST); }}",
        None,
    ),
    (
        f"{MODE} private Pool(Mode mode, int size) {{}} public Pool() {{ this(Mode.SAFE, 16); }}",
        "remark: Uses {Mode#SAFE} as the mode and a size of 16",
    ),
    (
        "int size = 8; public Pool(int size) { this.size = size; } public Pool() {}",
        "remark: By default, the size is 8",
    ),
    ("int capacity = 8; { capacity++; } public Pool(int capacity) {} public Pool() {}", None),
    ("int size = 8; public void setSize(int n) { size = n; }", "remark: The default is 8"),
    ("int size = -1; public void setSize(int n) { size = n; }", None),
]
EFFECTS = [
    (
        "List<Listener> all; public void a() { all.forEach(one -> one.changed()); }",
        "remark: Notifies the registered listeners",
    ),
    ("List<Listener> all; public void a() { all.forEach(one -> drop(one)); }", None),
    (
        "boolean closed; public void close() { if (closed) return; closed = true; }",
        "remark: Does nothing if this pool is already closed",
    ),
    (
        f"{ITEMS} public void add(String s) {{ if (!items.contains(s)) items.add(s); }}",
        "remark: Does nothing if `s` is already present",
    ),
    (
        f"{TABLE} public void a(String k) {{ table.put(k, k); }}",
        "remark: Replaces any earlier entry for `k`",
    ),
    (
        "ExecutorService all; public void a() { all.submit(() -> go()); }",
        "remark: The work is done asynchronously",
    ),
    (
        "List<Listener> all; public void a() { for (Listener one : all) one.changed(); }",
        "remark: Notifies the registered listeners",
    ),
]
EXCEPTIONS = [
    (
        f"{MODE} public Mode a(@Given String s) {{ return Mode.valueOf(s); }}",
        "throws IllegalArgumentException: if `s` is not a valid constant name",
    ),
    (
        "public void a(int i) { Objects.checkIndex(i, 3); }",
        "throws IndexOutOfBoundsException: if `i` is out of range",
    ),
    (
        "static void need(boolean ok, java.util.function.Supplier<RuntimeException> problem) {"
        "if (!ok) throw problem.get(); }"
        "public void a(int n) { need(n > 0, IllegalArgumentException::new); }",
        "throws IllegalArgumentException: if `n` is not positive",
    ),
    (
        "Optional<String> find() { return load(); } public String a(int id) { return find()"
        '.orElseThrow(() -> new IllegalStateException("Unknown user " + id)); }',
        "throws IllegalStateException: if the user is unknown",
    ),
    (
        "public void a(int id) { if (!has(id)) throw new UserNotFoundException(); }",
        "throws UserNotFoundException: if the user is not found",
    ),
    (
        "java.util.concurrent.locks.Lock lock; boolean closed; public void a() { lock.lock();"
        "try { if (closed) throw new IllegalStateException(); } finally { lock.unlock(); } }",
        "throws IllegalStateException: if this pool is closed",
    ),
    (
        f"public void a(@Given Date from, Date to) {{if (from.compareTo(to) > 0) {IAE} }}",
        "throws IllegalArgumentException: if `from` is greater than `to`",
    ),
    (
        f"public void a(int w, int h) {{ if (w < 0 && h < 0) {IAE} if (w < 0 || h < 0) {IAE} }}",
        "throws IllegalArgumentException: if `w` or `h` is negative",
    ),
    (
        f"static class Base {{ Base(int n) {{ if (n < 0) {IAE} }} }}"
        "public static class Own extends Base { public Own(int size) { super(size); } }",
        "throws IllegalArgumentException: if `size` is negative",
    ),
]


@pytest.mark.parametrize(
    ("members", "text"), PARAMETERS + RESULTS + DEFAULTS + EFFECTS + EXCEPTIONS
)
def test_what_is_said(members, text):
    assert said(members) == ([text] if text else [])


def test_a_long_or_deep_body_is_given_up():
    guard = f"if (n < 0) {IAE}"
    assert said(f"public void a(int n) {{ {guard} {'go(n); ' * 2000} }}") == []
    assert said(f"public void a(int n) {{ {guard} {'{' * 400} {'}' * 400} }}") == []


def test_recursion_ends():
    members = f"void b(int n) {{ a(n); }} public void a(int n) {{ if (n < 0) {IAE} b(n); }}"
    assert said(members) == ["throws IllegalArgumentException: if `n` is negative"]
