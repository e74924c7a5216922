"""Blind rating sheets: drawing them, totalling them, and calibrating confidence on them."""

import json
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.errors import UserError
from codeattn_hook.model.folder import Calibration, Gate
from codeattn_hook.writing.suggest import Suggester
from train.sample import Case

GRADES = ("informative", "plain", "garbled", "false")
_MOST = {"false": 0.04, "garbled": 0.03}
Row = dict[str, Any]

_CODE_CHARACTERS = 900


def write_sheet(suggester: Suggester, cases: Sequence[Case], sheet: Path, tags: bool) -> None:
    """Writes the sheet, and beside it a key of what the rater must not see."""
    rng, warm = random.Random(0), [i % 2 == 1 for i in range(len(cases))]
    rng.shuffle(warm)
    asked = [case.warm if is_warm else case.cold for case, is_warm in zip(cases, warm, strict=True)]
    rows: list[Row] = []
    keys: list[Row] = []
    for case, is_warm, drafts in zip(cases, warm, suggester.drafter.draft(asked), strict=True):
        method, part = case.warm.method, SUMMARY
        text, sure, chosen = suggester.summary(drafts)
        text = suggester.description(text, drafts.request)
        if tags:
            parts = [name for name, found in drafts.parts.items() if found and name != SUMMARY]
            if not parts or not (chosen := suggester.tag(drafts, part := rng.choice(parts), 0)):
                continue
            text, sure = chosen.phrase, suggester.calibration.tag.confidence(chosen.features)
        code = " ".join(case.code.split())[:_CODE_CHARACTERS]
        author = method.texts.get(part) or method.texts[SUMMARY]
        shown = {"class": method.owner, "code": code, "author": author, "part": part, "text": text}
        rows.append({"id": len(rows), **shown, "grade": ""})
        features = chosen.features if chosen else None
        keys.append(
            {"place": case.place, "warm": is_warm, "confidence": sure, "features": features}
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


def _kind(row: Row) -> str:
    return "summary" if row["part"] == SUMMARY else "tag"


def totals(rows: Sequence[Row], calibration: Calibration) -> dict[str, dict[str, int]]:
    groups: dict[str, Counter[str]] = {}
    for row in rows:
        sure = row["confidence"] >= getattr(calibration, _kind(row)).threshold
        group = f"{'confident' if sure else 'doubtful'} {_kind(row)}"
        for name in (group, f"{group}, {'warm' if row['warm'] else 'cold'}"):
            groups.setdefault(name, Counter(dict.fromkeys(GRADES, 0)))[row["grade"]] += 1
    return {name: dict(groups[name]) for name in sorted(groups)}


def calibrate(rows: Sequence[Row], old: Calibration) -> Calibration:
    """Refits each gate that the rows have grades for."""
    kinds = {_kind(row) for row in rows if row["features"]}
    return replace(old, **{kind: _fit([r for r in rows if _kind(r) == kind]) for kind in kinds})


def _fit(rows: Sequence[Row]) -> Gate:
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
    gate = Gate(weights, 1.0)
    scored = [
        (gate.confidence(r["features"]) if r["features"] else r["confidence"], r) for r in rows
    ]
    for threshold in (percent / 100 for percent in range(50, 100)):
        grades = Counter(row["grade"] for sure, row in scored if sure >= threshold)
        if all(grades[grade] <= share * grades.total() for grade, share in _MOST.items()):
            return Gate(weights, threshold)
    return gate


def _key_path(sheet: Path) -> Path:
    return sheet.with_suffix(".key.jsonl")
