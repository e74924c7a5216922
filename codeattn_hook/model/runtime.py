"""What the search needs of a runtime, and the default one: ONNX Runtime on the CPU."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from codeattn_hook.model.folder import GRAPH_NAMES, WEIGHTS, ModelFolder
from codeattn_hook.model.shape import Shape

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

        # Older Windows builds ignore the variable that the package sets, and heed only this.
        onnxruntime.disable_telemetry_events()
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

    def measured_shape(self) -> Shape:
        """Returns the sizes that the weights and graphs have, whatever `model.json` says."""

        def sizes(layer: str) -> list[int]:
            return list(self._weights[f"network.{layer}.weight"].shape())

        def depth(stack: str) -> int:
            return len({key.split(".")[2] for key in self._weights if key.split(".")[1] == stack})

        encoder, _ = self._sessions["encode"]
        _, heads, _, _ = encoder.get_outputs()[0].shape  # The keys: [B, heads, S, D / heads].
        words, width = sizes("words")
        return Shape(
            words=words,
            categories=sizes("categories")[0],
            width=width,
            heads=heads,
            hidden=sizes("decoder_forward.0.up")[0],
            encoder_layers=depth("encoder_attention"),
            decoder_layers=depth("decoder_attention"),
        )

    def run(self, graph: str, *inputs: Array) -> Sequence[Array]:
        session, names = self._sessions[graph]
        outputs: list[Array] = session.run(None, dict(zip(names, inputs, strict=True)))
        return outputs

    def put(self, array: NDArray[Any]) -> Array:
        return array

    def get(self, array: Array) -> NDArray[Any]:
        return np.asarray(array)
