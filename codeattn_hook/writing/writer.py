"""The way into this package: declarations in, suggestions out."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from codeattn_hook.findings import Suggestion
from codeattn_hook.java.records import Declaration, JavaFile, Method
from codeattn_hook.project.project import Project
from codeattn_hook.writing.engine import Engine
from codeattn_hook.writing.request import requests


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine, self.threshold = engine, engine.threshold

    def write(
        self, wanted: Mapping[Declaration, Project], *, explain: bool
    ) -> dict[Declaration, Suggestion]:
        by_file: dict[JavaFile, list[Method]] = defaultdict(list)
        for declaration in wanted:
            assert isinstance(declaration, Method)
            by_file[declaration.file].append(declaration)
        methods = [method for some in by_file.values() for method in some]
        asked = [one for file, some in by_file.items() for one in requests(file, some, explain)]
        return dict(zip(methods, self._engine.suggest(asked), strict=True))


@cache
def open_writer(model: Path | None, *, cuda: bool, threads: int) -> Writer:
    return Writer(Engine(model, cuda, threads))
