"""The recipes of docs/editors.md, run as the editors would run them."""

import json
import re
import shlex

from helpers import ROOT, java

PAGE = (ROOT / "docs" / "editors.md").read_text()
WRITE, CHECK = json.loads(re.search(r"(?s)```json\n(.*?)```", PAGE)[1])["tasks"]


def filled_in(arguments, variables):
    for name, value in variables.items():
        arguments = [argument.replace(name, str(value)) for argument in arguments]
    return arguments


def test_intellij(folder, cli, check):
    file = folder.write("my sources/A.java", java("open", "close"))
    arguments = shlex.split(re.search(r"\| Arguments \| `(.*)` \|", PAGE)[1])
    outcome = cli(*filled_in(arguments, {"$FilePath$": file, "$LineNumber$": 3}))
    assert outcome.status == 0
    assert outcome.out.startswith("my sources/A.java:2:")
    assert check().methods == ["close"]


def test_vs_code(folder, cli):
    file = folder.write("my sources/A.java", java("open", "close"))
    variables = {"${file}": file, "${lineNumber}": 7}
    assert cli(*filled_in(WRITE["args"], variables)).status == 0
    lines = cli(*filled_in(CHECK["args"], variables)).out.splitlines()
    place, message = (
        re.match(pattern["regexp"], line)
        for pattern, line in zip(CHECK["problemMatcher"]["pattern"], lines, strict=False)
    )
    assert place.groups() == ("my sources/A.java", "2", "missing-javadoc")
    assert message[1] == "no Javadoc"
