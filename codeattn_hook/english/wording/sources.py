"""Says where a statement comes from."""

from codeattn_hook.english.statements import Source, SourceKind
from codeattn_hook.facts.records import Fact


def source_of(fact: Fact, detail: str) -> Source:
    return Source(SourceKind.CODE, fact.path, fact.line, detail)
