"""Settles the main text of each part of a comment, and notes the parts that are in doubt."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from codeattn_hook.english.statements import (
    RETURNS,
    SUMMARY,
    Source,
    SourceKind,
    param_part,
    throws_part,
)
from codeattn_hook.english.words import content_stems, split_name
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.model.folder import Calibration
from codeattn_hook.writing.candidates import Candidate
from codeattn_hook.writing.choice import FOR_SUMMARIES, FOR_TAGS, best, best_safe
from codeattn_hook.writing.plain import BOOLEANS
from codeattn_hook.writing.weighing import Weighing

_LIKELY = 1.0
"""The log odds from which a draft is better than a plain text, though it is not safe."""
_TRUE_IF = lazy_pattern(
    r"true (?:if|when) (.+?)(?:[,;]? (?:and |or )?(?:false otherwise|otherwise false))?"
)


@dataclass
class Wording:
    phrase: str
    source: Source
    candidate: Candidate | None = None
    is_weak: bool = False
    """Whether it is true but says less than it should, as a type's name does of a result."""
    doubt: str | None = None
    """Why it is not fit to insert, if it is not."""


class Outline:
    """The wordings of a comment's parts, by part.

    A cold outline uses the code alone. A warm one also uses the project's comments.
    """

    def __init__(self, weighing: Weighing, calibration: Calibration, *, warm: bool) -> None:
        self._weighing, self._calibration, self._warm = weighing, calibration, warm
        self._plain, sketch = weighing.plain, weighing.evidence.sketch
        self.parts = {SUMMARY: self._stated(SUMMARY) or self._summary()}
        for name in getattr(weighing.evidence.declaration, "type_parameters", ()):
            part = param_part(f"<{name}>")
            self.parts[part] = self._stated(part) or self._type_parameter(name)
        for kind, name in sketch.parameters:
            part = param_part(name)
            self.parts[part] = self._stated(part) or self._parameter(kind, name)
        if sketch.returns:
            self.parts[RETURNS] = self._stated(RETURNS) or self._result()
        for exception in sketch.throws:
            part = throws_part(exception)
            self.parts[part] = self._stated(part) or self._exception(exception)

    def _summary(self) -> Wording:
        usable, gate = self._usable(SUMMARY), self._calibration.summary
        cold = [one for one in usable if not one.draft.warm]
        # A doubtful warm phrase may stand in a draft, but never in place of a safe cold one.
        chosen = best_safe(usable, gate, FOR_SUMMARIES)
        if chosen is None:
            safest = max((one.log_odds for one in cold), default=-1e9)
            chosen = best((one for one in usable if one.log_odds >= safest), FOR_SUMMARIES)
        if chosen is None:
            return self._from_signature(self._plain.last_resort(), doubt="no wording fits the code")
        return self._from_candidate(chosen)

    def _type_parameter(self, name: str) -> Wording:
        if text := self._plain.type_parameter(name):
            return self._from_signature(text)
        return self._from_signature(f"the type `{name}`", doubt="its use does not show its meaning")

    def _parameter(self, kind: str, name: str) -> Wording:
        part = param_part(name)
        # One text for two parameters is false of one, or says nothing of either.
        taken = {wording.phrase for one, wording in self.parts.items() if one != SUMMARY}
        if safe := self._safe_tag(part, taken):
            return safe
        text = self._plain.parameter(kind, name)
        if weak := self._weak_tag(part, None if text in taken else text, taken):
            return weak
        return self._doubtful_tag(part, f"the {' '.join(split_name(name)) or 'argument'}")

    def _result(self) -> Wording:
        summary, kind = self.parts[SUMMARY], self._weighing.evidence.sketch.returns
        if safe := self._safe_tag(RETURNS):
            return safe
        if text := self._plain.result_of(summary.phrase):
            return Wording(text, summary.source)
        if weak := self._weak_tag(RETURNS, self._plain.by_type(kind)):
            return weak
        return self._doubtful_tag(RETURNS, "whether it holds" if kind in BOOLEANS else "the result")

    def _exception(self, exception: str) -> Wording:
        part = throws_part(exception)
        safe, general = self._safe_tag(part), self._plain.general_cause(exception)
        if safe and (not general or (safe.candidate and safe.candidate.quote)):
            return safe
        if general:
            return self._from_signature(general)
        return self._weak_tag(part, self._plain.failure()) or self._doubtful_tag(
            part, "if it fails"
        )

    def _usable(self, part: str) -> list[Candidate]:
        return [one for one in self._weighing.candidates[part] if self._warm or not one.draft.warm]

    def _safe_tag(self, part: str, taken: Collection[str] = ()) -> Wording | None:
        usable = (one for one in self._usable(part) if one.draft.phrase not in taken)
        chosen = best_safe(usable, self._calibration.tag, FOR_TAGS)
        return self._from_candidate(chosen) if chosen else None

    def _weak_tag(
        self, part: str, plain: str | None, taken: Collection[str] = ()
    ) -> Wording | None:
        """Falls back on the safest cold draft if it is likely, or else on the signature's words."""
        cold = [
            one
            for one in self._usable(part)
            if not one.draft.warm and one.draft.phrase not in taken
        ]
        safest = max(cold, key=lambda one: one.log_odds, default=None)
        if safest and safest.log_odds >= _LIKELY:
            return replace(self._from_candidate(safest), is_weak=True)
        if plain is None:
            return None
        weighed = next((one for one in cold if one.draft.phrase == plain), None)
        return replace(self._from_signature(plain, is_weak=True), candidate=weighed)

    def _doubtful_tag(self, part: str, last_resort: str) -> Wording:
        chosen = best(self._usable(part), FOR_TAGS)
        wording = self._from_candidate(chosen) if chosen else self._from_signature(last_resort)
        wording.doubt = "nothing in the code says what it means"
        return wording

    def _stated(self, part: str) -> Wording | None:
        statement = self._weighing.stated(part)
        return Wording(statement.phrase, statement.source) if statement else None

    def _from_signature(
        self, phrase: str, *, is_weak: bool = False, doubt: str | None = None
    ) -> Wording:
        declaration = self._weighing.evidence.declaration
        source = Source(SourceKind.SIGNATURE, declaration.file.path, declaration.line)
        return Wording(phrase, source, is_weak=is_weak, doubt=doubt)

    def _from_candidate(self, candidate: Candidate) -> Wording:
        draft, quote, own = candidate.draft, candidate.quote, self._weighing.evidence.declaration
        phrase = draft.phrase
        if quote:
            origin = quote.origin
            detail = f"{quote.relation.value}: {origin.signature}"
            source = Source(SourceKind.COMMENT, origin.file.path, origin.line, detail)
        elif content_stems(phrase) <= self._weighing.support.declared:
            source = Source(SourceKind.SIGNATURE, own.file.path, own.line)
        else:
            detail = "from the code and the comments nearby" if draft.warm else "from the code"
            source = Source(SourceKind.MODEL, own.file.path, own.line, detail)
        # Where the project has its own way to word a boolean, that way is kept.
        if not draft.warm and (answer := _TRUE_IF.fullmatch(phrase)) and "false" not in answer[1]:
            phrase = f"whether {answer[1]}"
        return Wording(phrase, source, candidate)
