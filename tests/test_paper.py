"""The paper's data set, networks and metrics, and the whole `smoke` preset."""

import json
import random
import sys

import numpy as np
import pytest
import sacrebleu
import torch
from helpers import ROOT, Project

from codeattn_hook.errors import UserError
from train.batches import plan
from train.dataset import Split
from train.optimizers import PlateauSgd
from train.paper import c2cgit, metrics, report, sheets
from train.paper.experiment import COMPARED, SYSTEMS, Experiment
from train.paper.names import reworded
from train.paper.networks import BagLstm, Recurrent, Transformer
from train.paper.pairs import make_pair
from train.paper.phrase_table import phrase_pairs
from train.paper.presets import BUCKETS, PRESETS, Sizes
from train.paper.splits import load_pairs
from train.paper.words import Words

SIZES = Sizes(words=200, embedding=16, hidden=24, lstm=16, transformer_layers=2)
FIGURE_7 = """for (i = 0; i < len - 1; i++)
    for (j = 0; j < len - 1 - i; j++)
        if (arr[j] > arr[j + 1]) { temp = arr[j]; arr[j] = arr[j + 1]; arr[j + 1] = temp; }"""
SOURCE = """/* Licence: max retry count. */ package a;
class A {
    /** Resets the <b>max</b> retry count. */
    void reset() { max_retry_count = 0; }
    void run() {
        // Send each queued
        // mail item.
        for (Mail item : queued) item.send();
        // if (openDoor) doorKey.turn();
        if (openDoor) doorKey.turn();
        /* Größe: wide tall box */
        while (wideTallBox) log("mail item send");
    }
}"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_snippets_are_matched_and_cleaned(newline):
    found = c2cgit.extract(SOURCE.replace("\n", newline).encode())
    assert [(pair.kind, pair.code[:10], pair.comment) for pair in found["pairs"]] == [
        ("method", "void reset", "resets the max retry count"),
        ("method", "void run()", "send each queued mail item"),
        ("loop", "for (Mail ", "send each queued mail item"),
    ]
    assert "queued mail" not in found["pairs"][1].code
    assert found["dropped"] == {"not ASCII": 1, "two shared terms or fewer": 1}


def test_figure_7_with_and_without_ordering():
    pair = make_pair("", "loop", FIGURE_7, "")
    ordered, plain = ([word for word, _ in pair.terms(flag)] for flag in (True, False))
    markers = [word for word in ordered if word.isupper()]
    assert markers == ["FOR1", "FOR2", "IF1", "ENDIF1", "ENDFOR2", "ENDFOR1"]
    assert "".join(plain) == "".join(FIGURE_7.split())


def test_a_damaged_snippet_keeps_its_words():
    assert "ready" in make_pair("", "conditional", "if (ready) { go(", "").tokens


def test_variables_share_one_token_encoding():
    pair = make_pair("", "method", "int f() { return returnCode; }", "a b")
    rows = Words([pair], 200, ordering=True, longest=220).source(pair)
    assert list(rows[:, 1] > 0) == [1, 0, 1, 1, 1, 1, 0, 0, 1, 1]
    assert rows[5, 0] == rows[6, 0]


def test_words_that_tie_have_the_same_ids_in_every_process():
    pair = make_pair("", "loop", "while (pear) fig();", "plum apple quince lime date")
    words = Words([pair], 500, ordering=True, longest=220).words
    assert words[-7:] == ["apple", "date", "fig", "lime", "pear", "plum", "quince"]


def test_the_paper_preset_has_the_papers_sizes():
    preset = PRESETS["paper"]
    with torch.device("meta"):
        network = Recurrent(preset.sizes, "multiplied")
    assert [layer.hidden_size for layer in network.encoder] == [1024] * 3
    assert (network.lower.num_layers + 1, network.words.embedding_dim) == (3, 512)
    assert preset.recipe.buckets == ((40, 15), (55, 20), (70, 40), (220, 60))
    assert (preset.recipe.optimizer, preset.recipe.rate) == ("sgd", 0.5)


@pytest.mark.parametrize(("gate", "join"), [("multiplied", torch.mul), ("added", torch.add)])
def test_context_follows_equations_13_14_and_16(gate, join):
    torch.manual_seed(0)
    network, source = Recurrent(SIZES, gate), torch.randint(1, 50, (1, 6, 2))
    torch.nn.init.normal_(network.token_weights.weight)
    states, before = network.words(source[0, :, 0]), torch.randn(1, SIZES.hidden)
    for layer in network.encoder:
        states = layer(states)[0]
    shares = network.score((network.key(states) + network.query(before)).tanh()).softmax(0)
    wanted = (shares * join(network.token_weights.weight[source[0, :, 1]], states)).sum(0)
    assert torch.allclose(network.context(before, network.encode(source)[0])[0], wanted, atol=1e-5)


@pytest.mark.parametrize("build", [lambda s: Recurrent(s, "multiplied"), BagLstm, Transformer])
def test_padding_and_word_by_word_decoding_change_nothing(build):
    torch.manual_seed(0)
    network, source = build(SIZES), torch.randint(1, 50, (2, 6, 2))
    for weight in network.parameters():
        torch.nn.init.normal_(weight, std=0.3)
    previous = torch.randint(1, 50, (2, 4))
    whole, _ = network.decode(previous, *network.encode(source))
    memory, past = network.encode(torch.nn.functional.pad(source, (0, 0, 0, 3)))
    for i in range(4):
        step, past = network.decode(previous[:, i : i + 1], memory, past)
        assert torch.allclose(step[:, 0], whole[:, i], atol=1e-4)


def test_the_rate_decays_after_3000_steps_without_progress():
    optimizer = PlateauSgd(torch.nn.Linear(1, 1), 0.5)
    rates = []
    for _ in range(3001):
        optimizer.step(1, 0, loss=1.0)
        rates.append(optimizer.parts[0].param_groups[0]["lr"])
    assert rates[-2:] == [0.5, 0.495]


def test_no_batch_mixes_buckets():
    rng = random.Random(0)
    lengths = [(rng.randint(1, 90), rng.randint(1, 45)) for _ in range(500)]
    split = Split.of([np.zeros(a) for a, _ in lengths], [np.zeros(b + 1) for _, b in lengths])
    batches = plan(split, 16, 0, BUCKETS)
    assert sorted(np.concatenate(batches)) == list(range(500))
    for batch in batches:
        fits = {tuple(lengths[i][0] <= a and lengths[i][1] <= b for a, b in BUCKETS) for i in batch}
        assert len(fits) == 1


def test_bleu_agrees_with_sacrebleu_and_the_bootstrap_is_paired():
    rng = random.Random(0)
    ours, theirs = (
        [" ".join(rng.choices("abc", k=rng.randint(least, 9))) for _ in range(60)]
        for least in (0, 3)
    )
    counts = metrics.ngram_counts(ours, theirs)
    for order in (1, 2, 3, 4):
        wanted = sacrebleu.BLEU(tokenize="none", max_ngram_order=order).corpus_score(ours, [theirs])
        assert metrics.corpus_bleu(counts, order) == pytest.approx(wanted.score)
    assert metrics.per_order(counts) == pytest.approx(wanted.precisions)
    low, high = metrics.interval(metrics.resampled(counts))
    assert low < wanted.score < high
    assert metrics.interval(metrics.resampled(counts) - metrics.resampled(counts)) == [0, 0]


def test_meteor_parts():
    parts = metrics.meteor(["opens doors"], ["opens the big door"])
    assert (parts["precision"], parts["recall"]) == (1, 0.5)
    assert parts["fmean"] == pytest.approx(0.5 / 0.95)
    assert parts["score"] == pytest.approx(parts["fmean"] / 2)


def test_phrase_pairs_are_consistent_with_the_links():
    found = set(phrase_pairs(("int", "get", "size"), ("returns", "the", "size"), {0: 1, 2: 2}))
    assert {(("int",), ()), (("get",), ("returns",)), (("size",), ("the", "size"))} <= found
    assert (("get",), ("returns", "the", "size")) not in found


@pytest.mark.parametrize(
    ("kind", "code", "comment"),
    [
        ("method", '@Name("x") int getMaxSize() { return n; }', "returns the max size"),
        ("method", "TaskQueue() {}", "creates a new task queue"),
        ("conditional", "if (full) flushBuffer();", "flushes the buffer"),
    ],
)
def test_name_rule(kind, code, comment):
    assert reworded(make_pair("", kind, code, "")) == comment


def paper(work, *arguments):
    options = ["--preset", "smoke", "--device", "cpu", "--work", work]
    done = Project(ROOT).run(sys.executable, "-m", "train.paper", *options, *arguments)
    assert done.returncode == 0, done.stdout
    return json.loads((work / "paper/smoke/results.json").read_bytes())


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    work = tmp_path_factory.mktemp("paper")
    paused = paper(work, "--system", "code-attention", "--pause-at", "5")
    assert paused["scores"]["random"] == {}
    return work


@pytest.fixture(scope="module")
def smoke(work):
    paper(work)
    return Experiment(PRESETS["smoke"], work / "paper/smoke")


def test_smoke_resumes_and_every_system_beats_the_name_rule(smoke):
    results = json.loads((smoke.folder / "results.json").read_bytes())
    assert "5" in results["facts"]["code-attention"]["valid_loss"]
    for scores in results["scores"].values():
        floor = scores.pop("name")["bleu"][3]
        assert scores.keys() == SYSTEMS.keys() - {"name"}
        assert all(one["bleu"][3] > floor + 10 for one in scores.values())
    assert "<svg" in (smoke.folder / "ablation.svg").read_text()


def test_the_project_split_shares_nothing_with_training(smoke):
    train, test = (load_pairs(smoke.pairs, name) for name in ("train", "project"))
    for key in (lambda p: p.place.split()[0], lambda p: p.code, lambda p: p.comment):
        assert set(map(key, train)).isdisjoint(map(key, test))


def test_a_sheet_is_blind_and_its_ratings_reach_the_right_system(work, smoke, tmp_path):
    sheets.write_sheet(smoke, "random", path := tmp_path / "sheet.json")
    sheet = json.loads(path.read_bytes())
    assert not any(f'"{name}"' in path.read_text() for name in COMPARED)
    with pytest.raises(UserError, match="needs understandability from 1 to 5"):
        sheets.totals(smoke, [path], "model")
    by_rule, places = smoke.outcome("name")["comments"]["random"], set()
    for row in sheet["pairs"]:
        places.add([one["text"] for one in row["comments"]].index(by_rule[row["pair"]]))
        for one in row["comments"]:
            one |= dict.fromkeys(sheets.RUBRICS, 1 if one["text"] == by_rule[row["pair"]] else 4)
    assert len(places) > 3
    path.write_text(json.dumps(sheet), encoding="utf-8-sig")
    means = paper(work, "totals", "--raters", "model", path)["ratings"]["means"]
    assert [means[name]["similarity"][0] for name in ("name", "clocom")] == [1, 4]
    assert "Model-labelled" in (smoke.folder / "tables.md").read_text(encoding="utf-8")


def test_the_documents_tables_are_those_of_the_saved_results():
    assert report.refreshed(report.DOCUMENT) == report.DOCUMENT.read_text(encoding="utf-8")
