"""Blind rating sheets: drawing them, totalling them, and calibrating confidence on them."""

import json
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from codeattn_hook.errors import UserError
from codeattn_hook.model.checker import confidence
from codeattn_hook.model.folder import Calibration
from codeattn_hook.model.sketch import SUMMARY
from codeattn_hook.model.suggest import Suggester
from train.sample import Case

GRADES = ("informative", "plain", "garbled", "false")
MOST_FALSE, MOST_GARBLED = 0.04, 0.03
Row = dict[str, Any]

_CODE_CHARACTERS = 900


def write_sheet(suggester: Suggester, cases: Sequence[Case], sheet: Path) -> None:
    """Writes the sheet, and beside it a key of what the rater must not see."""
    warm = [i % 2 == 1 for i in range(len(cases))]
    random.Random(0).shuffle(warm)
    asked = [case.warm if is_warm else case.cold for case, is_warm in zip(cases, warm, strict=True)]
    rows, keys = [], []
    for i, (case, drafts) in enumerate(zip(cases, suggester.drafter.draft(asked), strict=True)):
        method, suggestion = case.warm.method, suggester.assemble(drafts)
        chosen = suggester.summary(drafts)[2]
        rows.append({
            "id": i,
            "class": method.owner,
            "code": " ".join(case.code.split())[:_CODE_CHARACTERS],
            "author": method.texts[SUMMARY],
            "summary": suggestion.comment.summary,
            "grade": "",
        })  # fmt: skip
        features = chosen.features if chosen else None
        keys.append(
            {
                "place": case.place,
                "warm": warm[i],
                "confidence": suggestion.confidence,
                "features": features,
            }
        )
    for path, lines in ((sheet, rows), (_key_path(sheet), keys)):
        path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def read_sheets(sheets: Sequence[Path]) -> list[Row]:
    rows = []
    for sheet in sheets:
        try:
            filled, keys = (
                [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
                for path in (sheet, _key_path(sheet))
            )
            rows += [keys[row["id"]] | row for row in filled]
        except (OSError, ValueError, LookupError) as error:
            raise UserError(f"{sheet} or its key cannot be read ({error}); mend it") from error
    if bad := next((row for row in rows if row.get("grade") not in GRADES), None):
        raise UserError(f"row {bad['id']} has no grade; write one of {', '.join(GRADES)}")
    return rows


def totals(rows: Sequence[Row], threshold: float) -> dict[str, dict[str, int]]:
    groups: dict[str, Counter[str]] = {}
    for row in rows:
        sure = "confident" if row["confidence"] >= threshold else "draft"
        for name in (sure, f"{sure}, {'warm' if row['warm'] else 'cold'}"):
            groups.setdefault(name, Counter(dict.fromkeys(GRADES, 0)))[row["grade"]] += 1
    return {name: dict(groups[name]) for name in sorted(groups)}


def calibrate(rows: Sequence[Row], old: Calibration) -> Calibration:
    """Fits the weights, then takes the lowest threshold that keeps the errors within bounds."""
    drafted = [row for row in rows if row["features"]]
    names = list(drafted[0]["features"])
    inputs = torch.tensor([[row["features"][name] for name in names] for row in drafted])
    sound = torch.tensor([float(row["grade"] in GRADES[:2]) for row in drafted])
    fitted = torch.zeros(len(names), requires_grad=True)
    optimizer = torch.optim.LBFGS([fitted], max_iter=200, line_search_fn="strong_wolfe")
    penalised = torch.tensor([float(name != "bias") for name in names])

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        value = torch.nn.functional.binary_cross_entropy_with_logits(
            inputs @ fitted, sound, reduction="sum"
        )
        value = value + (penalised * fitted**2).sum()
        torch.autograd.backward(value)
        return value

    optimizer.step(loss)
    weights = {name: round(weight, 3) for name, weight in zip(names, fitted.tolist(), strict=True)}
    scored = [
        row | {"confidence": round(confidence(row["features"], weights), 2)}
        if row["features"]
        else row
        for row in rows
    ]
    for threshold in (percent / 100 for percent in range(50, 100)):
        grades = totals(scored, threshold).get("confident")
        count = sum(grades.values()) if grades else 0
        if (
            grades
            and grades["false"] <= MOST_FALSE * count
            and grades["garbled"] <= MOST_GARBLED * count
        ):
            break
    return replace(old, weights=weights, threshold=threshold)


def _key_path(sheet: Path) -> Path:
    return sheet.with_suffix(".key.jsonl")
