"""A model folder: settings, vocabulary, weights and graphs, all of them data."""

import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.errors import OUT_OF_MEMORY, UserError, is_out_of_memory
from codeattn_hook.model.shape import Shape

FORMAT = 2
GRAPH_NAMES = ("encode", "step", "judge")
WEIGHTS = "weights.safetensors"
QUANTIZED = "int8.safetensors"
"""What the graphs read in place of most weights. Folders with older graphs do not have it."""
DOUBTFUL = "doubtful"
"""The signal that keeps a confidence under a half, whatever the others say."""
SUMMARY_ODDS = "summary_odds"
"""The signal of a whole comment that holds the log odds of its summary."""
_FILES = (WEIGHTS, "subwords.model", "lexicon.json", *(f"{name}.onnx" for name in GRAPH_NAMES))


@dataclass(frozen=True)
class Gate:
    """A logistic regression from named signals to the chance that a text is true and reads well."""

    weights: dict[str, float]
    threshold: float

    def log_odds(self, signals: Mapping[str, float]) -> float:
        odds = sum(self.weights.get(name, 0.0) * value for name, value in signals.items())
        return min(odds, -0.1) if signals.get(DOUBTFUL) else odds

    def confidence(self, signals: Mapping[str, float]) -> float:
        return _chance(self.log_odds(signals))

    def passes(self, log_odds: float) -> bool:
        return _chance(log_odds) >= self.threshold


def _chance(log_odds: float) -> float:
    """Never says 1, so that a threshold of 1 inserts nothing."""
    return min(0.99, round(0.5 + 0.5 * math.tanh(log_odds / 2), 2))


@dataclass(frozen=True)
class Calibration:
    summary: Gate
    """A summary that reaches this gate's threshold is preferred to any that does not."""
    tag: Gate
    """Below this gate's threshold, a tag takes a plainly true text in place of the model's."""
    comment: Gate
    """Below this gate's threshold, a comment is a draft."""

    def gate_for(self, part: str) -> Gate:
        return self.summary if part == SUMMARY else self.tag


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    shape: Shape
    calibration: Calibration
    writes: tuple[str, ...] = ("methods", "fields", "types")
    """The categories of declaration whose comments the model has learnt."""
    is_quantized: bool = True
    """Whether the graphs are today's. Those of 0.2.0 use floats, and their `step` differs."""

    def save(self) -> None:
        """Writes `model.json`, once the other files are in place."""
        settings = {
            "format": FORMAT,
            "shape": asdict(self.shape),
            "writes": self.writes,
            "calibration": asdict(self.calibration),
            "crc32": {name: _checksum(self.path / name) for name in _files(self.is_quantized)},
        }
        (self.path / "model.json").write_text(json.dumps(settings, indent=2) + "\n")


def shipped_model() -> Path:
    """The wheel holds `model_zoo` inside the package; a checkout holds it beside the package."""
    package = Path(__file__).parent.parent
    home = package if (package / "model_zoo").is_dir() else package.parent
    return home / "model_zoo" / "javadoc"


def open_model(path: Path) -> ModelFolder:
    try:
        settings = json.loads((path / "model.json").read_bytes())
        if settings["format"] == 1:
            settings = _from_format_1(settings)
        if settings["format"] != FORMAT:
            raise UserError(
                f"the model in {path} has format {settings['format']} and this release reads "
                f"formats up to {FORMAT}; upgrade codeattn"
            )
        is_quantized = QUANTIZED in settings["crc32"]
        for name in _files(is_quantized):
            if _checksum(path / name) != settings["crc32"][name]:
                raise ValueError(f"{name} does not match its checksum")
        gates = {
            kind: Gate({k: float(v) for k, v in gate["weights"].items()}, float(gate["threshold"]))
            for kind, gate in settings["calibration"].items()
        }
        shape = Shape(**{name: int(size) for name, size in settings["shape"].items()})
        return ModelFolder(
            path, shape, Calibration(**gates), tuple(settings["writes"]), is_quantized
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise damaged(path, error) from error


def _from_format_1(settings: dict[str, Any]) -> dict[str, Any]:
    """Those models knew only methods, and a comment's confidence was that of its summary."""
    gates = settings["calibration"]
    comment = {"weights": {SUMMARY_ODDS: 1.0}, "threshold": gates["summary"]["threshold"]}
    return settings | {
        "format": 2,
        "writes": ["methods"],
        "calibration": gates | {"comment": comment},
    }


def damaged(path: Path, error: Exception) -> UserError:
    """Returns the error for a model that did not load. A lack of memory is not its fault."""
    if is_out_of_memory(error):
        return UserError(OUT_OF_MEMORY)
    cause = str(error).partition("\n")[0]
    return UserError(
        f"the model in {path} is missing or damaged ({cause}); "
        "reinstall codeattn, or give --model a folder that `python -m train` wrote"
    )


def _files(is_quantized: bool) -> tuple[str, ...]:
    return (*_FILES, QUANTIZED) if is_quantized else _FILES


def _checksum(path: Path) -> int:
    """Ignores the line ending that git may give the JSON file on checkout."""
    data = path.read_bytes()
    return zlib.crc32(data.strip() if path.suffix == ".json" else data)
