"""Loads models when first needed, on the device that was asked for if it works."""

import sys
from collections.abc import Sequence
from pathlib import Path

from codeattn_hook.findings import Suggestion
from codeattn_hook.model.folder import damaged, open_model, shipped_model
from codeattn_hook.model.request import Request
from codeattn_hook.model.runtime import OnnxRuntime
from codeattn_hook.model.suggest import Suggester


class Engine:
    def __init__(self, path: Path | None, cuda: bool, threads: int) -> None:
        self._folder, self._threads = open_model(path or shipped_model()), threads
        self.threshold = self._folder.calibration.summary.threshold
        self._cuda = cuda
        self._suggester: Suggester | None = None

    def suggest(self, requests: Sequence[Request]) -> list[Suggestion]:
        if self._cuda:
            try:
                self._suggester = self._suggester or self._on_cuda()
                return self._suggester.suggest(requests)
            except (ImportError, OSError, RuntimeError, AssertionError) as error:
                cause = str(error).partition("\n")[0]
                print(f"codeattn: the GPU cannot be used ({cause}); using the CPU", file=sys.stderr)
                self._cuda, self._suggester = False, None
        self._suggester = self._suggester or self._on_cpu()
        return self._suggester.suggest(requests)

    def _on_cuda(self) -> Suggester:
        from codeattn_hook.model.torch_runtime import cuda_runtime

        return Suggester(self._folder, cuda_runtime(self._folder))

    def _on_cpu(self) -> Suggester:
        try:
            return Suggester(self._folder, OnnxRuntime(self._folder, self._threads))
        except Exception as error:  # ONNX Runtime's errors have no closer common base.
            raise damaged(self._folder.path, error) from error
