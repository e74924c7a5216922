"""Tells whether any code of the project uses a name, whatever it means there."""

import re

from codeattn_hook.java.lexer import code_tokens, encode
from codeattn_hook.project.generators import GENERATOR_INPUTS
from codeattn_hook.project.sources import Sources

_MOST_FILES_READ = 300
"""A name that more files than this have in their text is taken to be in use."""


class Usage:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._known: dict[str, bool] = {}

    def has(self, name: str) -> bool:
        """Strings count, and so do the files of other languages. Java's comments do not."""
        if name not in self._known:
            paths = self._sources.tree.files_with(name, (".java", *GENERATOR_INPUTS))
            is_unsure = paths is None or len(paths) > _MOST_FILES_READ
            self._known[name] = is_unsure or any(self._uses(path, name) for path in paths or ())
        return self._known[name]

    def _uses(self, path: str, name: str) -> bool:
        source = self._sources.source(path)
        if source is None:
            return True
        code = b" ".join(code_tokens(source)) if path.endswith(".java") else source
        return bool(re.search(rb"(?<![\w$])%s(?![\w$])" % re.escape(encode(name)), code))
