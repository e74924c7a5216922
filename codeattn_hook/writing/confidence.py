"""The signals from which the confidence in a whole comment is worked out.

They come from the cold outline. Comments elsewhere improve a comment's wording, but never decide
whether it is inserted: otherwise one `--fix` would supply the evidence for the next.
"""

import math

from codeattn_hook.english.statements import REMARK, RETURNS, SUMMARY
from codeattn_hook.model.folder import DOUBTFUL, SUMMARY_ODDS
from codeattn_hook.writing.outline import Outline
from codeattn_hook.writing.weighing import Weighing

_STATED_ODDS = 5.0
"""The log odds that are given to a summary that the code states."""
_MOST_COUNTED = 4


def comment_signals(cold: Outline, weighing: Weighing) -> dict[str, float]:
    summary, sketch = cold.parts[SUMMARY], weighing.evidence.sketch
    tags = {part: wording for part, wording in cold.parts.items() if part != SUMMARY}
    drafted = [wording for wording in tags.values() if wording.candidate]
    weak = [part for part, wording in tags.items() if wording.is_weak]
    odds = summary.candidate.log_odds if summary.candidate else _STATED_ODDS
    found = {
        "bias": 1.0,
        SUMMARY_ODDS: -_STATED_ODDS if summary.doubt else min(odds, _STATED_ODDS),
        "tag_risk": sum(_risk(one.candidate.log_odds) for one in drafted if one.candidate),
        "summary_risk": _risk(odds),
        "tags": min(len(tags), _MOST_COUNTED),
        "drafted_tags": min(len(drafted), _MOST_COUNTED),
        "weak_result": RETURNS in weak,
        "weak_parameters": sum(part.startswith("param ") for part in weak),
        "weak_exception": any(part.startswith("throws ") for part in weak),
        "has_remark": any(one.part == REMARK for one in weighing.statements),
        "has_fact": bool(weighing.statements),
        "constructor": sketch.is_constructor,
        "field": sketch.is_field,
        "type": sketch.category == "types",
        "only_the_name": bool(summary.candidate and summary.candidate.signals["only_the_name"]),
        "long_body": len(sketch.body) > 60,
        DOUBTFUL: any(wording.doubt for wording in cold.parts.values()),
    }
    return {name: float(value) for name, value in found.items()}


def _risk(log_odds: float) -> float:
    """Returns the negative log of the chance that a phrase is fine, which adds up over phrases."""
    return math.log1p(math.exp(-max(log_odds, -_STATED_ODDS)))
