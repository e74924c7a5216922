"""`python -m benchmarks.resolution`: compares what `project/` resolves with what javac does.

It needs a JDK 17 as `java`, and that JDK's sources. Each module is unpacked as a project of its
own, so every other module is known only from the table of the JDK's API.
"""

import random
import subprocess
import tempfile
import time
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import click
from tree_sitter import Node

from benchmarks.inputs import JDK_SOURCES
from codeattn_hook.java.reader import read_java
from codeattn_hook.java.records import Field, JavaFile, Method, TypeDeclaration
from codeattn_hook.project.answers import UNKNOWN, Answer
from codeattn_hook.project.project import Project
from codeattn_hook.project.types import ArrayType, ClassType, Type
from codeattn_hook.project.version import Version

MODULES = ("java.base", "java.desktop", "java.net.http", "jdk.compiler")
_JAVAC_ANSWERS = Path(__file__).with_name("JavacAnswers.java")
_CALLS = ("method_invocation", "object_creation_expression", "explicit_constructor_invocation")


@dataclass
class Score:
    asked: int = 0
    answered: int = 0
    seconds: float = 0
    disagreements: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)

    @property
    def agreement(self) -> float:
        return 1 - len(self.disagreements) / max(1, self.answered)

    @property
    def share_answered(self) -> float:
        return self.answered / max(1, self.asked)


def compare(module: str, count: int, seed: int, scratch: Path) -> dict[str, Score]:
    """Returns a score for overrides, for calls and for variables, on a sample of a module."""
    root = scratch.resolve() / module
    with zipfile.ZipFile(JDK_SOURCES) as archive:
        names = sorted(name for name in archive.namelist() if name.startswith(f"{module}/"))
        archive.extractall(scratch, names)
    names = [name for name in names if name.endswith(".java") and not name.endswith("-info.java")]
    chosen = sorted(random.Random(seed).sample(names, min(count, len(names))))
    paths = [str(root.parent / name) for name in chosen]
    command = ["java", str(_JAVAC_ANSWERS), module, str(root), *paths]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout

    project, scores = Project(Version(str(root))), defaultdict[str, Score](Score)
    file = JavaFile(b"")
    for line in output.splitlines():
        kind, path, start, end, targets = line.split("\t")
        if file.path != path:
            file = read_java(Path(path).read_bytes(), path, local=True)
        score = scores[kind]
        began = time.process_time()
        answer = _ask(project, kind, file, int(start), int(end))
        score.seconds += time.process_time() - began
        if answer is None:
            continue
        score.asked += 1
        line_number = file.source.count(b"\n", 0, int(end)) + 1
        where = f"{Path(path).relative_to(root)}:{line_number}: javac says {targets or 'none'}"
        if answer is UNKNOWN:
            score.unknown.append(where)
            continue
        score.answered += 1
        ours = _name(project, answer) if answer else "none"
        if ours not in (targets.split() or ["none"]):
            score.disagreements.append(f"{where}, we say {ours}")
    project.close()
    return scores


def _ask(
    project: Project, kind: str, file: JavaFile, start: int, end: int
) -> Answer[Method | Field] | None:
    """Returns None where javac's node is not in the source, like the `new` of an enum constant."""
    inside = next((one for one in file.types.values() if one.start <= start < one.end), None)
    node = inside.node.descendant_for_byte_range(start, end) if inside else None
    if inside is None or node is None:
        return None
    if kind == "override":
        method = next((one for one in file.methods if one.end == end), None)
        return project.overridden(method) if method else UNKNOWN
    if kind == "call":
        return project.callee(node, inside) if _is_call(node) else None
    is_name = node.type in ("identifier", "field_access")
    return project.accessed_field(node, inside) if is_name else None


def _is_call(node: Node) -> bool:
    return node.type in _CALLS or node.type == "enum_constant"


def _name(project: Project, member: Method | Field) -> str:
    """Names a member as JavacAnswers.java does."""
    owner = _class_name(member.owner)
    if isinstance(member, Field):
        return f"{owner}#{member.name}"
    types = (project.erasure(kind, member) for kind, _ in member.parameters)
    name = "<init>" if member.is_constructor else member.name
    return f"{owner}#{name}({','.join(map(_type_name, types))})"


def _class_name(declared: TypeDeclaration) -> str:
    return "local" if declared.is_local else declared.qualified_key


def _type_name(kind: Type) -> str:
    if isinstance(kind, ArrayType):
        return _type_name(kind.element) + "[]"
    if isinstance(kind, ClassType):
        return _class_name(kind.declaration)
    return getattr(kind, "name", "?")


@click.command()
@click.argument("modules", nargs=-1)
@click.option("--files", default=300, help="How many files of each module to sample.")
@click.option("--seed", default=1)
@click.option("--show-unknown", is_flag=True, help="Also list what was not resolved.")
def command(modules: tuple[str, ...], files: int, seed: int, show_unknown: bool) -> None:
    """Prints the table of docs/project.md, and each disagreement on standard error."""
    print("| Module | Question | Asked | Answered | Wrong | Agree | Per CPU second |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for module in modules or MODULES:
        with tempfile.TemporaryDirectory() as scratch:
            scores = compare(module, files, seed, Path(scratch))
        for kind, score in sorted(scores.items()):
            print(
                f"| `{module}` | {kind} | {score.asked:,} | {score.share_answered:.1%} "
                f"| {len(score.disagreements)} | {score.agreement:.2%} "
                f"| {score.asked / score.seconds:,.0f} |",
                flush=True,
            )
            for line in score.disagreements + (score.unknown if show_unknown else []):
                click.echo(f"{kind} {line}", err=True)


if __name__ == "__main__":
    command()
