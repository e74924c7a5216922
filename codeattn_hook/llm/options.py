"""Turns the flags and variables into a large model to ask, or into none."""

import sys
from collections.abc import Mapping

from codeattn_hook.errors import UserError
from codeattn_hook.llm.cache import Cache, cache_folder
from codeattn_hook.llm.server import NotAskedForError, choose_server, setting
from codeattn_hook.llm.writer import LargeModel
from codeattn_hook.report.base import printable

_CHOICES = {"insert": ("tested", "always", "never"), "for": ("weak", "all")}
"""The values of `--llm-insert` and `--llm-for`. The first is the default."""


def open_large_model(
    flags: Mapping[str, str | None], environment: Mapping[str, str]
) -> LargeModel | None:
    """`flags` holds `url`, and the value of each `--llm-NAME` under its NAME."""
    try:
        server = choose_server(flags, environment)
    except NotAskedForError as error:
        print(printable(str(error)), file=sys.stderr)
        return None
    chosen = {}
    for name, choices in _CHOICES.items():
        chosen[name] = setting(name, flags, environment) or choices[0]
        if chosen[name] not in choices:
            raise UserError(f"--llm-{name} is {chosen[name]!r}; use one of {', '.join(choices)}")
    cache = Cache(server, cache_folder())
    return LargeModel(server, cache, insert=chosen["insert"], asks_for_all=chosen["for"] == "all")
