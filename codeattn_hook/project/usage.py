"""Tells whether any code of the project uses a name, whatever it means there."""

import os
from functools import cached_property

from codeattn_hook.java.lexer import code_tokens, encode
from codeattn_hook.lazy import lazy_pattern
from codeattn_hook.project.generators import GENERATOR_INPUTS
from codeattn_hook.project.trees import Tree

_ENDINGS = (".java", *GENERATOR_INPUTS)
_WORD = lazy_pattern(rb"[\w$\x80-\xff]+")
_MOST_SEARCHES = 30
"""After searching the project for this many names, it is cheaper to read all of it once."""


class Usage:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._known: dict[str, bool] = {}

    def has(self, name: str) -> bool:
        """Strings count, and so do the files of other languages. Java's comments do not.

        If the project cannot be searched, any name may be in use.
        """
        if name not in self._known:
            self._known[name] = self._search(name)
        return self._known[name]

    def _search(self, name: str) -> bool:
        if len(self._known) >= _MOST_SEARCHES:
            return not self._tree.listing.complete or encode(name) in self._all_words
        paths = self._tree.files_with(name, _ENDINGS)
        return paths is None or any(encode(name) in self._words(path) for path in paths)

    @cached_property
    def _all_words(self) -> set[bytes]:
        words: set[bytes] = set()
        for folder, names in self._tree.listing.names.items():
            for name in names:
                if name.endswith(_ENDINGS):
                    words.update(self._words(os.path.join(folder, name)))
        return words

    def _words(self, path: str) -> list[bytes]:
        source = self._tree.read(path) or b""
        return _WORD.findall(b" ".join(code_tokens(source)) if path.endswith(".java") else source)
