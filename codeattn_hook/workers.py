"""Spreads the files over the cores, which may share one GPU, and yields results in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from codeattn_hook.check import check_batch
from codeattn_hook.errors import UserError
from codeattn_hook.findings import FileResult
from codeattn_hook.job import Job
from codeattn_hook.scope.target import Target

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.sharedctypes import Synchronized

    from codeattn_hook.model.feeder import Line

GPU_METHODS = 3000
"""About as many methods as two cores finish while torch is imported and CUDA starts."""
_CPU_FILES, _MODEL_FILES, _LLM_FILES, _GPU_FILES = 8, 24, 32, 64
_MODEL_WORKERS, _PLAIN_WORKERS, _GPU_WORKERS = 4, 8, 16
Batches = list[Sequence[Target]]


def results(targets: Sequence[Target], job: Job, device: str) -> Iterator[FileResult]:
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    cuda = job.suggest and (device == "cuda" or (device == "auto" and _gpu_pays(targets, job)))
    # The model is quicker on fuller batches, as long as each core still gets several.
    fullest = _GPU_FILES if cuda else _MODEL_FILES if job.suggest else _CPU_FILES
    size = _LLM_FILES if job.llm else max(_CPU_FILES, min(fullest, len(targets) // (4 * cores)))
    batches = [targets[start : start + size] for start in range(0, len(targets), size)]
    most = _GPU_WORKERS if cuda else _MODEL_WORKERS if job.suggest else _PLAIN_WORKERS
    workers = min(cores, len(batches) // 2, most)
    if job.llm or workers < 2:
        job = replace(job, cuda=cuda, threads=min(cores, 4))
        return (result for batch in batches for result in check_batch(batch, job))
    job = replace(job, cuda=cuda, threads=max(1, min(cores // workers, 4)))
    if cuda:
        return _with_feeder(batches, job, workers, "cuda")
    return _in_parallel(batches, job, workers, _start_worker)


def _with_feeder(batches: Batches, job: Job, workers: int, device: str) -> Iterator[FileResult]:
    """The workers prepare and check, and one more process runs the network for them all."""
    import multiprocessing

    from codeattn_hook.model.feeder import Line

    # CUDA does not survive a fork, so the feeder starts afresh.
    fresh = multiprocessing.get_context("spawn")
    near, far = zip(*(fresh.Pipe() for _ in range(workers)), strict=True)
    feeder = fresh.Process(target=_feed, args=(list(far), device), daemon=True)
    feeder.start()
    try:
        for end in far:
            end.close()  # Only the feeder may hold these, or its death would go unnoticed.
        first_to_fail = multiprocessing.Semaphore(1)
        lines = [Line(end, first_to_fail) for end in near]
        start = partial(_start_worker_with_line, lines, multiprocessing.Value("i", 0))
        yield from _in_parallel(batches, job, workers, start)
    finally:
        feeder.kill()
        feeder.join(timeout=5)
        for end in near:
            end.close()


def _feed(connections: "list[Connection]", device: str) -> None:
    from codeattn_hook.model.feeder import serve

    _start_worker()
    serve(connections, device)


def _start_worker_with_line(lines: "list[Line]", taken: "Synchronized[int]") -> None:
    from codeattn_hook.model import feeder

    _start_worker()
    with taken.get_lock():
        feeder.line = lines[taken.value]
        taken.value += 1


def _in_parallel(
    batches: Batches, job: Job, workers: int, start: Callable[[], None]
) -> Iterator[FileResult]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=start)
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
