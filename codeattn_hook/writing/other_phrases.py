"""Lists the candidates that were not chosen, for a reviewer who wants another wording."""

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.writing.weighing import Weighing

_MOST_FOR_A_PART = 4


def other_phrases(weighing: Weighing) -> dict[str, list[str]]:
    """Returns each part's phrases, the summary's first and the safest first."""
    found: dict[str, list[str]] = {SUMMARY: []}
    for part, candidates in weighing.candidates.items():
        ranked = sorted(candidates, key=lambda candidate: -candidate.log_odds)
        found[part] = list(dict.fromkeys(one.draft.phrase for one in ranked))[:_MOST_FOR_A_PART]
    found[SUMMARY] += weighing.plain.summaries()[:1]
    return found
