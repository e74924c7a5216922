"""Reproduces the paper: its data set, its systems and its tables."""
