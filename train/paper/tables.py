"""Markdown for each of the paper's tables, from saved results. A missing run gives no row."""

from collections.abc import Callable, Iterable, Sequence

from train.paper import published
from train.paper.c2cgit import KINDS
from train.paper.experiment import COMPARED, SYSTEMS
from train.paper.results import Results
from train.paper.sheets import RUBRICS
from train.paper.splits import TESTS

SPLIT_TITLES = {"random": "At random", "project": "By project"}


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], texts: int = 1) -> str:
    """The first `texts` columns hold text, and the rest numbers."""
    rule = ["---"] * texts + ["--:"] * (len(header) - texts)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _each(numbers: Iterable[float] | None, digits: int) -> str:
    return " / ".join(f"{number:.{digits}f}" for number in numbers or ())


def _scored(results: Results, names: Iterable[str]) -> list[str]:
    return [name for name in names if name in results["scores"]["random"]]


def data(results: Results) -> str:
    ours, theirs = results["data"], published.DATA
    rows = [[f"{key.title()}", f"{ours[key]:,}", f"{theirs[key]:,}"] for key in theirs]
    for key, stated in (("tokens", published.AVERAGE_TOKENS), ("words", published.AVERAGE_WORDS)):
        rows.append([f"Average {key}", f"{ours[key] / ours['pairs']:.0f}", str(stated)])
    rows += ([f"{kind.title()}s", f"{ours.get(kind, 0):,}", ""] for kind in KINDS)
    rows += ([f"Dropped: {why}", f"{count:,}", ""] for why, count in ours["dropped"].items())
    return _table(["", "Here", "Paper"], rows)


def splits(results: Results) -> str:
    rows = []
    for name, title in {"train": "Training", **SPLIT_TITLES}.items():
        counts = results["splits"][name]
        known = (counts[key] / counts["pairs"] for key in ("known_code", "known_comment"))
        shares = [f"{share:.0%}" if name in TESTS else "" for share in known]
        rows.append([title, f"{counts['pairs']:,}", str(counts["projects"]), *shares])
    return _table(["", "Pairs", "Projects", "Code is in training", "Comment is in training"], rows)


def budget(results: Results) -> str:
    rows = []
    for name, facts in results["facts"].items():
        chosen = ", ".join(f"{key} {value:g}" for key, value in facts.get("chosen", {}).items())
        neural = ["", "", ""]
        if "steps" in facts:
            loss = list(facts["valid_loss"].values())[-1]
            neural = [f"{facts['parameters'] / 1e6:.1f}M", f"{facts['steps']:,}", f"{loss:.3f}"]
        minutes = f"{facts['seconds'] / 60:.1f}"
        rows.append([SYSTEMS[name].title, chosen, facts["hardware"], minutes, *neural])
    header = ["", "Chosen on validation", "Hardware", "Minutes", "Parameters", "Steps", "Loss"]
    return _table(header, rows, texts=3)


def ablation(results: Results) -> str:
    steps = {
        "gru": "None (GRU-NN)",
        "ordering": "Identifier Ordering",
        "added": "All three, added",
        "code-attention": "All three, multiplied",
    }
    rows = []
    for name in _scored(results, steps):
        scores = (results["scores"][test][name] for test in TESTS)
        cells = ["{:.2f} ({:.2f} to {:.2f})".format(s["bleu"][3], *s["interval"]) for s in scores]
        rows.append([steps[name], *cells, str(published.ABLATION[name])])
    return _table(["Steps", *SPLIT_TITLES.values(), "Paper"], rows)


def contrasts(results: Results) -> str:
    theirs = published.ABLATION | {name: scores[3] for name, scores in published.BLEU.items()}
    rows = []
    for key in results["contrasts"]["random"]:
        a, b = key.split()
        cells = []
        for test in TESTS:
            scores, (low, high) = results["scores"][test], results["contrasts"][test][key]
            gap = scores[a]["bleu"][3] - scores[b]["bleu"][3]
            cells.append(f"{gap:+.2f} ({low:+.2f} to {high:+.2f})")
        stated = f"{theirs[a] - theirs[b]:+.2f}" if b in theirs else ""
        rows.append([SYSTEMS[a].title, SYSTEMS[b].title, *cells, stated])
    return _table(["System", "Less", *SPLIT_TITLES.values(), "Paper"], rows, texts=2)


def bleu(results: Results) -> str:
    parts = []
    for test, title in SPLIT_TITLES.items():
        rows = [
            [
                SYSTEMS[name].title,
                _each((scores := results["scores"][test][name])["bleu"], 2),
                _each(scores["per_order"], 2),
                f"{scores['length_ratio']:.2f}",
                _each(published.BLEU.get(name), 2),
            ]
            for name in _scored(results, COMPARED)
        ]
        parts.append(_table([title, "Cumulative", "Per order", "Length ratio", "Paper"], rows))
    return "\n\n".join(parts)


def meteor(results: Results) -> str:
    rows = [
        [
            SYSTEMS[name].title,
            *(_each(results["scores"][test][name]["meteor"].values(), 3) for test in TESTS),
            _each(published.METEOR.get(name), 3),
        ]
        for name in _scored(results, COMPARED)
    ]
    return _table(["", *SPLIT_TITLES.values(), "Paper"], rows)


def ratings(results: Results) -> str:
    if not (rated := results.get("ratings")):
        return "No sheet has been rated."
    rows = [
        [
            SYSTEMS[name].title,
            *("{:.2f} ± {:.2f}".format(*means[rubric]) for rubric in RUBRICS),
            _each(published.RATINGS.get(name), 2),
        ]
        for name, means in rated["means"].items()
    ]
    who = "Model-labelled" if rated["raters"] == "model" else "Rated by people"
    title = f"{who}, {SPLIT_TITLES[rated['split']].lower()}"
    return _table([title, *map(str.title, RUBRICS), "Paper, by people"], rows)


def examples(results: Results) -> str:
    parts = []
    for i, pair in enumerate(published.EXAMPLES):
        rows = [["The author", pair.comment], ["The paper's model", published.EXAMPLE_OUTPUTS[i]]]
        for name, comments in results["examples"].items():
            # A file's name may hold what Markdown would read as markup.
            text = "".join(
                c if c.isalnum() or c in " /.()-" else f"&#{ord(c)};" for c in comments[i]
            )
            rows.append([SYSTEMS[name].title, text or "(no comment)"])
        parts += [f"```java\n{pair.code}\n```", _table(["", "Comment"], rows, texts=2)]
    return "\n\n".join(parts)


TABLES: dict[str, Callable[[Results], str]] = {
    table.__name__: table
    for table in (data, splits, budget, ablation, contrasts, bleu, meteor, ratings, examples)
}
