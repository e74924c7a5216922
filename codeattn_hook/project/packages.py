"""Finds a top-level type by its package and name, in the project or in the JDK."""

from codeattn_hook.java.records import JavaFile, TypeDeclaration, Visibility
from codeattn_hook.project import jdk
from codeattn_hook.project.answers import ABSENT, Answer
from codeattn_hook.project.sources import Sources

_PLATFORM = ("java.", "javax.", "jdk.", "sun.", "com.sun.")


class Packages:
    """Here ABSENT only means that the place searched does not have the type."""

    def __init__(self, sources: Sources | None) -> None:
        self._sources = sources

    def sources_for(self, asker: JavaFile) -> Sources | None:
        """A file without a path, such as one of the JDK's, sees no other file of the project."""
        return self._sources if asker.path else None

    def near(self, package: str, name: str, asker: JavaFile) -> Answer[TypeDeclaration]:
        """Looks wherever that takes no listing of the project."""
        if package == asker.package and name in asker.types:
            return asker.types[name]
        sources = self.sources_for(asker)
        # Only the JDK's own sources have a better copy of its types than the table has.
        may_be_in_project = asker.package.startswith(_PLATFORM) or not (
            package.startswith("java.")
            or (package != asker.package and jdk.has_type(package, name))
        )
        if sources and may_be_in_project:
            found = sources.near(package, name, asker)
            if found is not ABSENT:
                return found
        return (jdk.has_type(package, name) and jdk.top_level(package, name)) or ABSENT

    def far(self, package: str, name: str, asker: JavaFile) -> Answer[TypeDeclaration]:
        sources = self.sources_for(asker)
        if sources is None or jdk.is_whole_package(package):
            return ABSENT
        return sources.far(package, name, asker)

    def anywhere(self, package: str, name: str, asker: JavaFile) -> Answer[TypeDeclaration]:
        found = self.near(package, name, asker)
        return self.far(package, name, asker) if found is ABSENT else found


def is_importable(declared: TypeDeclaration, asker: JavaFile) -> bool:
    """Returns whether an import on demand brings the type into a file."""
    if declared.file.package == asker.package:
        return declared.access > Visibility.PRIVATE
    return declared.access >= Visibility.PROTECTED
