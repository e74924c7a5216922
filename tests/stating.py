"""Words the facts of a method that is given as source."""

from codeattn_hook.english.wording import statements_for
from codeattn_hook.facts.reader import read_facts
from codeattn_hook.java.reader import read_java
from codeattn_hook.project.project import Project

HEADER = "import java.util.*; import java.io.*; import java.util.concurrent.*;"


def said(members, header=""):
    """Returns the statements about the last method named `a`, or else about the last method.

    A part and a colon open its whole text, and a part and a comma open an addition to it.
    """
    source = f"{HEADER} {header} public class Pool {{ {members} }}"
    file = read_java(source.encode(errors="surrogateescape"))
    method = ([one for one in file.methods if one.name == "a"] or file.methods)[-1]
    project = Project()
    return [
        f"{one.part}{',' if one.is_addition else ':'} {one.phrase}".translate({2: "{", 3: "}"})
        for one in statements_for(method, read_facts(method, project), project)
    ]
