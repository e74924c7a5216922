import json
import shutil
import subprocess
import sys

import pytest
from helpers import COMMAND, java

from codeattn_hook import __version__
from codeattn_hook.model.folder import shipped_model


def assert_one_line(outcome, *phrases):
    (line,) = outcome.err.splitlines()
    assert outcome.status == 2
    assert "; " in line
    assert all(phrase in line for phrase in phrases), line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "does not exist"),
        (["notes.txt"], "not a .java file"),
        (["--staged"], "not in a git repository"),
        (["--fix", "--diff"], "cannot be used together"),
        (["--min-confidence", "2"], "from 0 to 1"),
        (["--min-confidence", "nan"], "from 0 to 1"),
        (["--format", "yaml"], "yaml"),
        (["--model", "nowhere"], "does not exist"),
        (["--config", "nowhere.toml"], "cannot be read"),
        (["--rules", "stale-tags"], "did you mean 'stale-tag'"),
        (["--interactive"], "needs a terminal"),
    ],
)
def test_bad_input(folder, cli, arguments, cause):
    folder.write("A.java", java("a"))
    folder.write("notes.txt", "")
    assert_one_line(cli(*arguments), cause)


@pytest.mark.parametrize("ref", ["mian", "--output=x", ""])
def test_unknown_ref(repo, cli, ref):
    repo.commit()
    assert_one_line(cli(f"--since={ref}"), "is not a commit")


@pytest.mark.parametrize("name", ["model.json", "weights.safetensors", "step.onnx", "lexicon.json"])
def test_damaged_model(folder, cli, name):
    folder.write("A.java", java("a"))
    model = shutil.copytree(shipped_model(), folder.path / "model")
    (model / name).write_bytes((model / name).read_bytes()[:-40])
    assert_one_line(cli("--fix", "--min-confidence", 0, "--model", model), "damaged")
    assert folder.read("A.java") == java("a")


def test_unreadable_file(folder, cli, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    # File modes do not stop root, who runs CI.
    monkeypatch.setattr("codeattn_hook.scope.target.open", refuse, raising=False)
    folder.write("A.java", java("a"))
    assert_one_line(cli(), "A.java", "Permission denied")


def test_exit_zero_hides_findings_but_not_errors(folder, check):
    folder.write("A.java", java("a"))
    assert (check().status, check("--exit-zero").status) == (1, 0)
    assert check("--exit-zero", "nowhere").status == 2


def test_a_failing_run_ends_with_what_to_do(folder, cli):
    folder.write("A.java", java("a"))
    assert "--fix" in cli("--min-confidence", 0).out.splitlines()[-1]
    assert "--interactive" in cli("--min-confidence", 1).out.splitlines()[-1]
    assert "by hand" in cli("--no-suggest").out.splitlines()[-1]
    assert "git add" in cli("--fix", "--min-confidence", 0).out.splitlines()[-1]


def test_version_help_and_completion(cli, monkeypatch, capfdbinary):
    assert __version__ in cli("--version").out
    assert "Examples:" in cli("--help").out
    monkeypatch.setenv("_CODEATTN_SUGGEST_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "codeattn-suggest --format sa")
    monkeypatch.setenv("COMP_CWORD", "2")
    with pytest.raises(SystemExit):
        cli()
    assert b"sarif" in capfdbinary.readouterr().out


@pytest.mark.parametrize("methods", [1, 3000])
def test_closed_pipe(folder, methods):
    folder.write("A.java", java(*(f"m{i}" for i in range(methods))))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "--no-suggest"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(("member", "loaded"), [("int f;", []), ("a", ["numpy", "onnxruntime"])])
def test_imports_only_what_it_needs(folder, member, loaded):
    folder.write("A.java", java(member))
    script = (
        "import json, sys; from codeattn_hook.cli import main; main([]);"
        "heavy = {'numpy', 'onnxruntime', 'rich', 'torch'};"
        "print(json.dumps(sorted(heavy & sys.modules.keys())))"
    )
    assert json.loads(folder.run(sys.executable, "-c", script).stdout.splitlines()[-1]) == loaded
