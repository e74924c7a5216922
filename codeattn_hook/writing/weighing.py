"""Has the model draft and weigh phrases for a declaration, and keeps those without a fault."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from codeattn_hook.english.names import NameReader
from codeattn_hook.english.statements import SUMMARY, Statement, param_part, throws_part
from codeattn_hook.model.drafts import Ask, Draft, Offer, Prompt
from codeattn_hook.model.features import slots
from codeattn_hook.model.folder import Calibration
from codeattn_hook.writing.candidates import Candidate, quoted_offers
from codeattn_hook.writing.evidence import Evidence
from codeattn_hook.writing.faults import fault
from codeattn_hook.writing.plain import PlainWording
from codeattn_hook.writing.signals import signals
from codeattn_hook.writing.support import Support


@dataclass(eq=False)
class Weighing:
    """All that is known of one declaration, and then the phrases that could describe it."""

    evidence: Evidence
    statements: list[Statement]
    """What the code makes certain."""
    names: NameReader
    candidates: dict[str, list[Candidate]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        self.support = Support(self.evidence)
        self.plain = PlainWording(self.evidence.sketch, self.names)
        self._quoted = quoted_offers(self.evidence, self.names)
        reworded = [*((SUMMARY, one) for one in self.plain.summaries()), *self.plain_tags().items()]
        self._rewordings = [Offer(part, text, warm=False) for part, text in reworded if text]

    def stated(self, part: str) -> Statement | None:
        """Returns the statement that gives the whole text of a part, if the code gives one."""
        whole = (one for one in self.statements if one.part == part and not one.is_addition)
        return next(whole, None)

    def prompt(self, *, explain: bool = False) -> Prompt:
        context = self.evidence.context()
        asks = [Ask(SUMMARY, warm=False), *([Ask(SUMMARY, warm=True)] if context else [])]
        # The model words tags from the code alone. A warm tag is always a person's own phrase.
        asks += (Ask(part, warm=False) for part in list(slots(self.evidence.sketch))[1:])
        offers = [*self._quoted, *self._rewordings]
        return Prompt(
            self.evidence.sketch,
            context,
            [ask for ask in asks if not self.stated(ask.part)],
            [offer for offer in offers if not self.stated(offer.part)],
            explain,
        )

    def admit(self, drafts: Sequence[Draft], calibration: Calibration) -> None:
        """Makes a candidate of each draft that no fault rules out."""
        for draft in drafts:
            as_offer = Offer(draft.part, draft.phrase, draft.warm)
            quote = self._quoted.get(as_offer)
            if fault(draft.phrase, draft.part, self.support, warm=draft.warm, quote=quote):
                continue
            candidate = Candidate(draft, quote, as_offer in self._rewordings)
            candidate.signals = signals(candidate, self.support, self.names.verbs)
            candidate.log_odds = calibration.gate_for(draft.part).log_odds(candidate.signals)
            self.candidates[draft.part].append(candidate)

    def plain_tags(self) -> dict[str, str | None]:
        """Returns what the signature alone says of each parameter and exception."""
        sketch, plain = self.evidence.sketch, self.plain
        return {
            param_part(name): plain.parameter(kind, name) for kind, name in sketch.parameters
        } | {throws_part(one): plain.general_cause(one) or plain.failure() for one in sketch.throws}
