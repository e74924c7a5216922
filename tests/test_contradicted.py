"""`contradicted-javadoc` on whole files."""

import random

import pytest
from helpers import java
from spans import underlined

from codeattn_hook.english.claims.passages import read
from codeattn_hook.java.javadoc import Doc

RULE = ("--rules", "contradicted-javadoc")
HEADER = "import java.util.*;\n"
IAE = "throw new IllegalArgumentException();"


def findings(folder, check, comment, code):
    """Returns the underlined words. A `|` in the comment starts a new line."""
    source = HEADER + java(f"/** {comment} */ {code}".replace("| @", "\n * @"))
    folder.write("A.java", source)
    return [underlined(source, one) for one in check(*RULE).findings]


@pytest.mark.parametrize(
    ("comment", "code", "words"),
    [
        ("Returns the list of readers.", "int count();", "the list of readers"),
        ("Finds it.| @return true if it is there", "int indexOf(int a);", "true if it"),
        ("@return an array of Key", "List<Key> keys();", "an array of Key"),
        ("@return a List of keys", "Set<String> keys();", "a List of keys"),
        ("@return a new StringBuffer", "StringBuilder text();", "a new StringBuffer"),
        ("Finds.| @param id the name of the user", "void find(int id);", "the name of"),
        ("Returns the minimum width.", "int getMaxWidth();", "minimum width"),
        ("The width of the image.", "int height;", "width"),
        ("Moves.| @param y the x offset", "void move(int y);", "x"),
        ("Removes a listener.", "void addListener(Object l);", "Removes"),
        ("Hears.| @param l the listener to remove", "void addListener(A l);", "to remove"),
        ("Returns the bitwise AND.", "int xor(int other);", "bitwise AND"),
        ("@return true if it is not empty", "boolean isEmpty();", "true if it is not empty"),
        ("Gets the step.", "A step(int s) { step = s; return this; }", "Gets the step"),
        ("The uptime, in seconds.", "long uptime() { return uptimeMicros; }", "in seconds"),
        ("Sets the title.", "String getTitle();", "Sets the title"),
        ("Gets the title.", "void setTitle(String t);", "Gets the title"),
        ("Returns true if it worked.", "void run();", "Returns true if"),
        ("@return true if it is free, true otherwise", "boolean isFree();", "true otherwise"),
        ("The time since the start, in seconds.", "long uptimeMicros;", "in seconds"),
        ("Waits.| @param waitMs how long, in seconds", "void a(long waitMs);", "in seconds"),
        (
            "Waits.| @param time how long, in seconds",
            "void a(long time) throws Exception { Thread.sleep(time); }",
            "in seconds",
        ),
        ("How often to try. Defaults to 3.", "int tries = 5;", "Defaults to 3"),
        (
            "The default timeout is 30 seconds.",
            "static final int DEFAULT_WAIT = 60 * 1000;",
            "is 30 seconds",
        ),
        (
            "Sets strict mode (default: true).",
            "void set(boolean s) { strict = s; } boolean strict = false;",
            "default: true",
        ),
        (
            "@return the name, never null",
            "String a(int n) { if (n < 0) return null; return s; }",
            "never null",
        ),
        ("@return the size, or null if unknown", "int size();", "or null if"),
        ("@return the key, or null if unknown", "Optional<A> key();", "or null if"),
        (
            "Names it.| @param s the name, may be null",
            "void a(String s) { Objects.requireNonNull(s); }",
            "may be null",
        ),
        (
            "Returns a copy of the items.",
            "List<A> items() { return items; } List<A> items = new ArrayList<>();",
            "a copy",
        ),
        ("@return a new vector", "A twice() { x *= 2; return this; } int x;", "a new vector"),
        (
            "Names it.| @throws IllegalArgumentException if the name is null",
            "void a(String name) { Objects.requireNonNull(name); }",
            "IllegalArgumentException",
        ),
        (
            "Sizes it.| @throws IllegalArgumentException if n is not positive",
            f"void a(int n) {{ if (n < 0) {IAE} }}",
            "n is not positive",
        ),
        (
            "Sizes it.| @param n the size; must be positive",
            f"void a(int n) {{ if (n < 0) {IAE} }}",
            "must be positive",
        ),
    ],
)
def test_reported(folder, check, comment, code, words):
    assert findings(folder, check, comment, code) == [words]


@pytest.mark.parametrize(
    ("comment", "code"),
    [
        ("Returns the list of readers.", "Set<String> readers();"),
        ("Returns the list of marks.| @param list the list", "int markList(int list);"),
        ("@return an array of keys", "List<String> keys();"),
        ("@return true if the text is empty or null", "boolean isBlank(String text);"),
        ("Reads.| @param out the array to write", "void read(byte[] out);"),
        ("Returns whether to flush.", "String getFlush();"),
        ("Disables the controls.", "void enableControls(boolean on);"),
        ("Encodes.| @param outputBytes number of input bytes", "void encode(int outputBytes);"),
        ("@return true to start at once", "String autoStartup();"),
        ("Imports.| @param replace true if it replaces all", "void load(short replace);"),
        ("Finds.| @param x, y a place", "void find(int x, int y);"),
        ("The file mode. Default is 0644.", "int mode = 0644;"),
        ("Reads the field, and appends it.", "void write(Object source);"),
        ("Set the counter as ingress only.", "A isIngress();"),
        ("@param u the relative URI| @return the absolute URI", "A resolveRelativeUri(A u);"),
        ("Answers a request from the back end for SSPI.", "void startSspi();"),
        ("@return the request ID of the original message", "int getResponseTo();"),
        ("Returns how often lookups have returned a new value, or null.", "long misses();"),
        ("@return a future of the node, or null if none", "@Nonnull Future<A> fetch();"),
        ("@return the names, may be null", "List<A> names() { return List.of(); }"),
        ("Returns the set of flags.", "int flags();"),
        ("Gets the list of names.| @return how many there are", "int names(List<String> out);"),
        ("@return true if it is done", "java.util.concurrent.Future<Boolean> done();"),
        ("@return an ArrayList", "List<A> all();"),
        ("@return the StringBuffer size", "StringBuilder text();"),
        ("Returns the maximum width, at least the minimum width.", "int getMaxWidth();"),
        ("A stack of non-negative shorts.", "class PositiveShorts {}"),
        ("Removes the old listener and adds this one.", "void addListener(Object l);"),
        ("Returns the connection to the pool.", "void release(Object c);"),
        ("Set to true once it is open.", "boolean isOpen();"),
        ("@return true if it is free, false otherwise", "boolean isFree();"),
        ("Converts a time in seconds.", "long toMillis(long seconds);"),
        (
            "Waits.| @param time in seconds",
            "void a(long time) throws Exception { Thread.sleep(time * 1000); }",
        ),
        ("Defaults to 30 seconds.", "int wait = 30_000;"),
        ("Defaults to 8.", "int threads = -1;"),
        ("Defaults to 3.", "int tries = 5; A() { tries = 3; }"),
        ('The key of the port. Defaults to "80".', 'static final String PORT = "port";'),
        (
            "@return the name, never null unless n is negative",
            "String a(int n) { if (n < 0) return null; return s; }",
        ),
        ("@return the name, or null if there is none", 'String a() { return ""; }'),
        ("Returns a copy of this point.", "A copy() { return this; }"),
        (
            "Sizes it.| @throws IllegalArgumentException if n is less than 1",
            f"void a(int n) {{ if (n <= 0) {IAE} }}",
        ),
        (
            "Sizes it.| @throws RuntimeException if n is negative",
            f"void a(int n) {{ if (n < 0) {IAE} }}",
        ),
        ("<pre>Returns the list of readers.</pre>", "int count();"),
    ],
)
def test_left_alone(folder, check, comment, code):
    assert findings(folder, check, comment, code) == []


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("    ", "\t").encode("latin-1"),
        lambda text: text.replace("/**", "///").replace(" */", "").replace(" *", "///").encode(),
    ],
)
def test_the_message_shows_both_sides_however_the_file_is_saved(folder, check, save):
    method = f"""/** Sizes the caf\xe9.
     * @throws IllegalArgumentException if {{@code n}} is
     *     less than 1 */
    void a(int n) {{
        if (n < 0) {{
            {IAE}
        }}
    }}"""
    folder.write("A.java", save(java(method)))
    (finding,) = check(*RULE).findings
    assert finding["message"] == (
        'the comment says "n is less than 1", but the guard has another bound: '
        "`if (n < 0)` (line 6)"
    )
    assert (finding["span"]["line"], finding["span"]["end_line"]) == (3, 4)


def test_any_word_of_a_passage_is_where_its_span_says():
    pieces = "a bc. , ( ) <b> </b> <p> <pre> </pre> { } \xe9".split()
    pieces += ["{@code d}", "{@link p.E#f(int)}", "{@link G h}"]
    chance = random.Random(1)
    for _ in range(300):
        gaps = chance.choices(["", " ", "  ", "\n * "], k=12)
        raw = f"/** {''.join(chance.choice(pieces) + gap for gap in gaps)} */".encode()
        for sentence in read(Doc(raw, 7)).description.sentences():
            for place, sign in enumerate(sentence.text):
                start, end = sentence.quote(place, place + 1).span
                assert sign == " " or raw[start - 7 : end - 7] == sign.encode("latin-1")
