"""Two versions of a method, and the facts about each."""

from codeattn_hook.data_classes import frozen
from codeattn_hook.english.claims.passages import Passage, Reading, read
from codeattn_hook.facts.nodes import descendants, part, source
from codeattn_hook.facts.records import Fact
from codeattn_hook.java.javadoc import Tag
from codeattn_hook.java.records import Method
from codeattn_hook.rules.conflicts import code_on_line, declared
from codeattn_hook.rules.contradictions.lookups import F, facts_of
from codeattn_hook.rules.contradictions.versions import is_left_as_it_was
from codeattn_hook.rules.rule import Context


@frozen
class MethodChange:
    method: Method
    earlier: Method
    reading: Reading
    context: Context

    def before(self, kind: type[F]) -> list[F]:
        assert self.context.earlier_project is not None
        return facts_of(self.earlier, self.context.earlier_project, kind)

    def after(self, kind: type[F]) -> list[F]:
        return facts_of(self.method, self.context.project, kind)

    def keeps(self, words: Passage) -> bool:
        return is_left_as_it_was(words, self.earlier)

    def keeps_tag(self, tag: Tag) -> bool:
        assert self.earlier.doc is not None
        text, before = self.reading.of_tag(tag).text, read(self.earlier.doc)
        return any(
            one.argument == tag.argument and before.of_tag(one).text == text
            for one in before.doc.named(tag.name)
        )

    @property
    def result_passages(self) -> list[Passage]:
        return [self.reading.returns, self.reading.description]

    def has_other_new_calls(self, *expected: str) -> bool:
        """Returns whether the change calls something new, which may now do the work."""
        return not _called(self.method) <= {*_called(self.earlier), *expected}

    def line_of(self, fact: Fact) -> str:
        """Shows the line of a fact about the new version."""
        file = self.method.file
        is_here = fact.path == file.path and fact.line != self.method.line
        return code_on_line(file, fact.line) if is_here else declared(self.method)


def _called(method: Method) -> set[str]:
    return {source(part(call, "name")) for call in descendants(method.node, ("method_invocation",))}
