import pytest
from helpers import evidence_for

from codeattn_hook.english.phrases import phrase, phrase_words
from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.model.spelling import Speller
from train.extract import noise


@pytest.mark.parametrize(
    ("javadoc", "text"),
    [
        ("Returns the\n size. Never negative.", "Returns the size"),
        ("<p>Opens a file, e.g. a log\n\nMore", "Opens a file, e.g. a log"),
        ("Calls {@link a.B#runAll(int, A)} on {@link A the owner}.", "Calls `runAll` on the owner"),
        ("{@return <code>true</code> if a &lt; b}", "Returns true if a < b"),
        ("This method sets maxSize of the [Cart].", "sets `maxSize` of the `Cart`"),
        ("- the URL", "the URL"),
    ],
)
def test_first_sentence(javadoc, text):
    assert phrase(javadoc) == text


@pytest.mark.parametrize(
    "text",
    [
        "returns the `maxSize` of this `A`, or -1 (never null)",
        "reads the user's UTF-8 name from a non-empty SSH key",
        "returns this `A`'s size",
        'appends "done" to an `InputStream`',
    ],
)
def test_words_are_spelt_back_as_they_were(text):
    (evidence,) = evidence_for("int readSSHKey(int maxSize, InputStream in) {}")
    assert Speller(evidence.sketch, [], {}).spell(phrase_words(text)) == text


def test_an_identifier_that_the_code_lacks_is_refused():
    (evidence,) = evidence_for("int size(int maxSize) {}")
    assert Speller(evidence.sketch, [], {}).spell(phrase_words("returns `minSize`")) is None


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Returns the size of the list", None),
        ("TODO describe the size", "placeholder"),
        ("Gibt die Größe zurück", "not English"),
        ("Is the list empty?", "question"),
        ("Copied from http://example.com", "link or markup"),
        ("Returns the size (in", "cut short"),
        ("int x = size(); return x;", "code"),
        ("See the other method", "points elsewhere"),
    ],
)
def test_noise(text, kind):
    (evidence,) = evidence_for("int size() {}")
    assert noise(SUMMARY, text, evidence.sketch) == kind
