"""Each rule has a page, whose first Java example it reports and whose second no rule does."""

import re

import pytest
from helpers import ROOT

from codeattn_hook.rules import RULES


@pytest.mark.parametrize("rule", RULES)
def test_examples(folder, check, rule):
    page = (ROOT / "docs" / "rules" / f"{rule}.md").read_text()
    wrong, right, *_ = re.findall(r"(?s)```java\n(.*?)```", page)
    rules = ",".join(name for name, one in RULES.items() if one.on_by_default or name == rule)
    for source, expected in ((wrong, {rule}), (right, set())):
        folder.write("Example.java", source)
        outcome = check("--rules", rules)
        assert outcome.status == (1 if expected else 0)
        assert {finding["rule"] for finding in outcome.findings} == expected


@pytest.mark.parametrize("rule", RULES)
def test_the_manual_links_to_the_page(rule):
    assert f"(rules/{rule}.md)" in (ROOT / "docs" / "configuration.md").read_text()
