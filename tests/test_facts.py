"""What is said of a method, from its source to the finished phrases."""

import pytest
from stating import said

IAE = "throw new IllegalArgumentException();"
ISE = "throw new IllegalStateException();"
FIELDS = "private boolean closed; private int count, limit; private List<String> items;"


def guard(body, members="", header=""):
    method = f"public void a(int n, String s, String t) {{ {body} }}"
    prefix = "throws IllegalArgumentException: "
    texts = said(f"{FIELDS} {members} {method}", header)
    return next((one.removeprefix(prefix) for one in texts if one.startswith(prefix)), None)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (f"if (n < 0) {IAE}", "if `n` is negative"),
        (f"if (0 >= n) {{ log(); /* why */ {IAE} }}", "if `n` is not positive"),
        (f"if (s == null || null == t) {IAE}", "if `s` or `t` is null"),
        (f"if (s == null || s.length() == 0) {IAE}", "if `s` is null or empty"),
        (f"if (s.trim().isEmpty()) {IAE}", "if `s` is blank"),
        (f"if (s == null) {IAE} if (closed) {IAE}", "if `s` is null, or if this pool is closed"),
        (f"if (n < 0) {IAE} else if (n > 150) {IAE}", "if `n` is negative or greater than 150"),
        (f"if (n > items.size()) {IAE}", "if `n` is greater than the number of items"),
        (f"if (items.isEmpty()) {IAE}", "if there are no items"),
        (f"this.count = n; if (count < 0) {IAE}", "if `n` is negative"),
        (f"int k = n; go(); if (k < 0) {IAE}", "if `n` is negative"),
        (f"if (s == null) return; if (n < 0) {IAE}", "if `s` is not null and `n` is negative"),
        (f"if (n < 0) {IAE} if (odd(s)) {IAE}", "if `n` is negative"),
        (
            f"if (s == null) throw new java.lang.IllegalArgumentException(); if (n < 0) {IAE}",
            "if `s` is null, or if `n` is negative",
        ),
        (
            f"switch (n) {{ case 1: case 2: break; default: {IAE} }}",
            "if `n` is neither 1 nor 2",
        ),
        (f"n = -n; if (n < 0) {IAE}", None),
        *[
            (f"{change}; if (n < 0) {IAE}", None)
            for change in ("n >>= 2", "n <<= 1", "n >>>= 1", "--n", "(n)++", "go(n = 1 - n)")
        ],
        (f"--this.limit; if (n > limit) {IAE}", None),
        (f"items.add(s); if (items.isEmpty()) {IAE}", None),
        (f"if (!load()) {ISE} if (closed) {IAE}", None),
        (f"if (count > limit) {IAE}", None),
        (f"while (go()) {{ if (n < 0) {IAE} }}", None),
        (f"try {{ if (n < 0) {IAE} }} catch (RuntimeException e) {{}}", None),
        (f"try {{ if (n < 0) {IAE} }} finally {{ return; }}", None),
        (f"run(() -> {{ if (n < 0) {IAE} }});", None),
        ("Preconditions.checkArgument(n > 0);", None),
        (f'if (s.equals("opensesame")) {IAE}', None),
    ],
)
def test_guards(body, text):
    assert guard(body) == text
