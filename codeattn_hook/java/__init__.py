"""Bytes of Java source in, method records out."""
