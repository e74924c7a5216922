"""Real Java to work on: the `java.base` module of a JDK's source archive."""

import os
import random
import subprocess
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from codeattn_hook.java.lexer import TOKEN, decode
from codeattn_hook.java.reader import read_java

JDK_SOURCES = Path(os.environ.get("JDK_SOURCES", "/usr/lib/jvm/openjdk-17/src.zip"))
Files = dict[str, bytes]

_MISSING_JAVADOC = """<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker"><property name="severity" value="warning"/><module name="TreeWalker">
  <module name="MissingJavadocMethod"><property name="scope" value="protected"/>%s</module>
</module></module>
"""
NEW_METHOD = b"""
    public int countMatches(String text, char wanted) {
        if (text == null) {
            throw new IllegalArgumentException("text");
        }
        return (int) text.chars().filter(c -> c == wanted).count();
    }
"""


def java_base(count: int | None, seed: int) -> Files:
    with zipfile.ZipFile(JDK_SOURCES) as archive:
        names = sorted(
            n for n in archive.namelist() if n.startswith("java.base/") and n.endswith(".java")
        )
        names = [name for name in names if not name.endswith("-info.java")]
        chosen = random.Random(seed).sample(names, count or len(names))
        return {name.removeprefix("java.base/"): archive.read(name) for name in chosen}


def public_classes(count: int, seed: int, sizes: range = range(4001, 16000)) -> Files:
    """Returns files of so many bytes. By default they are of the size that most commits touch."""
    files = java_base(None, seed).items()
    usual = [(n, s) for n, s in files if len(s) in sizes and b"\npublic class" in s]
    return dict(usual[:count])


def undocumented(methods: int, share: float) -> tuple[Files, list[str]]:
    """Returns files that lack about that many comments, once `share` of them is stripped.

    The list has the code of each method that lacks one.
    """
    rng, files, code = random.Random(3), Files(), list[str]()
    for name, original in java_base(None, seed=3).items():
        source = files[name] = without_javadoc(original, lambda: rng.random() < share)
        found = read_java(source, local=True).methods
        code += (decode(source[one.start : one.end]) for one in found if not one.documented)
        if len(code) >= methods:
            break
    return files, code


def with_member(source: bytes, member: bytes) -> bytes:
    """Adds a member at the end of the file's last class."""
    return source.rpartition(b"}")[0] + member + b"}\n"


def without_javadoc(source: bytes, drop: Callable[[], bool] = lambda: True) -> bytes:
    return TOKEN.sub(lambda m: b"" if m[0].startswith(b"/**") and drop() else m[0], source)


def write_tree(folder: Path, files: Mapping[str, bytes]) -> Path:
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source)
    return folder


def git(folder: Path, *arguments: str) -> str:
    settings = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    command = ["git", *settings, *arguments]
    return os.fsdecode(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)


def commit_tree(folder: Path, files: Mapping[str, bytes]) -> Path:
    git(write_tree(folder, files), "init", "-q")
    # With this threshold the files go straight into a pack, where a clone has them too.
    git(folder, "-c", "core.bigFileThreshold=1", "add", "-A")
    git(folder, "commit", "-qm", "files", "--no-verify")
    git(folder, "repack", "-dq", "--window=0")  # And so do the folders.
    return folder


def stage(folder: Path, files: Mapping[str, bytes]) -> None:
    git(write_tree(folder, files), "add", "--", *files)


def stage_member(folder: Path, files: Files, member: bytes) -> None:
    """Stages each of the files with one more member."""
    stage(folder, {name: with_member(source, member) for name, source in files.items()})


def missing_javadoc_command(folder: Path, properties: str = "") -> list[str]:
    """Returns Checkstyle with `MissingJavadocMethod` alone, ready for paths to be added."""
    (folder / "checkstyle.xml").write_text(_MISSING_JAVADOC % properties)
    return ["checkstyle", "-c", str(folder / "checkstyle.xml")]
