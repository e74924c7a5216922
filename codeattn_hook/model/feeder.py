"""One process that keeps a GPU busy, and the line over which a worker hands it batches.

The workers turn Java into ids and ids into checked comments. The feeder only runs the network.
"""

import faulthandler
import os
from collections.abc import Sequence
from functools import partial
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from multiprocessing.synchronize import Semaphore

    import numpy as np
    from numpy.typing import NDArray

    from codeattn_hook.model.search import Hypothesis, Query, Reading, Verdict

GPU_BATCH = 512
"""How many methods a GPU searches together."""
_PATIENCE_SECONDS = 300


class Line(NamedTuple):
    connection: Connection
    first_to_fail: "Semaphore"
    """Taken by the one worker that tells the user when the GPU fails."""

    def call(self, action: str, *arguments: object) -> Any:
        try:
            self.connection.send((action, arguments))
            answer = self.connection.recv()
        except (EOFError, OSError) as error:
            raise RuntimeError("the process that feeds it has stopped") from error
        if isinstance(answer, RuntimeError):
            raise answer
        return answer


line: Line | None = None
"""This process's line, if it is a worker with a feeder."""


class RemoteBatch:
    """Stands for an `EncodedBatch` that the feeder holds. A line has one such batch at a time."""

    def __init__(self, line: Line, model: Path, inputs: "Sequence[NDArray[np.int16]]") -> None:
        self._line = line
        line.call("encode", model, inputs)

    def search(
        self, queries: "Sequence[Query]", beams: int, reward: float
    ) -> "list[list[Hypothesis]]":
        found: list[list[Hypothesis]] = self._line.call("search", queries, beams, reward)
        return found

    def judge(self, readings: "Sequence[Reading]") -> "dict[Reading, Verdict]":
        verdicts: dict[Reading, Verdict] = self._line.call("judge", readings) if readings else {}
        return verdicts


def serve(connections: list[Connection], device: str) -> None:
    """Answers the workers in turn, until they have all hung up."""
    feeder = _Feeder(device)
    with open(os.devnull, "w") as nowhere:
        while connections:
            ready = wait(connections)
            for connection in [one for one in connections if one in ready]:
                # If the driver hangs, this ends the process, and the workers go on with the CPU.
                faulthandler.dump_traceback_later(_PATIENCE_SECONDS, exit=True, file=nowhere)
                try:
                    connection.send(feeder.answer(connection, *connection.recv()))
                except (EOFError, OSError):
                    connections.remove(connection)
                faulthandler.cancel_dump_traceback_later()


class _Feeder:
    def __init__(self, device: str) -> None:
        self._device = device
        self._encoders: dict[Path, Any] = {}
        self._batches: dict[Connection, Any] = {}

    def answer(self, asker: Connection, action: str, arguments: tuple[Any, ...]) -> object:
        """Any failure goes back as an answer, and its worker falls back to the CPU."""
        try:
            if action != "encode":
                return getattr(self._batches[asker], action)(*arguments)
            model, inputs = arguments
            self._batches.pop(asker, None)
            self._batches[asker] = self._encoder(model)(inputs)
        except Exception as error:
            self._batches.pop(asker, None)
            return RuntimeError(str(error))
        return None

    def _encoder(self, model: Path) -> Any:
        from codeattn_hook.model.folder import open_model
        from codeattn_hook.model.search import EncodedBatch
        from codeattn_hook.model.torch_runtime import device_runtime

        if model not in self._encoders:
            folder = open_model(model)
            runtime = device_runtime(folder, self._device)
            self._encoders[model] = partial(EncodedBatch, runtime, folder.shape)
        return self._encoders[model]
