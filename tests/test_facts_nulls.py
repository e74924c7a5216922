"""What may and may not be said about a null argument."""

import pytest
from stating import said

IAE = "throw new IllegalArgumentException();"
CHECK = f"private void check(String s) {{ if (s == null) {IAE} s.length(); }}"


@pytest.mark.parametrize(
    ("helper", "body", "is_welcome"),
    [
        ("", "demand(s != null);", False),
        ("static void ok(String s) { demand(s != null); }", "ok(s);", False),
        ("static Object b(String s) { return s == null ? null : s.trim(); }", "go(b(s));", False),
        (
            "static String b(String s) { if (s != null) { return s.trim(); } return s; }",
            "s = b(s); go(s);",
            False,
        ),
        ("", "go(s == null ? null : s.trim());", False),
        ("", 'go(s == null ? "" : s);', True),
        ('static String b(String s) { return s == null ? "" : s; }', "go(b(s));", True),
    ],
)
def test_null_is_welcome_only_where_it_goes_no_further(helper, body, is_welcome):
    texts = said(f"{helper} public void a(String s) {{ {body} }}")
    assert ("param s, may be null" in texts) == is_welcome


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("s.length(); check(s);", "param s, must not be null"),
        (f"s.length(); if (s == null) {IAE}", "param s, must not be null"),
        ("check(s); s.length();", "throws IllegalArgumentException: if `s` is null"),
    ],
)
def test_guard_counts_only_before_a_dereference(body, text):
    assert said(f"{CHECK} public void a(String s) {{ {body} }}") == [text]
