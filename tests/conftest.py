import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from helpers import ROOT, Project

from codeattn_hook import baseline
from codeattn_hook.cli import main
from codeattn_hook.project.project import forget_projects


@pytest.fixture(autouse=True, scope="session")
def isolated_environment():
    """Keeps the developer's git settings, and any hook or CI that runs the tests, out of them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(
                ("GIT_", "PRE_COMMIT", "GITHUB_", "CODEATTN_", "FORCE_COLOR", "NO_COLOR")
            ):
                patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "Test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
        yield


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def findings(self):
        return json.loads(self.out)["findings"]

    @property
    def methods(self):
        return [finding["method"] for finding in self.findings]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder: empty, and in no repository."""
    path = tmp_path.resolve() / "project"
    path.mkdir()
    monkeypatch.chdir(path)
    return Project(path)


@pytest.fixture
def repo(folder):
    folder.git("init", "-q", "-b", "main")
    return folder


@pytest.fixture
def cli(capfdbinary):
    def run(*arguments):
        capfdbinary.readouterr()
        baseline.load.cache_clear()
        forget_projects()
        status = main([str(argument) for argument in arguments])
        streams = (data.decode(errors="surrogateescape") for data in capfdbinary.readouterr())
        return Outcome(status, *streams)

    return run


@pytest.fixture
def check(cli):
    return lambda *arguments: cli("--no-suggest", "--format", "json", *arguments)


@pytest.fixture
def fix(cli):
    return lambda *arguments: cli("--fix", "--min-confidence", "0", "--format", "json", *arguments)


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """This project's working tree, committed to a repository of its own."""
    project = Project(tmp_path_factory.mktemp("release"))
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    for name in (name for name in names if (ROOT / name).is_file()):
        Path(project.path, name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, project.path / name)
    project.git("init", "-q")
    project.commit()
    return project
