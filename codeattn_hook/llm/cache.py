"""Keeps replies outside the working tree, so that a run that is repeated costs nothing."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from codeattn_hook import __version__
from codeattn_hook.llm.client import Question
from codeattn_hook.llm.server import Server


@dataclass
class Answer:
    """A reply and what was held against it, which a later run holds against it too."""

    reply: str
    objection: str = ""
    """Why it was dropped, if it was."""
    doubt: str = ""
    """Why it is only a draft, if it is."""


class Cache:
    """One file for each answer. A cache that cannot be read or written is an empty one."""

    def __init__(self, server: Server, folder: Path | None) -> None:
        self._server, self._folder = server, folder

    def get(self, question: Question) -> Answer | None:
        if self._folder is None:
            return None
        try:
            answer = Answer(**json.loads((self._folder / self._name(question)).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        return answer if all(isinstance(one, str) for one in vars(answer).values()) else None

    def put(self, question: Question, answer: Answer) -> None:
        if self._folder is None:
            return
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=self._folder, delete=False) as file:
                json.dump(asdict(answer), file)
            os.replace(file.name, self._folder / self._name(question))

    def _name(self, question: Question) -> str:
        server = self._server
        parts = [__version__, server.url, server.model, question.instructions, question.identity]
        return f"{hashlib.sha256(json.dumps(parts).encode()).hexdigest()}.json"


def cache_folder() -> Path | None:
    """A relative path is passed over, as it would lead into the working tree."""
    homes = (os.environ.get("XDG_CACHE_HOME"), os.environ.get("LOCALAPPDATA"))
    for home in (*homes, os.path.expanduser("~/.cache")):
        if home and os.path.isabs(home):
            return Path(home, "codeattn", "llm")
    return None
