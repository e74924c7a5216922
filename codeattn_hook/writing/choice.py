"""Chooses among the candidates for one part of a comment."""

from collections.abc import Iterable
from typing import NamedTuple

from codeattn_hook.model.folder import Gate
from codeattn_hook.writing.candidates import Candidate


class Preferences(NamedTuple):
    """What counts for a candidate beside its log likelihood. Chosen on development projects."""

    per_token: float
    warm: float
    quoted: float
    """For being a person's own text."""
    truth: float
    """For each unit of the calibrated log odds."""


FOR_SUMMARIES = Preferences(per_token=0.5, warm=3, quoted=3, truth=4)
FOR_TAGS = Preferences(per_token=0.4, warm=2.5, quoted=3, truth=4)


def best(candidates: Iterable[Candidate], preferences: Preferences) -> Candidate | None:
    def worth(candidate: Candidate) -> float:
        draft = candidate.draft
        return (
            draft.log_chance
            + preferences.per_token * draft.tokens
            + preferences.warm * draft.warm
            + preferences.quoted * (candidate.quote is not None)
            + preferences.truth * candidate.log_odds
        )

    return max(candidates, key=worth, default=None)


def best_safe(
    candidates: Iterable[Candidate], gate: Gate, preferences: Preferences
) -> Candidate | None:
    """Returns the best of the candidates that reach the gate's threshold."""
    return best((one for one in candidates if gate.passes(one.log_odds)), preferences)
