"""What the first word of a method's name suggests. This guides wording, and proves nothing."""

LOOKUP_VERBS = frozenset("get find lookup look fetch".split())
