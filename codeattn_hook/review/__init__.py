"""`--interactive`: shows each declaration beside its draft, and asks what to do with it."""
