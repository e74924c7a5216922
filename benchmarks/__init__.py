"""Whole-process timings, side by side with their peers."""
