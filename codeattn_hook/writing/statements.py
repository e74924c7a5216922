"""What the code makes certain about any kind of declaration, already worded."""

from codeattn_hook.english.statements import Statement
from codeattn_hook.english.wording import statements_for
from codeattn_hook.facts.reader import read_facts
from codeattn_hook.java.records import Declaration, Method
from codeattn_hook.project.project import Project


def statements_about(declaration: Declaration, project: Project) -> list[Statement]:
    if isinstance(declaration, Method):
        return statements_for(declaration, read_facts(declaration, project), project)
    return []
