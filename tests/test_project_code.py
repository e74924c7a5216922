"""Overrides, calls, fields and the types of expressions, within one file and the JDK."""

import shutil
import subprocess

import pytest

from benchmarks.inputs import JDK_SOURCES
from benchmarks.resolution import compare
from codeattn_hook.java.reader import read_java
from codeattn_hook.project.answers import ABSENT, UNKNOWN
from codeattn_hook.project.project import Project

IMPORTS = "import java.util.*; import org.lib.Base; import org.lib.Thing;\n"


def shown(answer):
    return answer.key.replace("java.lang.", "").replace("java.util.", "") if answer else answer


def ask(question, source, *, local=False):
    """Asks about the expression between « and », from the outermost class."""
    marked = (IMPORTS + source).encode()
    start = marked.index("«".encode())
    end = marked.index("»".encode()) - len("«".encode())
    file = read_java(marked.replace("«".encode(), b"").replace("»".encode(), b""), local=local)
    inside = next(one for one in file.types.values() if one.start <= start < one.end)
    node = inside.node.descendant_for_byte_range(start, end)
    return shown(getattr(Project(), question)(node, inside))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("class A { public boolean equals(Object o) {} }", "Object#equals(Object)"),
        ("class A { public boolean equals(A o) {} }", ABSENT),
        ("class A implements Comparable<A> { int compareTo(A o) {} }", "Comparable#compareTo(T)"),
        ("class A implements Comparable<A> { int compareTo(String o) {} }", ABSENT),
        ("class A implements Comparable { int compareTo(Object o) {} }", "Comparable#compareTo(T)"),
        ("class A extends ArrayList<A> { boolean add(A a) {} }", "ArrayList#add(E)"),
        (
            "class B<T> { <S extends T> void m(S s) {} } "
            "class A extends B<A> { <S extends A> void m(S s) {} }",
            "B#m(S)",
        ),
        ("class B { void m(int[] a) {} } class A extends B { void m(int... a) {} }", "B#m(int[])"),
        ("class B { void m(Thing t) {} } class A extends B { void m(Thing t) {} }", "B#m(Thing)"),
        ("class B { private void m() {} } class A extends B { void m() {} }", ABSENT),
        ("class B { static void m() {} } class A extends B { static void m() {} }", ABSENT),
        ("interface B { static void m() {} } class A implements B { void m() {} }", ABSENT),
        ("interface A { Object clone(); }", ABSENT),
        ("enum A { X; public String toString() {} }", "Enum#toString()"),
        ("class A extends Base { void m() {} }", UNKNOWN),
        ("class A extends Base implements Runnable { void run() {} }", "Runnable#run()"),
        ("@lombok.Getter class B { int x; } class A extends B { int getX() {} }", UNKNOWN),
        ("class B extends A { void m() {} } class A extends B { void m() {} }", UNKNOWN),
        ("class A extends A { void m() {} }", UNKNOWN),
        ("class A extends A.B.C { void m() {} }", UNKNOWN),
    ],
)
def test_overridden(source, expected):
    file = read_java((IMPORTS + source).encode())
    assert shown(Project().overridden(file.methods[-1])) == expected


OVERLOADS = """void f(int a) {} void f(long a) {} void f(Object a) {} void f(String a) {}
    void f(int a, int... b) {} void g(Runnable r) {} void g(Comparator<A> c) {} int size;"""


@pytest.mark.parametrize("local", [False, True])
@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("«f('c')»;", "A#f(int)"),
        ("«f(1L + size)»;", "A#f(long)"),
        ("«f(1.5)»;", "A#f(Object)"),
        ("Integer boxed = 1; «f(boxed)»;", "A#f(Object)"),
        ("«f(null)»;", "A#f(String)"),
        ("«f(1, 2, 3)»;", "A#f(int,int...)"),
        ("«f(names.get(0))»;", "A#f(String)"),
        ('«f(thing.size() + "")»;', "A#f(String)"),
        ("«f(thing.size())»;", UNKNOWN),
        ("«f(thing)»;", "A#f(Object)"),
        ("«g((a, b) -> 0)»;", "A#g(Comparator<A>)"),
        ("«g(Thing::go)»;", UNKNOWN),
        ("«names.remove(0)»;", "List#remove(int)"),
        ('«names.remove("")»;', "List#remove(Object)"),
        ("for (var name : names) «name.trim()»;", "String#trim()"),
        ("«Objects.requireNonNull(names).get(0).trim()»;", "String#trim()"),
        ("«new StringBuilder().length()»;", "AbstractStringBuilder#length()"),
        ("«new ArrayList<>(3)»;", "ArrayList#ArrayList(int)"),
        ("«new A()»;", "A#A()"),
        ("«super.toString()»;", "Object#toString()"),
        ("if (thing instanceof String size) «f(size)»;", "A#f(String)"),
        ("if (!(thing instanceof String size)) return; «f(size)»;", UNKNOWN),
        ("if (!(thing instanceof String s)) return; «f(s)»;", "A#f(String)"),
        ("{ String size; } «f(size)»;", "A#f(int)"),
        ("names.forEach(size -> «f(size)»);", UNKNOWN),
        ("new Object() { void f(char c) {} void h() { «f('c')»; } };", "A.Object#f(char)"),
        ("new Object() { void h() { «f(names.size())»; } };", "A#f(int)"),
        ("new Base() { void h() { «f(1)»; } };", UNKNOWN),
        ("class String { void trim() {} } String s = null; «s.trim()»;", "A.String#trim()"),
        ("record P(long x) {} «f(new P(1).x())»;", "A#f(long)"),
        ("«thing.toString()»;", UNKNOWN),
        ("val name = names.get(0); «f(name)»;", "A#f(String)"),
        ("var a = a; «f(a)»;", UNKNOWN),
    ],
)
def test_callee(code, expected, local):
    source = f"class A {{ {OVERLOADS} void m(List<String> names, Thing thing) {{ {code} }} }}"
    assert ask("callee", source, local=local) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("class A extends Base { void f(int a) { «f(1)»; } }", "A#f(int)"),
        ("class A extends Base { void f(long a) { «f(1)»; } }", UNKNOWN),
        ("class A extends Base { void f() { «toString()»; } }", UNKNOWN),
        ("@lombok.Data class A { int x; Object a = «new A()»; }", UNKNOWN),
        ("class A { A(int a) {} A(String a) { «this(1);» } }", "A#A(int)"),
        ('class A extends Exception { A() { «super("");» } }', "Exception#Exception(String)"),
        ('enum A { X; static A a = «valueOf("X")»; }', "A#valueOf(String)"),
        ("import static java.lang.Math.*; class A { long a = «abs(1L)»; }", "Math#abs(long)"),
        ("class A { static { String s = null; «s.trim()»; } }", "String#trim()"),
        (
            "class B<T> { class C { T get() {} } } "
            "class A { void m(B<String>.C c) { «new StringBuilder().append(c.get())»; } }",
            UNKNOWN,
        ),
    ],
)
def test_callee_in_other_kinds_of_class(source, expected):
    assert ask("callee", source) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("return «x»;", "A#x"),
        ("int x = 0; return «x»;", ABSENT),
        ("int x = 0; return «this.x»;", "A#x"),
        ("return «other»;", ABSENT),
        ("return «other.inherited»;", "B#inherited"),
        ("return «Integer.MAX_VALUE»;", "Integer#MAX_VALUE"),
        ("return «java.lang.Math.PI»;", "Math#PI"),
        ("try (var x = open()) {} catch (Exception e) { return «x»; }", "A#x"),
        ("for (int x = 0; ; ) return «x»;", ABSENT),
        ("switch (open()) { case «x»: }", UNKNOWN),
        ("return «Thing.x»;", UNKNOWN),
    ],
)
def test_accessed_field(code, expected):
    source = (
        f"class B {{ int inherited; }} class A extends B {{ int x; A m(A other) {{ {code} }} }}"
    )
    assert ask("accessed_field", source) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('map.get("").get(0)', "A"),
        ("map.entrySet().iterator().next().getKey()", "String"),
        ("Optional.of(this).get()", "A"),
        ("all.clone()[0]", "A"),
        ("all", ABSENT),
        ("all.length", ABSENT),
        ('List.of(1, "").get(0)', UNKNOWN),
        ("map.values().stream().map(x -> x).findAny().get()", UNKNOWN),
    ],
)
def test_type_of(expression, expected):
    parameters = "Map<String, List<? extends A>> map, A... all"
    source = f"class A {{ Object m({parameters}) {{ return «{expression}»; }} }}"
    assert ask("type_of", source) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("f(" + "1 + " * 3000 + '"")', "A#f(String)"),
        ("f(" + "(" * 3000 + "1" + ")" * 3000 + ")", UNKNOWN),
        ('""' + ".trim()" * 3000, UNKNOWN),
    ],
    ids=["sum", "brackets", "chain"],
)
def test_deep_expressions_do_not_overflow(expression, expected):
    assert ask("callee", f"class A {{ {OVERLOADS} void m() {{ «{expression}»; }} }}") == expected


@pytest.mark.parametrize(
    ("source", "name", "count", "is_all"),
    [
        ("record A(int x) {}", "x", 1, True),
        ("record A(int x) { A {} A() { this(1); } }", "A", 2, True),
        ("record A(int x) { A() { this(1); } }", "A", 2, True),
        ("enum A {}", "values", 1, True),
        ("enum A {}", "valueOf", 2, True),
        ("class A {}", "A", 1, True),
        ("class A {}", "missing", 0, True),
        ("@Deprecated class A {}", "missing", 0, True),
        ("class A extends Thread {}", "countStackFrames", 1, True),
        ("class A extends Base {}", "missing", 0, False),
        ("import lombok.*; class A { @Getter int x; }", "getX", 0, False),
        ("@Thing class A {}", "missing", 0, False),
        ("class A { void missing(int) {} }", "missing", 0, False),
    ],
)
def test_find_methods(source, name, count, is_all):
    methods, complete = Project().find_methods(
        name, read_java((IMPORTS + source).encode()).types["A"]
    )
    assert (len(methods), complete) == (count, is_all)


def test_a_long_chain_of_supertypes_is_cut_short():
    source = "class C0 {}" + "".join(f"class C{n + 1} extends C{n} {{}}" for n in range(2000))
    assert Project().find_field("x", read_java(source.encode()).types["C2000"]) is UNKNOWN


def has_java_17():
    asked = shutil.which("java") and subprocess.run(["java", "--version"], capture_output=True)
    return bool(asked) and b" 17." in asked.stdout and JDK_SOURCES.exists()


@pytest.mark.skipif(not has_java_17(), reason="JDK 17 and its sources are not installed")
def test_answers_agree_with_javac(tmp_path):
    scores = compare("java.logging", 25, 1, tmp_path)
    assert scores.keys() == {"override", "call", "variable"}
    for score in scores.values():
        assert score.asked > 300
        assert score.agreement >= 0.995, score.disagreements
        assert score.share_answered >= 0.8
