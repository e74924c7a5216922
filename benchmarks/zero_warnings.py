"""Counts doclint's warnings on copies of libraries, before and after `--preset doclint --fix`.

    python -m benchmarks.zero_warnings LIBRARY... [--keep FOLDER]

A library is a source root such as `src/main/java`, or a folder that has one. It is only read.
`javadoc` comes from JAVA_HOME and should be that of JDK 25. The libraries' dependencies are not
needed: javadoc is told to go on past names that it cannot resolve. It then misses the comments of
`@Override` methods whose supertypes it cannot see, and those warnings are not counted.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import click

from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import code_tokens
from codeattn_hook.java.reader import read_java

_DIAGNOSTIC = re.compile(r"(?m)^(.+\.java):(\d+): (warning|error): (.*)$")
_DEFAULT_CONSTRUCTOR = "use of default constructor"
_INHERITED = ("no comment", "no @", "no main description", "empty comment")
_MODULE = "module-info.java"
_NAMES = re.compile(r"(?<=@param) for .*|(?<=@throws) for .*|: .*")
_THRESHOLDS = {"0": ["--min-confidence", "0"], "default": []}


@dataclass
class Diagnostics:
    warnings: Counter[str]
    """By kind. Those about default constructors are left out."""
    default_constructors: int
    errors: Counter[tuple[str, str]]
    """By file and message, as lines move."""
    text: str


def run_doclint(root: Path) -> Diagnostics:
    javadoc = Path(os.environ.get("JAVA_HOME", ""), "bin", "javadoc")
    with tempfile.TemporaryDirectory() as scratch:
        # A module that requires another cannot be read alone, so it is read as plain packages.
        packages, listing = Path(scratch, "packages"), Path(scratch, "sources")
        shutil.copytree(root, packages, ignore=shutil.ignore_patterns(_MODULE))
        listing.write_text("\n".join(f'"{name.as_posix()}"' for name in _published_files(root)))
        options = "-quiet -Xdoclint:all -Xmaxwarns 1000000 -Xmaxerrs 1000000 -encoding UTF-8"
        quick = "--ignore-source-errors -noindex -notree -J-XX:TieredStopAtLevel=1"
        command = [
            str(javadoc),
            *options.split(),
            *quick.split(),
            "-sourcepath",
            ".",
            "-d",
            f"{scratch}/pages",
            f"@{listing}",
        ]
        done = subprocess.run(
            command, cwd=packages, capture_output=True, text=True, errors="replace"
        )
        if not any(Path(scratch, "pages").rglob("*.html")):
            raise click.ClickException(f"javadoc built no page for {root}:\n{done.stderr[-2000:]}")
    found = _DIAGNOSTIC.findall(done.stderr)
    warnings = [
        message
        for path, line, level, message in found
        if level == "warning"
        and not (message.startswith(_INHERITED) and int(line) in _override_lines(root / path))
    ]
    curable = [message for message in warnings if not message.startswith(_DEFAULT_CONSTRUCTOR)]
    return Diagnostics(
        warnings=Counter(_NAMES.sub("", message) for message in curable),
        default_constructors=len(warnings) - len(curable),
        errors=Counter((path, message) for path, _, level, message in found if level == "error"),
        text=done.stderr,
    )


def _published_files(root: Path) -> list[Path]:
    """Returns the source files, or in a module those of the packages that it exports to all."""
    files = sorted(path.relative_to(root) for path in root.rglob("*.java") if path.name != _MODULE)
    if not (root / _MODULE).exists():
        return files
    exported = re.findall(r"exports\s+([\w.]+)\s*;", (root / _MODULE).read_text(errors="replace"))
    return [path for path in files if ".".join(path.parent.parts) in exported]


def _override_lines(path: Path) -> set[int]:
    """Returns the lines of the `@Override` methods, from their comments to their names."""
    return _override_lines_in(path.read_bytes())


@lru_cache(maxsize=16)
def _override_lines_in(source: bytes) -> set[int]:
    try:
        file = read_java(source)
    except UserError:
        return set()
    return {
        line
        for one in file.methods
        if "Override" in one.modifiers.annotations
        for line in range(file.lines.number(one.doc.start if one.doc else one.start), one.line + 1)
    }


def fix(root: Path, flags: list[str]) -> list[dict[str, object]]:
    """Runs the tool, and returns its findings."""
    command = [sys.executable, "-m", "codeattn_hook", "--preset", "doclint", "--fix", *flags]
    done = subprocess.run([*command, "--format", "json"], cwd=root, capture_output=True, text=True)
    if not done.stdout.endswith("}\n"):
        raise click.ClickException(f"the tool failed in {root}:\n{done.stderr[-2000:]}")
    findings: list[dict[str, object]] = json.loads(done.stdout)["findings"]
    return findings


def contents(root: Path) -> dict[Path, bytes]:
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*.java")}


def measure(source: Path, copy: Path, flags: list[str], before: Diagnostics) -> Diagnostics:
    """Fixes a copy twice, and prints what that did."""
    shutil.copytree(source, copy)
    findings, old, new = fix(copy, flags), contents(source), contents(copy)
    fix(copy, flags)
    changed_again = [path for path, text in contents(copy).items() if text != new[path]]
    changed_code = [path for path in old if code_tokens(old[path]) != code_tokens(new[path])]
    for path in changed_again:
        (copy / path).write_bytes(new[path])
    after = run_doclint(copy)
    (copy / "doclint.txt").write_text(after.text)
    (copy / "findings.json").write_text(json.dumps(findings))
    print(
        f"  threshold {copy.name}: {share_removed(before.warnings, after.warnings)}; "
        f"{(after.errors - before.errors).total()} errors added; "
        f"code changed in {len(changed_code)} files; "
        f"a second run changed {len(changed_again)} files"
    )
    reasons = Counter(_why_left(one) for one in findings if not one["fixed"])
    for title, counts in (("warnings left", after.warnings), ("findings left", reasons)):
        for kind, count in counts.most_common(8):
            print(f"    {title}: {count} {kind}")
    for path in changed_again:
        print(f"    changed again: {path}")
    return after


def _why_left(finding: dict[str, object]) -> str:
    reason = re.sub(r"^(@\w+) \S+:", r"\1:", str(finding["draft_reason"] or "no fix"))
    return f"{finding['rule']} on a {finding['kind']} ({reason})"


def share_removed(before: Counter[str], after: Counter[str]) -> str:
    share = 1 - after.total() / max(1, before.total())
    return f"{before.total():,} warnings became {after.total():,} ({share:.1%} removed)"


@click.command(help=__doc__)
@click.argument("libraries", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--keep", type=click.Path(path_type=Path), help="A new folder for the fixed copies.")
@click.option("--threshold", type=click.Choice(list(_THRESHOLDS)), help="Measure only this one.")
def main(libraries: tuple[Path, ...], keep: Path | None, threshold: str | None) -> None:
    thresholds = [threshold] if threshold else list(_THRESHOLDS)
    all_before, all_after = Counter[str](), {name: Counter[str]() for name in thresholds}
    with tempfile.TemporaryDirectory() as scratch:
        for number, library in enumerate(libraries):
            source = library / "src/main/java" if (library / "src/main/java").is_dir() else library
            before = run_doclint(source)
            all_before += before.warnings
            print(f"{library}: {before.default_constructors} default constructors, not counted")
            for name in thresholds:
                copy = Path(keep or scratch, str(number), name).absolute()
                all_after[name] += measure(source, copy, _THRESHOLDS[name], before).warnings
    for name in thresholds:
        print(f"All, at threshold {name}: {share_removed(all_before, all_after[name])}")


if __name__ == "__main__":
    main()
