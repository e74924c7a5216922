"""What a rule is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import field, replace
from functools import cached_property

from codeattn_hook.data_classes import frozen, mutable
from codeattn_hook.fix.fixes import Fix
from codeattn_hook.java.lines import Span
from codeattn_hook.java.records import Declaration, JavaFile
from codeattn_hook.project.project import Project
from codeattn_hook.scope.removals import Removals
from codeattn_hook.settings import Settings


@frozen
class Fault:
    """One thing that is wrong with one declaration's Javadoc."""

    message: str
    span: Span
    """The faulty text, or the declaration's name if the fault is that something is lacking."""
    subject: str = ""
    """Tells this fault from the rule's others on the same declaration, as `@param size` does.

    Baselines store it, so it must not hold a line number.
    """
    fix: Fix | None = None


def told_apart(faults: Iterable[Fault]) -> Iterator[Fault]:
    """Numbers the subjects of faults that share one, as when a comment has the same link twice."""
    seen: dict[str, int] = {}
    for fault in faults:
        number = seen[fault.subject] = seen.get(fault.subject, 0) + 1
        yield fault if number == 1 else replace(fault, subject=f"{fault.subject} ({number})")


@mutable
class Context:
    """What a rule may consult beside the declaration itself."""

    settings: Settings
    project: Project
    read_earlier_file: Callable[[], JavaFile | None] = lambda: None
    earlier_project: Project | None = None
    """The project before the change; None when whole files are checked.

    Ask it about the `earlier_declarations`. It reads nothing until it is asked.
    """
    removals: Removals = field(default_factory=Removals)
    """What the whole change removed or renamed."""

    def earlier_form(self, declaration: Declaration) -> Declaration | None:
        """Finds the declaration before the change: by its key, or by a comment that only it had."""
        if same := self.earlier_declarations.get(declaration.key):
            return same
        return self.earlier_by_comment.get(declaration.doc.raw) if declaration.doc else None

    @cached_property
    def earlier_declarations(self) -> dict[str, Declaration]:
        """The file's declarations before the change, by key. Empty when whole files are checked."""
        earlier = self.read_earlier_file()
        return {one.key: one for one in earlier.describable} if earlier else {}

    @cached_property
    def earlier_by_comment(self) -> dict[bytes, Declaration | None]:
        """The same declarations by their doc comments; None for a comment that several had."""
        found: dict[bytes, Declaration | None] = {}
        for one in self.earlier_declarations.values():
            if one.doc:
                found[one.doc.raw] = None if one.doc.raw in found else one
        return found


@frozen
class Rule:
    name: str
    description: str
    check: Callable[[Declaration, Context], Iterable[Fault]]
    on_by_default: bool = True
    reads_package_comments: bool = False
    """Whether it also checks the comment of a package or a module."""
    check_bystander: Callable[[Declaration, Context], Iterable[Fault]] | None = None
    """Checks a declaration that the change left alone, for faults that the change itself caused."""
