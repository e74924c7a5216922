"""What the search needs of a runtime, and the default one: ONNX Runtime on the CPU."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from codeattn_hook.model.folder import GRAPH_NAMES, QUANTIZED, WEIGHTS, ModelFolder
from codeattn_hook.model.shape import Shape

Array: TypeAlias = Any
"""An array where the runtime computes: numpy's or torch's, which index alike."""


class Runtime(Protocol):
    batch: int
    """How many methods to search together."""
    tokens: int
    """How many tokens to read in one pass."""
    has_old_step: bool
    """Whether `step` takes the inputs that it took in 0.2.0."""

    def run(self, graph: str, *inputs: Array) -> Sequence[Array]: ...

    def zeros(self, *sizes: int) -> Array: ...

    def put(self, array: NDArray[Any]) -> Array: ...

    def get(self, array: Array) -> NDArray[Any]: ...


class OnnxRuntime:
    batch = 64
    tokens = 512
    """With more, the values between two layers no longer fit in a core's cache."""

    def __init__(self, folder: ModelFolder, threads: int) -> None:
        import onnxruntime

        # Older Windows builds ignore the variable that the package sets, and heed only this.
        onnxruntime.disable_telemetry_events()
        self.has_old_step = not folder.is_quantized
        graphs = {name: (folder.path / f"{name}.onnx").read_bytes() for name in GRAPH_NAMES}
        # The graphs name their weights and hold none.
        arrays = load_file(folder.path / QUANTIZED) if folder.is_quantized else {}
        with safe_open(folder.path / WEIGHTS, "numpy") as file:
            names = file.keys()
            self._sizes = {name: file.get_slice(name).get_shape() for name in names}
            for name in self._sizes:
                key = f"network.{name}"
                if key not in arrays and any(_reads(graph, key) for graph in graphs.values()):
                    arrays[key] = file.get_tensor(name).astype(np.float32)
        self._weights = {
            key: onnxruntime.OrtValue.ortvalue_from_numpy(array) for key, array in arrays.items()
        }
        self._sessions = {}
        for name, graph in graphs.items():
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = threads
            options.log_severity_level = 4
            options.enable_mem_pattern = False
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            if folder.is_quantized:  # The export has optimised it already.
                level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
                options.graph_optimization_level = level
            used = [key for key in self._weights if _reads(graph, key)]
            options.add_external_initializers(used, [self._weights[key] for key in used])
            session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            self._sessions[name] = session, [given.name for given in session.get_inputs()]

    def measured_shape(self) -> Shape:
        """Returns the sizes that the weights and graphs have, whatever `model.json` says."""

        def sizes(layer: str) -> list[int]:
            return list(self._sizes[f"{layer}.weight"])

        def depth(stack: str) -> int:
            return len({key.split(".")[1] for key in self._sizes if key.split(".")[0] == stack})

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

    def zeros(self, *sizes: int) -> Array:
        return np.zeros(sizes, np.float32)

    def put(self, array: NDArray[Any]) -> Array:
        return array

    def get(self, array: Array) -> NDArray[Any]:
        return np.asarray(array)


def _reads(graph: bytes, weight: str) -> bool:
    """Looks for a whole name, which a graph's file stores after its length."""
    return bytes([len(weight)]) + weight.encode() in graph
