"""Proves facts by running generated Java. `python -m fuzzing COUNT` runs it from `tests/`."""
