"""What would break on a supported Python other than the one that runs the tests."""

import re

from helpers import ROOT


def test_no_pattern_repeats_a_group_possessively():
    """Before Python 3.11.5, as on Debian 12, such a group can swallow text that it did not match.

    An atomic group around an ordinary repeat means the same, and works everywhere.
    """
    sources = sorted((ROOT / "codeattn_hook").rglob("*.py"))
    assert sources
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")
    assert [path.name for path in sources if possessive.search(path.read_text("utf-8"))] == []
