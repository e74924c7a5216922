"""`contradicted-javadoc` on comments that a change makes false, a person's and our own."""

import pytest
from helpers import java
from spans import underlined

from codeattn_hook.english.statements import REMARK, RETURNS, SUMMARY
from codeattn_hook.english.wording import statements_for
from codeattn_hook.facts.reader import read_facts
from codeattn_hook.findings import Comment
from codeattn_hook.fix.render import Style, render_javadoc
from codeattn_hook.java.reader import read_java
from codeattn_hook.project.project import Project

RULE = ("--staged", "--rules", "contradicted-javadoc")
HEADER = "import java.util.*; import java.nio.charset.StandardCharsets;\n"
FIELDS = """private final List<String> items = new ArrayList<>(); private int count;
    private int tries = 3;
    private final Map<String, String> map = new HashMap<>(); private boolean closed;
    private int[] data; private static final int LIMIT = 50;
    public void full(String s, int times, boolean loud) { System.out.println(s + times + loud); }"""
IAE, ISE = "throw new IllegalArgumentException();", "throw new IllegalStateException();"


def after_change(repo, check, members, old, new):
    source = HEADER + java(FIELDS, members)
    assert source.count(old) == 1
    repo.commit("A.java", source)
    assert check("--rules", "contradicted-javadoc").findings == []
    repo.stage("A.java", source := source.replace(old, new))
    return [underlined(source, one) for one in check(*RULE).findings]


def own_comment(code):
    """Writes a comment from all that codeattn can say of the method's facts."""
    method, project = read_java((HEADER + java(FIELDS, code)).encode()).methods[-1], Project()
    comment = Comment("Serves")
    for one in statements_for(method, read_facts(method, project), project):
        part, _, name = one.part.partition(" ")
        text = f"it, {one.phrase}" if one.is_addition else one.phrase
        if part in (SUMMARY, REMARK):
            comment.summary += f". {text}"
        elif part == RETURNS:
            comment.returns = text
        else:
            (comment.params if part == "param" else comment.throws)[name] = text
    return render_javadoc(comment, Style(markdown=False, width=200, tab_width=4), b"")


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        (f"void a(int n) {{ if (n < 0) {IAE} count = n; }}", IAE, ISE),
        (f"void a(int n) {{ if (n < 0) {IAE} count = n; }}", "n < 0", "n <= 0"),
        (f"void a(int n) {{ if (n < 0 || n > 150) {IAE} count = n; }}", "n > 150", "n > 99"),
        (f"void a(int n) {{ if (n < 0) {IAE} count = n; }}", f"if (n < 0) {IAE}", ""),
        (f"void a(int n, int m) {{ if (n > m) {IAE} count = n; }}", "n > m", "n >= m"),
        (f"void a(String s) {{ if (s.length() > 20) {IAE} count++; }}", "> 20", "> 30"),
        (f"void a(int n) {{ if (n > LIMIT) {IAE} count = n; }}", "LIMIT = 50", "LIMIT = 60"),
        (f"void a() {{ if (closed) {ISE} count++; }}", ISE, IAE),
        (f"void a() {{ if (closed) {ISE} count++; }}", ISE, "return;"),
        ("void a() { if (closed) return; count++; }", "return;", ISE),
        (
            "String a(int n) { if (n < 0) return null; return items.get(n); }",
            "return null;",
            'return "";',
        ),
        ("String a(int n) { if (n < 0) return null; return items.get(n); }", "return null;", IAE),
        ("String a(int n) { if (n < 0) return null; return items.get(n); }", "(n < 0)", "(n < 1)"),
        (
            "int a(String s) { if (s == null) return -1; return s.length(); }",
            "return -1",
            "return 0",
        ),
        (
            "List<A> a(int n) { return new ArrayList<>(n); }",
            "return new",
            "if (n < 0) return null; return new",
        ),
        ("void full(String s) { full(s, 3, true); }", "full(s, 3", "full(s, 4"),
        ("void full(String s) { full(s, 3, true); }", "true);", "false);"),
        ("int getTries() { return tries; }", "tries = 3", "tries = 4"),
        ("void setTries(int n) { tries = n; }", "tries = 3", "tries = 1"),
        ("List<String> a() { return new ArrayList<>(items); }", "new ArrayList<>(items)", "items"),
        (
            "List<String> a() { return Collections.unmodifiableList(items); }",
            "Collections.unmodifiableList(items)",
            "items",
        ),
        ("void a(int[] v) { data = v.clone(); }", "v.clone()", "v"),
        ("void a(String k, String v) { map.put(k, v); }", "map.put", "map.putIfAbsent"),
        ("A a(int n) { count = n; return this; }", "count = n; return this", "return new A()"),
        ("byte[] a(String s) { return s.getBytes(StandardCharsets.UTF_8); }", "UTF_8", "UTF_16"),
        (
            "void a() { throw new UnsupportedOperationException(); }",
            "throw new UnsupportedOperationException()",
            "count++",
        ),
    ],
)
def test_our_own_sentences(repo, check, code, old, new):
    comment = own_comment(f"public {code}")
    assert len(after_change(repo, check, f"{comment} public {code}", old, new)) == 1, comment


GUARDED = f"""/** Sizes it.
     * @throws IllegalArgumentException for a silly size */
    void a(int n) {{ if (n < 0) {IAE} count = n; }}"""
USER = "/** Keeps at most 50 items. */ void trim() { count = Math.min(count, LIMIT); }"
FINDER = """/** Finds it.
     * @return its place, or -1 if it is not there */
    int find(int v) { for (int i = 0; i < count; i++) if (data[i] == v) return i; return -1; }"""


@pytest.mark.parametrize(
    ("members", "old", "new", "words"),
    [
        (GUARDED, IAE, ISE, "IllegalArgumentException"),
        (GUARDED, IAE, "throw new NumberFormatException();", None),
        (GUARDED, "n < 0", "n < 1", None),
        (GUARDED, f"if (n < 0) {IAE}", "Library.check(n);", None),
        (GUARDED, f"if (n < 0) {IAE}", f"if (0 > n) {{ {IAE} }}", None),
        (USER, "LIMIT = 50", "LIMIT = 80", "50"),
        (USER, "LIMIT = 50", "LIMIT = 5 * 10", None),
        (
            "/** Waits for 30 seconds. */ static final int WAIT = 30_000;",
            "30_000",
            "45_000",
            "30 seconds",
        ),
        ("/** A size, such as 30. */ int size = 30;", "= 30", "= 45", None),
        ("/** A size, 30 or 45. */ int size = 30;", "= 30", "= 45", None),
        (FINDER, "return -1;", "return 0;", "-1"),
        (FINDER, "return -1;", "throw new NoSuchElementException();", "-1"),
        (
            "/** Has 3 parts. */ int[] parts() { return new int[] {0, 0, tries}; }",
            "= 3",
            "= 4",
            None,
        ),
        (FINDER, "i++", "++i", None),
        (
            "/** Returns the list of keys. */ List<A> keys();",
            "List<A>",
            "Set<A>",
            "the list of keys",
        ),
    ],
)
def test_a_persons_sentences(repo, check, members, old, new, words):
    assert after_change(repo, check, members, old, new) == ([words] if words else [])


def test_a_fault_that_was_there_before_does_not_stop_another_change(repo, check):
    source = java("/** Returns the list of readers. */ int count() { return 1; }", FIELDS)
    repo.commit("A.java", source)
    repo.stage("A.java", source.replace("LIMIT = 50", "LIMIT = 60"))
    assert check(*RULE).findings == []
