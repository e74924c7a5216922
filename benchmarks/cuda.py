"""Every measurement of suggestions on CUDA: `python -m benchmarks.cuda`."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.inputs import undocumented, write_tree
from benchmarks.measure import CODEATTN
from codeattn_hook.workers import GPU_METHODS, has_gpu

_MANY_METHODS = 20_000
_BAR = 30
_WORK = (
    f"{GPU_METHODS:,} methods on CUDA, from which `--device auto` takes it",
    f"{_MANY_METHODS:,} methods on CUDA",
    "The same summary on CUDA as on the CPU",
    "Mean confidence on CUDA",
    "Comments that CUDA inserts",
)


class _FellBackError(Exception):
    """The run used the CPU after all, so its time says nothing about the GPU."""


def cuda(folder: Path) -> Iterator[tuple[str, str, str]]:
    try:
        results = _measure(folder) if has_gpu() else [("not measured: no GPU", "")] * len(_WORK)
    except _FellBackError as error:
        results = [(f"not measured: {error}", "")] * len(_WORK)
    for work, (result, peer) in zip(_WORK, results, strict=True):
        yield work, result, peer


def _measure(folder: Path) -> list[tuple[str, str]]:
    speeds = []
    for methods, bar in ((GPU_METHODS, 1), (_MANY_METHODS, _BAR)):
        home = write_tree(folder / str(methods), undocumented(methods, 1.0)[0])
        gpu_seconds, on_gpu = _suggest(home, "cuda")
        cpu_seconds, on_cpu = _suggest(home, "cpu", ["taskset", "-c", "0,1"])
        ratio = f"{cpu_seconds / gpu_seconds:.1f} times two cores; the bar is {bar}"
        speeds.append((f"{gpu_seconds:.1f} s", ratio))
    same = mean(a.get("summary") == b.get("summary") for a, b in zip(on_gpu, on_cpu, strict=True))
    confidence = [mean(one.get("confidence") or 0 for one in found) for found in (on_gpu, on_cpu)]
    inserted = [sum(bool(one.get("confident")) for one in found) for found in (on_gpu, on_cpu)]
    return [
        *speeds,
        (f"{same:.1%}", "The CPU rounds to 8 bits, which turns near ties"),
        (f"{confidence[0]:.3f}", f"{confidence[1]:.3f} on the CPU"),
        (f"{inserted[0]:,}", f"{inserted[1]:,} on the CPU"),
    ]


def _suggest(home: Path, device: str, prefix: Sequence[str] = ()) -> tuple[float, list[Any]]:
    """Returns the seconds that a run takes, and its findings."""
    options = ["--all-methods", "--rules=missing-javadoc", "--format=json", f"--device={device}"]
    start = time.perf_counter()
    done = subprocess.run([*prefix, CODEATTN, *options], cwd=home, capture_output=True, text=True)
    taken = time.perf_counter() - start
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{CODEATTN} failed: {done.stderr[-500:]}")
    for line in done.stderr.splitlines():
        if "GPU cannot be used" in line:
            raise _FellBackError(line.removeprefix("codeattn: "))
    return taken, json.loads(done.stdout)["findings"]


if __name__ == "__main__":
    print("| Work | Result | Beside the CPU |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for row in cuda(Path(scratch)):
            print(f"| {' | '.join(row)} |")
