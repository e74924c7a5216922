"""Each file in `cases/` holds kinds of fault that users reported against other tools."""

import re

import pytest
from helpers import ROOT, doclint_errors, needs

from codeattn_hook.java.lexer import code_tokens

CASES = sorted((ROOT / "tests" / "cases").glob("*.java"))
MARK = re.compile(rb" *// expect: (\S+)( may-stay)?")
FORMS = {
    "plain": lambda data: data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "bom": lambda data: "\ufeff".encode() + data,
    "latin-1": lambda data: "/* déjà */ ".encode("latin-1") + data,
    "tabs and no last newline": lambda data: data.replace(b"    ", b"\t").rstrip(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_case(folder, check, fix, case, form):
    marks = [(n, MARK.search(line)) for n, line in enumerate(case.read_bytes().splitlines(), 1)]
    before = FORMS[form](MARK.sub(b"", case.read_bytes()))
    file = folder.write(case.name, before)
    found = {(finding["line"], finding["rule"]) for finding in fix().findings}
    assert found == {(line, mark[1].decode()) for line, mark in marks if mark}

    after = file.read_bytes()
    assert code_tokens(after) == code_tokens(before)
    assert set(before.split()) - {b"/**/"} <= set(after.split())
    assert set(re.findall(rb"\r?\n", after)) == set(re.findall(rb"\r?\n", before))
    assert len({one["line"] for one in check().findings}) == sum(
        1 for _, mark in marks if mark and mark[2]
    )
    fix()
    assert file.read_bytes() == after


@needs("javac")
def test_fixes_give_javac_no_new_error(folder, fix):
    files = [folder.write(case.name, case.read_bytes()) for case in CASES]
    before = doclint_errors(*files)
    fix()
    assert len(doclint_errors(*files)) == len(before) == 2
