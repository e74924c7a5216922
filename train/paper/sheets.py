"""Table 8: a blind rating sheet, and the totals of filled ones."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from codeattn_hook.errors import UserError
from train.paper.experiment import COMPARED, Experiment
from train.paper.splits import load_pairs

PAIRS = 220
RUBRICS = {
    "understandability": {
        5: "fluent and grammatical",
        4: "grammatical, but not fluent",
        3: "ungrammatical, but easy to understand",
        2: "ungrammatical and hard to understand",
        1: "meaningless",
    },
    "similarity": {
        5: "easier to understand than the author's comment",
        4: "the author's meaning in the author's words",
        3: "the author's meaning in other words",
        2: "another meaning, which still says something of the code",
        1: "meaningless",
    },
    "interpretability": {
        4: "gives the code's overall meaning",
        3: "gives part of the code's meaning",
        2: "only has some of the code's key words",
        1: "has no link to the code",
    },
}


def _drawn(experiment: Experiment, test: str) -> list[tuple[dict[str, Any], list[str]]]:
    """Returns each blank row, and its order of systems. The draw is seeded, so no key is kept."""
    outcomes = {name: experiment.outcome(name) for name in COMPARED}
    if missing := [name for name, found in outcomes.items() if "comments" not in found]:
        raise UserError(f"{missing[0]} has not finished; run the {experiment.preset.name} preset")
    rng, pairs, drawn = random.Random(test), load_pairs(experiment.pairs, test), []
    for number in rng.sample(range(len(pairs)), min(PAIRS, len(pairs))):
        names, pair = rng.sample(COMPARED, len(COMPARED)), pairs[number]
        comments = [
            {"text": outcomes[name]["comments"][test][number], **dict.fromkeys(RUBRICS)}
            for name in names
        ]
        row = {"pair": number, "code": pair.code, "author": pair.comment, "comments": comments}
        drawn.append((row, names))
    return drawn


def _marks(experiment: Experiment, sheet: dict[str, Any]) -> Iterator[tuple[str, str, int, int]]:
    """Yields the system, the rubric, the pair's number and the mark."""
    filled = {row["pair"]: row["comments"] for row in sheet["pairs"]}
    for blank, names in _drawn(experiment, sheet["split"]):
        number = blank["pair"]
        if [c["text"] for c in filled[number]] != [c["text"] for c in blank["comments"]]:
            raise ValueError(f"pair {number} has other comments than this run drew")
        for name, comment in zip(names, filled[number], strict=True):
            for rubric, levels in RUBRICS.items():
                if type(comment[rubric]) is not int or comment[rubric] not in levels:
                    raise ValueError(f"pair {number} needs {rubric} from 1 to {len(levels)}")
                yield name, rubric, number, comment[rubric]


def write_sheet(experiment: Experiment, test: str, path: Path) -> None:
    if path.exists():
        raise UserError(f"{path} exists and may hold ratings; name a new file")
    sheet = {
        "split": test,
        "rubrics": RUBRICS,
        "pairs": [row for row, _ in _drawn(experiment, test)],
    }
    path.write_text(json.dumps(sheet, indent=1) + "\n")


def totals(experiment: Experiment, sheets: Sequence[Path], raters: str) -> dict[str, Any]:
    """Takes one filled copy of the sheet for each rater. The margins are of 95%, over pairs."""
    marks: dict[tuple[str, str], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    tests = set()
    for path in sheets:
        try:
            sheet = json.loads(path.read_bytes())
            tests.add(test := sheet["split"])
            for name, rubric, number, mark in _marks(experiment, sheet):
                marks[name, rubric][number].append(mark)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise UserError(f"{path} is not a filled sheet ({error}); mend it") from error
    if len(tests) > 1:
        raise UserError("the sheets are of different splits; total each split alone")
    means: dict[str, dict[str, list[float]]] = {name: {} for name in COMPARED}
    for (name, rubric), by_pair in marks.items():
        each = [mean(given) for given in by_pair.values()]
        means[name][rubric] = [mean(each), 1.96 * stdev(each) / len(each) ** 0.5]
    return {"raters": raters, "sheets": len(sheets), "split": test, "means": means}
