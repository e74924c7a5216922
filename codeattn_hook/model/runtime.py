"""What the search needs of a runtime, and the default one: ONNX Runtime on the CPU."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from codeattn_hook.model.folder import GRAPH_NAMES, WEIGHTS, ModelFolder

Array: TypeAlias = Any
"""An array where the runtime computes: numpy's or torch's, which index alike."""


class Runtime(Protocol):
    batch: int
    """How many methods to encode together."""

    def run(self, graph: str, *inputs: Array) -> Sequence[Array]: ...

    def put(self, array: NDArray[Any]) -> Array: ...

    def get(self, array: Array) -> NDArray[Any]: ...


class OnnxRuntime:
    batch = 32

    def __init__(self, folder: ModelFolder, threads: int) -> None:
        import onnxruntime

        # The graphs name their weights and hold none: one file serves them all, and torch too.
        self._weights = {
            f"network.{name}": onnxruntime.OrtValue.ortvalue_from_numpy(array.astype(np.float32))
            for name, array in load_file(folder.path / WEIGHTS).items()
        }
        self._sessions = {}
        for name in GRAPH_NAMES:
            graph = (folder.path / f"{name}.onnx").read_bytes()
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = threads
            options.log_severity_level = 4
            options.enable_mem_pattern = False
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            used = [key for key in self._weights if key.encode() in graph]
            options.add_external_initializers(used, [self._weights[key] for key in used])
            session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            self._sessions[name] = session, [given.name for given in session.get_inputs()]

    def run(self, graph: str, *inputs: Array) -> Sequence[Array]:
        session, names = self._sessions[graph]
        outputs: list[Array] = session.run(None, dict(zip(names, inputs, strict=True)))
        return outputs

    def put(self, array: NDArray[Any]) -> Array:
        return array

    def get(self, array: Array) -> NDArray[Any]:
        return np.asarray(array)
