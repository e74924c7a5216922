"""The whole training command, on small generated repositories."""

import json
import random
import re
import shutil
import sys

import onnx
import pytest
import torch
from click.testing import CliRunner
from helpers import ROOT, Project, java

from codeattn_hook.english.words import split_name
from codeattn_hook.model.folder import open_model, shipped_model
from codeattn_hook.model.graphs import GRAPHS
from codeattn_hook.model.torch_runtime import load_network
from train import export
from train.__main__ import command
from train.corpus import CORPUS, read_corpus
from train.data import build_data
from train.grading.calibration import Example, fit
from train.grading.grades import read_grades
from train.teaching.sheets import LESSONS, read_lessons

NOUNS = "apple bridge candle door engine flag garden hammer island jacket kettle ladder".split()
VERBS = {"open": "Opens", "close": "Closes", "paint": "Paints", "count": "Count"}
TINY = ["--width", "32", "--layers", "1", "2", "--batch", "16", "--device", "cpu"]


def generated_class(rng):
    members = []
    for _ in range(12):
        verb, nouns = rng.choice(list(VERBS)), rng.sample(NOUNS, 2)
        name = verb + "".join(map(str.capitalize, nouns))
        doc = f"/** {VERBS[verb]} the {' '.join(nouns)} with care.\n @param times how many times */"
        members.append(f"{doc} public void {name}(int times) {{ {nouns[0]}.{verb}(times); }}")
    return java(*members)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab, rng = Project(tmp_path_factory.mktemp("lab")), random.Random(0)
    rows = ["repo\tcommit\tsplit"]
    for name, split, files in (("a", "train", 25), ("b", "train", 25), ("c", "valid", 6)):
        source = Project(lab.path / name)
        for i in range(files):
            source.write(f"src/A{i}.java", generated_class(rng))
        source.git("init", "-q")
        rows.append(f"{source.path.as_uri()}\t{source.commit()}\t{split}")
        source.commit("src/Later.java", generated_class(rng))
    lab.write("corpus.tsv", "\n".join(rows))
    build_data(read_corpus(lab.path / "corpus.tsv"), lab.path / "clones", lab.path / "work")
    return lab


@pytest.fixture(scope="module")
def two_ranks_model(lab):
    """The model folder from a short run under torchrun, with nothing patched."""
    torchrun = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    arguments = [*places(lab), *TINY, "--epochs", "4", "--out", lab.path / "two-ranks"]
    done = Project(ROOT).run(sys.executable, *torchrun, "-m", "train", *arguments)
    assert done.returncode == 0, done.stdout
    return lab.path / "two-ranks"


def reuse_graphs(monkeypatch, model):
    """Makes an export take its graphs from a model of the same size.

    Graphs hold no weights, and tracing them is most of a short run's time.
    """
    files = {graph: model / f"{name}.onnx" for name, graph in GRAPHS.items()}

    def traced(graph, examples):
        return onnx.load(files[type(graph)], load_external_data=False)

    monkeypatch.setattr(export, "_trace", traced)
    monkeypatch.setattr(export, "_strip", lambda model, weights: None)


def places(lab, work="work"):
    names = {"--corpus": "corpus.tsv", "--clones": "clones", "--work": work}
    return [part for flag, name in names.items() for part in (flag, lab.path / name)]


def train(lab, *arguments, work="work"):
    """Runs `python -m train` in this process, which saves importing torch again."""
    arguments = [str(argument) for argument in (*places(lab, work), *arguments)]
    done = CliRunner().invoke(command, arguments, catch_exceptions=False)
    torch.set_flush_denormal(False)
    assert done.exit_code == 0, done.output
    return done.stdout


def log(lab, work="work"):
    return [json.loads(line) for line in lab.read(f"{work}/run/log.jsonl").splitlines()]


def test_data_is_mined_at_the_pinned_commit_without_duplicates(lab):
    counts = json.loads(lab.read("work/data/counts.json"))
    assert (counts["train"]["mined"], counts["valid"]["mined"]) == (600, 72)
    assert counts["train"]["dropped"]["near-duplicate"] > 0
    assert counts["train"]["kept"] + counts["valid"]["kept"] <= len(VERBS) * 12 * 11


def test_two_ranks_train_and_one_resumes_and_the_hook_uses_the_result(
    lab, two_ranks_model, folder, cli, monkeypatch
):
    reuse_graphs(monkeypatch, two_ranks_model)
    # Only one of the ranks writes the log, once for each epoch.
    _, _, _, first = log(lab)
    assert first["examples"] > 24 * first["steps"]
    train(lab, *TINY, "--epochs", "25")
    last = log(lab)[-1]
    assert last["steps"] > first["steps"]
    assert last["word_loss"] < first["word_loss"] / 3

    folder.write("A.java", java("public void paintDoorFlag(int times) { door.paint(times); }"))
    (finding,) = cli("--model", lab.path / "work/model", "--format", "json").findings
    assert finding["summary"] == "Paints the door flag with care."


def test_weights_can_be_averaged_with_an_earlier_models(lab, two_ranks_model, monkeypatch):
    reuse_graphs(monkeypatch, two_ranks_model)
    weights = {}
    for name, epochs, flags in (("a", 1, []), ("b", 2, ["--average-with", lab.path / "a"])):
        train(lab, *TINY, "--epochs", str(epochs), "--out", lab.path / name, *flags, work="mean")
        weights[name] = load_network(open_model(lab.path / name)).words.weight
    best = torch.load(lab.path / "mean/run/checkpoint.pt")["best"]["network"]["words.weight"]
    assert torch.allclose(weights["b"], (weights["a"] + best) / 2, atol=0.005)
    assert not torch.allclose(weights["b"], best, atol=0.005)


def test_fine_tuning_learns_the_teams_style(lab, folder, cli, monkeypatch):
    reuse_graphs(monkeypatch, shipped_model())
    train(lab, "--fine-tune", "--epochs", "6", "--device", "cpu", work="tuned")
    folder.write("A.java", java("public void openRedBox(int times) { red.open(times); }"))
    (finding,) = cli("--model", lab.path / "tuned/model", "--format", "json").findings
    assert finding["summary"] == "Opens the red box with care."


def graded_sheet(lab, name, count):
    """Draws a sheet, and grades as false every text that lacks the author's "with care"."""
    sheet = lab.path / f"{name}.md"
    train(lab, "sheet", "--count", count, sheet)
    answers = []
    for number, row in enumerate(sheet.read_text().split("## ")[1:]):
        candidate, _, listed = row.partition("CANDIDATE")[2].partition("PHRASES")
        phrases = ["ok" if "care" in one else "false" for one in listed.strip().splitlines()[1:]]
        truth = "ok" if "care" in candidate else "false_summary"
        grades = {"truth": truth, "worth": "plain", "merge": "as_is", "vs_author": "equal"}
        answers.append(json.dumps({"id": number, **grades, "phrases": phrases}))
    lab.write(f"{name}.grades.jsonl", "\n".join(answers))
    train(lab, "record", "--into", lab.path / f"{name}.jsonl", sheet)
    return sheet, lab.path / f"{name}.jsonl"


def test_sheet_is_blind_and_its_grades_are_kept_without_mined_text(lab):
    sheet, kept = graded_sheet(lab, "blind", 10)
    assert not {"warm", "cold", "confidence", "inserted"} & set(sheet.read_text().lower().split())
    assert "with care" in sheet.read_text()
    assert "with care" not in kept.read_text()
    assert sum(comment.warm for comment in read_grades([kept])) == 5
    assert json.loads(train(lab, "totals", kept))["all"]["comments"] == 10


def test_calibration_is_redone_from_kept_grades(lab):
    _, kept = graded_sheet(lab, "many", 40)
    model = shutil.copytree(shipped_model(), lab.path / "calibrated")
    train(lab, "calibrate", "--model", model, kept)
    old, new = (open_model(one).calibration.summary for one in (shipped_model(), model))
    assert new.weights["borrowed"] > max(0, old.weights["borrowed"])


def test_calibration_puts_the_threshold_between_true_and_false():
    examples = [
        Example({"bias": 1.0, "judge": x / 20}, "ok" if x > 0 else "false") for x in range(-50, 50)
    ]
    gate = fit(examples, most_false=0.04)
    assert gate.weights["judge"] > 1
    assert gate.threshold == pytest.approx(0.5, abs=0.1)


def test_data_from_other_feature_code_is_not_reused(lab, monkeypatch):
    arguments = (read_corpus(lab.path / "corpus.tsv"), lab.path / "clones", lab.path / "stale")
    build_data(*arguments)
    lab.write("stale/data/counts.json", "{}")
    build_data(*arguments)
    assert lab.read("stale/data/counts.json") == "{}"
    monkeypatch.setattr("train.extract.VERSION", "other")
    monkeypatch.setattr("train.data._VERSION", "other")
    build_data(*arguments)
    assert "train" in json.loads(lab.read("stale/data/counts.json"))
    assert len(list((lab.path / "stale/mined").iterdir())) == 2


def test_variants_are_compared_on_the_same_data(lab):
    printed = train(lab, "--device", "cpu", "compare", "--steps", "3", "gru", "short-body")
    gru, short = (json.loads(line) for line in printed.splitlines() if line.startswith("{"))
    assert gru["parameters"] != short["parameters"]
    assert gru["word_loss"] == pytest.approx(short["word_loss"], rel=0.3)


def test_lessons_hold_no_mined_text_and_set_the_cold_style(lab, folder, cli, monkeypatch):
    reuse_graphs(monkeypatch, shipped_model())
    sheet, lessons = lab.path / "lessons.txt", lab.path / "lessons.jsonl.gz"
    train(lab, "lesson-sheet", "--count", 48, sheet)
    assert "with care" not in sheet.read_text()
    answers = [
        f"{number}|{' '.join(split_name(name))} gently|times: the number of times|x: no part"
        for number, name in re.findall(r"(?m)^(\d+) .* void (\w+)\(", sheet.read_text())
    ]
    lab.write("lessons.answers.txt", "\n".join(answers))
    train(lab, "keep-lessons", "--lessons", lessons, sheet)
    assert {tuple(one.texts) for one in read_lessons(lessons)} == {("summary", "param times")}

    flags = ["--lessons", lessons, "--rounds", 5, "--batch", 16, "--out", lab.path / "taught"]
    train(lab, "--device", "cpu", "teach", "--model", shipped_model(), *flags)
    folder.write("A.java", java("public void openRedBox(int times) { red.open(times); }"))
    (finding,) = cli("--model", lab.path / "taught", "--format", "json").findings
    assert finding["params"] == {"times": "the number of times"}

    _, kept = graded_sheet(lab, "judged", 12)
    flags = ["--model", lab.path / "taught", "--out", lab.path / "judged", "--rounds", 2, kept]
    train(lab, "--device", "cpu", "tune-judge", *flags)
    before, after = (load_network(open_model(lab.path / name)) for name in ("taught", "judged"))
    assert not torch.equal(before.judge_hidden.weight, after.judge_hidden.weight)


def test_shipped_lessons_come_from_the_training_split_alone():
    training = {one.name for one in read_corpus(CORPUS) if one.split == "train"}
    assert {lesson.repository for lesson in read_lessons(LESSONS)} <= training
