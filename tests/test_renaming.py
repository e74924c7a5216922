"""When `--fix` renames a `@param` tag, and when it leaves the tag reported."""

import pytest
from helpers import java


def method(tag, text, parameters, body="{}", summary="Acts."):
    return java(
        f"/**\n * {summary}\n * @param {tag} {text}\n */ public void a({parameters}) {body}"
    )


@pytest.mark.parametrize(
    ("old", "text", "parameter", "renamed"),
    [
        ("msg", "the text to show", "String message", True),
        ("n", "the number of rows", "int count", True),
        ("name", "the name of the user", "String userName", True),
        ("maxLen", "the maximum length", "int maxLength", True),
        ("userid", "who asks", "long userId", True),
        ("file", "the path to read", "Path path", True),
        ("seconds", "how long to wait, in seconds", "long millis", False),
        ("timeout", "the timeout in seconds", "long timeoutMs", False),
        ("timeoutSeconds", "the timeout", "long timeoutMillis", False),
        ("timeoutSeconds", "the timeout", "long timeout", False),
        ("sizeBytes", "the size", "long size", False),
        ("maxSize", "the size", "long size", False),
        ("wait", "the timeout in seconds", "Duration timeout", False),
        ("the", "value to keep", "int value", False),
        ("list", "of items", "List<A> items", False),
        ("String", "key to look up", "String key", False),
        ("Plant", "plant the one that is dry", "Plant plant", False),
        ("int", "the count of rows", "int count", False),
        ("all", "the ItemList to scan", "Item item", False),
        ("min", "the smallest value", "int max", False),
        ("width", "the new width", "int widthStep", False),
        ("userId", "the id of the user", "User user", False),
        ("enabled", "true if enabled", "boolean disabled", False),
        ("include", "what to include", "String exclude", False),
        ("index", "the position of the element to remove", "Object element", False),
        ("hash", "SHA-256 digest of the password", "String password", False),
        ("hash", "the hashed password", "String password", False),
        ("verbose", "whether to print each message", "String message", False),
        ("retries", "how many times to try the request", "Object request", False),
        ("id", "the primary key of the order", "Object order", False),
        ("d", "twice the radius", "int radius", False),
        ("percent", "a value from 0 to 100 giving the ratio", "double ratio", False),
        ("str", "the string to parse", "InputStream stream", False),
    ],
)
def test_rename_by_the_tags_own_words(folder, fix, old, text, parameter, renamed):
    folder.write("A.java", method(old, text, parameter))
    assert [finding["fixed"] for finding in fix().findings] == ([True] if renamed else [False] * 2)
    assert folder.read("A.java") == method(
        parameter.split()[1] if renamed else old, text, parameter
    )


@pytest.mark.parametrize(
    ("before", "after", "text", "renamed"),
    [
        ("int offset) { go(offset);", "int distance) { go(distance);", "how far", True),
        ("int offset) { this.offset = offset;", "int by) { offset = by;", "how far", True),
        ("int offset) { go(offset);", "int by, int z) { go(by); up(z);", "how far", True),
        ("int offset) { go(offset);", "int skip) { go(skip);", "the initial offset", True),
        ("int offset) { go(offset);", "int skip) { go(skip);", "a step; 0 for offset 0", False),
        ("int offset) { go(offset);", "int target) { go(target - x);", "how far", False),
        ("int offset) { go(offset);", "long distance) { go(distance);", "how far", False),
        ("int offset) { go(offset);", "int millis) { go(millis);", "in seconds", False),
        ("int offset) { go(offset);", "int row) { go(row);", "the start of the row", False),
        ("int offset) { go(offset);", "Path path) { go(path);", "the path to it", False),
    ],
)
def test_rename_that_the_change_shows(repo, fix, before, after, text, renamed):
    def source(tag, code):
        parameters, body = code.split(") {")
        return method(tag, text, parameters, f"{{{body} }}")

    repo.commit("A.java", source("offset", before))
    repo.stage("A.java", source("offset", after))
    assert fix("--staged").findings[0]["fixed"] == renamed
    assert ("@param offset" not in repo.read("A.java")) == renamed


@pytest.mark.parametrize(
    ("old", "new", "summary", "mended"),
    [
        ("msg", "message", "Sends msg at once.", "Sends message at once."),
        ("msg", "message", "Sends {@code msg.trim()}.", "Sends {@code message.trim()}."),
        ("msg", "message", "Sends <code>msg</code>.", "Sends <code>message</code>."),
        ("text", "message", "Fails if text is blank.", "Fails if message is blank."),
        ("name", "userName", "Sets the name.", "Sets the name."),
        ("text", "message", "Sends text at once.", None),
        ("msg", "message", "Writes {@code log.msg}.", None),
        ("msg", "message", "As in <pre>a(msg);</pre>", None),
        ("msg", "message", 'Sets the key {@code "msg"}.', None),
    ],
)
def test_other_mentions_are_renamed_or_nothing_is(folder, fix, old, new, summary, mended):
    text = "the user name" if new == "userName" else "the message"
    before = method(old, text, f"String {new}", summary=summary)
    folder.write("A.java", before)
    fix()
    after = method(new, text, f"String {new}", summary=mended) if mended else before
    assert folder.read("A.java") == after


def test_types_and_components(repo, fix):
    doc = "/**\n * Holds one {{@code {0}}}.\n * @param <{0}> its type\n * @param {1} where\n */\n"
    repo.commit("A.java", doc.format("T", "seatNo") + "record A<T>(int seatNo) {}")
    repo.stage("A.java", doc.format("T", "seatNo") + "record A<E>(int place) {}")
    fix("--staged")
    assert repo.read("A.java") == doc.format("E", "place") + "record A<E>(int place) {}"


@pytest.mark.parametrize(
    "tags",
    ["@param a one\n * @param a two", "@param a, b two ends", "@param z one\n * @param a two"],
)
def test_no_tag_is_added_beside_one_that_may_be_meant(folder, fix, tags):
    source = java(f"/**\n * {tags}\n */ public void copy(int a, int b) {{}}")
    folder.write("A.java", source)
    assert fix().findings
    assert folder.read("A.java") == source


def test_many_stale_tags(folder, fix, check):
    tags = "".join(f" * @param msg{i} the text\n" for i in range(250))
    parameters = ", ".join(f"String message{i}" for i in range(250))
    folder.write("A.java", java(f"/**\n{tags} */ public void a({parameters}) {{}}"))
    assert len(fix().findings) == 250
    assert check().findings == []
