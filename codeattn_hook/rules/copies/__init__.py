"""The kinds of misplaced text that `copied-javadoc` looks for, one a module."""
