"""The list of repositories, and the Java files of each at its pinned commit."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from git import Git, GitCommandError

from codeattn_hook.errors import UserError
from codeattn_hook.java.lexer import decode
from codeattn_hook.java.origin import in_test_folder

CORPUS = Path(__file__).with_name("corpus.tsv")
EXCLUDED = Path(__file__).with_name("corpus_exclude.tsv")
SPLITS = ("train", "valid", "test")

_NOT_SOURCE = re.compile(r"(?:^|/)(?:testData|generated|resources|third[_-]?party)/")


@dataclass(frozen=True)
class Repository:
    name: str
    """`owner/name` on GitHub, a git URL, or the path of a clone."""
    commit: str
    split: str
    license: str = ""

    @property
    def slug(self) -> str:
        return re.sub(r"[^\w.-]", "+", self.name)


def _rows(path: Path) -> list[dict[str, str]]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as lines:
            return list(csv.DictReader(lines, delimiter="\t"))
    except (OSError, UnicodeError) as error:
        raise UserError(f"cannot read {path}: {error}; give a tab-separated list") from error


def read_corpus(path: Path) -> list[Repository]:
    rows = _rows(path)
    if not rows or any(not row.get("repo") or row.get("split") not in SPLITS for row in rows):
        raise UserError(f"{path} needs the columns repo and split (train, valid or test); add them")
    return [
        Repository(row["repo"], row.get("commit") or "HEAD", row["split"], row.get("license") or "")
        for row in rows
    ]


def claim(folder: Path, repositories: Sequence[Repository]) -> None:
    """Records the list that a folder's data comes from, and refuses any other list."""
    listing = "".join(f"{r.name}\t{r.commit}\t{r.split}\n" for r in repositories)
    record = folder / "repositories.tsv"
    if record.exists() and record.read_text() != listing:
        raise UserError(f"{folder} holds the data of another list; pass a new --work folder")
    folder.mkdir(parents=True, exist_ok=True)
    record.write_text(listing)


def locate(repository: Repository, clones: Path) -> Path | None:
    """Finds a clone that is already on disk, bare or not."""
    home = clones / repository.slug
    for folder in (Path(repository.name), home / "repo", home, clones / repository.name):
        if (folder / ".git").exists() or (folder / "objects").is_dir():
            return folder
    return None


def clone(repository: Repository, clones: Path) -> Path:
    """Fetches the pinned commit alone, into a bare repository."""
    name, folder = repository.name, clones / repository.slug
    if name.startswith(("/", ".")):
        raise UserError(f"{name} is not a git clone; correct its path in the list")
    partial = folder.with_name(folder.name + ".partial")
    partial.mkdir(parents=True, exist_ok=True)
    git = Git(partial)
    git.update_environment(GIT_TERMINAL_PROMPT="0")
    url = name if ":" in name else f"https://github.com/{name}.git"
    try:
        git.init("--bare")
        git.fetch("--depth=1", "--", url, repository.commit)
        git.update_ref("HEAD", "FETCH_HEAD")
    except GitCommandError as error:
        raise UserError(f"cannot fetch {url}; check the network, or pass --clones") from error
    return partial.rename(folder)


def java_files(
    repository: Repository, folder: Path, order: Callable[[list[str]], list[str]] = list
) -> Iterator[tuple[str, bytes]]:
    """Yields the path and bytes of each main source file, as `order` picks and arranges them."""
    excluded = {row["path"] for row in _rows(EXCLUDED) if row["repo"] == repository.name}
    git = Git(folder)
    try:
        listing = git.ls_tree("-r", "-z", repository.commit, stdout_as_string=False)
    except GitCommandError as error:
        raise UserError(f"{folder} lacks commit {repository.commit}; fetch it") from error
    blobs = {}
    for entry in decode(listing).split("\0"):
        meta, _, path = entry.partition("\t")
        wanted = meta.startswith("100") and path.endswith(".java") and path not in excluded
        if wanted and not in_test_folder(path) and not _NOT_SOURCE.search(path):
            blobs[path] = meta.split()[2]
    try:
        for path in order(list(blobs)):
            with suppress(ValueError):  # A partial clone lacks its largest files.
                yield path, git.get_object_data(blobs[path])[3]
    finally:
        git.clear_cache()
