"""The kinds of conflict that `contradicted-javadoc` looks for, one a module."""
