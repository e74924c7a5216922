"""Real Java to work on: the `java.base` module of a JDK's source archive."""

import os
import random
import subprocess
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from codeattn_hook.java.lexer import TOKEN

JDK_SOURCES = Path(os.environ.get("JDK_SOURCES", "/usr/lib/jvm/openjdk-17/src.zip"))
Files = dict[str, bytes]

_MISSING_JAVADOC = """<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker"><property name="severity" value="warning"/><module name="TreeWalker">
  <module name="MissingJavadocMethod"><property name="scope" value="protected"/>%s</module>
</module></module>
"""


def java_base(count: int | None, seed: int) -> Files:
    with zipfile.ZipFile(JDK_SOURCES) as archive:
        names = sorted(
            n for n in archive.namelist() if n.startswith("java.base/") and n.endswith(".java")
        )
        names = [name for name in names if not name.endswith("-info.java")]
        chosen = random.Random(seed).sample(names, count or len(names))
        return {name.removeprefix("java.base/"): archive.read(name) for name in chosen}


def without_javadoc(source: bytes, drop: Callable[[], bool] = lambda: True) -> bytes:
    return TOKEN.sub(lambda m: b"" if m[0].startswith(b"/**") and drop() else m[0], source)


def write_tree(folder: Path, files: Mapping[str, bytes]) -> Path:
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source)
    return folder


def git(folder: Path, *arguments: str) -> None:
    settings = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    subprocess.run(["git", *settings, *arguments], cwd=folder, check=True, capture_output=True)


def commit_tree(folder: Path, files: Mapping[str, bytes]) -> Path:
    git(write_tree(folder, files), "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "files", "--no-verify")
    return folder


def missing_javadoc_command(folder: Path, properties: str = "") -> list[str]:
    """Returns Checkstyle with `MissingJavadocMethod` alone, ready for paths to be added."""
    (folder / "checkstyle.xml").write_text(_MISSING_JAVADOC % properties)
    return ["checkstyle", "-c", str(folder / "checkstyle.xml")]
