"""Reads what the sentences of a doc comment claim."""
