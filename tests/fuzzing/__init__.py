"""Proves facts by running generated Java. `python -m fuzzing COUNT [SEED]` runs it from `tests/`."""
