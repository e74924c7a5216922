"""Gathers what the project's comments say that bears on a declaration. Training uses it too."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import islice

from codeattn_hook.english.statements import SUMMARY
from codeattn_hook.java.records import Declaration, JavaFile
from codeattn_hook.model.sketch import Context, Sketch, sketch
from codeattn_hook.project.project import Project
from codeattn_hook.writing.neighbours import Neighbourhood
from codeattn_hook.writing.quotes import Quote, Relation, find_quotes

NEIGHBOURS = 2
_MOST_USED = 4
_ABOUT_A_FIELD = (Relation.FIELD, Relation.ACCESSOR)


@dataclass
class Evidence:
    declaration: Declaration
    sketch: Sketch
    similar: dict[Declaration, Sketch] = field(default_factory=dict)
    """The file's documented declarations of the same category, the most similar first."""
    quotes: dict[str, list[Quote]] = field(default_factory=dict)
    """By part, the best first."""

    def without(self, is_unusable: Callable[[Declaration], bool]) -> "Evidence":
        """Drops the comments that fail a test. Only those that could be used are put to it."""
        usable = (pair for pair in self.similar.items() if not is_unusable(pair[0]))
        quotes = {
            part: list(islice((one for one in some if not is_unusable(one.origin)), _MOST_USED))
            for part, some in self.quotes.items()
        }
        similar = dict(islice(usable, _MOST_USED))
        return replace(
            self, similar=similar, quotes={p: some for p, some in quotes.items() if some}
        )

    def context(self) -> Context:
        """Returns the share of the evidence that the model is shown."""
        hints = {part: quotes[0].phrase for part, quotes in self.quotes.items()}
        field_doc = ""
        if SUMMARY in hints and self.quotes[SUMMARY][0].relation in _ABOUT_A_FIELD:
            field_doc = hints.pop(SUMMARY)
        return Context(best_neighbours(self.similar.values()), field_doc, hints)


def best_neighbours(ranked: Iterable[Sketch]) -> list[Sketch]:
    """Returns the first few that have a summary, no two with the same one."""
    by_summary: dict[str, Sketch] = {}
    for other in ranked:
        if SUMMARY in other.texts:
            by_summary.setdefault(other.texts[SUMMARY], other)
            if len(by_summary) == NEIGHBOURS:
                break
    return list(by_summary.values())


class EvidenceGatherer:
    """Gathers evidence for the declarations of one file, which it indexes once."""

    def __init__(self, file: JavaFile, project: Project) -> None:
        self._project = project
        self.documented = {one: sketch(one) for one in file.declarations if one.documented}
        self._neighbourhoods: dict[str, Neighbourhood] = {}

    def gather(self, declaration: Declaration) -> Evidence:
        """The declaration's own comment, if it has one, is never part of its evidence."""
        own = self.documented.get(declaration) or sketch(declaration)
        ranked = self._neighbourhood(own.category).ranked(declaration, own)
        similar = {other: self.documented[other] for other in ranked}
        return Evidence(declaration, own, similar, find_quotes(declaration, ranked, self._project))

    def _neighbourhood(self, category: str) -> Neighbourhood:
        if category not in self._neighbourhoods:
            alike = {one: its for one, its in self.documented.items() if its.category == category}
            self._neighbourhoods[category] = Neighbourhood(alike)
        return self._neighbourhoods[category]
