"""Turns facts into statements for a comment, leaving out what cannot be said plainly and safely."""

from collections.abc import Sequence

from codeattn_hook.english.statements import REMARK, Statement
from codeattn_hook.english.wording.defaults import default_statements
from codeattn_hook.english.wording.exceptions import exception_statements
from codeattn_hook.english.wording.page import Page
from codeattn_hook.english.wording.parameters import parameter_statements
from codeattn_hook.english.wording.preconditions import precondition_statements
from codeattn_hook.english.wording.remarks import remark_statements
from codeattn_hook.english.wording.results import result_statements
from codeattn_hook.facts.records import Fact
from codeattn_hook.java.records import Method
from codeattn_hook.project.project import Project

MAX_REMARKS = 2
_SPEAKERS = (
    default_statements,
    remark_statements,
    parameter_statements,
    precondition_statements,
    result_statements,
    exception_statements,
)


def statements_for(method: Method, facts: Sequence[Fact], project: Project) -> list[Statement]:
    """Returns what a comment should say of these facts. The remarks come first, best first."""
    page = Page(method, project)
    statements = [statement for speak in _SPEAKERS for statement in speak(page, facts)]
    remarks = [one for one in statements if one.part == REMARK]
    return remarks[:MAX_REMARKS] + [one for one in statements if one.part != REMARK]
