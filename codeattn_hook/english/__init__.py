"""English: words, inflection and opposites, and the way between Javadoc and plain phrases."""
