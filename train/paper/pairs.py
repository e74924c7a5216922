"""A snippet with its comment, and the words that the systems read of it."""

from typing import NamedTuple

from tree_sitter import Parser

from codeattn_hook.english.words import split_name
from codeattn_hook.errors import UserError
from codeattn_hook.java.syntax import JAVA, parse
from codeattn_hook.model.ordering import MARKERS, ordered_tokens
from train.lexicon import token_dictionary

DICTIONARY = {
    token: i for i, token in enumerate(t for group in (MARKERS, *token_dictionary()) for t in group)
}
"""Token Encoding's symbols and keywords. Any other token is a variable."""
_UNORDERED = {marker: "" if "END" in marker else marker[:-1].lower() for marker in MARKERS}
_MAX_TOKENS = 400


class Pair(NamedTuple):
    place: str
    """The repository and the file."""
    code: str
    tokens: list[str]
    """After Identifier Ordering."""
    comment: str

    def terms(self, ordering: bool = False) -> list[tuple[str, bool]]:
        """Splits names and literals into words. Each comes with whether it is in DICTIONARY."""
        found: list[tuple[str, bool]] = []
        for token in self.tokens:
            if token not in DICTIONARY:
                found += ((word, False) for word in split_name(token))
            elif kept := token if ordering else _UNORDERED.get(token, token):
                found.append((kept, True))
        return found


def make_pair(place: str, kind: str, code: str, comment: str) -> Pair:
    """`code` is a whole method, or a statement."""
    wrapped = f"class A{{{code}}}" if kind == "method" else code
    try:
        root = parse(wrapped.encode()).root
    except UserError:  # The snippet comes from a damaged file, and is still worth its tokens.
        root = Parser(JAVA).parse(wrapped.encode()).root_node
    tokens = ordered_tokens(root, _MAX_TOKENS)
    return Pair(place, code, tokens[3:-1] if kind == "method" else tokens, comment)
