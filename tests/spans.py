def underlined(source, finding):
    """Returns the text in a JSON finding's span, which must lie on one line."""
    span = finding["span"]
    return source.splitlines()[span["line"] - 1][span["column"] - 1 : span["end_column"] - 1]
