"""A test of whether a model reads Java well enough for its comments to be inserted unread.

No check of a finished sentence catches the right words in the wrong relation, which is how a small
model goes wrong. The test is the same in every run, so whether a comment is inserted does not
depend on which other files were checked. It holds none of the user's code.
"""

import re

from codeattn_hook.llm.client import Question, object_schema
from codeattn_hook.llm.reply import after_reasoning

_MOST_MISTAKES = 1
_ANSWER = re.compile(r'\b([a-z])"?\s*:\s*"?(true|false)\b')
"""Matches in JSON, and in the bare list that a server without structured output may give."""
_CODE = """\
class Locker {
  private final Map<String, Parcel> parcels = new LinkedHashMap<>();
  private long holdMillis;
  Parcel take(String code) {
    if (code.isEmpty()) return null;
    Parcel parcel = parcels.remove(code.toUpperCase());
    if (parcel == null) throw new NoSuchElementException(code);
    return parcel;
  }
  boolean offer(String code, Parcel parcel) { return parcels.putIfAbsent(code, parcel) == null; }
  void hold(int time) { holdMillis = Math.min(time, 90) * 60_000L; }
  List<Parcel> heavy(int grams) {
    List<Parcel> found = new ArrayList<>(parcels.values());
    found.removeIf(parcel -> parcel.grams() <= grams);
    return found;
  }
}"""
CLAIMS = {
    "a": ("`take` returns null if no parcel has the code.", False),
    "b": ("`take` removes the parcel that it returns.", True),
    "c": ("`take` throws an exception if the code is empty.", False),
    "d": ("`offer` replaces a parcel that has the same code.", False),
    "e": ("`offer` returns true if it stored the parcel.", True),
    "f": ("The argument of `hold` is in minutes.", True),
    "g": ("The argument of `hold` is in milliseconds.", False),
    "h": ("`hold` treats 120 as 90.", True),
    "i": ("`hold` treats 30 as 90.", False),
    "j": ("`heavy` removes the light parcels from the locker.", False),
    "k": ("`heavy` includes a parcel that weighs exactly `grams`.", False),
    "l": ("`heavy` returns an empty list if no parcel is heavy enough.", True),
    "m": ("Clearing the list that `heavy` returns empties the locker.", False),
    "n": ('`take("ab")` finds a parcel that was offered as "AB".', True),
}
READING_TEST = Question(
    "Decide whether each claim is true of the Java class. Reply with one JSON object that maps "
    'the letter of each claim to true or false, as in {"x": true, "y": false}.',
    "\n".join([_CODE, "", *(f"{letter}: {claim}" for letter, (claim, _) in CLAIMS.items())]),
    object_schema(**{letter: {"type": "boolean"} for letter in CLAIMS}),
    "the reading test",
)


def right_answers(reply: str) -> int:
    answers = dict(_ANSWER.findall(after_reasoning(reply).lower()))
    return sum(
        answers.get(letter) == str(is_true).lower() for letter, (_, is_true) in CLAIMS.items()
    )


def passes(right: int) -> bool:
    return right >= len(CLAIMS) - _MOST_MISTAKES
