"""Runs the fuzzer on so many methods, and prints what it checked."""

import sys
import tempfile
from pathlib import Path

from fuzzing.judge import CLASS_SIZE, Tally, judge, run_classes

CLASSES_AT_ONCE = 100


def main(count, first_seed=0):
    tally, seeds = Tally(), range(first_seed, first_seed + count // CLASS_SIZE)
    for start in range(0, len(seeds), CLASSES_AT_ONCE):
        with tempfile.TemporaryDirectory() as folder:
            judge(*run_classes(Path(folder), seeds[start : start + CLASSES_AT_ONCE]), tally)
        print(f"{tally.methods} methods, {len(tally.false_facts)} false facts", flush=True)
    for kind, checked in tally.checked.most_common():
        print(f"{checked:8} {kind}")
    for report in sorted(tally.false_facts, key=len)[:8]:
        print(f"\n{report}")
    return 1 if tally.false_facts else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
