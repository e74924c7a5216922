"""Loads models when first needed, on the device that was asked for if it works."""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from codeattn_hook.errors import UserError, is_out_of_memory
from codeattn_hook.findings import Suggestion
from codeattn_hook.model.folder import ModelFolder, damaged, open_model, shipped_model
from codeattn_hook.model.runtime import OnnxRuntime
from codeattn_hook.model.shape import Shape
from codeattn_hook.writing.request import Request
from codeattn_hook.writing.suggest import Suggester


class Engine:
    def __init__(self, path: Path | None, cuda: bool, threads: int) -> None:
        self._folder = open_model(path or shipped_model())
        # A run on the GPU loads this too, to prove the folder sound and to fall back on.
        self._on_cpu = _load_on_cpu(self._folder, threads)
        self.threshold = self._folder.calibration.summary.threshold
        self._cuda = cuda
        self._on_gpu: Suggester | None = None

    def suggest(self, requests: Sequence[Request]) -> list[Suggestion]:
        if self._cuda:
            try:
                self._on_gpu = self._on_gpu or _load_on_gpu(self._folder)
                return self._on_gpu.suggest(requests)
            except (ImportError, OSError, RuntimeError, AssertionError) as error:
                cause = str(error).partition("\n")[0]
                print(f"codeattn: the GPU cannot be used ({cause}); using the CPU", file=sys.stderr)
                self._cuda, self._on_gpu = False, None
        return self._on_cpu.suggest(requests)


def _load_on_gpu(folder: ModelFolder) -> Suggester:
    from codeattn_hook.model.torch_runtime import cuda_runtime

    return Suggester(folder, cuda_runtime(folder))


def _load_on_cpu(folder: ModelFolder, threads: int) -> Suggester:
    try:
        runtime = OnnxRuntime(folder, threads)
        _compare_shapes(folder.shape, runtime.measured_shape())
        return Suggester(folder, runtime)
    except ImportError as error:
        if is_out_of_memory(error):
            raise
        raise UserError(f"ONNX Runtime cannot be loaded ({error}); reinstall it") from error
    except Exception as error:  # ONNX Runtime's errors have no closer common base.
        raise damaged(folder.path, error) from error


def _compare_shapes(stated: Shape, measured: Shape) -> None:
    """No checksum covers `model.json`, and torch would run with the wrong number of heads."""
    for name, size in asdict(measured).items():
        if getattr(stated, name) != size:
            raise ValueError(
                f"model.json gives {name} as {getattr(stated, name)}, but it is {size}"
            )
