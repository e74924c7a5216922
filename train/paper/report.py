"""Writes a run's tables and plot, and brings the generated parts of `docs/paper.md` up to date."""

import json
import re
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from train.paper.published import ABLATION
from train.paper.results import Results
from train.paper.tables import SPLIT_TITLES, TABLES

DOCUMENT = Path(__file__).parents[2] / "docs" / "paper.md"
_BLOCK = re.compile(r"(?s)(<!-- (\w+) of (\w+) -->\n).*?(<!-- end -->)")
_STEPS = ("None", "Ordering", "Added", "Multiplied")


def save(results: Results, folder: Path) -> None:
    (folder / "results.json").write_text(json.dumps(results, indent=1) + "\n")
    parts = (f"## {name}\n\n{table(results)}\n" for name, table in TABLES.items())
    (folder / "tables.md").write_text("\n".join(parts), encoding="utf-8")
    plot(results, folder / "ablation.svg")


def publish(results: Results, document: Path = DOCUMENT) -> None:
    folder, preset = document.with_suffix(""), results["preset"]
    folder.mkdir(exist_ok=True)
    (folder / f"{preset}.json").write_text(json.dumps(results, indent=1) + "\n")
    plot(results, folder / f"{preset}-ablation.svg")
    document.write_text(refreshed(document), encoding="utf-8")


def refreshed(document: Path) -> str:
    """Fills each `<!-- TABLE of PRESET -->` from the results beside the document."""

    def fill(block: re.Match[str]) -> str:
        saved = document.with_suffix("") / f"{block[3]}.json"
        table = TABLES[block[2]](json.loads(saved.read_bytes())) if saved.exists() else "Not run."
        return f"{block[1]}{table}\n{block[4]}"

    return _BLOCK.sub(fill, document.read_text(encoding="utf-8"))


def plot(results: Results, path: Path) -> None:
    """Draws the ablation, if all its rows have run."""
    if not ABLATION.keys() <= results["scores"]["random"].keys():
        return
    figure = Figure(figsize=(10, 3), layout="constrained")
    *ours, theirs = figure.subplots(1, 3)
    for axes, (test, title) in zip(ours, SPLIT_TITLES.items(), strict=True):
        scores = [results["scores"][test][name] for name in ABLATION]
        axes.bar(_STEPS, [one["bleu"][3] for one in scores], color="#7aa6d6")
        axes.vlines(_STEPS, *zip(*(one["interval"] for one in scores), strict=True), color="black")
        axes.set(title=f"{title}, with 95% intervals", ylabel="BLEU-4")
    theirs.bar(_STEPS, list(ABLATION.values()), color="#aaaaaa")
    theirs.set(title="The paper, on its own scale", ylabel="BLEU-4")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": ""}):
        figure.savefig(path, metadata={"Date": None})
