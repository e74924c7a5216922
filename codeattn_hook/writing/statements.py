"""What the code makes certain about any kind of declaration, already worded."""

from collections import Counter

from codeattn_hook.english.names import NameReader
from codeattn_hook.english.statements import Statement
from codeattn_hook.english.wording import statements_for
from codeattn_hook.english.wording.fields import FieldWording
from codeattn_hook.english.wording.type_variables import variable_statements
from codeattn_hook.english.wording.types import TypeWording
from codeattn_hook.facts.field_roles import read_field_facts
from codeattn_hook.facts.reader import read_facts
from codeattn_hook.facts.type_roles import read_type_facts
from codeattn_hook.facts.type_variables import Generic, read_variable_facts
from codeattn_hook.java.records import Declaration, Field, Method, TypeDeclaration
from codeattn_hook.project.project import Project


def statements_about(
    declaration: Declaration, project: Project, names: NameReader
) -> list[Statement]:
    if isinstance(declaration, Field):
        facts = list(read_field_facts(declaration, project))
        return list(FieldWording(declaration, names).statements(facts))
    if isinstance(declaration, Method):
        found = statements_for(declaration, read_facts(declaration, project), project)
    else:
        assert isinstance(declaration, TypeDeclaration)
        facts = list(read_type_facts(declaration, project))
        found = list(TypeWording(declaration, project, names).statements(facts))
    return [*found, *_about_type_parameters(declaration, project, names)]


def _about_type_parameters(holder: Generic, project: Project, names: NameReader) -> list[Statement]:
    """One text for two parameters would say nothing of either, so both go without it."""
    ways = (
        variable_statements(name, read_variable_facts(name, holder, project), names)
        for name in holder.type_parameters
    )
    best = [statement for one in ways if (statement := next(one, None))]
    uses = Counter(statement.phrase for statement in best)
    return [statement for statement in best if uses[statement.phrase] == 1]
