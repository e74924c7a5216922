import json
import multiprocessing
import os
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from helpers import ROOT, evidence_for, java

from benchmarks import cuda as cuda_benchmark
from codeattn_hook import workers
from codeattn_hook.check import check_batch
from codeattn_hook.config import Configuration
from codeattn_hook.errors import UserError
from codeattn_hook.java.reader import read_java
from codeattn_hook.job import Job
from codeattn_hook.model import torch_runtime
from codeattn_hook.model.drafter import Drafter
from codeattn_hook.model.engine import Engine
from codeattn_hook.model.features import (
    CATEGORY,
    VARIABLE_CATEGORIES,
    WORD,
    build_input,
    pad,
)
from codeattn_hook.model.folder import QUANTIZED, open_model, shipped_model
from codeattn_hook.model.runtime import OnnxRuntime
from codeattn_hook.model.search import EncodedBatch, Query, Reading
from codeattn_hook.model.torch_runtime import TorchRuntime, load_network
from codeattn_hook.model.vocabulary import END, START, Vocabulary
from codeattn_hook.project.project import Project
from codeattn_hook.scope.paths import whole_files
from codeattn_hook.writing.evidence import EvidenceGatherer
from codeattn_hook.writing.writer import open_writer
from train.loss import Loss
from train.quantize import quantized_weights

FOLDER = open_model(shipped_model())
VOCABULARY = Vocabulary.load(FOLDER.path)


@pytest.fixture(scope="module")
def network():
    return load_network(FOLDER).eval()


@pytest.fixture(scope="module")
def asked():
    """The prompts for every declaration of the examples and the cases."""
    paths = sorted([*ROOT.glob("examples/**/*.java"), *ROOT.glob("tests/cases/[A-S]*.java")])[:8]
    prompts, project = [], Project()
    for file in (read_java(path.read_bytes()) for path in paths):
        gatherer = EvidenceGatherer(file, project)
        evidence = map(gatherer.gather, file.declarations)
        prompts += (open_writer(None).prepare(one, project).prompt() for one in evidence)
    return prompts


def drafts(runtime, prompts):
    return list(Drafter.on(runtime, FOLDER.shape, VOCABULARY).draft(prompts))


@pytest.fixture(scope="module")
def expected(asked):
    return drafts(OnnxRuntime(FOLDER, 1), asked)


def agreement(a, b):
    """Returns the share of prompts that got the same phrases, with the same verdicts."""

    def agree(x, y):
        same_phrases = [one.phrase for one in x] == [one.phrase for one in y]
        return same_phrases and all(
            abs(p.verdict - q.verdict) < 1e-3 for p, q in zip(x, y, strict=True)
        )

    return sum(agree(x, y) for x, y in zip(a, b, strict=True)) / len(a)


def test_identifier_ordering_gives_figure_7():
    (evidence,) = evidence_for("""void sort() {
        for (i = 0; i < len - 1; i++)
            for (j = 0; j < len - 1 - i; j++)
                if (arr[j] > arr[j + 1]) { temp = arr[j]; arr[j] = arr[j + 1]; arr[j + 1] = temp; }
    }""")
    markers = [token for token in evidence.sketch.body if token.isupper()]
    assert markers == ["FOR1", "FOR2", "IF1", "ENDIF1", "ENDFOR2", "ENDFOR1"]
    assert not {"for", "if"} & set(evidence.sketch.body)


def test_token_encoding_tells_symbols_and_keywords_from_variables():
    (evidence,) = evidence_for("int f() { return returnValue + size + 1; }")
    rows = build_input(evidence.sketch, None, VOCABULARY)[-10:]
    words = [VOCABULARY.decode([int(word)])[0] for word in rows[:, WORD]]
    assert words == ["{", "return", "return", "value", "+", "size", "+", "1", ";", "}"]
    category = rows[:, CATEGORY]
    assert list(np.flatnonzero(category < VARIABLE_CATEGORIES)) == [2, 3, 5, 7]
    assert category[2] == category[5]
    assert category[4] == category[6] != category[8]


def test_global_attention_multiplies_each_state_by_its_tokens_weights(asked):
    network = load_network(FOLDER)
    source = torch.from_numpy(pad([build_input(asked[0].sketch, None, VOCABULARY)]))
    semicolon = VARIABLE_CATEGORIES + VOCABULARY.dictionary[";"]
    with torch.no_grad():
        assert network.token_weights.weight.std() > 0.01, "the weights were learnt"
        before = network.encode(source).pointers
        network.token_weights.weight[semicolon] *= 3
        after = network.encode(source).pointers
    factor = torch.where(source[..., CATEGORY, None] == semicolon, 3.0, 1.0)
    assert factor.max() == 3
    torch.testing.assert_close(after, before * factor, atol=1e-3, rtol=1e-3)


@pytest.fixture(scope="module")
def unrounded(network, asked):
    return drafts(TorchRuntime(network, "cpu"), asked)


def test_exported_model_differs_from_torch_only_by_its_rounding(unrounded, expected):
    exact, rounded = (
        {(i, one.part, one.phrase, one.warm): one for i, own in enumerate(found) for one in own}
        for found in (unrounded, expected)
    )
    shared = exact.keys() & rounded.keys()
    assert len(shared) > 0.9 * len(exact)
    for score in ("verdict", "log_chance", "cold_log_chance"):
        errors = [abs(getattr(exact[key], score) - getattr(rounded[key], score)) for key in shared]
        assert np.mean(errors) < 0.1
        assert max(errors) < 1


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_cuda_agrees_with_cpu(asked, unrounded):
    assert agreement(drafts(torch_runtime.device_runtime(FOLDER, "cuda"), asked), unrounded) >= 0.95


def test_quantized_weights_stay_close_and_cannot_overflow():
    matrix = np.random.default_rng(0).normal(size=(48, 64)).astype(np.float32)
    found = quantized_weights({"network.recall.weight": matrix})
    integers, scale = found["network.recall.weight.int8"], found["network.recall.weight.scale"]
    assert abs(integers * scale - matrix.T).max() < 0.03
    assert 255 * abs(integers[0::2].astype(int) + integers[1::2]).max() < 2**15


def test_a_suggestion_does_not_depend_on_its_batch(asked, expected):
    runtime = OnnxRuntime(FOLDER, 1)
    assert agreement([drafts(runtime, [one])[0] for one in asked], expected) == 1


def test_search_scores_what_training_scores(network, asked):
    """The cached, cold search on a warm input matches a whole pass over the code alone."""
    prompt = next(one for one in asked if one.sketch.name == "findByTitle")
    warm, cold = (build_input(prompt.sketch, c, VOCABULARY) for c in (prompt.context, None))
    assert len(warm) > len(cold)
    batch = EncodedBatch(TorchRuntime(network, "cpu"), FOLDER.shape, [warm])
    (beams,) = batch.search([Query(0, 1, False)], 3, 0.5)
    assert len({tuple(one.ids) for one in beams}) == len(beams) > 0
    for ids, log_chance, logit in beams:
        (verdict,) = batch.judge([Reading(Query(0, 1, False), tuple(ids), True)]).values()
        assert verdict[:2] == pytest.approx((logit, log_chance), abs=1e-3)
        pairs = enumerate(zip([START, *ids], [*ids, END], strict=True))
        target = torch.tensor([[(before, i, 1, 0, word, 0) for i, (before, word) in pairs]])
        with torch.no_grad():
            loss, _ = Loss(network)(
                torch.from_numpy(pad([cold])), target, torch.arange(len(ids) + 1)
            )
        assert -loss.item() == pytest.approx(log_chance, abs=1e-3)


def test_a_name_never_seen_is_copied_as_the_code_spells_it(folder, cli):
    source = java("public ZorblaxHTTPFrob(int size) { this.size = size; }", name="ZorblaxHTTPFrob")
    folder.write("A.java", source)
    summary = cli("--format", "json").findings[0]["summary"]
    assert "ZorblaxHTTPFrob" in summary or "zorblax HTTP frob" in summary


@pytest.fixture
def format_1(tmp_path):
    """A folder as 0.2.0 wrote it. Graphs hold no weights, so today's weights will do."""
    model = shutil.copytree(shipped_model(), tmp_path / "model")
    shutil.copytree(ROOT / "tests/graphs_format_1", model, dirs_exist_ok=True)
    (model / QUANTIZED).unlink(missing_ok=True)
    replace(FOLDER, path=model, is_quantized=False).save()
    settings = json.loads((ROOT / "tests/model_format_1.json").read_text())
    settings["crc32"] = json.loads((model / "model.json").read_text())["crc32"]
    (model / "model.json").write_text(json.dumps(settings))
    return model


def test_the_graphs_of_format_1_agree_with_torch(format_1, asked, unrounded):
    assert agreement(drafts(OnnxRuntime(open_model(format_1), 1), asked), unrounded) == 1


def test_a_folder_of_format_1_keeps_its_calibration(format_1, folder, cli):
    model, settings = format_1, json.loads((ROOT / "tests/model_format_1.json").read_text())
    opened = open_model(model)
    for name, gate in settings["calibration"].items():
        assert vars(getattr(opened.calibration, name)) == gate
    assert (opened.calibration.comment.threshold, opened.writes) == (0.84, ("methods",))

    folder.write("A.java", java("public void closeDoor() { door.shut(); open = false; }"))
    (finding,) = cli("--model", model, "--format", "json").findings
    assert (finding["summary"], finding["confident"]) == ("Closes the door.", True)


@pytest.mark.parametrize("failure", [ImportError("no torch"), torch.OutOfMemoryError("full\nmore")])
def test_a_failing_gpu_falls_back_with_one_line(asked, expected, monkeypatch, capsys, failure):
    def broken(*_):
        raise failure

    monkeypatch.setattr(torch_runtime, "device_runtime", broken)
    engine = Engine(None, cuda=True, threads=1)
    assert agreement(engine.draft(asked[:3]) + engine.draft(asked[3:]), expected) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


@pytest.mark.parametrize(("methods", "pays"), [(3, False), (workers.GPU_METHODS, True)])
def test_auto_takes_the_gpu_only_for_much_work(folder, monkeypatch, methods, pays):
    monkeypatch.setattr(workers, "has_gpu", lambda: True)
    folder.write("A.java", java(*(f"m{i}" for i in range(methods))))
    assert workers._gpu_pays(whole_files([], Configuration({})), Job()) == pays


@pytest.fixture
def batches(folder):
    """More batches than two workers are handed at once, so that work is left after the first."""
    for i, noun in enumerate("Door Gate Lid Box Valve File Port Window Shop Road Case Map".split()):
        member = f"public void close{noun}(int delay) {{ part.shut(delay); }}"
        folder.write(f"A{i}.java", java(member, name=f"A{i}"))
    open_writer.cache_clear()
    yield [[target] for target in whole_files([], Configuration({}))]
    open_writer.cache_clear()
    assert not multiprocessing.active_children()


def comments(results):
    return [(one.javadoc, one.confidence) for result in results for one in result.findings]


def in_one_process(batches, job):
    return comments(check_batch([target for batch in batches for target in batch], job))


def test_workers_with_a_feeder_write_what_one_process_writes(batches, network, monkeypatch, capfd):
    fed = comments(workers._with_feeder(batches, Job(cuda=True), 2, "cpu"))
    monkeypatch.setattr(torch_runtime, "device_runtime", lambda *_: TorchRuntime(network, "cpu"))
    assert fed == in_one_process(batches, Job(cuda=True))
    assert len(fed) >= len(batches)
    assert capfd.readouterr().err == ""


def stop_at_first_request(connections, device):
    multiprocessing.connection.wait(connections)


@pytest.mark.parametrize("dies", [True, False], ids=["dies", "has no device"])
def test_workers_go_on_with_the_cpu_if_the_feeder_fails(batches, monkeypatch, capfd, dies):
    if dies:
        monkeypatch.setattr(workers, "_feed", stop_at_first_request)
    fed = comments(workers._with_feeder(batches, Job(cuda=True), 2, "nowhere"))
    assert fed == in_one_process(batches, Job())
    (line,) = capfd.readouterr().err.splitlines()
    assert ("has stopped" if dies else "nowhere") in line


def die(*_):
    os._exit(1)


def test_a_worker_that_dies_beside_a_feeder_is_an_error(batches, monkeypatch):
    monkeypatch.setattr(workers, "check_batch", die)
    with pytest.raises(UserError, match="a worker process was killed"):
        list(workers._with_feeder(batches, Job(cuda=True), 2, "cpu"))


def test_the_cuda_benchmark_says_what_it_did_not_measure(tmp_path, monkeypatch):
    monkeypatch.setattr(cuda_benchmark, "has_gpu", lambda: False)
    assert {result for _, result, _ in cuda_benchmark.cuda(tmp_path)} == {"not measured: no GPU"}
