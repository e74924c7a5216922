"""Proves facts by running generated Java. From `tests/`, run `python -m fuzzing COUNT [SEED]`."""
