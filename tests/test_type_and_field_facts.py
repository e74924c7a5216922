"""What is said of types, fields and type parameters without the model."""

import pytest

from codeattn_hook.english.names import NameReader
from codeattn_hook.english.phrases import as_text
from codeattn_hook.java.reader import read_java
from codeattn_hook.model.sketch import sketch
from codeattn_hook.project.project import Project
from codeattn_hook.writing.plain import PlainWording
from codeattn_hook.writing.statements import statements_about

NAMES = NameReader({"open": "opens"}, {"url": "URL"})
STORE = "public interface Store {}"
THROWER = "public void open() { throw new BookNotFoundException(); }"


def declared(members, name):
    file = read_java(f"public class Shelf {{ {members} }}".encode())
    return next(one for one in file.declarations if one.name == name)


@pytest.mark.parametrize(
    ("members", "name", "expected"),
    [
        (
            f"public class BookNotFoundException extends Exception {{}} {THROWER}",
            "BookNotFoundException",
            ["signals that a book was not found", "Thrown by `Shelf`"],
        ),
        ("class BadTitleException extends Error {}", "BadTitleException", ["signals a bad title"]),
        ("class GitBlitException extends Exception {}", "GitBlitException", []),
        (f"{STORE} class ValidatedStore implements Store {{}}", "ValidatedStore", []),
        ("static final int IDLE = 0, BUSY = 1;", "IDLE", []),
        ("class LogicError {}", "LogicError", []),
        ("class Builder { Shelf build() {} }", "Builder", ["a builder for `Shelf` instances"]),
        ("class UrlUtils { static void f() {} }", "UrlUtils", ["URL utility methods"]),
        ("class UrlUtils { void f() {} }", "UrlUtils", []),
        (
            f"{STORE} class DefaultStore implements Store {{}}",
            "DefaultStore",
            ["the default implementation of `Store`"],
        ),
        (
            "class M<K, V> extends java.util.HashMap<K, V> {}",
            "M",
            ["the key type", "the value type"],
        ),
        ("class Box<I> { I item; } <T> Box<T> f();", "f", ["the item type"]),
        ("class Pair<A, B> { A leftItem; B rightItem; }", "Pair", []),
        (f"{STORE} <S extends Store> void f();", "f", ["the store type"]),
        (
            "/** A.\n@param <X> the type of cargo */ class A<X> {} class B<T> extends A<T> {}",
            "B",
            ["the type of cargo"],
        ),
        ("static final int MAX_SIZE = 1_000;", "MAX_SIZE", ["Its value is 1000"]),
        ("static final int MAX_SIZE = 010;", "MAX_SIZE", []),
        (
            "static final int MAX_SIZE = 1, MIN_SIZE = 0;",
            "MAX_SIZE",
            ["the maximum size and the minimum size"],
        ),
        (
            'static final String PROP_ROWS = "shelf.rows";',
            "PROP_ROWS",
            ["the name of the `shelf.rows` property"],
        ),
        (
            "static final int STATE_IDLE = 0; static final int STATE_BUSY = 1;",
            "STATE_IDLE",
            [],
        ),
        ("static final int KEY_SIZE = 8; static final int KEY_LIMIT = 1;", "KEY_SIZE", []),
        ('static final String DEFAULT_PASSWORD = "books";', "DEFAULT_PASSWORD", []),
        ('static final String CLIENT = "a9Xk20Lq7Zp";', "CLIENT", []),
        ('static final String HOME = "https://ann:books@example.com";', "HOME", []),
        ('static final String PROP_ROWS = "PROP_ROWS";', "PROP_ROWS", []),
        ("public int rows = 3;", "rows", ["Defaults to 3"]),
        ("public int rows = 3; Shelf() { rows = 4; }", "rows", []),
        ("int ttl; public int getLifetime() { return ttl; }", "ttl", ["the lifetime"]),
        (
            "enum E { A(4); public final int code; E(int c) { code = c; } }",
            "A",
            ["Its code is 4"],
        ),
        ("enum E { A(4); public final int code; E(int c) { code = c + 1; } }", "A", []),
    ],
)
def test_statements(members, name, expected):
    statements = statements_about(declared(members, name), Project(), NAMES)
    assert [as_text(one.phrase) for one in statements] == expected


@pytest.mark.parametrize(
    ("members", "name", "expected"),
    [
        ("enum Corner { TOP_LEFT }", "TOP_LEFT", ["the top left corner"]),
        ("enum Mode { SEND_IF_FULL }", "SEND_IF_FULL", ["the `SEND_IF_FULL` mode"]),
        ("enum BookType {}", "BookType", ["the types of book"]),
        ("enum State {}", "State", ["the possible shelf states"]),
        ("interface ILoanListener {}", "ILoanListener", ["a listener for loan events"]),
        ("enum Signal { USR2 }", "USR2", ["the `USR2` signal"]),
        ("static final int STATE_IDLE = 0;", "STATE_IDLE", ["the idle state"]),
        ("class LoanException {}", "LoanException", ["signals a loan error"]),
        ("KeyType type;", "type", ["the key type"]),
        ("int mRowCount;", "mRowCount", ["the row count"]),
        ("static final int BLACK = 0;", "BLACK", []),
    ],
)
def test_plain_summaries(members, name, expected):
    assert PlainWording(sketch(declared(members, name)), NAMES).summaries() == expected


def test_numbered_parameters_are_counted():
    method = declared("void log(String text, Object arg0, Object arg1, int base64);", "log")
    plain = PlainWording(sketch(method), NAMES)
    assert plain.parameter("Object", "arg1") == "the second argument"
    assert plain.parameter("int", "base64") == "the base 64"
