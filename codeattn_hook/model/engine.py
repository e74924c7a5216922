"""Loads models when first needed, on the device that was asked for if it works."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from threading import Thread

from codeattn_hook.errors import UserError, is_out_of_memory
from codeattn_hook.model.drafter import Drafter
from codeattn_hook.model.drafts import Draft, Prompt
from codeattn_hook.model.folder import ModelFolder, damaged, open_model, shipped_model
from codeattn_hook.model.runtime import OnnxRuntime
from codeattn_hook.model.shape import Shape
from codeattn_hook.model.vocabulary import Vocabulary


class Engine:
    """Code Attention as the rest of the program sees it: prompts in, drafts out."""

    def __init__(self, path: Path | None, *, cuda: bool, threads: int) -> None:
        self.folder = open_model(path or shipped_model())
        with _loading(self.folder):
            self.vocabulary = Vocabulary.load(self.folder.path)
        self._cuda, self._threads = cuda, threads
        self._on_cpu: Drafter | None = None
        self._on_gpu: Drafter | None = None
        # ONNX Runtime lets Python run while it loads, so the caller can gather evidence meanwhile.
        self._head_start = Thread(target=self._try_to_load)
        with suppress(RuntimeError):  # No thread can be started, so `draft` does the loading.
            self._head_start.start()

    def draft(self, prompts: Sequence[Prompt]) -> list[list[Draft]]:
        if self._head_start.is_alive():
            self._head_start.join()
        # A run on the GPU loads this too, to prove the folder sound and to fall back on.
        on_cpu = self._on_cpu or self._load_on_cpu()
        if self._cuda:
            try:
                self._on_gpu = self._on_gpu or self._load_on_gpu()
                return list(self._on_gpu.draft(prompts))
            except (ImportError, OSError, RuntimeError, AssertionError) as error:
                _report_fallback(error)
                self._cuda, self._on_gpu = False, None
        return list(on_cpu.draft(prompts))

    def _try_to_load(self) -> None:
        """After a failure `draft` tries again, and raises the error where it can be reported."""
        with suppress(Exception):
            self._load_on_cpu()

    def _load_on_cpu(self) -> Drafter:
        with _loading(self.folder):
            runtime = OnnxRuntime(self.folder, self._threads)
            _compare_shapes(self.folder.shape, runtime.measured_shape())
        self._on_cpu = Drafter.on(runtime, self.folder.shape, self.vocabulary)
        return self._on_cpu

    def _load_on_gpu(self) -> Drafter:
        from codeattn_hook.model import feeder

        if feeder.line:
            encode = partial(feeder.RemoteBatch, feeder.line, self.folder.path)
            return Drafter(encode, feeder.GPU_BATCH, self.vocabulary)
        from codeattn_hook.model.torch_runtime import device_runtime

        return Drafter.on(device_runtime(self.folder, "cuda"), self.folder.shape, self.vocabulary)


def _report_fallback(error: Exception) -> None:
    """Prints one line for the run, however many workers meet the failure."""
    from codeattn_hook.model.feeder import line

    if line is None or line.first_to_fail.acquire(block=False):
        cause = str(error).partition("\n")[0]
        print(f"codeattn: the GPU cannot be used ({cause}); using the CPU", file=sys.stderr)


@contextmanager
def _loading(folder: ModelFolder) -> Iterator[None]:
    """Turns a failure to load into an error that says what to do."""
    try:
        yield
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
