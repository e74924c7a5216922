"""Makes one comment of a reply and the facts. Where both speak of a tag, the facts win."""

from codeattn_hook.english.inflection import capitalised
from codeattn_hook.english.phrases import IDENTIFIER, LINK
from codeattn_hook.english.statements import (
    REMARK,
    RETURNS,
    SUMMARY,
    Source,
    SourceKind,
    Statement,
    throws_part,
)
from codeattn_hook.english.words import content_stems
from codeattn_hook.findings import Suggestion
from codeattn_hook.java.records import Declaration
from codeattn_hook.llm.checks import parameter_parts
from codeattn_hook.llm.prompt import Prompt
from codeattn_hook.llm.reply import Reply
from codeattn_hook.project.project import Project
from codeattn_hook.writing.compose import comment_from, is_said
from codeattn_hook.writing.weighing import Weighing


def with_type_parameters(reply: Reply, declaration: Declaration) -> Reply:
    """Takes `T` for `<T>`, as models often write it."""
    names = {
        f"param {one}": f"param <{one}>" for one in getattr(declaration, "type_parameters", ())
    }
    return Reply({names.get(part, part): one for part, one in reply.phrases.items()}, reply.is_sure)


def merged(
    reply: Reply, own: Suggestion, weighing: Weighing, prompt: Prompt, project: Project, label: str
) -> Suggestion:
    """Code Attention's text, with any doubt about it, fills a tag that the reply leaves out."""
    declaration, sketch = weighing.evidence.declaration, weighing.evidence.sketch
    source = Source(SourceKind.LLM, declaration.file.path, declaration.line, label)
    said = {part: Statement(part, phrase, source) for part, phrase in reply.phrases.items()}
    stated = {one.part: one for one in weighing.statements if not one.is_addition}
    fallbacks = {one.part: one for one in own.statements if not one.is_addition}

    main, doubts = {SUMMARY: said[SUMMARY]}, {}
    needed = [*parameter_parts(declaration), *[RETURNS] * bool(sketch.returns)]
    for part in (*needed, *map(throws_part, sketch.throws)):
        main[part] = stated.get(part) or said.get(part) or fallbacks[part]
        if part not in stated and part not in said:
            doubts[part] = f"the large model gave no text for @{part}"
    main |= {part: one for part, one in stated.items() if part not in (SUMMARY, REMARK)}
    for part, one in said.items():
        kind, _, exception = part.partition(" ")
        is_shown = exception in IDENTIFIER.findall(prompt.question.text)
        is_new = kind == "throws" and part not in main and sketch.is_method
        if is_new and is_shown and project.find_type(exception, declaration):
            main[part] = one._replace(exception=exception)

    statements = list(main.values())
    if remark := said.get(REMARK):  # The model was shown the facts, and has had its say on them.
        statements.append(remark._replace(phrase=capitalised(remark.phrase)))
    for fact in weighing.statements:
        beside = main.get(SUMMARY if fact.part == REMARK else fact.part)
        is_wanted = fact.is_addition or (
            fact.part == REMARK and not remark and _adds_to(fact, said[SUMMARY])
        )
        if beside and is_wanted and not is_said(fact, beside.phrase):
            statements.append(fact)
    return Suggestion(
        comment=comment_from(statements, weighing),
        confidence=0.0 if doubts else 1.0,
        plain=False,
        doubts=doubts,
        statements=statements,
        weakness=next(iter(doubts.values()), ""),
        writer=label,
    )


def _adds_to(remark: Statement, summary: Statement) -> bool:
    """A remark with a word of the summary most likely repeats it, unless it brings a link."""
    is_apart = content_stems(remark.phrase).isdisjoint(content_stems(summary.phrase))
    return is_apart or bool(LINK.search(remark.phrase))
