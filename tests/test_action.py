"""Runs the shell steps of `action.yml` as a runner would, against local repositories."""

import json
import os
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import yaml
from helpers import ROOT, Project, java, needs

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
    return done.outputs["python"]


@pytest.fixture
def github():
    """A stand-in for the reviews API, on loopback."""
    state = SimpleNamespace(reviews=[], tokens=[], status=200)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.reply(200, [comment for one in state.reviews for comment in one["comments"]])

        def do_POST(self):
            review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if state.status == 200 and self.path == "/repos/o/r/pulls/7/reviews":
                state.reviews.append(review)
            self.reply(state.status, {})

        def reply(self, status, body):
            state.tokens.append(self.headers["Authorization"])
            self.send_response(status)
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
        values["steps.install.outputs.python"] = installed
        variables = {
            "GITHUB_EVENT_NAME": name,
            "GITHUB_EVENT_PATH": str(project.write("../event.json", json.dumps(event))),
            "GITHUB_API_URL": github.url,
            "GITHUB_REPOSITORY": "o/r",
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


def test_fork_with_a_read_only_token(repo, pull, step, github):
    github.status = 403
    done = step(repo, "pull_request", pull, token="t")
    assert (done.status, done.annotated) == (1, [("6", "fresh")])
    assert "::notice::Review suggestions were not posted" in done.log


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
