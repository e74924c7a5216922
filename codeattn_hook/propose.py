"""Works out the fixes of findings, and has comments written for the fixes that need one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codeattn_hook.data_classes import mutable
from codeattn_hook.english.statements import (
    DEPRECATED,
    REMARK,
    RETURNS,
    SUMMARY,
    param_part,
    throws_part,
)
from codeattn_hook.errors import UserError
from codeattn_hook.findings import Comment, FileResult, Finding, Suggestion
from codeattn_hook.fix.render import Style
from codeattn_hook.fix.repair import Fix, Repair
from codeattn_hook.java.records import Declaration
from codeattn_hook.job import Job
from codeattn_hook.project.project import Project, open_project
from codeattn_hook.scope.target import Target
from codeattn_hook.settings import Settings

if TYPE_CHECKING:
    from codeattn_hook.llm.writer import LargeModel


class Fixable(NamedTuple):
    finding: Finding
    declaration: Declaration
    fix: Fix


class FixableFile(NamedTuple):
    target: Target
    result: FileResult
    fixable: list[Fixable]


@mutable
class _Proposal:
    """A finding's fix, as it comes out with one writer's suggestion."""

    fixable: Fixable
    target: Target
    style: Style
    threshold: float
    suggestion: Suggestion | None

    def __post_init__(self) -> None:
        settings = self.target.settings
        self.repair = _repair(self.fixable, self.style, self.suggestion, self.threshold, settings)

    @property
    def is_selected(self) -> bool:
        return self.fixable.finding.selected


def propose(files: Sequence[FixableFile], job: Job) -> None:
    """Gives each finding its edits. The comments of all the files are written in one batch."""
    if not files:
        return
    # A commit with nothing to fix does not pay for these imports.
    from codeattn_hook.fix.choices import choices_for
    from codeattn_hook.fix.style import file_style

    suggestions, thresholds = _write_comments(files, job)
    proposals = []
    for target, result, fixable in files:
        try:
            style = file_style(fixable[0].declaration.file, target.settings, target.version.root)
        except UserError as error:
            result.errors.append(str(error))
            continue
        threshold = target.settings.min_confidence
        if threshold is None:
            threshold = thresholds.get(target.settings.model, 1.0)
        for one in fixable:
            suggestion = suggestions.get(one.declaration) if one.fix.needs_suggestion else None
            proposals.append(_Proposal(one, target, style, threshold, suggestion))
    if job.llm:
        proposals = _with_large_model(proposals, job.llm, job)
    for proposal in proposals:
        finding, declaration, fix = proposal.fixable
        if job.review and proposal.repair.edits:
            finding.choices = choices_for(
                declaration, finding.rule, fix, proposal.repair, proposal.style, proposal.suggestion
            )


def _with_large_model(proposals: list[_Proposal], llm: "LargeModel", job: Job) -> list[_Proposal]:
    """Takes the large model's text where ours is weak, but never its draft for our insertion."""
    from codeattn_hook.llm.writer import Wanted
    from codeattn_hook.writing.evidence import EvidenceGatherer
    from codeattn_hook.writing.writer import open_writer

    gatherer = cache(EvidenceGatherer)
    wanted: dict[Declaration, Wanted] = {}
    asked_for = set()
    for number, one in enumerate(proposals):
        own, declaration = one.suggestion, one.fixable.declaration
        if own is None or not one.repair.edits:
            continue
        writer = open_writer(one.target.settings.model, cuda=job.cuda, threads=job.threads)
        says_little = one.repair.is_weighed and (own.plain or own.confidence < writer.threshold)
        is_worth_asking = llm.asks_for_all or says_little or not one.is_selected
        if is_worth_asking and (not one.is_selected or one.threshold == 0 or llm.is_trusted):
            asked_for.add(number)
            if declaration not in wanted:
                project = open_project(one.target.version)
                evidence = gatherer(declaration.file, project).gather(declaration)
                wanted[declaration] = Wanted(writer.prepare(evidence, project), project, own)
    suggestions, chosen = llm.write(list(wanted.values())), list(proposals)
    for number in asked_for:
        one = proposals[number]
        if theirs := suggestions.get(one.fixable.declaration):
            on_a_copy = one.fixable._replace(finding=replace(one.fixable.finding))
            trial = replace(one, fixable=on_a_copy, suggestion=theirs)
            if trial.is_selected or not one.is_selected:
                chosen[number] = replace(one, suggestion=theirs)
    return chosen


def _write_comments(
    files: Sequence[FixableFile], job: Job
) -> tuple[dict[Declaration, Suggestion], dict[Path | None, float]]:
    """Returns a suggestion for each declaration that needs one, and each model's threshold."""
    wanted: dict[Path | None, dict[Declaration, Project]] = defaultdict(dict)
    for target, _, fixable in files:
        for _, declaration, fix in fixable:
            if fix.needs_suggestion:
                wanted[target.settings.model][declaration] = open_project(target.version)
    suggestions, thresholds = dict[Declaration, Suggestion](), {}
    for model, projects in wanted.items():
        from codeattn_hook.writing.writer import open_writer  # It loads numpy and the model.

        writer = open_writer(model, cuda=job.cuda, threads=job.threads)
        suggestions |= writer.write(projects, explain=job.explain)
        thresholds[model] = writer.threshold
    return suggestions, thresholds


def _repair(
    fixable: Fixable,
    style: Style,
    suggestion: Suggestion | None,
    threshold: float,
    settings: Settings,
) -> Repair:
    takes_drafts = threshold == 0
    if suggestion is not None and takes_drafts:
        suggestion = replace(suggestion, doubts={})
    finding, repair = fixable.finding, fixable.fix.repair(style, suggestion)
    if not repair.edits:
        return repair
    finding.edits, finding.javadoc, finding.comment = repair.edits, repair.javadoc, repair.texts
    finding.placement = repair.placement
    is_taken_as_draft = takes_drafts and suggestion is not None and not repair.needs_review
    finding.confident = finding.selected = repair.certain or is_taken_as_draft
    if suggestion is not None:
        written = _parts_of(repair.texts)
        finding.evidence = [one for one in suggestion.statements if one.part in written]
        finding.writer = suggestion.writer if written else None
    if suggestion is not None and repair.is_weighed:
        finding.confidence, finding.explanation = suggestion.confidence, suggestion.explanation
        finding.confident = finding.confident and suggestion.confidence >= threshold
        finding.selected = finding.confident and (settings.insert_plain or not suggestion.plain)
    finding.draft_reason = None if finding.selected else _draft_reason(finding, repair, suggestion)
    return repair


def _parts_of(texts: Comment) -> set[str]:
    """Returns the parts of a comment that have a text."""
    simple = {SUMMARY: texts.summary, REMARK: texts.summary, RETURNS: texts.returns}
    named = {*map(param_part, texts.params), *map(throws_part, texts.throws)}
    return named | {
        part for part, text in (simple | {DEPRECATED: texts.deprecated}).items() if text
    }


def _draft_reason(finding: Finding, repair: Repair, suggestion: Suggestion | None) -> str:
    if finding.confident:
        return "it only rewords the signature, and insert-plain is off"
    if not repair.certain:
        return repair.doubt
    assert suggestion is not None
    return suggestion.weakness
