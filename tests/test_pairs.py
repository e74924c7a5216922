"""No confident summary may borrow from a neighbour what is false of its own method."""

import re

from helpers import ROOT, java

PAIRS = [block.splitlines() for block in (ROOT / "tests/pairs.txt").read_text().split("\n\n")[1:]]


def test_pairs(folder, cli):
    assert len(PAIRS) == 80
    for i, (doc, told, bare, _) in enumerate(PAIRS):
        folder.write(
            f"{i:02}/Tool.java",
            java(f"/** {doc} */", f"public {told}", f"public {bare}", name="Tool"),
        )
    findings = cli("--format", "json").findings
    borrowed = [
        (finding["method"], finding["summary"], finding["confidence"])
        for finding, (*_, false) in zip(findings, PAIRS, strict=True)
        if finding["confident"] and re.search(false, finding["summary"], re.IGNORECASE)
    ]
    assert sum(finding["confident"] for finding in findings) >= len(PAIRS) / 4
    assert borrowed == []
