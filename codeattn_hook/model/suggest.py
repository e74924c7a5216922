"""Chooses among the model's drafts and the code's facts, and assembles whole comments."""

from collections.abc import Sequence

from codeattn_hook.findings import Comment, Suggestion
from codeattn_hook.model import facts
from codeattn_hook.model.candidates import Candidate, Drafter, Drafts
from codeattn_hook.model.checker import confidence
from codeattn_hook.model.folder import ModelFolder
from codeattn_hook.model.request import Request
from codeattn_hook.model.runtime import Runtime
from codeattn_hook.model.sketch import RETURNS, SUMMARY, param_part, throws_part
from codeattn_hook.model.spelling import capitalised
from codeattn_hook.model.vocabulary import Vocabulary

STATED = 0.99
"""The confidence in a summary that the code states."""
WORD_REWARD, WARM_REWARD, TRUTH_REWARD = 0.3, 1.0, 1.0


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
        comment = Comment(capitalised(self._in_voice(summary, request)))
        for name in request.type_parameters:
            comment.params[f"<{name}>"] = facts.type_parameter_text(name, method)
        for kind, name in method.parameters:
            text = stated or self._tag(drafts, param_part(name))
            comment.params[name] = text or facts.parameter_text(kind, name, casing)
        if method.returns:
            text = stated if stated and not method.parameters else self._tag(drafts, RETURNS)
            text = "never returns normally" if request.always_throws else text
            comment.returns = text or facts.return_text(method, casing)
        for name in method.throws:
            comment.throws[name] = self._tag(drafts, throws_part(name)) or facts.throws_text(name)
        comment.throws |= request.guards
        if request.always_throws:
            comment.throws[request.always_throws] = "always"
        explanation = self.drafter.explain(drafts, chosen) if request.explain else None
        plain = drafts.evidence.only_rewords_name(summary)
        return Suggestion(comment, round(sure, 2), plain, explanation)

    def summary(self, drafts: Drafts) -> tuple[str, float, Candidate | None]:
        """Returns the phrase, the confidence in it, and its draft if the model wrote it."""
        request, method = drafts.request, drafts.request.method
        if request.always_throws:
            return f"always throws `{request.always_throws}`", STATED, None
        if stated := _stated(request):
            return f"{'sets' if method.parameters else 'returns'} {stated}", STATED, None
        if chosen := self.best(drafts.parts[SUMMARY]):
            return chosen.phrase, self._confidence(chosen), chosen
        return facts.last_resort(method, self.vocabulary.lexicon.casing), 0.0, None

    def best(self, candidates: Sequence[Candidate]) -> Candidate | None:
        def worth(one: Candidate) -> float:
            likely = one.log_chance + WORD_REWARD * len(one.words) + WARM_REWARD * one.warm
            return likely + TRUTH_REWARD * self._confidence(one)

        return max(candidates, key=worth, default=None)

    def _tag(self, drafts: Drafts, part: str) -> str | None:
        least = self.calibration.tag_threshold
        chosen = self.best([one for one in drafts.parts[part] if self._confidence(one) >= least])
        return chosen.phrase if chosen else None

    def _confidence(self, candidate: Candidate) -> float:
        return confidence(candidate.features, self.calibration.weights)

    def _in_voice(self, summary: str, request: Request) -> str:
        """Writes "Return the" in a file whose nearest comments do."""
        openers = [n.texts[SUMMARY].split()[0].lower() for n in request.context.neighbours]
        voiced = [
            word
            for word in openers
            if word in self.vocabulary.conjugated or word in self._base_forms
        ]
        if not voiced or voiced[0] in self._base_forms:
            return summary
        verb, _, rest = summary.partition(" ")
        joined = any(
            f" {link} {third} " in f" {rest} "
            for link in ("and", "or", "then")
            for third in rest.split()
            if third in self._base_forms
        )
        return summary if joined else f"{self._base_forms.get(verb, verb)} {rest}"
