"""Comments for thousands of methods, beside a small general model."""

import json
import random
import subprocess
import sys

from benchmarks.inputs import undocumented, write_tree
from benchmarks.measure import CODEATTN, seconds
from benchmarks.rows import Bench, Rows, Table

_METHODS, _PEER_METHODS = 2000, 48


def measure(bench: Bench) -> Rows:
    command = [CODEATTN, "--all-methods", "--device=cpu", "--rules=missing-javadoc"]
    rates = {}
    for work, share in (("in files with no comments", 1.0), ("beside documented ones", 0.3)):
        files, code = undocumented(_METHODS, share)
        (taken,) = seconds(write_tree(bench.folder / str(share), files), command, runs=2)
        rates[f"{len(code):,} methods {work}"] = len(code) / taken
    sample = bench.folder / "methods.json"
    sample.write_text(json.dumps(random.Random(0).sample(code, _PEER_METHODS)))
    peer = float(subprocess.check_output([sys.executable, "-m", "benchmarks.llm", sample]))
    for work, rate in rates.items():
        yield work, f"{rate:.0f} a second", f"{rate / peer:.0f} times its {peer:.1f}"


TABLE = Table(("Full Javadoc for", "Rate", "Beside SmolLM2"), measure)
