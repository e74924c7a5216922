import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import click
import pytest
from helpers import COMMAND, java

from codeattn_hook import __version__, shell
from codeattn_hook.cli import main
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


@pytest.mark.parametrize(
    ("device", "name", "size"),
    [
        *(("cpu", name, 1) for name in ("words", "categories", "width", "hidden")),
        *(("cpu", name, 1) for name in ("encoder_layers", "decoder_layers")),
        ("cpu", "heads", 0),
        ("cpu", "width", float("inf")),
        ("cuda", "heads", 1),
    ],
)
def test_shape_edited_by_hand(folder, cli, device, name, size):
    folder.write("A.java", java("a"))
    model = shutil.copytree(shipped_model(), folder.path / "model")
    settings = json.loads(folder.read("model/model.json"))
    settings["shape"][name] = size
    folder.write("model/model.json", json.dumps(settings))
    assert_one_line(cli("--model", model, "--device", device), "damaged")


@pytest.mark.parametrize("place", ["__init__", "run"])
@pytest.mark.parametrize(
    "failure",
    [
        MemoryError(),
        OSError(12, "Cannot allocate memory"),
        Exception("[ONNXRuntimeError] : 6 : RUNTIME_EXCEPTION : std::bad_alloc"),
        ImportError("onnxruntime.so: failed to map segment from shared object"),
    ],
)
def test_lack_of_memory_is_named(folder, cli, monkeypatch, place, failure):
    def fail(*_):
        raise failure

    folder.write("A.java", java("a"))
    # A loaded model is kept by its path, so this one goes by a path of its own.
    (folder.path / "model").symlink_to(shipped_model())
    monkeypatch.setattr(f"codeattn_hook.model.runtime.OnnxRuntime.{place}", fail)
    assert_one_line(cli("--model", "model"), "not enough memory")


def test_killed_worker(folder):
    for i in range(40):
        folder.write(f"A{i}.java", java("a"))
    folder.write(
        "start.py",
        "import os, signal, sys\n"
        "from codeattn_hook import cli, workers\n"
        "def killed(*_): signal.raise_signal(signal.SIGKILL)\n"
        "workers.check_batch, os.sched_getaffinity = killed, lambda _: {0, 1}\n"
        "if __name__ == '__main__': sys.exit(cli.main())\n",
    )
    done = folder.run(sys.executable, "start.py", "--no-suggest")
    (line,) = done.stdout.splitlines()
    assert (done.returncode, "killed, most likely for lack of memory" in line) == (2, True)


def test_damaged_baseline_is_one_line_for_the_run(folder, cli):
    for name in "ABC":
        folder.write(f"{name}.java", java("a"))
    folder.write(".codeattn-baseline.json", "<<<<<<<")
    assert_one_line(cli(), "error: the baseline")
    assert cli("--no-baseline", "--no-suggest").status == 1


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


@pytest.mark.parametrize("closing", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_closed_streams(folder, closing):
    folder.write("A.java", java("a"))
    done = folder.run("sh", "-c", f'"$@" {closing}', "sh", *COMMAND, "--fix", "--min-confidence=0")
    assert (done.returncode, "Traceback" in done.stdout) == (1, False)
    assert folder.read("A.java").count("/**") == 1


@pytest.mark.parametrize("output", ["text", "json"])
def test_fixing_goes_on_when_the_reader_leaves(folder, output):
    files = [folder.write(f"{name}.java", java("a")) for name in "ACD"]
    folder.write("B.java", "class {{")
    command = [*COMMAND, "--fix", "--min-confidence=0", "--format", output]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        process.stdout.close()
    assert process.returncode == 2
    assert all("/**" in file.read_text() for file in files)


@pytest.fixture
def windows(monkeypatch):
    """Has click and our own code take this for Windows, which `os.name` would tell pathlib too."""
    for module in (click.core, shell):
        monkeypatch.setattr(module, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))


def test_windows_expands_paths_but_not_patterns(folder, windows, monkeypatch, capsys):
    for name in ("generated/A", "generated/B", "src/C", "src/D", "[s]rc/E"):
        folder.write(f"{name}.java", java(name[-1].lower()))

    def methods(*arguments):
        monkeypatch.setattr(sys, "argv", ["codeattn", "--no-suggest", "--format=json", *arguments])
        main()
        return [one["method"] for one in json.loads(capsys.readouterr().out)["findings"]]

    assert methods("--exclude", "generated/*") == ["e", "c", "d"]
    assert methods("src/*.java") == ["c", "d"]
    assert methods("[s]rc") == ["e"]


@pytest.mark.parametrize(
    ("on_windows", "program", "typed"),
    [
        (False, "/home/a b/codeattn-suggest", "'/home/a b/codeattn-suggest'"),
        (True, r"C:\Users\Zoë\codeattn-suggest", "C:/Users/Zoë/codeattn-suggest"),
        (True, r"C:\Users\A B\codeattn-suggest", '"C:/Users/A B/codeattn-suggest"'),
    ],
)
def test_hint_is_quoted_for_the_shell(repo, cli, monkeypatch, on_windows, program, typed):
    repo.stage("A.java", java("a"))
    monkeypatch.setenv("PRE_COMMIT", "1")
    monkeypatch.setattr(sys, "argv", [program])
    monkeypatch.setattr(shell, "on_windows", lambda: on_windows)
    assert f"Run `{typed} --fix --staged`" in cli("--min-confidence", 0, "A.java").out


@pytest.mark.parametrize("scope", [[], ["src/A.java"], ["--staged"]])
def test_aliased_working_folder(repo, fix, monkeypatch, scope):
    repo.stage("src/A.java", java("a"))
    repo.stage("src/B.java", java("b"))
    repo.write("own.toml", 'exclude = ["/src/B.java"]')
    alias = repo.path.parent / "alias"
    alias.symlink_to(repo.path)
    # Like Windows, this keeps the name that the folder was entered by.
    entered = [str(alias)]
    with monkeypatch.context() as patch:
        patch.setattr(os, "chdir", entered.append)
        patch.setattr(os, "getcwd", lambda: entered[-1])
        findings = fix("--config", alias / "own.toml", *scope).findings
    assert [(one["path"], one["fixed"]) for one in findings] == [("src/A.java", True)]


@pytest.mark.parametrize(("member", "loaded"), [("int f;", []), ("a", ["numpy", "onnxruntime"])])
def test_imports_only_what_it_needs(folder, member, loaded):
    folder.write("A.java", java(member))
    script = (
        "import json, sys; from codeattn_hook.cli import main; main([]);"
        "heavy = {'numpy', 'onnxruntime', 'rich', 'torch'};"
        "print(json.dumps(sorted(heavy & sys.modules.keys())))"
    )
    assert json.loads(folder.run(sys.executable, "-c", script).stdout.splitlines()[-1]) == loaded
