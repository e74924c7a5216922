"""Runs the model's weights in torch, keeping the search's state on the device."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from numpy.typing import NDArray
from safetensors.torch import load_file

from codeattn_hook.model.feeder import GPU_BATCH
from codeattn_hook.model.folder import WEIGHTS, ModelFolder, damaged
from codeattn_hook.model.graphs import GRAPHS
from codeattn_hook.model.network import CodeAttention
from codeattn_hook.model.runtime import Array


def load_network(folder: ModelFolder) -> CodeAttention:
    try:
        network = CodeAttention(folder.shape)
        network.load_state_dict(load_file(folder.path / WEIGHTS))
    except (RuntimeError, ArithmeticError) as error:
        raise damaged(folder.path, error) from error
    return network


class TorchRuntime:
    has_old_step = False

    def __init__(
        self,
        network: torch.nn.Module,
        device: str,
        graphs: Mapping[str, Callable[[Any], torch.nn.Module]] = GRAPHS,
    ) -> None:
        self.batch = 32 if device == "cpu" else GPU_BATCH
        self.tokens = 2048 if device == "cpu" else 32_768
        self._device = device
        network.to(device).eval()
        self._graphs = {name: graph(network) for name, graph in graphs.items()}

    def run(self, graph: str, *inputs: Array) -> Sequence[Array]:
        with torch.no_grad():
            outputs: tuple[Array, ...] = self._graphs[graph](*inputs)
        return outputs

    def zeros(self, *sizes: int) -> Array:
        return torch.zeros(sizes, device=self._device)

    def put(self, array: NDArray[Any]) -> Array:
        return torch.from_numpy(array).to(self._device)

    def get(self, array: Array) -> NDArray[Any]:
        result: NDArray[Any] = array.cpu().numpy()
        return result


def device_runtime(folder: ModelFolder, device: str) -> TorchRuntime:
    if device == "cuda" and not torch.cuda.is_available():
        raise RuntimeError("torch sees no CUDA device")
    return TorchRuntime(load_network(folder), device)
