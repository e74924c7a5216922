"""`python -m benchmarks.corrections`: counts the false comments reported before their fix.

The labels are a tab-separated file. Its header names the columns `repository`, `commit`, `path` and
`line`, and perhaps `kind`. Each row is a commit that corrected a false comment, with any line of
that comment as it stood in the commit's parent. Nothing is checked out or built.
"""

import csv
import subprocess
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import click

from codeattn_hook.errors import UserError
from codeattn_hook.java.reader import read_java
from codeattn_hook.java.records import Declaration, JavaFile
from codeattn_hook.project.project import open_project
from codeattn_hook.project.version import Version
from codeattn_hook.rules import enabled_rules, missing_javadoc
from codeattn_hook.rules.rule import Context
from codeattn_hook.settings import Settings

_COLUMNS = ("repository", "commit", "path", "line")


class Correction(NamedTuple):
    repository: Path
    commit: str
    path: str
    line: int


def reporting_rules(correction: Correction) -> set[str]:
    """Returns the default rules with a finding on the comment that the correction put an end to."""
    before, parent = _read(correction, f"{correction.commit}^")
    after, commit = _read(correction, correction.commit)
    wrong = _documented_at(before, correction.line)
    if wrong is None:
        raise UserError(f"no doc comment is on line {correction.line}")
    found = _faults(wrong, parent)
    for mended in after.declarations if found else ():
        if mended.key == wrong.key:
            found -= _faults(mended, commit)
    return {rule for rule, _ in found}


def _read(correction: Correction, revision: str) -> tuple[JavaFile, Version]:
    root = correction.repository.resolve()
    commit = _git(root, "rev-parse", "--verify", "--end-of-options", revision).decode().strip()
    source = _git(root, "cat-file", "blob", f"{commit}:{correction.path}")
    return read_java(source, str(root / correction.path)), Version(str(root), commit)


def _git(root: Path, *arguments: str) -> bytes:
    done = subprocess.run(["git", "-C", root, *arguments], capture_output=True)
    if done.returncode:
        raise UserError(done.stderr.decode(errors="replace").strip())
    return done.stdout


def _documented_at(file: JavaFile, line: int) -> Declaration | None:
    number = file.lines.number
    for one in file.declarations:
        if one.doc and number(one.doc.start) <= line <= number(one.doc.end):
            return one
    return None


def _faults(declaration: Declaration, version: Version) -> set[tuple[str, str]]:
    context = Context(Settings(Path(version.root)), open_project(version))
    rules = [rule for rule in enabled_rules(context.settings) if rule is not missing_javadoc.RULE]
    return {(rule.name, one.subject) for rule in rules for one in rule.check(declaration, context)}


@click.command()
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--repositories",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    help="The folder that the `repository` column is relative to.",
)
@click.option("--each", is_flag=True, help="Also print each correction, with its rules.")
def command(labels: Path, repositories: Path, each: bool) -> None:
    """Prints how many of the corrected comments in LABELS the default rules report."""
    with labels.open(newline="", encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    if not rows or any(not row.get(name) for row in rows for name in _COLUMNS):
        raise click.UsageError(f"every row of {labels} needs {', '.join(_COLUMNS)}")
    total, reported, by_rule = Counter[str](), Counter[str](), Counter[str]()
    for row in rows:
        place = " ".join(row[name] for name in _COLUMNS)
        try:
            folder, line = repositories / row["repository"], int(row["line"])
            rules = reporting_rules(Correction(folder, row["commit"], row["path"], line))
        except (UserError, ValueError) as error:
            raise click.ClickException(f"{place}: {error}") from error
        kinds = {row.get("kind") or "all", "all"}
        total.update(kinds)
        reported.update(kinds if rules else ())
        by_rule.update(rules)
        if each:
            print(f"{place}\t{','.join(sorted(rules)) or '-'}")
    print("| Kind | Corrections | Reported | Share |\n|---|--:|--:|--:|")
    for kind in sorted(total, key=lambda kind: (kind == "all", kind)):
        print(f"| {kind} | {total[kind]} | {reported[kind]} | {reported[kind] / total[kind]:.0%} |")
    print("\n" + ", ".join(f"{rule} {count}" for rule, count in by_rule.most_common()))


if __name__ == "__main__":
    command()
