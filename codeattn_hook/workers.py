"""Spreads the files over the cores, or gives them to a GPU, and yields results in order."""

import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from codeattn_hook.check import check_batch
from codeattn_hook.errors import UserError
from codeattn_hook.findings import FileResult
from codeattn_hook.job import Job
from codeattn_hook.scope.target import Target

GPU_METHODS = 3000
"""About as many methods as two cores finish while torch is imported and CUDA starts."""
_CPU_FILES, _LLM_FILES, _GPU_FILES = 8, 32, 512
_MODEL_WORKERS, _PLAIN_WORKERS = 4, 8


def results(targets: Sequence[Target], job: Job, device: str) -> Iterator[FileResult]:
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    cuda = job.suggest and (device == "cuda" or (device == "auto" and _gpu_pays(targets, job)))
    size = _GPU_FILES if cuda else _LLM_FILES if job.llm else _CPU_FILES
    batches = [targets[start : start + size] for start in range(0, len(targets), size)]
    workers = min(cores, len(batches) // 2, _MODEL_WORKERS if job.suggest else _PLAIN_WORKERS)
    if cuda or job.llm or workers < 2:
        job = replace(job, cuda=cuda, threads=min(cores, 4))
        return (result for batch in batches for result in check_batch(batch, job))
    return _in_parallel(batches, replace(job, threads=max(1, min(cores // workers, 4))), workers)


def _in_parallel(batches: list[Sequence[Target]], job: Job, workers: int) -> Iterator[FileResult]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    running: deque[Future[list[FileResult]]] = deque()
    try:
        for batch in batches:
            running.append(pool.submit(check_batch, batch, job))
            if len(running) > 4 * workers:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    except BrokenExecutor as error:
        raise UserError(
            "a worker process was killed, most likely for lack of memory; "
            "free some, or check fewer files at a time"
        ) from error
    except BaseException:
        import multiprocessing

        for child in multiprocessing.active_children():
            child.terminate()  # Workers never write a file, so there is nothing to wait for.
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Leaves Ctrl-C to the parent, and exits when the parent is killed."""
    import multiprocessing
    import threading

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _gpu_pays(targets: Sequence[Target], job: Job) -> bool:
    """Estimates the work from a sample of the files, without importing torch."""
    if not has_gpu():
        return False
    sample = targets[:: max(1, len(targets) // 40)]
    found = sum(len(one.findings) for one in check_batch(sample, replace(job, suggest=False)))
    return found * len(targets) >= GPU_METHODS * max(1, len(sample))


def has_gpu() -> bool:
    from importlib.util import find_spec
    from shutil import which

    return find_spec("torch") is not None and which("nvidia-smi") is not None
