"""Finds Java methods without Javadoc and writes it for them."""

__version__ = "0.2.0"
