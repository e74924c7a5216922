"""The readers of facts. Each takes a `Subject` and yields the facts of a few related kinds."""
