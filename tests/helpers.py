import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from codeattn_hook.java.reader import read_java
from codeattn_hook.project import project as projects
from codeattn_hook.writing.evidence import EvidenceGatherer

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "codeattn_hook"]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def java(*methods, name="A"):
    """Returns a class. A bare word stands for a public method of that name, with no Javadoc."""
    members = [
        f'    public void {one}() {{\n        System.out.println("{one}");\n    }}\n'
        if one.isidentifier()
        else f"    {one}\n"
        for one in methods
    ]
    return f"public class {name} {{\n" + "\n".join(members) + "}\n"


@dataclass
class Project:
    path: Path

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def run(self, *command, **options):
        merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(
            command, cwd=self.path, text=True, errors="replace", **merged, **options
        )

    def git(self, *arguments):
        done = self.run("git", *arguments)
        assert done.returncode == 0, done.stdout
        return done.stdout.strip()

    def stage(self, name, content):
        self.write(name, content)
        self.git("--literal-pathspecs", "add", name)

    def commit(self, name=None, content=None):
        """Commits everything, past any hook, and returns the commit's id."""
        if name:
            self.write(name, content)
        self.git("add", "-A")
        self.git("commit", "-qm", "change", "--no-verify", "--allow-empty")
        return self.git("rev-parse", "HEAD")


def doclint_errors(*files):
    command = [
        "javac",
        "-Xdoclint:all,-missing",
        "-encoding",
        "UTF-8",
        "-d",
        files[0].parent / "out",
    ]
    done = subprocess.run([*command, *files], capture_output=True, text=True, errors="replace")
    return [line for line in done.stderr.splitlines() if ": error:" in line]


def evidence_for(*members, header=""):
    """Returns the evidence for each undocumented method of a class."""
    file = read_java((header + java(*members)).encode())
    gatherer = EvidenceGatherer(file, projects.Project())
    return [gatherer.gather(method) for method in file.methods if not method.documented]
