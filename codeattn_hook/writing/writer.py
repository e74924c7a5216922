"""The way into this package: declarations in, suggestions out."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

from codeattn_hook.english.names import NameReader
from codeattn_hook.english.words import split_name, stem, stems
from codeattn_hook.findings import Suggestion
from codeattn_hook.java.records import Declaration, JavaFile
from codeattn_hook.model.drafts import Draft, Offer
from codeattn_hook.model.engine import Engine
from codeattn_hook.project.project import Project
from codeattn_hook.rules import enabled_rules
from codeattn_hook.rules.rule import Context as RuleContext
from codeattn_hook.settings import Settings
from codeattn_hook.writing.compose import compose
from codeattn_hook.writing.evidence import Evidence, EvidenceGatherer
from codeattn_hook.writing.other_phrases import other_phrases
from codeattn_hook.writing.own_words import with_own_words
from codeattn_hook.writing.statements import statements_about
from codeattn_hook.writing.weighing import Weighing

_DECLARATIONS_AT_ONCE = 2048
"""Bounds the memory that one very large file takes."""


class Writer:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.calibration = engine, engine.folder.calibration
        self.threshold = self.calibration.comment.threshold
        self._names = NameReader(engine.vocabulary.conjugated, engine.vocabulary.lexicon.casing)

    def write(
        self, wanted: Mapping[Declaration, Project], *, explain: bool = False
    ) -> dict[Declaration, Suggestion]:
        """Writes a comment for each declaration, looking names up in its project."""
        suggestions, waiting = {}, self._prepared(wanted)
        while some := list(islice(waiting, _DECLARATIONS_AT_ONCE)):
            self.weigh(some, explain=explain)
            for one in some:
                declaration = one.evidence.declaration
                suggestion = compose(one, self.calibration, explain=explain)
                suggestion.other_phrases = other_phrases(one)
                suggestions[declaration] = with_own_words(suggestion, declaration, self._names)
        return suggestions

    def prepare(self, evidence: Evidence, project: Project) -> Weighing:
        """Adds what the code makes certain to what the project's comments say."""
        usable = evidence.without(lambda origin: _is_faulty(origin, project))
        statements = statements_about(evidence.declaration, project, self._names)
        return Weighing(usable, statements, self._names)

    def weigh(
        self,
        weighings: Sequence[Weighing],
        *,
        explain: bool = False,
        more_offers: Mapping[Weighing, list[Offer]] | None = None,
    ) -> None:
        """Fills in the candidates. Calibration has graded phrases weighed, as `more_offers`."""
        known = [
            one for one in weighings if one.evidence.sketch.category in self.engine.folder.writes
        ]
        prompts = [one.prompt(explain=explain) for one in known]
        for one, prompt in zip(known, prompts, strict=True):
            prompt.offers += more_offers[one] if more_offers else []
        for one, drafts in zip(known, self.engine.draft(prompts), strict=True):
            real = [draft for draft in drafts if not self._makes_up_a_word(draft, one)]
            one.admit(real, self.calibration)

    def _makes_up_a_word(self, draft: Draft, weighing: Weighing) -> bool:
        """The model can join pieces into a word that is neither common nor in its input."""
        if not draft.is_searched:
            return False
        pieces, support = self.engine.vocabulary.word, weighing.support
        rare = {stem(word) for word in split_name(draft.phrase) if len(pieces(word)) > 1}
        unknown = rare - support.code
        if unknown and draft.warm:
            unknown -= stems(" ".join(weighing.evidence.context().phrases()))
        return bool(unknown)

    def _prepared(self, wanted: Mapping[Declaration, Project]) -> Iterator[Weighing]:
        gatherers: dict[JavaFile, EvidenceGatherer] = {}
        for declaration, project in wanted.items():
            if declaration.file not in gatherers:
                gatherers[declaration.file] = EvidenceGatherer(declaration.file, project)
            yield self.prepare(gatherers[declaration.file].gather(declaration), project)


@lru_cache(maxsize=256)  # Each entry keeps a whole syntax tree alive.
def _is_faulty(declaration: Declaration, project: Project) -> bool:
    """Returns whether a rule finds fault with a comment, which must then not be reused."""
    settings = Settings(Path())
    context = RuleContext(settings, project)
    return any(any(rule.check(declaration, context)) for rule in enabled_rules(settings))


@cache
def open_writer(model: Path | None, *, cuda: bool = False, threads: int = 1) -> Writer:
    return Writer(Engine(model, cuda=cuda, threads=threads))
