"""Gives findings their comments and edits."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from codeattn_hook.errors import UserError
from codeattn_hook.findings import Comment, Finding, Suggestion
from codeattn_hook.fix.place import Lines, insertion, move, place, splice, unindented
from codeattn_hook.fix.render import Style, marked_up, render_javadoc
from codeattn_hook.fix.style import file_style
from codeattn_hook.fix.tags import Mending, plan_mending, tag_edits
from codeattn_hook.java.records import Method
from codeattn_hook.model.engine import Engine
from codeattn_hook.model.request import Request, requests
from codeattn_hook.rules import staleness
from codeattn_hook.settings import MISPLACED, MISSING, STALE, Settings

if TYPE_CHECKING:
    from codeattn_hook.check import Checked, Job

_engine = cache(Engine)


@dataclass
class _Proposal:
    finding: Finding
    method: Method
    settings: Settings
    style: Style
    lines: Lines
    mending: Mending | None

    def write_comment(self, suggestion: Suggestion, threshold: float) -> None:
        finding, style = self.finding, self.style
        finding.placement = place(self.method, self.lines, style.markdown)
        finding.javadoc = render_javadoc(suggestion.comment, style, finding.placement.indent)
        finding.edits = [insertion(finding.placement, finding.javadoc)]
        finding.comment = marked_up(suggestion.comment, style.markdown)
        finding.confidence, finding.explanation = suggestion.confidence, suggestion.explanation
        least = self.settings.min_confidence
        finding.confident = suggestion.confidence >= (threshold if least is None else least)
        finding.selected = finding.confident and (
            self.settings.insert_plain or not suggestion.plain
        )

    def mend(self, texts: dict[str, str]) -> None:
        """Mends a comment's tags and, if it is misplaced, moves it."""
        finding, method, mending, lines = self.finding, self.method, self.mending, self.lines
        doc = method.doc if finding.rule == STALE else method.misplaced_doc
        assert doc is not None and mending is not None
        edits = tag_edits(method, doc, mending, texts, self.style, lines)
        comment = splice(doc.raw, edits, doc.start)
        if finding.rule == MISPLACED:
            edits = move(method, doc, comment, lines)
        finding.complete = mending.complete
        if edits:
            added = Comment(params={name: texts[name] for name in mending.additions})
            finding.comment = marked_up(added, doc.markdown)
            finding.edits, finding.javadoc = edits, unindented(comment, lines.indent(doc.start))
            finding.confident = finding.selected = True


def propose(files: Sequence["Checked"], job: "Job") -> None:
    asked: dict[Path | None, list[tuple[_Proposal, Request]]] = defaultdict(list)
    for checked in files:
        try:
            proposals = _proposals(checked)
        except UserError as error:
            checked.result.errors.append(str(error))
            continue
        needy = []
        for proposal in proposals:
            if proposal.mending and not proposal.mending.additions:
                proposal.mend({})
            else:
                needy.append(proposal)
        if needy:
            wanted = requests(checked.file, [proposal.method for proposal in needy], job.explain)
            asked[checked.target.settings.model] += zip(needy, wanted, strict=True)

    for model, pairs in asked.items():
        engine = _engine(model, job.cuda, job.threads)
        suggestions = engine.suggest([request for _, request in pairs])
        for (proposal, _), suggestion in zip(pairs, suggestions, strict=True):
            if proposal.mending:
                proposal.mend(suggestion.comment.params)
            else:
                proposal.write_comment(suggestion, engine.threshold)


def _proposals(checked: "Checked") -> list[_Proposal]:
    file, settings = checked.file, checked.target.settings
    style, lines = file_style(file, checked.target.path, settings), Lines(file.source)
    proposals = []
    for finding, method in checked.subjects:
        if finding.rule == MISPLACED and method.documented:
            finding.message += "; merge it into the comment above by hand"
            continue
        doc = method.doc if finding.rule == STALE else method.misplaced_doc
        mending = None
        if doc and finding.rule != MISSING:
            mending = plan_mending(method, doc, staleness(method, doc, file))
        proposals.append(_Proposal(finding, method, settings, style, lines, mending))
    return proposals
