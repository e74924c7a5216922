"""Times whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

CODEATTN = str(Path(sys.executable).with_name("codeattn-suggest"))
# An installed package has its bytecode, so the runs may write theirs.
_ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
}


def seconds(
    folder: Path, *commands: Sequence[str], runs: int, reset: Callable[[], object] = lambda: None
) -> list[float]:
    """Returns each command's median. They take turns, so that a busy moment hits them alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(runs):
        for command, taken in zip(commands, times, strict=True):
            reset()
            start = time.perf_counter()
            done = subprocess.run(
                command,
                cwd=folder,
                env=_ENVIRONMENT,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
            taken.append(time.perf_counter() - start)
            has_crashed = b"Traceback (most recent call last)" in done.stderr
            if has_crashed or done.returncode not in (0, 1):
                problem = done.stderr.decode(errors="replace")[-500:]
                raise RuntimeError(f"{Path(command[0]).name} failed: {problem}")
    return [median(taken) for taken in times]


def seconds_and_megabytes(folder: Path, command: Sequence[str]) -> tuple[float, float]:
    """Runs once. The memory is the peak of the resident sizes of all its processes, added up."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(
        command, cwd=folder, env=_ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            # Looking takes time from the run, so a long one is looked at less often.
            time.sleep(min(0.2, max(0.01, (time.perf_counter() - start) / 50)))
    if process.returncode not in (0, 1):
        raise RuntimeError(f"{Path(command[0]).name} exited with {process.returncode}")
    return time.perf_counter() - start, peak / 1e6


def megabytes(folder: Path, command: Sequence[str]) -> float:
    return seconds_and_megabytes(folder, command)[1]
