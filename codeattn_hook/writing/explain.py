"""Says what a summary was made from."""

import math
from collections import defaultdict

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.english.words import split_name
from codeattn_hook.findings import Explanation
from codeattn_hook.model.features import ROLE, WORD, Role
from codeattn_hook.model.vocabulary import Vocabulary
from codeattn_hook.writing.candidates import Candidate, Drafts


def explain(drafts: Drafts, summary: Candidate | None, vocabulary: Vocabulary) -> Explanation:
    if summary is None or summary.attention is None:
        return Explanation(None, {})
    weights: dict[str, float] = defaultdict(float)
    received = summary.attention.sum(0)
    code = drafts.source[drafts.source[:, ROLE] < Role.FIELD_DOC, WORD].tolist()
    for word, span in vocabulary.spans(code):
        weights[word] += float(received[span].max())
    top = max(weights.values()) or 1
    attention = {word: round(math.sqrt(weight / top), 2) for word, weight in weights.items()}

    neighbours, said = drafts.request.context.neighbours, set(summary.words)
    if not summary.query.warm or not neighbours:
        return Explanation(None, attention)
    used = max(neighbours, key=lambda one: len(said.intersection(split_name(one.texts[SUMMARY]))))
    types = ", ".join(kind for kind, _ in used.parameters)
    return Explanation(f"{used.name}({types})", attention)
