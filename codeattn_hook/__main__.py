"""The process's entry point, with the savings that only suit a short-lived process."""

import gc
import os
import sys
from contextlib import suppress
from typing import NoReturn


def run() -> NoReturn:
    # numpy multiplies no matrices here, and starting its threads takes longer than parsing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    from codeattn_hook.cli import main

    status = main()
    with suppress(OSError):
        sys.stderr.flush()
    # All output is flushed, and unloading the libraries would add a tenth to a commit's time.
    os._exit(status)


if __name__ == "__main__":
    run()
