"""Keeps a run going when its standard streams are closed, or nobody reads them any more."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


def prepare_streams() -> None:
    """Stands the null device in for a closed stream, and lets any text be printed."""
    # In this order each takes the descriptor that was closed, so no source file is opened on it.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")


def discard(stream: TextIO) -> None:
    """Sends what is left in a stream, and all that is written to it later, to the null device."""
    with open(os.devnull, "wb") as null:
        os.dup2(null.fileno(), stream.fileno())


@contextmanager
def outliving_readers() -> Iterator[None]:
    """Lets the work go on when a reader such as `head` leaves, by dropping the later output."""
    out, err = (cast(TextIO, _Outliving(stream)) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        yield
        out.flush()


class _Outliving:
    """A stream that a broken pipe silences without an exception."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._until_broken():
            self._stream.write(text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        with self._until_broken():
            self._stream.flush()

    @contextmanager
    def _until_broken(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            discard(self._stream)
