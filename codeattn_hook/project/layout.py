"""Where a project keeps its packages: source roots, modules, and which of them a file can see."""

import os
from typing import NamedTuple

from codeattn_hook.java.origin import in_test_folder
from codeattn_hook.java.records import JavaFile
from codeattn_hook.project.trees import Listing, Tree
from codeattn_hook.scope.target import relative, within

_SRC = f"{os.sep}src{os.sep}"


class Home(NamedTuple):
    """The place of a file in its project."""

    package: str
    folder: str
    source_root: str | None
    """None if the folders are not named after the package."""
    is_test: bool


class Layout:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._indexed: Listing | None = None
        self._folder_names: set[str] = set()
        self._package_folders: dict[str, list[str]] = {}
        self._folders_by_name: dict[str, list[str]] = {}
        self._files_by_stem: dict[str, list[tuple[str, str]]] | None = None

    def home(self, file: JavaFile) -> Home:
        folder = os.path.dirname(file.path)
        root = source_root(folder, file.package)
        if root is not None:
            self.tree.include(root)
        return Home(file.package, folder, root, self.is_test(root or folder))

    def is_test(self, root: str) -> bool:
        # Outside git, the project may be no more than the source root itself.
        shown = relative(root, self.tree.root) if root != self.tree.root else _last_folders(root)
        return in_test_folder(shown + "/")

    def near_folders(self, package: str, home: Home) -> list[str]:
        """Returns where the file's own source root, and then its module's main one, would keep
        a package. This takes no listing."""
        if home.source_root is None:
            return [home.folder] if package == home.package else []
        roots = dict.fromkeys([home.source_root, *main_roots(home.source_root)])
        return [package_folder(root, package) for root in roots]

    def far_folders(self, package: str, home: Home) -> list[list[str]]:
        """Returns the package's other folders in groups, the likeliest group first."""
        near = self.near_folders(package, home)
        own_module = module_of(home.source_root or home.folder)
        groups: dict[tuple[bool, bool], list[str]] = {}
        for folder in self.all_folders(package):
            root = source_root(folder, package)
            assert root is not None
            is_test = self.is_test(root)
            if folder not in near and (home.is_test or not is_test):
                groups.setdefault((module_of(root) != own_module, is_test), []).append(folder)
        return [groups[rank] for rank in sorted(groups)]

    def all_folders(self, package: str) -> list[str]:
        """Returns every folder of the project that is named after a package, except resources."""
        self._index()
        if package not in self._package_folders:
            self._package_folders[package] = self._folders_named_after(package)
        return self._package_folders[package]

    def has_folder_named(self, name: str) -> bool:
        """Also counts a folder that holds nothing but other folders."""
        self._index()
        return name in self._folder_names

    def files_named(self, stem: str) -> list[str]:
        """Returns the project's files that have a name, with any extension."""
        self._index()
        if self._files_by_stem is None:
            self._files_by_stem = {}
            for folder, names in self.tree.listing.names.items():
                for name in names:
                    self._files_by_stem.setdefault(name.partition(".")[0], []).append(
                        (folder, name)
                    )
        return [os.path.join(*place) for place in self._files_by_stem.get(stem, ())]

    def _index(self) -> None:
        listing = self.tree.listing
        if listing is not self._indexed:
            self._indexed, self._folders_by_name, self._package_folders = listing, {}, {}
            self._folder_names, self._files_by_stem = set(), None
            for folder in listing.names:
                self._folders_by_name.setdefault(folder.rpartition(os.sep)[2], []).append(folder)
                self._folder_names.update(folder.removeprefix(self.tree.root).split(os.sep))

    def _folders_named_after(self, package: str) -> list[str]:
        return [
            folder
            for folder in self._folders_by_name.get(package.rpartition(".")[2], ())
            if (root := source_root(folder, package)) is not None
            and not (within(root, self.tree.root) and _is_resources(relative(root, self.tree.root)))
        ]


def source_root(folder: str, package: str) -> str | None:
    """Returns `/a/src` for the folder `/a/src/org/acme` and the package `org.acme`."""
    ending = os.sep + package.replace(".", os.sep) if package else ""
    return (folder.removesuffix(ending) or os.sep) if folder.endswith(ending) else None


def package_folder(root: str, package: str) -> str:
    return os.path.join(root, *package.split(".")) if package else root


def module_of(folder: str) -> str:
    """Returns the folder of the Maven or Gradle module that holds a source root."""
    module, src, _ = (folder + os.sep).rpartition(_SRC)
    return module if src else os.path.dirname(folder)


def main_roots(root: str) -> list[str]:
    """Returns the module's `src/main/java`, for a source root such as `src/test/java`."""
    sources = os.path.dirname(os.path.dirname(root))
    return [os.path.join(sources, "main", "java")] if os.path.basename(sources) == "src" else []


def _last_folders(root: str) -> str:
    return "src/" + root.rpartition(_SRC)[2].replace(os.sep, "/") if _SRC in root else ""


def _is_resources(root: str) -> bool:
    return any(part.startswith("resources") for part in root.partition("src/")[2].split("/"))
