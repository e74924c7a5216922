"""Compares the bad links and tags that codeattn finds with those that doclint finds.

    python -m benchmarks.doclint PROJECT...                 # the sources as they are
    python -m benchmarks.doclint --seed 20 PROJECT...       # after renaming 20 linked names in each
    python -m benchmarks.doclint --beside PROJECT...        # every finding, with Checkstyle's too

JAVA_HOME names the JDK. doclint gets no classpath, so it also reports every link into a library.
Those reports are set aside: the ones whose class is imported from outside the project and the JDK,
or whose member could be inherited from such a class, or written by Lombok. So are the tags on
a field that Lombok or JavaFX moves to its accessors.
"""

import argparse
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks import linters
from benchmarks.linters import Message
from benchmarks.seeding import seed
from codeattn_hook.config import Configuration
from codeattn_hook.errors import UserError
from codeattn_hook.java.lines import Span
from codeattn_hook.java.origin import has_generated_annotation
from codeattn_hook.java.records import Declaration, Field, JavaFile, TypeDeclaration
from codeattn_hook.java.references import Name, Reference, references
from codeattn_hook.project import jdk
from codeattn_hook.project.project import Project
from codeattn_hook.project.version import Version
from codeattn_hook.rules.exemptions import is_exempt_file
from codeattn_hook.rules.stale_tag import documents_accessors
from codeattn_hook.scope.choose import files_scope

_NOT_FOUND = "reference not found"
_BAD_LINK_OR_TAG = re.compile(
    rf"{_NOT_FOUND}|@param name not found|invalid use of @(?:param|return|throws)"
    r"|exception not thrown|@(?:param|return).* has already been specified|value does not refer"
)
_NEED_A_CLASSPATH = (_NOT_FOUND, "exception not thrown", "invalid use of @throws")
_COMPARED_RULES = ("broken-link", "stale-tag")
Place = tuple[str, int]


class Sources:
    """A project's main sources, as codeattn chooses them."""

    def __init__(self, root: Path) -> None:
        self.root, self._project = root, Project(Version(str(root)))
        self.files: dict[str, JavaFile] = {}
        self.checked: set[str] = set()
        for target in files_scope([str(root)], Configuration({}, None)).targets:
            try:
                file = target.parse(Path(target.path).read_bytes())
            except UserError:
                continue
            is_exempt = is_exempt_file(file, target.in_project, target.settings)
            name = Path(target.path).relative_to(root).as_posix()
            # All modules are read as one, which their descriptors would forbid.
            if not is_exempt and not name.endswith("module-info.java"):
                self.files[name] = file
        copies = Counter((x.package, Path(name).name) for name, x in self.files.items())
        for name, file in self.files.items():
            is_generated = any(map(has_generated_annotation, file.declarations))
            if copies[file.package, Path(name).name] == 1 and not is_generated:
                self.checked.add(name)
        self._packages = {file.package for file in self.files.values()}
        self._types = {x.qualified_key for file in self.files.values() for x in file.types.values()}

    def is_about_library(self, message: Message) -> bool:
        """Returns whether doclint may have reported a line only for want of a classpath."""
        file = self.files[message.path]
        return any(
            self._may_lead_to_library(reference, declaration)
            for declaration in file.describable
            for reference in _references_and_exceptions(declaration)
            if file.lines.number(reference.span.start) == message.line
        )

    def is_for_accessors(self, message: Message) -> bool:
        """Returns whether a line is in a field's comment that Lombok or JavaFX moves to methods."""
        file = self.files[message.path]
        fields = (one for one in file.declarations if isinstance(one, Field))
        return any(
            file.lines.number(one.doc.start) <= message.line <= one.line
            and documents_accessors(one)
            for one in fields
            if one.doc
        )

    def _may_lead_to_library(self, reference: Reference, declaration: Declaration) -> bool:
        project, name = self._project, reference.type_name
        around = [x for x in declaration.with_enclosing_types() if isinstance(x, TypeDeclaration)]
        if name is None:
            return not all(map(self._is_all_in_sight, around))
        owner = project.find_type(name.text, declaration)
        owner = owner or project.find_type(name.text.rpartition(".")[0], declaration)
        if owner:
            # doclint was not given generated files, and its JDK lacks the packages that have left.
            file = owner.file
            was_given = any(one.qualified_key in self._types for one in file.types.values())
            is_known = was_given or jdk.is_whole_package(file.package)
            return not is_known or not self._is_all_in_sight(owner)
        first = name.text.partition(".")[0]
        imports = [one.name for one in declaration.file.imports]
        if "." in name.text and first[:1].islower():
            return not self._is_own_package(re.split(r"\.[A-Z]", name.text)[0])
        if any(one.endswith(f".{first}") for one in imports):
            return True  # It is imported, and yet was not found.
        on_demand = (one.removesuffix(".*") for one in imports if one.endswith(".*"))
        return not all(self._is_own_package(one) or one in self._types for one in on_demand)

    def _is_own_package(self, package: str) -> bool:
        return package in self._packages or jdk.is_whole_package(package)

    def _is_all_in_sight(self, declared: TypeDeclaration) -> bool:
        ancestry = self._project.ancestry(declared)
        imports = (one.name for x in (declared, *ancestry.types) for one in x.file.imports)
        return ancestry.complete and not any(name.startswith("lombok.") for name in imports)


def _references_and_exceptions(declaration: Declaration) -> Iterator[Reference]:
    if doc := declaration.doc:
        yield from references(doc)
        for tag in doc.named("throws", "exception"):
            span = Span(*tag.argument_span)
            yield Reference(tag.name, tag.argument, span, Name(tag.argument, span))


def _by_place(messages: list[Message], sources: Sources) -> dict[Place, Message]:
    return {(one.path, one.line): one for one in messages if one.path in sources.checked}


def _bad_links_and_tags(messages: list[Message], sources: Sources) -> dict[Place, Message]:
    bad = _by_place([one for one in messages if _BAD_LINK_OR_TAG.match(one.text)], sources)
    return {
        place: one
        for place, one in bad.items()
        if not (one.text.startswith(_NEED_A_CLASSPATH) and sources.is_about_library(one))
        and not (one.text.startswith("invalid use") and sources.is_for_accessors(one))
    }


def _show(label: str, project: str, messages: Mapping[Place, Message]) -> None:
    for _, one in sorted(messages.items()):
        print(f"{label}\t{project}/{one.path}:{one.line}\t{one.text}\t{one.source_line}".rstrip())


def _compare(
    name: str,
    sources: Sources,
    expected: Mapping[Place, Message],
    theirs: list[Message],
    ours: list[Message],
) -> Counter[str]:
    """Counts lines. A finding is disputed if doclint says nothing at all about its line."""
    # doclint accepts `{@inheritDoc}` anywhere on a method or a class, and leaves it to the doclet.
    comparable = [x for x in ours if x.rule in _COMPARED_RULES and "{@inheritDoc}" not in x.text]
    found, said = _by_place(comparable, sources), _by_place(theirs, sources)
    _show("crashed", name, {place: x for place, x in said.items() if x.text == "crashed"})
    missed = {place: one for place, one in expected.items() if place not in found}
    disputed = {place: one for place, one in found.items() if place not in said}
    _show("missed", name, missed)
    _show("disputed", name, disputed)
    found_count = len(expected) - len(missed)
    return Counter(
        doclint=len(expected), found=found_count, ours=len(found), disputed=len(disputed)
    )


def as_they_are(root: Path, *, beside: bool) -> dict[str, Counter[str]]:
    sources = Sources(root)
    theirs = linters.doclint(root, list(sources.files))
    ours = linters.codeattn(root, *(() if beside else ("--rules", ",".join(_COMPARED_RULES))))
    expected = _bad_links_and_tags(theirs, sources)
    counts = {"as they are": _compare(root.name, sources, expected, theirs, ours)}
    if beside:
        checkstyle = _by_place(linters.checkstyle(root, sorted(sources.checked)), sources)
        ours = [one._replace(text=f"{one.rule}: {one.text}") for one in ours]
        lines = {
            "codeattn": _by_place(ours, sources),
            "doclint": expected,
            "Checkstyle": checkstyle,
        }
        for tool, messages in lines.items():
            _show(tool, root.name, messages)
        counts["lines reported"] = Counter({tool: len(found) for tool, found in lines.items()})
        counts["lines reported"]["doclint or Checkstyle"] = len({*expected, *checkstyle})
    return counts


def seeded(root: Path, count: int) -> dict[str, Counter[str]]:
    """Counts only the lines that the renaming broke, with whole files and with `--staged`."""
    original = Sources(root)
    before = linters.doclint(root, list(original.files))
    old_faults = {(one.line, one.source_line) for one in before}
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder).resolve()
        seed(original.files, copy, count)
        sources = Sources(copy)
        theirs = linters.doclint(copy, list(sources.files))
        new = [one for one in theirs if (one.line, one.source_line) not in old_faults]
        expected = _bad_links_and_tags(new, sources)
        rules = ("--rules", ",".join(_COMPARED_RULES))
        return {
            mode: _compare(f"{mode}: {root.name}", sources, expected, theirs, ours)
            for mode, flags in (("whole files", rules), ("staged", (*rules, "--staged")))
            for ours in [linters.codeattn(copy, *flags)]
        }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("projects", nargs="+", type=Path, metavar="PROJECT")
    parser.add_argument("--seed", type=int, metavar="N", help="rename N linked names in a copy")
    parser.add_argument("--beside", action="store_true", help="list all three tools' findings")
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = {}
    for root in (path.resolve() for path in options.projects):
        rows = (
            seeded(root, options.seed) if options.seed else as_they_are(root, beside=options.beside)
        )
        for row, counts in rows.items():
            totals.setdefault(row, Counter()).update(counts)
            print(f"# {root.name}, {row}: {dict(counts)}", flush=True)
    for row, counts in totals.items():
        share = f" ({counts['found'] / counts['doclint']:.1%} found)" if counts["found"] else ""
        print(f"# Total, {row}: {dict(counts)}{share}")


if __name__ == "__main__":
    main()
