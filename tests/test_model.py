import numpy as np
import pytest
import torch
from helpers import ROOT, java, requests_for

from codeattn_hook import workers
from codeattn_hook.config import Configuration
from codeattn_hook.java.reader import read_java
from codeattn_hook.job import Job
from codeattn_hook.model import torch_runtime
from codeattn_hook.model.features import (
    CATEGORY,
    VARIABLE_CATEGORIES,
    WORD,
    build_input,
    pad,
)
from codeattn_hook.model.folder import open_model, shipped_model
from codeattn_hook.model.runtime import OnnxRuntime
from codeattn_hook.model.search import EncodedBatch, Query
from codeattn_hook.model.torch_runtime import TorchRuntime, load_network
from codeattn_hook.model.vocabulary import END, START, Vocabulary
from codeattn_hook.scope.paths import whole_files
from codeattn_hook.writing.checker import Evidence
from codeattn_hook.writing.engine import Engine
from codeattn_hook.writing.request import requests
from codeattn_hook.writing.suggest import Suggester
from train.loss import Loss

FOLDER = open_model(shipped_model())
VOCABULARY = Vocabulary.load(FOLDER.path)


@pytest.fixture(scope="module")
def network():
    return load_network(FOLDER).eval()


@pytest.fixture(scope="module")
def asked():
    paths = sorted([*ROOT.glob("examples/**/*.java"), *ROOT.glob("tests/cases/*.java")])
    files = [read_java(path.read_bytes()) for path in paths]
    return [request for file in files for request in requests(file, file.methods, explain=False)]


@pytest.fixture(scope="module")
def expected(asked):
    return Suggester(FOLDER, OnnxRuntime(FOLDER, 1)).suggest(asked)


def agreement(a, b):
    pairs = list(zip(a, b, strict=True))
    same = (x.comment == y.comment and abs(x.confidence - y.confidence) < 0.011 for x, y in pairs)
    return sum(same) / len(pairs)


def test_identifier_ordering_gives_figure_7():
    (request,) = requests_for("""void sort() {
        for (i = 0; i < len - 1; i++)
            for (j = 0; j < len - 1 - i; j++)
                if (arr[j] > arr[j + 1]) { temp = arr[j]; arr[j] = arr[j + 1]; arr[j + 1] = temp; }
    }""")
    markers = [token for token in request.method.body if token.isupper()]
    assert markers == ["FOR1", "FOR2", "IF1", "ENDIF1", "ENDFOR2", "ENDFOR1"]
    assert not {"for", "if"} & set(request.method.body)


def test_token_encoding_tells_symbols_and_keywords_from_variables():
    (request,) = requests_for("int f() { return returnValue + size + 1; }")
    rows = build_input(request.method, None, VOCABULARY)[-10:]
    words = [VOCABULARY.decode([int(word)])[0] for word in rows[:, WORD]]
    assert words == ["{", "return", "return", "value", "+", "size", "+", "1", ";", "}"]
    category = rows[:, CATEGORY]
    assert list(np.flatnonzero(category < VARIABLE_CATEGORIES)) == [2, 3, 5, 7]
    assert category[2] == category[5]
    assert category[4] == category[6] != category[8]


def test_global_attention_multiplies_each_state_by_its_tokens_weights(asked):
    network = load_network(FOLDER)
    source = torch.from_numpy(pad([build_input(asked[0].method, None, VOCABULARY)]))
    semicolon = VARIABLE_CATEGORIES + VOCABULARY.dictionary[";"]
    with torch.no_grad():
        assert network.token_weights.weight.std() > 0.01, "the weights were learnt"
        before = network.encode(source).pointers
        network.token_weights.weight[semicolon] *= 3
        after = network.encode(source).pointers
    factor = torch.where(source[..., CATEGORY, None] == semicolon, 3.0, 1.0)
    assert factor.max() == 3
    torch.testing.assert_close(after, before * factor, atol=1e-3, rtol=1e-3)


def test_exported_model_agrees_with_torch(network, asked, expected):
    assert agreement(Suggester(FOLDER, TorchRuntime(network, "cpu")).suggest(asked), expected) == 1


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_cuda_agrees_with_cpu(asked, expected):
    on_gpu = Suggester(FOLDER, torch_runtime.cuda_runtime(FOLDER))
    assert agreement(on_gpu.suggest(asked), expected) >= 0.95


def test_a_suggestion_does_not_depend_on_its_batch(asked, expected):
    suggester = Suggester(FOLDER, OnnxRuntime(FOLDER, 1))
    assert agreement([suggester.suggest([one])[0] for one in asked], expected) == 1


def test_search_scores_what_training_scores(network, asked):
    """The cached, cold search on a warm input matches a whole pass over the code alone."""
    request = next(one for one in asked if one.method.name == "findByTitle")
    warm, cold = (build_input(request.method, c, VOCABULARY) for c in (request.context, None))
    assert len(warm) > len(cold)
    batch = EncodedBatch(TorchRuntime(network, "cpu"), FOLDER.shape, [warm])
    (beams,) = batch.search([Query(0, 1, False)], 3, 0.5)
    assert len({tuple(ids) for ids, _ in beams}) == len(beams) > 0
    for ids, log_chance in beams:
        pairs = enumerate(zip([START, *ids], [*ids, END], strict=True))
        target = torch.tensor([[(before, i, 1, 0, word, 0) for i, (before, word) in pairs]])
        with torch.no_grad():
            loss, _ = Loss(network)(
                torch.from_numpy(pad([cold])), target, torch.arange(len(ids) + 1)
            )
        assert -loss.item() == pytest.approx(log_chance, abs=1e-3)


def test_a_name_never_seen_is_copied_as_the_code_spells_it():
    source = java("public ZorblaxHTTPFrob(int size) { this.size = size; }", name="ZorblaxHTTPFrob")
    file = read_java(source.encode())
    (suggestion,) = Engine(None, False, 1).suggest(requests(file, file.methods, explain=False))
    summary = suggestion.comment.summary
    assert "`ZorblaxHTTPFrob`" in summary or "zorblax HTTP frob" in summary


@pytest.mark.parametrize("failure", [ImportError("no torch"), torch.OutOfMemoryError("full\nmore")])
def test_a_failing_gpu_falls_back_with_one_line(asked, expected, monkeypatch, capsys, failure):
    def broken(_):
        raise failure

    monkeypatch.setattr(torch_runtime, "cuda_runtime", broken)
    engine = Engine(None, cuda=True, threads=1)
    assert agreement(engine.suggest(asked[:3]) + engine.suggest(asked[3:]), expected) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


@pytest.mark.parametrize(("methods", "pays"), [(3, False), (workers.GPU_METHODS, True)])
def test_auto_takes_the_gpu_only_for_much_work(folder, monkeypatch, methods, pays):
    monkeypatch.setattr(workers, "has_gpu", lambda: True)
    folder.write("A.java", java(*(f"m{i}" for i in range(methods))))
    assert workers._gpu_pays(whole_files([], Configuration({})), Job()) == pays


def test_a_method_that_takes_a_listener_is_not_called_an_event():
    words = ["called", "when", "a", "key", "is", "typed"]
    for parameter, refused in (("KeyListener listener", True), ("KeyEvent event", False)):
        (request,) = requests_for(f"void onKeyTyped({parameter}) {{}}")
        assert bool(Evidence(request).fault(words, " ".join(words), "summary")) == refused


def test_a_guess_at_when_a_method_throws_is_never_confident():
    (request,) = requests_for("void requireNotNull(Object o) { if (o == null) throw fail(); }")
    features = Evidence(request).features(["throws", "if", "o", "is", "not", "null"], "summary", 6)
    assert open_model(shipped_model()).calibration.summary.confidence(features) < 0.5


def test_a_parameter_does_not_get_another_parameters_text(folder, cli):
    method = "public void expand(Object object, AABB aabb) { tree.update(object, aabb); n++; }"
    (request,) = requests_for(method)
    words, evidence = ["the", "object", "to", "expand"], Evidence(request)
    faults = [evidence.fault(words, " ".join(words), f"param {n}") for n in ("object", "aabb")]
    assert faults == [None, "describes another parameter"]
    folder.write("A.java", java(method))
    (finding,) = cli("--format", "json").findings
    assert len(set(finding["params"].values())) == 2
