"""Runs the fuzzer on so many methods, and prints what it checked."""

import sys
import tempfile
from pathlib import Path

from fuzzing.judge import CLASS_SIZE, Tally, judge, run_classes

CLASSES_AT_ONCE, REPORTS_AT_ONCE = 100, 5


def main(count, first_seed=0):
    tally, seeds = Tally(), range(first_seed, first_seed + count // CLASS_SIZE)
    for start in range(0, len(seeds), CLASSES_AT_ONCE):
        reported = len(tally.false_facts)
        with tempfile.TemporaryDirectory() as folder:
            judge(*run_classes(Path(folder), seeds[start : start + CLASSES_AT_ONCE]), tally)
        for report in sorted(tally.false_facts[reported:], key=len)[:REPORTS_AT_ONCE]:
            print(f"{report}\n")
        print(f"{tally.methods} methods, {len(tally.false_facts)} false facts", flush=True)
    for kind, checked in tally.checked.most_common():
        print(f"{checked:8} {kind}")
    return 1 if tally.false_facts else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
