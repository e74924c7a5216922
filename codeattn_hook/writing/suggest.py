"""Chooses among the model's drafts and the code's facts, and assembles whole comments."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from codeattn_hook.english.inflection import capitalised
from codeattn_hook.english.statements import RETURNS, SUMMARY, param_part, throws_part
from codeattn_hook.english.words import stems
from codeattn_hook.findings import Comment, Suggestion
from codeattn_hook.model.folder import Gate, ModelFolder
from codeattn_hook.model.runtime import Runtime
from codeattn_hook.model.vocabulary import Vocabulary
from codeattn_hook.writing import plain as facts
from codeattn_hook.writing.candidates import Candidate, Drafter, Drafts
from codeattn_hook.writing.explain import explain
from codeattn_hook.writing.request import Request

STATED = 0.99
"""The confidence in a summary that the code states."""
_HOPELESS = -0.4
_SAID_BY = {"The result cannot be modified": r"unmodifiable|immutable|read.only"}
"""Words that make a remark needless."""


class Taste(NamedTuple):
    """What counts for a draft beside its log likelihood. Chosen on the validation split."""

    token: float
    warm: float
    adapted: float
    """For being the file's own text."""
    truth: float
    """For each unit of the checker's log odds."""
    confident: float
    """For reaching the threshold."""
    hopeless: float
    """For being more likely false than true, by a margin."""


SUMMARY_TASTE = Taste(token=0.55, warm=2.5, adapted=3, truth=0.7, confident=0.5, hopeless=-20)
TAG_TASTE = Taste(token=0.2, warm=0, adapted=3, truth=0.3, confident=0, hopeless=0)


def _best(candidates: Sequence[Candidate], gate: Gate, taste: Taste) -> Candidate | None:
    def worth(one: Candidate) -> float:
        odds, sure = gate.log_odds(one.features), gate.confidence(one.features) >= gate.threshold
        traits = (
            len(one.ids),
            one.query.warm,
            one.features["adapted"],
            odds,
            sure,
            odds < _HOPELESS,
        )
        return one.log_chance + sum(a * b for a, b in zip(taste, traits, strict=True))

    return max(candidates, key=worth, default=None)


def _stated(request: Request) -> str | None:
    return facts.field_phrase(request.method) if request.is_accessor else None


class Suggester:
    def __init__(self, folder: ModelFolder, runtime: Runtime) -> None:
        self.calibration = folder.calibration
        self.vocabulary = Vocabulary.load(folder.path)
        self.drafter = Drafter(runtime, folder.shape, self.vocabulary)
        self._base_forms = {third: verb for verb, third in self.vocabulary.conjugated.items()}

    def suggest(self, requests: Sequence[Request]) -> list[Suggestion]:
        return [self.assemble(drafts) for drafts in self.drafter.draft(requests)]

    def assemble(self, drafts: Drafts) -> Suggestion:
        request, casing = drafts.request, self.vocabulary.lexicon.casing
        method, stated = request.method, _stated(request)
        summary, sure, chosen = self.summary(drafts)
        comment = Comment(self.description(summary, request))
        for name in request.type_parameters:
            comment.params[f"<{name}>"] = facts.type_parameter_text(name, method)
        texts = [stated or self._tag(drafts, param_part(name)) for _, name in method.parameters]
        for (kind, name), text in zip(method.parameters, texts, strict=True):
            # One text for two parameters is false of one, or says nothing of either.
            if text and texts.count(text) > 1 and not stems(name) <= stems(text):
                text = None
            comment.params[name] = text or facts.parameter_text(kind, name, casing)
        if method.returns:
            text = stated if stated and not method.parameters else self._tag(drafts, RETURNS)
            comment.returns = text or facts.return_text(method, casing)
        for name in method.throws:
            comment.throws[name] = self._tag(drafts, throws_part(name)) or facts.throws_text(name)
        comment.throws |= request.guards
        if request.always_throws:
            comment.throws[request.always_throws] = "whenever this implementation is called"
        explanation = explain(drafts, chosen, self.vocabulary) if request.explain else None
        plain = not request.remark and drafts.evidence.only_rewords_name(summary)
        return Suggestion(comment, sure, plain, explanation)

    def summary(self, drafts: Drafts) -> tuple[str, float, Candidate | None]:
        """Returns the phrase, the confidence in it, and its draft if the model wrote it."""
        request, method = drafts.request, drafts.request.method
        if request.always_throws:
            fixed = method.is_constructor or not {"static", "private"}.isdisjoint(method.modifiers)
            unless = "" if fixed else " unless overridden"
            return f"always throws `{request.always_throws}`{unless}", STATED, None
        if stated := _stated(request):
            return f"{'sets' if method.parameters else 'returns'} {stated}", STATED, None
        gate = self.calibration.summary
        if chosen := _best(drafts.parts[SUMMARY], gate, SUMMARY_TASTE):
            return chosen.phrase, gate.confidence(chosen.features), chosen
        return facts.last_resort(method, self.vocabulary.lexicon.casing), 0.0, None

    def description(self, summary: str, request: Request) -> str:
        """Returns the summary, followed by what the body proves."""
        sentence = capitalised(self._in_voice(summary, request))
        said = _SAID_BY.get(request.remark or "")
        if not request.remark or (said and re.search(said, summary)):
            return sentence
        return f"{sentence}. {request.remark}"

    def tag(self, drafts: Drafts, part: str, least: float) -> Candidate | None:
        gate = self.calibration.tag
        sound = [one for one in drafts.parts[part] if gate.confidence(one.features) >= least]
        return _best(sound, gate, TAG_TASTE)

    def _tag(self, drafts: Drafts, part: str) -> str | None:
        chosen = self.tag(drafts, part, self.calibration.tag.threshold)
        return chosen.phrase if chosen else None

    def _in_voice(self, summary: str, request: Request) -> str:
        """Follows the file: it writes "Return the" where the nearest comments do."""
        openers = [n.texts[SUMMARY].split()[0].lower() for n in request.context.neighbours]
        voiced = [
            word
            for word in openers
            if word in self.vocabulary.conjugated or word in self._base_forms
        ]
        if not openers:  # With no comment to follow, take the commoner and shorter wording.
            return re.sub(r"\bthe specified\b", "the given", summary).replace(
                "a new instance of `", "a new `"
            )
        if not voiced or voiced[0] in self._base_forms:
            return summary
        verb, _, rest = summary.partition(" ")
        if any(word in self._base_forms for word in re.findall(r"\b(?:and|or|then) (\w+)", rest)):
            return summary  # "Open and closes" would be worse than a change of voice.
        return f"{self._base_forms.get(verb, verb)} {rest}"
