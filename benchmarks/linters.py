"""Runs codeattn, doclint and Checkstyle on the same files. None of them builds or runs the code."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

_RUN_DOCLINT = Path(__file__).with_name("RunDoclint.java")
_JAVA_OPTIONS = (
    *("--add-exports", "jdk.javadoc/jdk.javadoc.internal.doclint=ALL-UNNAMED"),
    *("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
)
# Checkstyle's checks for Javadoc that is wrong, with their complaints about what is missing off.
_CHECKSTYLE_CONFIGURATION = """<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <property name="haltOnException" value="false"/>
  <module name="TreeWalker">
    <module name="InvalidJavadocPosition"/>
    <module name="JavadocMethod">
      <property name="allowMissingParamTags" value="true"/>
      <property name="allowMissingReturnTag" value="true"/>
    </module>
    <module name="JavadocType">
      <property name="allowMissingParamTags" value="true"/>
      <property name="allowUnknownTags" value="true"/>
    </module>
  </module>
</module>
"""


class Message(NamedTuple):
    path: str
    """Relative to the project."""
    line: int
    rule: str
    text: str
    source_line: str = ""


def codeattn_findings(project: Path, *arguments: str) -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "codeattn_hook", "--no-suggest", "--no-baseline"]
    command += ["--format", "json", *arguments]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    if not done.stdout or "Traceback" in done.stderr:
        raise RuntimeError(f"codeattn failed in {project}: {done.stderr[-2000:]}")
    findings: list[dict[str, Any]] = json.loads(done.stdout)["findings"]
    return findings


def is_about_wrong_comment(finding: dict[str, Any]) -> bool:
    """A finding that points at the declaration's name is about something that is missing."""
    span = finding["span"]
    is_lack = (span["line"], span["column"]) == (finding["line"], finding["column"])
    return not is_lack and finding["rule"] not in ("missing-javadoc", "incomplete-javadoc")


def codeattn(project: Path, *arguments: str) -> list[Message]:
    """Returns the findings about comments that are wrong."""
    return [
        Message(one["path"], one["span"]["line"], one["rule"], one["message"])
        for one in codeattn_findings(project, *arguments)
        if is_about_wrong_comment(one)
    ]


def doclint(project: Path, files: Sequence[str]) -> list[Message]:
    """Uses the JDK at JAVA_HOME, with no classpath."""
    home = os.environ.get("JAVA_HOME")
    java = os.path.join(home, "bin", "java") if home else "java"
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "files")
        listing.write_text("\n".join(files))
        command = [java, *_JAVA_OPTIONS, str(_RUN_DOCLINT), str(listing)]
        done = subprocess.run(command, cwd=project, capture_output=True, errors="replace")
    if done.returncode:
        raise RuntimeError(f"doclint failed in {project}: {done.stderr[:2000]}")
    messages = []
    for record in done.stdout.splitlines():
        path, line, text = record.split("\t", 2)
        source = (project / path).read_bytes().splitlines()[int(line) - 1]
        messages.append(
            Message(path, int(line), "doclint", text, source.decode(errors="replace").strip())
        )
    return messages


def checkstyle(project: Path, files: Sequence[str]) -> list[Message]:
    with tempfile.TemporaryDirectory() as folder:
        configuration, listing, report = (Path(folder, name) for name in ("c.xml", "files", "out"))
        configuration.write_text(_CHECKSTYLE_CONFIGURATION)
        listing.write_text("\n".join(json.dumps(name, ensure_ascii=False) for name in files))
        command = ["checkstyle", "-c", str(configuration), "-f", "xml", "-o", str(report)]
        subprocess.run([*command, f"@{listing}"], cwd=project, capture_output=True)
        root = ElementTree.parse(report).getroot()
    return [
        Message(
            os.path.relpath(file.attrib["name"], project),
            int(error.attrib["line"]),
            error.attrib["source"].rpartition(".")[2],
            error.attrib["message"],
        )
        for file in root
        for error in file
        if "Javadoc" in error.attrib["source"]
    ]
