"""C2CGit by the paper's recipe: cut snippets, match each to a comment, and clean."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from tree_sitter import Node, Query, QueryCursor

from codeattn_hook.english.words import split_name
from codeattn_hook.errors import UserError
from codeattn_hook.java.syntax import COMMENTS, JAVA, parse
from train.corpus import Repository, java_files
from train.lexicon import token_dictionary
from train.mine import cached, code_version

KINDS = ("method", "loop", "conditional")
_FEWEST_SHARED = 3
_QUERY = Query(
    JAVA,
    """[(method_declaration) (constructor_declaration)] @method
    [(for_statement) (enhanced_for_statement) (while_statement) (do_statement)] @loop
    [(if_statement) (switch_expression)] @conditional
    [(line_comment) (block_comment)] @comment
    (string_literal) @string""",
)
_KEYWORDS = frozenset(word.encode() for word in token_dictionary()[1]) - {b"annotation"}
_IDENTIFIER = re.compile(rb"[A-Za-z_$][\w$]*")
_TOKEN = re.compile(rb"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[-+*/%&|^!=]+|[^\w\s]")
_MARKUP = re.compile(r"</?[a-zA-Z]+>|<a\s[^<>]*>|\{@\w+|&\w+;")
_CODE_LINE = re.compile(rb"(?m)[;{][ \t]*\r?$")


class Snippet(NamedTuple):
    kind: str
    code: str
    """Without comments."""
    comment: str
    """Lower-case words with one space between."""
    tokens: int


class _Comment(NamedTuple):
    start: int
    words: tuple[str, ...]
    is_ascii: bool


VERSION = code_version("codeattn_hook/java/syntax.py", "train/corpus.py", "train/paper/c2cgit.py")


def extract_repository(repository: Repository, folder: Path) -> Iterator[tuple[str, object]]:
    return ((path, extract(source)) for path, source in java_files(repository, folder))


def extract(source: bytes) -> dict[str, object] | None:
    """Returns a file's pairs, and how many snippets were dropped for each reason."""
    if source.count(b"/*") + source.count(b"//") == 0:
        return None
    try:
        root = parse(source).root
    except UserError:
        return None
    found = defaultdict(list, QueryCursor(_QUERY).captures(root))
    comments = list(_comments(root, found["comment"], source))
    if not comments:
        return None
    holding: dict[str, list[int]] = defaultdict(list)
    for number, comment in enumerate(comments):
        for word in set(comment.words):
            holding[word].append(number)
    code = _blanked(source, found["comment"])
    names = _blanked(code, found["string"])

    pairs, dropped = [], Counter[str]()
    for kind in KINDS:
        for start, end in sorted(node.byte_range for node in found[kind]):
            identifiers = set(_IDENTIFIER.findall(names, start, end)) - _KEYWORDS
            terms = set(chain.from_iterable(map(_terms, identifiers)))
            shared = Counter(chain.from_iterable(holding[term] for term in terms & holding.keys()))
            most = max(shared.values(), default=0)
            if most < _FEWEST_SHARED:
                dropped["two shared terms or fewer"] += 1
                continue
            tied = (comments[number] for number, count in shared.items() if count == most)
            best = min(tied, key=lambda one: (abs(one.start - start), one.start))
            text = b" ".join(code[start:end].split())
            if best.is_ascii and text.isascii():
                tokens = len(_TOKEN.findall(text))
                pairs.append(Snippet(kind, text.decode(), " ".join(best.words), tokens))
            else:
                dropped["not ASCII"] += 1
    return {"pairs": pairs, "dropped": dropped}


@lru_cache(maxsize=200_000)
def _terms(identifier: bytes) -> tuple[str, ...]:
    return split_name.__wrapped__(identifier.decode())


def _blanked(source: bytes, nodes: list[Node]) -> bytes:
    blanked = bytearray(source)
    for start, end in (node.byte_range for node in nodes):
        blanked[start:end] = b" " * (end - start)
    return bytes(blanked)


def _comments(root: Node, nodes: list[Node], source: bytes) -> Iterator[_Comment]:
    """Joins runs of `//` lines. Leaves out the licence header, and code that is commented out."""
    first = next((node for node in root.children if node.type not in COMMENTS), root)
    header_end = first.start_byte if first.type == "package_declaration" else 0
    spans: list[tuple[int, int]] = []
    for start, end in sorted(node.byte_range for node in nodes):
        if spans and source[spans[-1][0] : spans[-1][0] + 2] == source[start : start + 2] == b"//":
            gap = source[spans[-1][1] : start]
            if gap.isspace() and gap.count(b"\n") < 2:
                start = spans.pop()[0]
        spans.append((start, end))
    for start, end in spans:
        raw = source[start:end]
        if start >= header_end and (raw.startswith((b"/**", b"///")) or not _CODE_LINE.search(raw)):
            words = split_name.__wrapped__(_MARKUP.sub(" ", raw.decode(errors="replace")))
            yield _Comment(start, words, raw.isascii())


def snippets(repository: Repository, cache: Path) -> Iterator[tuple[str, list[Snippet]]]:
    """Yields each mined file's path and pairs."""
    for path, found in cached(repository, cache):
        yield path, list(map(Snippet._make, found["pairs"]))


def statistics(repositories: Sequence[Repository], cache: Path, saved: Path) -> dict[str, Any]:
    """Returns the counts behind Table 1, and keeps them in `saved`."""
    if not saved.exists():
        counts, dropped = Counter(projects=len(repositories)), Counter[str]()
        for _, found in chain.from_iterable(cached(one, cache) for one in repositories):
            dropped.update(found["dropped"])
            for kind, _, comment, tokens in found["pairs"]:
                counts[kind] += 1
                counts["tokens"] += tokens
                counts["words"] += comment.count(" ") + 1
        pairs = sum(counts[kind] for kind in KINDS)
        saved.write_text(json.dumps({"pairs": pairs, **counts, "dropped": dropped}))
    known: dict[str, Any] = json.loads(saved.read_bytes())
    return known
