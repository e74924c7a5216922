import pytest
from helpers import java

from codeattn_hook.java.lexer import code_tokens
from codeattn_hook.java.reader import MAX_TYPE_DEPTH
from codeattn_hook.java.syntax import MAX_BYTES


@pytest.mark.parametrize(
    "member",
    [
        "public void a(Object o) { switch (o) { case B.P(int x) -> go(); default -> {} } }",
        "public void a(Object o) { switch (o) { case final A s -> go(); case B _, C _ -> {} } }",
        "public A(int x) { if (x < 0) throw new Error(); this(); }",
        "public void a(String @N ... names) { go(); }",
        "public void a() { match x with | 1 => { ??? } | _ => ]] }",
        "static { ?? } boolean b = o instanceof B.P(int x); public void a() { go(); }",
        "public void \\u0061() { go(); }",
    ],
)
def test_newer_syntax_hides_no_method(folder, check, fix, member):
    folder.write("A.java", "import module java.base;\n" + java("first", member, "last"))
    outcome = check()
    assert (outcome.status, len(outcome.methods), outcome.methods[-1]) == (1, 3, "last")
    assert fix().status == 1
    assert check().status == 0


def test_compact_source_file(folder, check):
    folder.write("Main.java", 'String name = "x";\nvoid main() { IO.println(name); }\n')
    assert (check().status, check("--all-methods").methods) == (0, ["main"])


@pytest.mark.parametrize(
    "source",
    [
        java("a").rstrip()[:-1],
        java("a") + "}",
        java("a", "/* open"),
        java("a", 'String s = "open;'),
        java("<<<<<<< HEAD", "a", "=======", "b", ">>>>>>> theirs"),
        "This is prose, and no Java at all.",
    ],
)
def test_broken_file_is_named_and_left_while_others_are_fixed(folder, fix, source):
    folder.write("Broken.java", source)
    folder.write("A.java", java("a"))
    outcome = fix()
    assert outcome.status == 2
    assert outcome.err.startswith("error: Broken.java: ")
    assert folder.read("Broken.java") == source
    assert "/**" in folder.read("A.java")


def test_broken_fixtures_in_test_folders_are_exempt(folder, check):
    folder.write("src/test/java/A.java", "class {{")
    folder.write("src/test/java/B.java", java("public void b(int x,, int y) {}"))
    assert (check().status, check("--all-methods").status) == (0, 2)


def test_damaged_header_skips_that_method_alone(folder, check):
    folder.write("A.java", java("a", "public void b(int x,, int y) { go(); }", "c"))
    outcome = check()
    assert (outcome.status, outcome.methods) == (2, ["a", "c"])
    assert "line 6" in outcome.err


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("latin-1", "café"), ("shift_jis", "表示ソ能"), ("gbk", "乗亄中文"), ("utf-8", "日本語 😀")],
)
def test_encodings_are_kept_byte_for_byte(folder, fix, encoding, text):
    member = f'/** {text} */\n    public String a() {{ return "{text}" + 1; }} // {text}'
    before = java(member, "b").encode(encoding)
    file = folder.write("a b é/A.java", before)
    assert fix().methods == ["b"]
    kept = iter(file.read_bytes().splitlines(keepends=True))
    assert all(line in kept for line in before.splitlines(keepends=True))


def test_latin_1_parameter_is_named_in_its_own_bytes(folder, fix, check):
    file = folder.write("A.java", java("public void a(int größe) { go(); }").encode("latin-1"))
    assert fix().status == 1
    assert "@param größe ".encode("latin-1") in file.read_bytes()
    assert check().status == 0


@pytest.mark.parametrize(("encoding", "name"), [("shift_jis", "ソース"), ("gbk", "乗亄")])
def test_name_whose_bytes_look_like_signs(folder, fix, check, encoding, name):
    source = java(f"public void a(String {name}) {{ go({name}); }}").encode(encoding)
    file = folder.write("A.java", source)
    assert [finding["fixed"] for finding in fix().findings] == [True]
    assert f"@param {name} ".encode(encoding) in file.read_bytes()
    assert check().status == 0


def test_carriage_returns_alone(folder, fix):
    before = java("// note", "a").replace("\n", "\r").encode()
    file = folder.write("A.java", before)
    assert [finding["line"] for finding in fix().findings] == [4]
    assert b"\n" not in file.read_bytes()
    assert code_tokens(file.read_bytes()) == code_tokens(before)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named(folder, check, encoding):
    folder.write("A.java", java("a").encode(encoding))
    outcome = check()
    assert (outcome.status, "UTF-16" in outcome.err) == (2, True)


def test_limits_are_refused_by_name(folder, check):
    folder.write("Big.java", b" " * (MAX_BYTES + 1))
    folder.write("Deep.java", "class A {" * (MAX_TYPE_DEPTH + 1) + "}" * (MAX_TYPE_DEPTH + 1))
    big, deep = check().err.splitlines()[:2]
    assert "limit of 8 MiB" in big
    assert "over 100 deep" in deep


def test_long_expression(folder, fix):
    folder.write("A.java", java(f"public int a(int x) {{ return {' + '.join(['x'] * 3000)}; }}"))
    assert fix("--all-methods").methods == ["a"]
