"""Runs the shell steps of `action.yml` as a runner would, against local repositories."""

import json
import os
import random
import re
import sys
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import yaml
from helpers import ROOT, Project, java, needs

from benchmarks.chat_mock import ChatMock
from codeattn_hook.action.checkout import CheckedOutLines

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
ZERO = "0" * 40


def run_step(name, project, values, **variables):
    step = STEPS[name]
    given = {key: values[text.strip("${} ")] for key, text in step["env"].items()}
    outputs, summary = (project.write(f"../{file}", "") for file in ("outputs", "summary"))
    environment = os.environ | given | variables
    environment |= {"GITHUB_OUTPUT": str(outputs), "GITHUB_STEP_SUMMARY": str(summary)}
    done = project.run("bash", "-eo", "pipefail", "-c", step["run"], env=environment)
    return SimpleNamespace(
        status=done.returncode,
        log=done.stdout,
        outputs=dict(line.split("=", 1) for line in outputs.read_text().splitlines()),
        summary=summary.read_text(),
        annotated=re.findall(r"(?m)^::warning file=A.java,line=(\d+).*?::void (\w+)", done.stdout),
    )


@pytest.fixture(scope="module")
def installed(tmp_path_factory, release):
    workspace = Project(tmp_path_factory.mktemp("runner") / "workspace")
    workspace.write("pip/__main__.py", "raise SystemExit('the checkout was imported')")
    variables = {"RUNNER_TEMP": str(workspace.path.parent), "GITHUB_ACTION_PATH": str(release.path)}
    done = run_step(
        "install", workspace, {"steps.python.outputs.python-path": sys.executable}, **variables
    )
    assert done.status == 0, done.log
    return done.outputs


@pytest.fixture
def github():
    """A stand-in for the reviews API, on loopback. Each post takes the next of `failures`."""
    state = SimpleNamespace(reviews=[], tokens=[], failures=[], bad_lines=set())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.reply(200, [comment for one in state.reviews for comment in one["comments"]])

        def do_POST(self):
            review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if state.failures:
                status, headers = state.failures.pop(0)
            elif state.bad_lines & {comment["line"] for comment in review["comments"]}:
                status, headers = 422, {}
            else:
                status, headers = 200, {}
            # A gateway that gives up waiting does not stop the review from being made.
            if status in (200, 504) and self.path == "/repos/o/r/pulls/7/reviews":
                state.reviews.append(review)
            self.reply(status, {"message": "from the stand-in"}, headers.items())

        def reply(self, status, body, headers=()):
            state.tokens.append(self.headers["Authorization"])
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{server.server_port}"
        yield state
        server.shutdown()


@pytest.fixture
def step(installed, github):
    def step(project, name, event, **inputs):
        values = {f"inputs.{key}": spec["default"] for key, spec in ACTION["inputs"].items()}
        values |= {f"inputs.{key.replace('_', '-')}": value for key, value in inputs.items()}
        values |= {f"steps.install.outputs.{key}": value for key, value in installed.items()}
        variables = {
            "GITHUB_EVENT_NAME": name,
            "GITHUB_EVENT_PATH": str(project.write("../event.json", json.dumps(event))),
            "GITHUB_API_URL": github.url,
            "GITHUB_REPOSITORY": "o/r",
            "GITHUB_WORKSPACE": str(project.path),
            "no_proxy": "127.0.0.1",
        }
        return run_step("check", project, values, **variables)

    return step


@pytest.fixture
def pull(repo):
    """A pull request that adds `fresh` on line 6, checked out as GitHub's merge commit."""
    repo.write(".codeattn.toml", "min-confidence = 0")
    repo.write("codeattn_hook/__init__.py", "raise SystemExit('the checkout was imported')")
    repo.commit("A.java", java("old"))
    repo.git("switch", "-qc", "topic")
    head = repo.commit("A.java", java("old", "fresh"))
    repo.git("switch", "-q", "main")
    base = repo.commit("A.java", "// two more\n// lines\n" + java("old"))
    repo.git("switch", "-q", "--detach")
    repo.git("merge", "-q", "topic")
    return {"pull_request": {"number": 7, "base": {"sha": base}, "head": {"sha": head}}}


def push(before, branch, **more):
    repository = {"default_branch": "main"}
    return {"before": before, "ref": f"refs/heads/{branch}", "repository": repository, **more}


def test_pull_request_without_a_token(repo, pull, step, github):
    done = step(
        repo, "pull_request", pull, sarif_file="../out/a b.sarif", patch_file="../fix.patch"
    )
    assert (done.status, done.annotated, done.outputs) == (1, [("6", "fresh")], {"findings": "1"})
    assert "/**" in done.summary
    assert len(json.loads(repo.read("../out/a b.sarif"))["runs"][0]["results"]) == 1
    assert (github.tokens, repo.git("status", "--porcelain")) == ([], "")
    repo.git("switch", "-q", "topic")
    repo.git("apply", "../fix.patch")
    assert "*/\n    public void fresh" in repo.read("A.java")


def test_review_suggestions_are_posted_once(repo, pull, step, github):
    for _ in range(2):
        done = step(repo, "pull_request", pull, token="s3cret", fail_on_findings="false")
    assert (done.status, set(github.tokens)) == (0, {"Bearer s3cret"})
    assert "s3cret" not in done.log + done.summary
    ((comment,),) = (review["comments"] for review in github.reviews)
    assert (comment["path"], comment["line"], comment["side"]) == ("A.java", 6, "RIGHT")
    assert re.fullmatch(
        r"(?s)```suggestion\n    /\*\*.*\*/\n    public void fresh\(\) \{\n```", comment["body"]
    )


def test_no_suggestion_is_anchored_outside_the_diff(repo, step, github):
    repo.write(".codeattn.toml", "min-confidence = 0")
    source = java("public void far() {" + "\ngo();" * 9 + "\nstop(); }")
    base = repo.commit("B.java", source)
    repo.git("mv", "B.java", "A.java")
    head = repo.commit("A.java", source.replace("stop", "halt"))
    event = {"pull_request": {"number": 7, "base": {"sha": base}, "head": {"sha": head}}}
    assert step(repo, "pull_request", event, token="t").annotated == [("2", "far")]
    assert github.reviews == []


AT_ONCE = {"Retry-After": "0"}


@pytest.mark.parametrize(
    ("failures", "cause"),
    [
        ([(403, {})], "pull-requests: write"),
        ([(401, {})], "expired"),
        ([(404, {})], "cannot see"),
        ([(403, {"X-RateLimit-Remaining": "0"})], "rate limit"),
        ([(429, {"Retry-After": "3600"})], "rate limit"),
        ([(502, AT_ONCE)] * 3, "GitHub failed"),
    ],
)
def test_api_failures_are_told_apart(repo, pull, step, github, failures, cause):
    github.failures = list(failures)
    done = step(repo, "pull_request", pull, token="t")
    assert (done.status, done.annotated, github.reviews) == (1, [("6", "fresh")], [])
    (notice,) = re.findall("::notice::Review suggestions were not posted.*", done.log)
    assert cause in notice
    assert ("pull-requests: write" in notice) == (cause == "pull-requests: write")


@pytest.mark.parametrize("status", [403, 502, 504])
def test_passing_failure_is_retried_and_nothing_is_posted_twice(repo, pull, step, github, status):
    github.failures = [(status, AT_ONCE)]
    done = step(repo, "pull_request", pull, token="t")
    assert (len(github.reviews), "::notice" in done.log) == (1, False)


def test_one_refused_suggestion_does_not_lose_the_others(repo, step, github):
    base = repo.commit(".codeattn.toml", "min-confidence = 0")
    head = repo.commit("A.java", java(*"abcde"))
    event = {"pull_request": {"number": 7, "base": {"sha": base}, "head": {"sha": head}}}
    github.bad_lines = {10}
    done = step(repo, "pull_request", event, token="t")
    lines = [comment["line"] for review in github.reviews for comment in review["comments"]]
    assert lines == [2, 6, 14, 18]
    assert "not posted for 1 finding (HTTP 422: from the stand-in)" in done.log


def sarif_places(text):
    results = json.loads(text)["runs"][0]["results"]
    places = (result["locations"][0]["physicalLocation"] for result in results)
    return [(one["artifactLocation"]["uri"], one["region"]["startLine"]) for one in places]


def test_sarif_describes_the_commit_that_is_checked_out(repo, pull, step):
    def places():
        step(repo, "pull_request", pull, sarif_file="../out.sarif")
        return sarif_places(repo.read("../out.sarif"))

    assert places() == [("A.java", 8)]
    repo.git("mv", "A.java", "B.java")
    repo.commit("B.java", repo.read("B.java").replace("}\n\n", "}\n") + "// the end\n")
    assert places() == [("B.java", 7)]
    repo.git("switch", "-q", "topic")
    assert places() == [("A.java", 6)]


def test_lines_are_followed_through_any_change(repo):
    chance = random.Random(0)
    old = [f"line {number}\n" for number in range(1, 201)]
    new = []
    for number, line in enumerate(old):
        new += chance.choice([[], [line], [line], [f"added {number}\n", line], [f"for {line}"]])
    head = repo.commit("A.java", "".join(old))
    repo.commit("A.java", "".join(new))
    lines = CheckedOutLines(head)
    for number, line in enumerate(old, 1):
        _, moved = lines.locate("A.java", number)
        assert new[moved - 1] == line if line in new else 1 <= moved <= len(new)


def test_checkout_in_a_subfolder(repo, pull, step, github):
    workspace = Project(repo.path.parent / "workspace")
    repo.git("clone", "-q", ".", "../workspace/code")
    inputs = {"working_directory": "code", "sarif_file": "out.sarif", "token": "t"}
    done = step(workspace, "pull_request", pull, paths="A.java", config=".codeattn.toml", **inputs)
    assert done.annotated == [("6", "fresh")]
    assert sarif_places(workspace.read("out.sarif")) == [("A.java", 8)]
    assert github.reviews[0]["comments"][0]["path"] == "A.java"
    done = step(workspace, "pull_request", pull, working_directory="nowhere")
    assert (done.status, "does not exist" in done.log) == (2, True)


def test_folder_of_a_repository_is_reported_from_its_root(repo, step):
    repo.write("A.java", java("a"))
    repo.commit("mod/B.java", java("b"))
    done = step(repo, "schedule", {}, working_directory="mod")
    assert re.findall("::warning file=(.*?),", done.log) == ["mod/B.java"]


def test_container_job_reads_a_checkout_that_another_user_owns(repo, pull, step, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert step(repo, "pull_request", pull).annotated == [("6", "fresh")]


def test_container_job_finds_pythons_library(folder):
    # Like the Python of actions/setup-python, this one and its copy in a venv need their library.
    python = folder.write(
        "tools/bin/python",
        f'#!/bin/sh\n[ "${{LD_LIBRARY_PATH%%:*}}" = "{folder.path}/tools/lib" ] || exit 127\n'
        '[ "$3" != venv ] || { mkdir -p "$4/bin"; cp "$0" "$4/bin"; }\n',
    )
    python.chmod(0o755)
    variables = {"RUNNER_TEMP": str(folder.path), "GITHUB_ACTION_PATH": "."}
    values = defaultdict(str, {"steps.python.outputs.python-path": str(python)})
    done = run_step("install", folder, values, **variables)
    values |= {f"steps.install.outputs.{key}": value for key, value in done.outputs.items()}
    assert (done.status, run_step("check", folder, values).status) == (0, 0)


def test_push_leaves_out_what_was_merged_from_the_default_branch(repo, step):
    before = repo.commit("A.java", java("old"))
    repo.git("update-ref", "refs/remotes/origin/main", repo.commit("A.java", java("old", "theirs")))
    repo.git("switch", "-qc", "topic", before)
    repo.git("merge", "-q", "--no-ff", "main")
    repo.commit("A.java", java("old", "theirs", "mine"))
    assert step(repo, "push", push(before, "topic")).annotated == [("10", "mine")]


def test_pushes(repo, step):
    first = repo.commit("A.java", java("old"))
    repo.git("update-ref", "refs/remotes/origin/main", first)
    second = repo.commit("A.java", java("old", "one"))
    repo.commit("A.java", java("old", "one", "two"))

    def methods(name, event, **inputs):
        return [method for _, method in step(repo, name, event, **inputs).annotated]

    assert methods("push", push(second, "topic")) == ["two"]
    assert methods("push", push(ZERO, "topic")) == ["one", "two"]
    assert methods("push", push("1" * 40, "topic", forced=True)) == ["one", "two"]
    assert methods("push", push(ZERO, "main")) == ["old", "one", "two"]
    assert methods("push", push(second, "topic"), all_files="true") == ["old", "one", "two"]
    assert methods("schedule", {}) == ["old", "one", "two"]


def test_shallow_clone_gets_the_cure(repo, pull, step):
    repo.git("clone", "-q", "--depth=1", repo.path.as_uri(), "../shallow")
    done = step(Project(repo.path.parent / "shallow"), "pull_request", pull)
    assert done.status == 2
    assert re.fullmatch(r"::error::.*shallow.*fetch-depth: 0.*\n", done.log)


def test_inputs_stay_text(repo, pull, step):
    done = step(repo, "pull_request", pull, paths="$(touch made)")
    assert (done.status, (repo.path / "made").exists()) == (2, False)
    assert not any("${{" in one.get("run", "") for one in STEPS.values())


def test_manifests_fit_their_schemas():
    project = Project(ROOT)
    for command in (
        ["check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml"],
        ["pre-commit", "validate-manifest", ".pre-commit-hooks.yaml"],
    ):
        done = project.run(*command)
        assert done.returncode == 0, done.stdout


@needs("actionlint")
def test_documented_workflows_pass_actionlint(repo):
    blocks = re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "docs" / "ci.md").read_text())
    workflows = [block for block in blocks if "runs-on:" in block]
    assert workflows
    repo.write("action.yml", (ROOT / "action.yml").read_text())
    for i, workflow in enumerate(workflows):
        repo.write(f".github/workflows/{i}.yml", re.sub(r"OWNER/codeattn@\S+", "./", workflow))
    done = repo.run("actionlint")
    assert done.returncode == 0, done.stdout


def test_inputs_name_a_large_model(repo, pull, step, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("CODEATTN_LLM_FOR", "all")
    with ChatMock(lambda _: '{"summary": "Prints a line to standard output."}') as mock:
        inputs = {"llm_url": mock.url, "llm_model": "big", "llm_key": "a-key-of-some-length"}
        done = step(repo, "pull_request", pull, **inputs)
    assert f"written by big at {mock.host}" in done.log and "a-key-of" not in done.log
    assert mock.requests[0].headers["Authorization"] == "Bearer a-key-of-some-length"
