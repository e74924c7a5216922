"""Seeded properties of the Javadoc reader and writer. ROUNDS=100000 makes a long fuzzing run."""

import html
import os
import random
import re
from pathlib import Path

from helpers import doclint_errors, java, needs

from codeattn_hook.english.phrases import comment_phrases
from codeattn_hook.errors import UserError
from codeattn_hook.findings import Comment, Suggestion
from codeattn_hook.fix.escape import GLUE, markup
from codeattn_hook.fix.place import insertion, place, splice
from codeattn_hook.fix.render import Style, render_javadoc
from codeattn_hook.java.doc_parts import InlineTag, Prose
from codeattn_hook.java.javadoc import Doc
from codeattn_hook.java.lexer import code_tokens
from codeattn_hook.java.reader import read_java
from codeattn_hook.project.project import Project
from codeattn_hook.rules import RULES
from codeattn_hook.rules.rule import Context
from codeattn_hook.settings import Settings

ROUNDS = int(os.environ.get("ROUNDS", "400"))
NEWLINES = ["\n", "\r\n", "\r"]
PIECES = [
    *"*/ /* * / \\u \\u002a\\u002f \\".split(),
    *"@ @param @deprecated {@code { } {@link < > <b> </p> & &lt;".split(),
    *"` `` ``` é 😀 \udc80 \x1b[2J \0 # - 1. _ [a](b) null word word longerword".split(" "),
    *[" "] * 12,
    "\n",
    "\r",
    "\t",
]


def hostile(rng):
    return "x" + "".join(rng.choices(PIECES, k=rng.randrange(25)))


def hostile_comment(rng):
    return Comment(hostile(rng), {"a": hostile(rng)}, hostile(rng), {"Exception": hostile(rng)})


def test_markup_says_what_the_phrase_said():
    rng = random.Random(1)
    for _ in range(ROUNDS):
        phrase = " ".join(re.sub("[`\udc80\x1b\0]", "", hostile(rng)).split())
        written = markup(phrase, markdown=False).replace(GLUE, " ")
        assert html.unescape(written.replace("{@code null}", "null")) == phrase


def test_insertion_adds_one_comment_with_exactly_its_tags():
    rng = random.Random(2)
    gaps = [
        "",
        " ",
        "\n",
        "\r\n\t",
        "\n\n  ",
        " /* c */ ",
        " // c\n",
        "\n////\n",
        "\r",
        "/**/",
        "\n///\n",
    ]
    for _ in range(ROUNDS):
        member = "@Deprecated public int m(int a) throws Exception { return '*'/1; }"
        first, *others = rng.choices(gaps, k=4)
        source = f"class A {{{first}int f;{''.join(others)}{member}}}".encode()
        (method,) = read_java(source).methods
        style = Style(rng.random() < 0.5, rng.randrange(40, 120), 4)
        placement = place(method, markdown=style.markdown)
        javadoc = render_javadoc(hostile_comment(rng), style, placement.indent)
        result = splice(source, [insertion(placement, javadoc)])

        assert result.isascii()
        assert b"\\" not in result
        assert code_tokens(result) == code_tokens(source)
        doc = read_java(result).methods[0].doc
        assert doc.raw.split() == javadoc.encode().split()
        tags = [(tag.name, tag.argument) for tag in doc.tags]
        assert tags == [("param", "a"), ("return", ""), ("throws", "Exception")]
        if method.doc is None:
            remaining = iter(result)
            assert all(byte in remaining for byte in source)


@needs("javac")
def test_javac_accepts_hostile_comments(folder):
    rng, style = random.Random(3), Style(False, 60, 4)
    members = (
        f"{render_javadoc(hostile_comment(rng), style, b'')}\n"
        f"public int m{i}(int a) throws Exception {{ return a; }}"
        for i in range(min(ROUNDS, 5000))
    )
    assert doclint_errors(folder.write("A.java", java(*members))) == []


def test_mending_any_comment_keeps_the_code_and_the_words():
    rng = random.Random(4)
    pieces = [
        "\n * ",
        "\n",
        "\n*",
        " ",
        "*",
        "@param ",
        "@param a ",
        "@param b",
        "@param bb ",
        "@return",
    ]
    pieces += ["{@code ", "}", "<T>", "text", "```", "\r\n * @param c"]
    for _ in range(ROUNDS):
        inner = "".join(rng.choices(pieces, k=rng.randrange(12)))
        comment = rng.choice([f"/**{inner}*/", "/// " + re.sub(r"\n\s?\*?", "\n///", inner) + "\n"])
        order = rng.choice(["{} @N ", "@N {} ", "@N\n  {}\n  "]).format(comment)
        source = f"class A {{\n  {order}void m(int a, int b, int c) {{}}\n}}".encode()
        (method,) = read_java(source).methods
        if not (method.misplaced_doc or method.documented):
            continue
        context = Context(Settings(Path()), Project())
        faults = [fault for rule in RULES.values() for fault in rule.check(method, context)]
        suggestion = Suggestion(Comment(params=dict.fromkeys("abc", hostile(rng))), 1, False)
        repairs = [
            fault.fix.repair(Style(False, 80, 4), suggestion) for fault in faults if fault.fix
        ]
        edits = [edit for repair in repairs for edit in repair.edits]
        result = splice(source, edits)
        assert code_tokens(result) == code_tokens(source)
        assert result.count(b"text") == source.count(b"text")


def test_spans_of_the_doc_tree_hold_their_text():
    rng = random.Random(6)
    pieces = [*"{@code |{@link |{@return |}|{|<code>|</code>|<pre>|</pre>|<!--|-->".split("|")]
    pieces += [*"`|``|```|[A#b]|[|]|é|word| |    |\t|@param a |@return |@x".split("|"), *["\n"] * 4]
    for _ in range(ROUNDS * 3):
        text, newline = "".join(rng.choices(pieces, k=rng.randrange(20))), rng.choice(NEWLINES)
        opening, margin, closing = rng.choice([("/** ", " * ", " */"), ("/// ", "  /// ", "")])
        doc = Doc((opening + text.replace("\n", newline + margin) + closing).encode(), 7)

        def at(start, end, doc=doc):
            return doc.content[start - doc.start : end - doc.start].decode()

        assert len(doc.content) == len(doc.raw)
        sections = [(doc.parts, doc.start, doc.tags[0].start if doc.tags else doc.end)]
        for tag in doc.tags:
            assert at(*tag.head_span).split() == f"@{tag.name} {tag.argument}".split()
            assert at(tag.argument_span.end, tag.end).strip() == tag.text
            sections.append((tag.parts, tag.argument_span.end, tag.end))
        for parts, start, end in sections:
            assert [start, *(part.span.end for part in parts)] == [
                *(p.span.start for p in parts),
                end,
            ]
        for part in doc.walk():
            if isinstance(part, Prose):
                assert at(*part.span) == part.text
            elif isinstance(part, InlineTag):
                assert at(*part.text_span) == part.text
                assert part.span.start < part.text_span.start <= part.text_span.end < part.span.end


def test_reader_survives_damaged_source():
    rng = random.Random(5)
    sound = java(
        "/** A. @param */", "a", "public enum E { X { }, Y(1); E(int... n) {} }", "b"
    ).encode()
    for _ in range(ROUNDS):
        data = bytearray(sound)
        for _ in range(rng.randrange(1, 4)):
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(6)] = bytes(
                rng.choices(b"{}()\"'/*@<>;,.\\\xe9\n x", k=rng.randrange(3))
            )
        try:
            methods = read_java(bytes(data), local=True).methods
        except UserError as error:
            assert "; " in str(error)
            continue
        assert all(
            method.start <= method.name_start < method.end <= len(data) for method in methods
        )
        raw = b"/**" + bytes(data).replace(b"*/", b"") + b"*/"
        assert all(text == text.strip() for text in comment_phrases(Doc(raw, 0)).values())


def test_no_line_breaks_inside_a_quoted_literal():
    summary = 'Tests whether the line is `\' \'`, starts with `"a    b"` or equals `"@ x"`'
    for width in range(30, 110):
        javadoc = render_javadoc(Comment(summary), Style(False, width, 4), b"")
        for literal in ("' '", '"a    b"', '"&#64; x"'):
            assert literal in javadoc
